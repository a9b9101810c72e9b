package com.example.bench;

import static com.google.common.base.Preconditions.checkState;

import com.example.blog.Step;
import com.example.blog.Walk;
import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Takes one walk through each setup of the blog, and prints the CPU time for each request. The
 * setups take turns, so that a slow minute of the machine falls on all of them.
 */
public final class BlogBench {
  private static final int ROUND = 2000;
  private static final int DEFAULT_ROUNDS = 40;

  private BlogBench() {}

  /** Takes the number of rounds, optionally. The last quarter of them is timed. */
  public static void main(String[] args) throws IOException, InterruptedException, SQLException {
    if (args.length > 1 || (args.length == 1 && !args[0].matches("[1-9]\\d{0,2}"))) {
      System.err.println("Usage: scripts/bench [--no-build] --blog [ROUNDS]");
      System.exit(2);
    }
    int rounds = args.length == 1 ? Integer.parseInt(args[0]) : DEFAULT_ROUNDS;
    List<BlogProcess> blogs = new ArrayList<>();
    try {
      for (Setup setup : Setup.values()) {
        blogs.add(new BlogProcess(setup));
      }
      var walk = new Walk(1, false);
      for (int round = 0; round < rounds; round++) {
        System.err.printf("[%d/%d]%n", round + 1, rounds);
        run(blogs, Stream.generate(walk::next).limit(ROUND).toList(), round >= rounds * 3 / 4);
      }
      print(blogs);
    } finally {
      blogs.forEach(BlogProcess::close);
    }
  }

  private static void run(List<BlogProcess> blogs, List<Step> steps, boolean isTimed)
      throws IOException, SQLException {
    List<String> expected = blogs.get(0).take(steps, isTimed);
    for (BlogProcess blog : blogs.subList(1, blogs.size())) {
      List<String> replies = blog.take(steps, isTimed);
      // JTE leaves other white space between the tags.
      CharMatcher ignored = blog.setup == Setup.JTE ? CharMatcher.whitespace() : CharMatcher.none();
      for (int i = 0; i < steps.size(); i++) {
        checkState(
            expected.get(i).matches("(?s)(200|302|404) .*"),
            "%s gave %s",
            steps.get(i),
            expected.get(i));
        checkState(
            ignored.removeFrom(replies.get(i)).equals(ignored.removeFrom(expected.get(i))),
            "%s answered %s with\n%s\nand not with\n%s",
            blog.setup.label,
            steps.get(i),
            replies.get(i),
            expected.get(i));
      }
    }
  }

  private static void print(List<BlogProcess> blogs) {
    System.out.printf(
        "%nMicroseconds of CPU for each request.%n%n%-36s%10s%12s%n", "", "JVM", "PostgreSQL");
    for (BlogProcess blog : blogs) {
      System.out.printf(
          "%-36s%10.0f%12.0f%n", blog.setup.label, blog.serverMicros(), blog.databaseMicros());
    }
  }
}
