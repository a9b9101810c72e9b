package dev.dollhouse.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.dollhouse.internal.key.Shapes;
import dev.dollhouse.internal.store.Input;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PendingResultsTest {
  private static final Object LIST = new ArrayList<>();

  /** Returns the results of some operations on one list, numbered from the given one. */
  private static PendingResults pending(int first, PendingResults older, Operation... operations) {
    var writer = new TraceWriter(new Shapes(List.of()), lazy -> false);
    Result list =
        writer.add(
            new InputRead(Input.variable("x"), false),
            Result.NO_ARGUMENTS,
            LIST,
            Result.Origin.REPEATED);
    for (int i = 0; i < operations.length; i++) {
      var unused =
          writer.add(operations[i], new Result[] {list}, first + i, Result.Origin.REPEATED);
    }
    return new PendingResults(writer.trace(), older);
  }

  private static Object take(PendingResults results, Operation operation) throws Exception {
    return results.take(operation, new Object[] {LIST});
  }

  @Test
  void eachCallIsGivenOnceInOrderAndThenThoseOfAnOlderLookup() throws Exception {
    PendingResults results =
        pending(1, pending(3, null, Inspection.TEXT), Inspection.TEXT, Inspection.TEXT);

    for (Object expected : List.of(1, 2, 3, PendingResults.NONE)) {
      assertThat(take(results, Inspection.TEXT)).isEqualTo(expected);
    }
  }

  @Test
  void aCallOnAnEqualObjectIsAnotherCall() throws Exception {
    assertThat(
            pending(1, null, Inspection.TEXT)
                .take(Inspection.TEXT, new Object[] {new ArrayList<>()}))
        .isSameAs(PendingResults.NONE);
  }

  @Test
  void aReadIsNotTakenFromBeyondACallThatMayHaveChangedIt() throws Exception {
    PendingResults results = pending(1, null, Inspection.TEXT, Inspection.SIZE);

    assertThat(take(results, Inspection.SIZE)).isSameAs(PendingResults.NONE);
    assertThat(take(results, Inspection.TEXT)).isEqualTo(1);
    assertThat(take(results, Inspection.SIZE)).isEqualTo(2);
  }
}
