package dev.dollhouse.carry;

import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.concurrent.CompletableFuture.supplyAsync;
import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.block.DataReads;
import dev.dollhouse.internal.block.KnownTags;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import org.springframework.scheduling.config.ScheduledTaskHolder;

/** Which other threads' queries tag an entry, and which do not. */
class OtherThreadsTest {
  private final AtomicInteger decorated = new AtomicInteger();
  private final Node node =
      new Node(
          made -> {
            made.spring.registerBean(ThreadPoolTaskExecutor.class, this::executor);
            made.spring.registerBean(ThreadPoolTaskScheduler.class);
            made.spring.registerBean(Job.class, () -> new Job(made));
          });

  @EnableScheduling
  public static class Job {
    private final Node node;

    Job(Node node) {
      this.node = node;
    }

    @Scheduled(fixedDelay = 3_600_000, initialDelay = 3_600_000)
    public void run() {
      node.title(2);
    }
  }

  private ThreadPoolTaskExecutor executor() {
    var executor = new ThreadPoolTaskExecutor();
    executor.setTaskDecorator(
        task -> {
          decorated.incrementAndGet();
          return task;
        });
    return executor;
  }

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void aThreadReportsNothingWhileNoRequestIsInProgress() {
    assertThat(DataReads.current()).isNull();
  }

  @Test
  void aScheduledJobTagsNothingButATaskOnItsThreadDoes() {
    var scheduler = node.spring.getBean(ThreadPoolTaskScheduler.class);
    Runnable job =
        node.spring
            .getBean(ScheduledTaskHolder.class)
            .getScheduledTasks()
            .iterator()
            .next()
            .getTask()
            .getRunnable();
    Node.Entry entry =
        node.entry(
            () -> {
              runAsync(job, scheduler).join();
              return supplyAsync(() -> node.title(1), scheduler).join();
            });
    entry.shows("Emma");

    node.setTitle(2, "Ulysses");
    entry.hits("Emma");
    node.setTitle(1, "Persuasion");

    entry.shows("Persuasion");
  }

  @Test
  void aTaskThatAnotherRequestGaveToSpringsExecutorTagsOnlyThatRequest() {
    var executor = node.spring.getBean(ThreadPoolTaskExecutor.class);
    Node.Entry other = node.entry(() -> supplyAsync(() -> node.title(2), executor).join());
    var begun = new CompletableFuture<Void>();
    var mayEnd = new CompletableFuture<Void>();
    Node.Entry slow =
        node.entry(
            () -> {
              begun.complete(null);
              mayEnd.join();
              return node.title(1);
            });
    CompletableFuture<String> request = supplyAsync(slow::get);
    begun.join();
    // On a thread of the cache's own, or the value itself would be a read on another thread.
    runAsync(other::get, node.cache.engine().loaders()).join();
    mayEnd.complete(null);
    assertThat(request.join()).isEqualTo("Emma");

    node.setTitle(2, "Ulysses");

    slow.hits("Emma");
    other.shows("Ulysses");
    assertThat(decorated).hasPositiveValue();
  }

  @Test
  void aQueryStillCountsAfterThousandsOfOthers() {
    Node.Entry entry = titleBeforeThousandsOfReads(number -> "audit");
    assertThat(entry.get()).isEqualTo("Emma");
    entry.hits("Emma");

    node.setTitle(1, "Persuasion");

    assertThat(entry.get()).isEqualTo("Persuasion");
  }

  @Test
  void anEntryIsNotKeptIfItsReadsWereCrowdedOut() {
    Node.Entry entry = titleBeforeThousandsOfReads(number -> "audit/" + number);
    assertThat(entry.get()).isEqualTo("Emma");

    node.setTitle(1, "Persuasion");

    assertThat(entry.get()).isEqualTo("Persuasion");
  }

  private Node.Entry titleBeforeThousandsOfReads(IntFunction<String> tag) {
    Runnable batch =
        () -> {
          DataReads reads = DataReads.current();
          for (int i = 0; i < 10_000; i++) {
            reads.add(new KnownTags(List.of(tag.apply(i)), Long.MAX_VALUE));
          }
        };
    return node.entry(
        () -> {
          String title = supplyAsync(() -> node.title(1)).join();
          runAsync(batch).join();
          return title;
        });
  }
}
