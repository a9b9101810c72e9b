package dev.dollhouse.internal.store;

import com.google.common.collect.Lists;
import com.google.common.io.ByteArrayDataOutput;
import com.google.common.io.ByteStreams;
import dev.dollhouse.internal.purge.Plan;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A scheduled purge as a shared store keeps it: a format version, its id, instant and state, and
 * its purges. Unlike an entry it cannot be made again, so every later release must read this
 * version.
 */
public final class PlanFormat {
  private static final byte VERSION = 1;
  private static final List<Plan.State> STATES =
      List.of(Plan.State.SET, Plan.State.FIRED, Plan.State.CANCELLED);

  private PlanFormat() {}

  public static byte[] encode(Plan plan) {
    ByteArrayDataOutput out = ByteStreams.newDataOutput();
    out.writeByte(VERSION);
    out.writeLong(plan.id().getMostSignificantBits());
    out.writeLong(plan.id().getLeastSignificantBits());
    out.writeLong(plan.at());
    out.writeByte(STATES.indexOf(plan.state()));
    Wire.putAll(out, Lists.transform(plan.purges(), Wire::bytesOf), Wire::putBytes);
    return out.toByteArray();
  }

  /** Returns the plans that can be read. */
  public static Set<Plan> decode(Stream<byte[]> stored) {
    return stored.flatMap(PlanFormat::decode).collect(Collectors.toUnmodifiableSet());
  }

  private static Stream<Plan> decode(byte[] bytes) {
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      return in.get() != VERSION
          ? Stream.of()
          : Stream.of(
              new Plan(
                  new UUID(in.getLong(), in.getLong()),
                  in.getLong(),
                  STATES.get(in.get()),
                  Wire.all(in, each -> Wire.purgeOf(Wire.bytes(each)))));
    } catch (RuntimeException e) {
      return Stream.of();
    }
  }
}
