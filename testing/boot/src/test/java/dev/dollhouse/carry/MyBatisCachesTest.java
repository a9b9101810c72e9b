package dev.dollhouse.carry;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Map;
import javax.sql.DataSource;
import org.apache.ibatis.annotations.CacheNamespace;
import org.apache.ibatis.annotations.One;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Result;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.session.SqlSessionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.mybatis.spring.SqlSessionFactoryBean;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.context.annotation.Bean;

/** Entries made from results that MyBatis gives with no SQL. */
class MyBatisCachesTest {
  private final Node node = new Node(made -> made.spring.register(Sessions.class));
  private final CachedAuthors authors = mapper(CachedAuthors.class);
  private final CachedBooks cachedBooks = mapper(CachedBooks.class);
  private final PlainBooks books = mapper(PlainBooks.class);

  static class Sessions {
    @Bean
    SqlSessionFactoryBean sqlSessionFactory(DataSource source) {
      var factory = new SqlSessionFactoryBean();
      factory.setDataSource(source);
      factory.setPlugins(new OwnPlugin());
      return factory;
    }
  }

  @Intercepts(@Signature(type = Executor.class, method = "commit", args = boolean.class))
  static class OwnPlugin implements Interceptor {
    @Override
    public Object intercept(Invocation invocation) throws Exception {
      return invocation.proceed();
    }
  }

  @CacheNamespace
  interface CachedAuthors {
    @Select("select name from author where id = #{id}")
    String name(long id);

    @Update("update author set name = #{name} where id = #{id}")
    void rename(@Param("id") long id, @Param("name") String name);
  }

  @CacheNamespace
  interface CachedBooks {
    @Select("select a.name from book b join author a on a.id = b.author_id where b.id = #{id}")
    String author(long id);

    @Update("update book set title = #{title} where id = #{id}")
    void rename(@Param("id") long id, @Param("title") String title);
  }

  interface PlainBooks {
    @Select("select title from book where id = #{id}")
    String title(long id);

    @Select("select author_id from book where id = #{id}")
    @Result(
        property = "author",
        column = "author_id",
        javaType = String.class,
        one = @One(select = "dev.dollhouse.carry.MyBatisCachesTest$CachedAuthors.name"))
    Map<String, Object> withCachedAuthor(long id);

    @Select("select author_id from book where id = #{id}")
    @Result(
        property = "author",
        column = "author_id",
        javaType = String.class,
        one = @One(select = "authorName"))
    Map<String, Object> withAuthor(long id);

    @Select("select name from author where id = #{id}")
    String authorName(long id);
  }

  /** Adds a mapper after the factory was found, as Spring does. */
  private <T> T mapper(Class<T> type) {
    SqlSessionFactory factory = node.spring.getBean(SqlSessionFactory.class);
    factory.getConfiguration().addMapper(type);
    return new SqlSessionTemplate(factory).getMapper(type);
  }

  @AfterEach
  void stop() {
    node.close();
  }

  @Test
  void aWarmSecondLevelCache() {
    authors.name(1);
    Node.Entry entry = node.entry(() -> authors.name(1));
    entry.shows("Austen");

    authors.rename(2, "Woolf");
    entry.hits("Austen");
    authors.rename(1, "Eliot");

    entry.shows("Eliot");
  }

  @Test
  void aNestedQueryThatTheSecondLevelCacheAnswers() {
    authors.name(1);
    Node.Entry entry = node.entry(() -> books.withCachedAuthor(1).get("author"));
    entry.shows("Austen");

    authors.rename(1, "Eliot");

    entry.shows("Eliot");
  }

  @Test
  void aResultThatAnotherMapperOutdatedIsShownOnlyUntilItsCacheIsFlushed() {
    Node.Entry entry = node.entry(() -> cachedBooks.author(1));
    entry.shows("Austen");
    authors.rename(1, "Eliot");
    entry.shows("Austen");

    cachedBooks.rename(2, "Ulysses");

    entry.shows("Eliot");
    node.clock.advance(Duration.ofMinutes(30));
    entry.hits("Eliot");
  }

  @Test
  void aQueryThatATransactionRepeats() {
    Node.Entry first = node.entry(() -> books.title(1));
    Node.Entry second = node.entry(() -> books.title(1));
    node.transaction.executeWithoutResult(
        status -> assertThat(first.get()).isEqualTo(second.get()).isEqualTo("Emma"));
    second.hits("Emma");

    node.setTitle(1, "Persuasion");

    second.shows("Persuasion");
  }

  @Test
  void aNestedQueryThatATransactionRepeats() {
    Node.Entry first = node.entry(() -> books.authorName(1));
    Node.Entry second = node.entry(() -> books.withAuthor(1).get("author"));
    node.transaction.executeWithoutResult(
        status -> assertThat(first.get()).isEqualTo(second.get()).isEqualTo("Austen"));
    second.hits("Austen");

    authors.rename(1, "Eliot");

    second.shows("Eliot");
  }

  @Test
  void aRepeatOfAQueryThatNothingWatchedIsNotStored() {
    Node.Entry entry = node.entry(() -> books.title(1));
    node.transaction.executeWithoutResult(
        status -> assertThat(books.title(1)).isEqualTo(entry.get()));

    node.setTitle(1, "Persuasion");

    entry.shows("Persuasion");
  }
}
