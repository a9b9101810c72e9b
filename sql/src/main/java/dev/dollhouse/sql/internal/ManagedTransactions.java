package dev.dollhouse.sql.internal;

import com.google.common.collect.ImmutableMap;
import dev.dollhouse.internal.block.Frameworks;
import dev.dollhouse.internal.spring.SpringTransactions;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.SystemException;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the transaction that a manager runs on this thread, whose commit may pass the connection
 * by.
 */
final class ManagedTransactions {
  private static final boolean JTA =
      Frameworks.has("jakarta.transaction.TransactionSynchronizationRegistry");

  private ManagedTransactions() {}

  /**
   * Has an action told whether this thread's transaction may have committed, once that has ended.
   * Tells whether there is one.
   */
  static boolean onEnd(Consumer<Boolean> action) {
    return (JTA && Jta.onEnd(action)) || SpringTransactions.onEnd(action);
  }

  static boolean isActive() {
    return SpringTransactions.isActive() || isInJta();
  }

  static boolean isInJta() {
    return JTA && Jta.current() != null;
  }

  /** A class apart, since it needs the JTA API. */
  private static final class Jta {
    /**
     * The managers that an application runs by itself, each with the static method that returns it.
     */
    private static final ImmutableMap<String, String> STANDALONE =
        ImmutableMap.of(
            "com.arjuna.ats.jta.TransactionManager", "transactionManager",
            "com.atomikos.icatch.jta.TransactionManagerImp", "getTransactionManager");

    private static final @Nullable TransactionSynchronizationRegistry OF_SERVER = ofServer();
    private static final List<Method> FINDERS = finders();

    @SuppressWarnings("BanJNDI") // The name is a constant.
    private static @Nullable TransactionSynchronizationRegistry ofServer() {
      try {
        return InitialContext.doLookup("java:comp/TransactionSynchronizationRegistry");
      } catch (NamingException | RuntimeException e) {
        return null;
      }
    }

    private static List<Method> finders() {
      List<Method> finders = new ArrayList<>();
      STANDALONE.forEach(
          (type, method) -> {
            try {
              finders.add(Class.forName(type).getMethod(method));
            } catch (ReflectiveOperationException | LinkageError ignored) {
              // The application does not have this one.
            }
          });
      return finders;
    }

    /** Takes a synchronization for one transaction. */
    private interface Current {
      void register(Synchronization synchronization) throws Exception;
    }

    /** Returns null if this thread has no transaction that can still commit. */
    static @Nullable Current current() {
      try {
        if (OF_SERVER != null && OF_SERVER.getTransactionStatus() == Status.STATUS_ACTIVE) {
          return OF_SERVER::registerInterposedSynchronization;
        }
        for (Method finder : FINDERS) {
          if (finder.invoke(null) instanceof TransactionManager manager
              && manager.getStatus() == Status.STATUS_ACTIVE) {
            return manager.getTransaction()::registerSynchronization;
          }
        }
      } catch (ReflectiveOperationException | SystemException | RuntimeException e) {
        Failures.report(e);
      }
      return null;
    }

    static boolean onEnd(Consumer<Boolean> action) {
      Current transaction = current();
      if (transaction == null) {
        return false;
      }
      try {
        transaction.register(new JtaCompletion(action));
        return true;
      } catch (Exception e) {
        Failures.report(e);
        return false;
      }
    }
  }
}
