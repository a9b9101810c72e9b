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
 * Finds this thread's Spring or JTA transaction. Its manager may commit it without calling {@code
 * commit} on the watched connection.
 */
final class ManagedTransactions {
  private static final boolean JTA =
      Frameworks.has("jakarta.transaction.TransactionSynchronizationRegistry");

  private ManagedTransactions() {}

  /**
   * Registers an action for the end of this thread's transaction. The action is given true if the
   * transaction may have committed.
   *
   * @return false if there is no transaction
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

  /** A separate class, so that it is loaded only if the JTA API is present. */
  private static final class Jta {
    /**
     * The standalone managers, Narayana and Atomikos, each with the static method that returns it.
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

    /** A transaction that a synchronization can be registered with. */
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
