package com.example.blog;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Fills an empty blog, the same way each time. Every password is {@code secret}. */
@Component
class SampleData implements ApplicationRunner {
  static final List<String> AUTHORS = List.of("ann", "bob", "cy");
  static final List<String> READERS =
      IntStream.rangeClosed(1, 20).mapToObj(i -> "reader" + i).toList();
  static final List<String> TAGS =
      List.of(
          "brick", "doors", "floors", "glue", "lamps", "paint", "roofs", "stairs", "tools", "wood");
  static final int POSTS = 60;

  private static final List<String> WORDS =
      Splitter.on(' ')
          .splitToList(
              "a the small old new attic window hinge chair table rug wall paper scale inch measure cut"
                  + " sand fit dry brush oak pine brass card thread under over with and then before"
                  + " after each every little careful kitchen parlour shelf frame");

  private final AccountMapper accounts;
  private final Writing writing;

  SampleData(AccountMapper accounts, Writing writing) {
    this.accounts = accounts;
    this.writing = writing;
  }

  @Override
  public void run(ApplicationArguments arguments) {
    if (accounts.find(AUTHORS.get(0)).isPresent()) {
      return;
    }
    AUTHORS.forEach(name -> addAccount(name, "AUTHOR"));
    READERS.forEach(name -> addAccount(name, "READER"));
    var random = new Random(1);
    for (int number = 1; number <= POSTS; number++) {
      boolean published = isPublished(number);
      String slug = writing.create(authorOf(number), post(random, "Room " + number, published));
      for (int left = published ? random.nextInt(12) : 0; left > 0; left--) {
        writing.comment(any(random, READERS), slug, sentences(random, 2));
      }
    }
  }

  static boolean isPublished(int number) {
    return number % 15 != 7;
  }

  static String authorOf(int number) {
    return AUTHORS.get(number % AUTHORS.size());
  }

  private void addAccount(String name, String role) {
    accounts.insert(new Account(name, "{noop}secret", StringUtils.capitalize(name), role));
  }

  static PostForm post(Random random, String title, boolean published) {
    String body =
        Stream.generate(() -> sentences(random, 6)).limit(8).collect(Collectors.joining("\n"));
    return new PostForm(
        title, sentences(random, 3), body, any(random, TAGS) + ", " + any(random, TAGS), published);
  }

  static String sentences(Random random, int count) {
    List<String> sentences = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      Stream<String> words =
          Stream.generate(() -> any(random, WORDS)).limit(8 + random.nextInt(10));
      sentences.add(StringUtils.capitalize(words.collect(Collectors.joining(" ", "", "."))));
    }
    return String.join(" ", sentences);
  }

  static <T> T any(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
