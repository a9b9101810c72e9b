package dev.dollhouse.spring;

import com.google.common.net.HostAndPort;
import com.google.common.net.PercentEscaper;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.internal.settings.Setting;
import java.util.List;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import redis.clients.jedis.UnifiedJedis;

/**
 * Finds the application's Redis: a {@code UnifiedJedis} bean, or else {@code spring.data.redis.*}.
 */
final class BootRedis {
  private static final PercentEscaper ESCAPER = new PercentEscaper("", false);

  private final Binder binder;

  private BootRedis(Binder binder) {
    this.binder = binder;
  }

  static void use(FragmentCache.Builder builder, Binder binder, ListableBeanFactory beans) {
    UnifiedJedis own = beans.getBeanProvider(UnifiedJedis.class).getIfUnique();
    Setting.STORE.check(
        own != null || beans.getBeanNamesForType(UnifiedJedis.class).length == 0,
        "asks for the application's Redis, and there are several UnifiedJedis beans. Mark one @Primary.");
    if (own != null) {
      builder.redis(own);
    } else {
      builder.store(new BootRedis(binder).url());
    }
  }

  private String text(String name, String otherwise) {
    return binder.bind("spring.data.redis." + name, String.class).orElse(otherwise);
  }

  private int number(String name, int otherwise) {
    return binder.bind("spring.data.redis." + name, Integer.class).orElse(otherwise);
  }

  private String nodes(String topology) {
    return String.join(
        ",",
        binder
            .bind("spring.data.redis." + topology + ".nodes", Bindable.listOf(String.class))
            .orElse(List.of()));
  }

  private String url() {
    Setting.STORE.check(
        text("ssl.bundle", "").isEmpty()
            && text("sentinel.username", "").isEmpty()
            && nodes("masterreplica").isEmpty(),
        "asks for the application's Redis, whose SSL bundle, sentinel user or list of replicas Dollhouse cannot use. Define a UnifiedJedis bean, or give a redis:// URL.");
    boolean tls = binder.bind("spring.data.redis.ssl.enabled", Boolean.class).orElse(false);
    String scheme = tls ? "rediss" : "redis";
    String account =
        "://"
            + ESCAPER.escape(text("username", ""))
            + ':'
            + ESCAPER.escape(text("password", ""))
            + '@';
    String database = "/" + number("database", 0);
    if (!nodes("sentinel").isEmpty()) {
      String password = text("sentinel.password", "");
      return scheme
          + "-sentinel"
          + account
          + nodes("sentinel")
          + database
          + "?master="
          + ESCAPER.escape(text("sentinel.master", ""))
          + (password.isEmpty() ? "" : "&sentinel-password=" + ESCAPER.escape(password));
    } else if (!nodes("cluster").isEmpty()) {
      return scheme + "-cluster" + account + nodes("cluster");
    }
    String url = text("url", "");
    HostAndPort server = HostAndPort.fromParts(text("host", "localhost"), number("port", 6379));
    return url.isEmpty()
        ? scheme + account + server + database
        : url.replaceFirst("^redis:", scheme + ':');
  }
}
