package dev.dollhouse.internal.finding;

import com.google.common.base.Ascii;
import java.util.Arrays;

/** The kinds of finding, the most serious first. */
public enum FindingKind {
  UNSUPPORTED,
  WRONG_HIT,
  UNBOUNDED_KEY,
  KEY_PRODUCT,
  SAME_CONTENT,
  NEVER_REUSED,
  MOSTLY_BYPASSED,
  KEPT_FROM_CDN,
  OPAQUE_VALUE,
  COSTLY_CALL,
  UNDECLARED_INPUT,
  UNBATCHED,
  NOT_WORTH_IT,
  EAGER_QUERY,
  EVICTION_POLICY,
  WARNING;

  public String id() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }

  public static FindingKind named(String id) {
    return Arrays.stream(values())
        .filter(kind -> kind.id().equalsIgnoreCase(id))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    '"'
                        + id
                        + "\" is not the id of a finding. Use one of: "
                        + Arrays.stream(values()).map(FindingKind::id).toList()));
  }
}
