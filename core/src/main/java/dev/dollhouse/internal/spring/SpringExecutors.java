package dev.dollhouse.internal.spring;

import dev.dollhouse.internal.block.WorkerReads;
import dev.dollhouse.internal.key.Fields;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;

/**
 * Gives Spring's executors a task decorator that notes which request each task is for. A task's
 * queries then tag only that request's entries. An executor without the decorator costs hits, but
 * causes no wrong page.
 */
final class SpringExecutors {
  private SpringExecutors() {}

  static void watch(Object bean) {
    if (canWrapTasks(bean)) {
      Field field = Fields.named(bean.getClass(), "taskDecorator");
      var own = (TaskDecorator) Fields.get(field, bean);
      if (!(own instanceof ForRequest)) {
        Fields.set(field, bean, new ForRequest(own));
      }
    }
  }

  /**
   * Tells whether it is safe to wrap an executor's tasks. A subclass, or the application's handler
   * of rejections, may expect the tasks as they were submitted.
   */
  private static boolean canWrapTasks(Object bean) {
    if (bean.getClass() != ThreadPoolTaskExecutor.class) {
      return bean.getClass() == SimpleAsyncTaskExecutor.class;
    }
    Object handler = Fields.get(Fields.named(bean.getClass(), "rejectedExecutionHandler"), bean);
    return handler != null && BeanHooks.isFrameworkClass(handler.getClass());
  }

  private record ForRequest(@Nullable TaskDecorator own) implements TaskDecorator {
    @Override
    public Runnable decorate(Runnable task) {
      return WorkerReads.forCurrentRequest(own == null ? task : own.decorate(task));
    }
  }
}
