package dev.dollhouse.spring;

import com.google.common.collect.MapMaker;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.util.ReflectionUtils;

/**
 * Puts watched proxies in the {@code DataSource} fields that were given a data source itself, as by
 * {@code new JdbcTemplate(dataSource())}. It searches each bean and the objects that it owns.
 */
final class DataSourceFields {
  /** Enough for a DAO's template, or jOOQ's configuration, around one of Spring's proxies. */
  private static final int MAX_DEPTH = 5;

  private final Map<DataSource, DataSource> watched;
  private final Set<Object> beans = Collections.newSetFromMap(new MapMaker().weakKeys().makeMap());

  /** Takes the proxy of each data source, to which more may be added. */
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
        || AopUtils.isAopProxy(owner)
        || (owner instanceof DataSource source && watched.containsKey(source))) {
      return;
    }
    try {
      ReflectionUtils.doWithFields(
          owner.getClass(), field -> visit(owner, field, depth), DataSourceFields::isSearched);
    } catch (IllegalStateException ignored) {
      // One of its fields has a type that the application lacks, or is a record's.
    }
  }

  private static boolean isSearched(Field field) {
    return !Modifier.isStatic(field.getModifiers())
        && !field.getType().isPrimitive()
        && !field.getDeclaringClass().getModule().isNamed()
        && field.trySetAccessible();
  }

  private void visit(Object owner, Field field, int depth) throws IllegalAccessException {
    Object value = field.get(owner);
    DataSource proxy = value instanceof DataSource source ? watched.get(source) : null;
    if (proxy != null && field.getType() == DataSource.class) {
      field.set(owner, proxy);
    } else if (value != null && depth < MAX_DEPTH && !beans.contains(value)) {
      search(value, depth + 1);
    }
  }
}
