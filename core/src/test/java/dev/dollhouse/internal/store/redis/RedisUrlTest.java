package dev.dollhouse.internal.store.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.net.InetSocketAddress;
import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedisUrlTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      redis://cache                    | cache | 6379 |     |          | 0
      REDIS://Cache:7000/              | Cache | 7000 |     |          | 0
      rediss://:s3cret@cache/2         | cache | 6379 |     | s3cret   | 2
      redis://s3cret@cache             | cache | 6379 |     | s3cret   | 0
      redis://ann:p%40s%C3%A9+%@my_db  | my_db | 6379 | ann | p@sé+%   | 0
      redis://ann:a@b/c?d#:@[::1]:7000 | ::1   | 7000 | ann | a@b/c?d#: | 0
      """)
  void readsUrlsAsPeopleWriteThem(
      String text, String host, int port, String user, String password, int database) {
    RedisUrl url = RedisUrl.parse(text);
    assertThat(url.hosts()).containsExactly(InetSocketAddress.createUnresolved(host, port));
    assertThat(Arrays.<Object>asList(url.user(), url.password(), url.database()))
        .containsExactly(user, password, database);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      redis:s3cret                      | is not a Redis URL
      redis://:s3cret@cache/first       | is not a Redis URL
      redis://ann:s3cret                | has a bad host or port
      redis://:s3cret@cache:70000       | has a bad host or port
      redis://:s3cret@a,b               | names several hosts
      redis://cache?password=s3cret     | has an unknown option
      redis-cluster://:s3cret@a,b/1     | a cluster has none
      redis-sentinel://:s3cret@a,b      | Add ?master=NAME
      """)
  void refusesABadUrlWithoutQuotingIt(String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisUrl.parse(text))
        .withMessageContaining(message)
        .withMessageNotContaining("s3cret")
        .withNoCause();
  }
}
