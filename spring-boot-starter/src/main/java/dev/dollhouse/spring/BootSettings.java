package dev.dollhouse.spring;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.dollhouse.FragmentCache;
import dev.dollhouse.engine.Options;
import dev.dollhouse.settings.Setting;
import dev.dollhouse.settings.Settings;
import dev.dollhouse.settings.StoreChoice;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;

/**
 * Reads the settings from Spring's environment, with its relaxed names, placeholders and YAML
 * lists.
 */
final class BootSettings {
  private BootSettings() {}

  static FragmentCache.Builder builder(
      ConfigurableEnvironment environment, ListableBeanFactory beans) {
    refuseUnknownNames(environment);
    Binder binder = Binder.get(environment);
    FragmentCache.Builder builder =
        FragmentCache.builder()
            .namespace(
                Settings.namespaceOf(environment.getProperty("spring.application.name", "")));
    // DevTools adds this source only while it is active, so never to a packaged application or a
    // test.
    if (environment.getPropertySources().contains("devtools")) {
      builder.mode("dev");
    }
    for (Setting setting : Setting.values()) {
      String name = setting.fullName();
      String value =
          binder
              .bind(name, String.class)
              .orElseGet(
                  () ->
                      binder
                          .bind(name, Bindable.listOf(String.class))
                          .map(list -> String.join(",", list))
                          .orElse(null));
      if (value != null) {
        set(builder, setting, value, binder, beans);
      }
    }
    return builder;
  }

  private static void refuseUnknownNames(ConfigurableEnvironment environment) {
    for (EnumerablePropertySource<?> source :
        Iterables.filter(environment.getPropertySources(), EnumerablePropertySource.class)) {
      for (String name : source.getPropertyNames()) {
        var unused = Settings.among(Map.of(name.replaceFirst("\\[\\d+]$|_\\d+_?$", ""), ""));
      }
    }
  }

  private static void set(
      FragmentCache.Builder builder,
      Setting setting,
      String value,
      Binder binder,
      ListableBeanFactory beans) {
    String word = setting == Setting.STORE ? Ascii.toLowerCase(Options.trim(value)) : "";
    if (word.equals(StoreChoice.BOOT_DATA_SOURCE)) {
      DataSource dataSource = beans.getBeanProvider(DataSource.class).getIfUnique();
      if (dataSource == null) {
        throw setting.bad(
            "asks for the application's DataSource, and there is none, or several. Mark one @Primary, or give a jdbc: URL.");
      }
      builder.store(dataSource);
    } else if (word.equals(StoreChoice.BOOT_REDIS)) {
      BootRedis.use(builder, binder, beans);
    } else {
      builder.set(setting.fullName(), value);
    }
  }
}
