package dev.dollhouse.memcached;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.net.HostAndPort;
import com.spotify.folsom.MemcacheClient;
import com.spotify.folsom.RawMemcacheClient;
import com.spotify.folsom.client.DefaultRawMemcacheClient;
import com.spotify.folsom.client.MemcacheEncoder;
import com.spotify.folsom.client.NoopMetrics;
import com.spotify.folsom.client.NoopTracer;
import com.spotify.folsom.client.ascii.DefaultAsciiMemcacheClient;
import com.spotify.folsom.transcoder.ByteArrayTranscoder;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.socket.nio.NioSocketChannel;
import java.net.ConnectException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The connection to one server, made on first use. After a failure, calls fail at once until a
 * probe has succeeded, so that a server that hangs does not hold up reads from the others.
 *
 * <p>It does not use Folsom's builder, whose clients reconnect on a thread that cannot be ended.
 */
final class Server {
  private static final long TIMEOUT_MILLIS = 1000;
  private static final long PROBE_NANOS = MILLISECONDS.toNanos(100);
  private static final int MAX_PENDING = 100_000;
  private static final int FLUSH_AFTER = 64;

  private final HostAndPort address;
  private final EventLoopGroup loop;
  private final AtomicBoolean probing = new AtomicBoolean();
  private @Nullable CompletableFuture<MemcacheClient<byte[]>> client;
  private volatile @Nullable Throwable failure;
  private volatile long probeAt = System.nanoTime();

  Server(HostAndPort address, EventLoopGroup loop) {
    this.address = address;
    this.loop = loop;
  }

  <T> CompletableFuture<T> call(Function<MemcacheClient<byte[]>, CompletionStage<T>> command) {
    Throwable known = failure;
    if (known == null) {
      return send(command);
    }
    if (System.nanoTime() - probeAt >= 0 && probing.compareAndSet(false, true)) {
      var unused =
          send(probe -> probe.get("dollhouse:probe"))
              .whenComplete(
                  (value, thrown) -> {
                    probeAt = System.nanoTime() + PROBE_NANOS;
                    probing.set(false);
                  });
    }
    return CompletableFuture.failedFuture(known);
  }

  private <T> CompletableFuture<T> send(
      Function<MemcacheClient<byte[]>, CompletionStage<T>> command) {
    return client().thenCompose(command).whenComplete((value, thrown) -> failure = thrown);
  }

  private synchronized CompletableFuture<MemcacheClient<byte[]>> client() {
    if (client == null
        || (client.isDone()
            && (client.isCompletedExceptionally() || !client.join().isConnected()))) {
      client = connect();
    }
    return client;
  }

  private CompletableFuture<MemcacheClient<byte[]>> connect() {
    var connected = new CompletableFuture<MemcacheClient<byte[]>>();
    var unused =
        DefaultRawMemcacheClient.connect(
                com.spotify.folsom.guava.HostAndPort.fromParts(
                    address.getHost(), address.getPort()),
                MAX_PENDING,
                FLUSH_AFTER,
                /* binary= */ false,
                /* executor= */ null,
                TIMEOUT_MILLIS,
                US_ASCII,
                NoopMetrics.INSTANCE,
                /* maxSetLength= */ Integer.MAX_VALUE,
                loop,
                NioSocketChannel.class,
                /* sslEngineFactory= */ null)
            .whenComplete(
                (raw, thrown) -> {
                  if (thrown != null) {
                    connected.completeExceptionally(thrown);
                  } else if (!connected.complete(clientOn(raw))) {
                    raw.shutdown();
                  }
                });
    var unusedTimer =
        loop.schedule(
            () -> connected.completeExceptionally(new ConnectException("Connecting timed out")),
            TIMEOUT_MILLIS,
            MILLISECONDS);
    return connected;
  }

  private static MemcacheClient<byte[]> clientOn(RawMemcacheClient raw) {
    return new DefaultAsciiMemcacheClient<>(
        raw,
        NoopMetrics.INSTANCE,
        NoopTracer.INSTANCE,
        ByteArrayTranscoder.INSTANCE,
        US_ASCII,
        MemcacheEncoder.MAX_KEY_LEN);
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
