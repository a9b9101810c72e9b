package dev.dollhouse.spring;

import com.google.common.collect.MapMaker;
import dev.dollhouse.internal.key.Fields;
import dev.dollhouse.internal.key.Shapes;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;

/**
 * Replaces an unwatched data source with its proxy in the fields of beans, and of the objects that
 * they own. This covers code that bypasses injection, such as {@code new
 * JdbcTemplate(dataSource())}.
 */
final class DataSourceFields {
  /** Enough for a DAO's template, or jOOQ's configuration, around one of Spring's proxies. */
  private static final int MAX_DEPTH = 5;

  private final Map<DataSource, DataSource> watched;
  private final Set<Object> beans = Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  /**
   * Creates the searcher.
   *
   * @param watched each data source's proxy, in a map that the caller goes on adding to
   */
  DataSourceFields(Map<DataSource, DataSource> watched) {
    this.watched = watched;
  }

  void replaceIn(Object bean) {
    beans.add(bean);
    if (!watched.isEmpty()) {
      search(bean, 1);
    }
  }

  private void search(Object owner, int depth) {
    if (owner instanceof BeanFactory
        || Shapes.isJdk(owner.getClass())
        || AopUtils.isAopProxy(owner)
        || (owner instanceof DataSource source && watched.containsKey(source))) {
      return;
    }
    Class<?> type = owner.getClass();
    for (Field field : Fields.of(type)) {
      Object value = Fields.get(field, owner);
      DataSource proxy = value instanceof DataSource source ? watched.get(source) : null;
      if (proxy != null && field.getType() == DataSource.class && Fields.areSettable(type)) {
        Fields.set(field, owner, proxy);
      } else if (value != null && depth < MAX_DEPTH && !beans.contains(value)) {
        search(value, depth + 1);
      }
    }
  }
}
