package dev.dollhouse.internal.value;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Admission;
import dev.dollhouse.internal.block.Capture;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Environment;
import dev.dollhouse.internal.block.LoaderResult;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.RequestValues;
import dev.dollhouse.internal.block.Unchecked;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.Payload;
import dev.dollhouse.internal.store.Store.Address;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a value: in this request, in this process, in the shared store, or else by loading it. */
public final class Values<K extends @Nullable Object, V> {
  private static final int MAX_WAITS = 3;

  private final Engine engine;
  private final ValueSpec spec;
  private final Encoding<V> encoding;
  private final Function<? super K, ? extends @Nullable V> loader;
  private final ValueEntries entries;
  private final Loads loads;
  private final LoadLeases leases;

  public Values(
      Engine engine,
      ValueSpec spec,
      Encoding<V> encoding,
      Function<? super K, ? extends @Nullable V> loader) {
    checkState(
        engine.settings().partsForAll().isEmpty()
            || !spec.leavesCallersThread()
            || spec.executor() != null,
        "The value cache %s would load on another thread, which does not know the %s. Give it an executor that passes that on.",
        spec.name(),
        engine.settings().partsForAll());
    engine.claimValueName(spec.name());
    this.engine = engine;
    this.spec = spec;
    this.encoding = encoding;
    this.loader = loader;
    var admission = new Admission(engine, "The value cache " + spec.name());
    this.entries = new ValueEntries(engine, spec, encoding.format(), admission);
    this.loads = new Loads(engine, spec, admission);
    this.leases = new LoadLeases(engine, admission);
  }

  public @Nullable V get(K key) {
    RequestState state = RequestState.current();
    ValueKey<K> keyed = entries.keyOf(key, state);
    return keyed == null ? loader.apply(key) : get(keyed, state, false, null);
  }

  public Map<K, @Nullable V> getAll(Iterable<? extends K> keys) {
    RequestState state = RequestState.current();
    Map<K, @Nullable ValueKey<K>> keyed = new LinkedHashMap<>();
    keys.forEach(key -> keyed.put(key, entries.keyOf(key, state)));
    List<Address> wanted = new ArrayList<>();
    for (ValueKey<K> key : keyed.values()) {
      if (key != null && (state == null || state.requestValues().get(key.address()) == null)) {
        wanted.add(key.address());
      }
    }
    Map<Address, Entry> fetched = entries.fetch(wanted, state);
    Map<K, @Nullable V> values = new LinkedHashMap<>();
    keyed.forEach(
        (key, its) ->
            values.put(
                key,
                its == null
                    ? loader.apply(key)
                    : get(its, state, true, fetched.get(its.address()))));
    return Collections.unmodifiableMap(values);
  }

  /**
   * Returns the value for a key that can be cached.
   *
   * @param asked whether the shared store has been asked already
   * @param fetched what the shared store gave
   */
  private @Nullable V get(
      ValueKey<K> key, @Nullable RequestState state, boolean asked, @Nullable Entry fetched) {
    Address address = key.address();
    RequestValues.Use use = state == null ? null : state.requestValues().get(address);
    if (use == null) {
      long now = engine.now();
      Entry entry = fetched != null ? fetched : entries.near(address, now);
      use = serve(key, entry, now);
      if (use == null && !asked) {
        entry = entries.fetch(List.of(address), state).getOrDefault(address, entry);
        use = serve(key, entry, engine.now());
      }
      use = use != null ? use : load(key, entry);
    }
    return give(address, use, state);
  }

  @SuppressWarnings("unchecked") // An address names one value cache.
  private @Nullable V give(Address address, RequestValues.Use use, @Nullable RequestState state) {
    if (state != null) {
      state.requestValues().give(address, use);
    }
    Capture.usedValue(state, use);
    return (V) use.value();
  }

  /** Returns an entry's value if a caller may have it without waiting for the loader. */
  private RequestValues.@Nullable Use serve(ValueKey<K> key, @Nullable Entry entry, long now) {
    Address address = key.address();
    if (entry == null) {
      return null;
    }
    long fresh = entry.lifetime().freshUntil();
    if (now < fresh) {
      return use(entry, fresh);
    }
    long whileRefreshing = fresh + spec.staleWhileRefresh().toMillis();
    if (now >= whileRefreshing) {
      return lastGood(address, entry, loads.isRetrying(address));
    }
    RequestValues.Use old = use(entry, whileRefreshing);
    if (old != null) {
      loads.refresh(address, job(key, ValueEntries.Reason.EXPIRED, true));
    }
    return old;
  }

  /**
   * Returns an expired entry's value under {@code staleOnError}, while its key rests after a
   * failure or another caller retries the loader. Else returns null.
   */
  private RequestValues.@Nullable Use lastGood(Address address, Entry entry, boolean retrying) {
    long now = engine.now();
    long until =
        Math.min(
            retrying ? now + 1 : loads.restsUntil(address),
            entry.lifetime().freshUntil() + spec.staleOnError().toMillis());
    return now < until && entries.holds(entry) ? use(entry, until) : null;
  }

  /** Returns null if the bytes cannot be read, as when an earlier release wrote them. */
  private RequestValues.@Nullable Use use(Entry entry, long goodUntil) {
    try {
      return new RequestValues.Use(
          encoding.decode(ValueEntries.payloadOf(entry)), entry, goodUntil);
    } catch (RuntimeException e) {
      entries.warn(
          "its codec cannot read what is stored ("
              + e.getClass().getName()
              + "). Give the codec a new format().");
      return null;
    }
  }

  private RequestValues.Use load(ValueKey<K> key, @Nullable Entry old) {
    Address address = key.address();
    for (int waits = 0; ; waits++) {
      Loads.Job job = job(key, ValueEntries.Reason.EXPIRED, false);
      Loads.Outcome outcome =
          runHereIfDeclined(
              job, waits < MAX_WAITS ? loads.await(address, job) : loads.runAlone(address, job));
      if (outcome.failure() != null && !outcome.personal()) {
        RequestValues.Use use = old == null ? null : lastGood(address, old, false);
        if (use == null) {
          dependOnMissing(key);
          throw Unchecked.rethrow(outcome.failure());
        }
        return use;
      }
      Entry entry = outcome.entry();
      // A load that another caller began may be older than a purge that this one has seen.
      if (entry == null || outcome.job() == job || entries.holds(entry)) {
        return useOf(key.key(), job, outcome);
      }
    }
  }

  /** Runs a job on the caller's thread if the thread that was to run it had another context. */
  private static Loads.Outcome runHereIfDeclined(Loads.Job job, Loads.Outcome outcome) {
    return outcome.wasDeclined() ? job.run(() -> true) : outcome;
  }

  /**
   * Makes the render in progress expire soon, and with a purge of the value. It may catch the
   * loader's exception and show a fallback, which must not long outlast the outage.
   */
  private void dependOnMissing(ValueKey<K> key) {
    RequestState state = RequestState.current();
    if (state != null) {
      long time = Math.min(spec.ttl().toMillis(), spec.retryAfter().toMillis());
      state.requestValues().dependOnMissing(entries.tagsOf(key), engine.now() + time);
    }
  }

  private RequestValues.Use useOf(K key, Loads.Job job, Loads.Outcome outcome) {
    Entry entry = outcome.entry();
    RequestValues.Use use = entry == null ? null : use(entry, entry.lifetime().freshUntil());
    if (use != null) {
      return use;
    }
    // What cannot be stored is not shared either, so each caller needs a load on its own thread.
    boolean own = outcome.job() == job && outcome.thread() == Thread.currentThread();
    if (outcome.failure() != null && (own || !outcome.personal())) {
      throw Unchecked.rethrow(outcome.failure());
    }
    return new RequestValues.Use(
        own && outcome.loaded() ? outcome.value() : loader.apply(key), null, 0);
  }

  /** Notes where the purge log stands, and returns the work of loading and storing a value. */
  private Loads.Job job(ValueKey<K> key, ValueEntries.Reason reason, boolean asksOtherNodes) {
    Address address = key.address();
    // The key, or the transaction's snapshot, may be as old as the request, so a purge since the
    // request began must count.
    RequestState caller = reason == ValueEntries.Reason.EXPIRED ? RequestState.current() : null;
    Stamp start = engine.stampOf(caller);
    Thread callerThread = Thread.currentThread();
    Environment.Carrier carrier =
        spec.leavesCallersThread() && !spec.shared()
            ? engine.environment().carrier()
            : Environment.Carrier.NONE;
    return new Loads.Job() {
      @Override
      public Loads.Outcome run(BooleanSupplier wanted) {
        return Thread.currentThread() == callerThread
            ? load(wanted)
            : carrier.call(() -> loadOnOtherThread(wanted));
      }

      /**
       * Loads on an executor's thread. It declines if that thread has another context than the
       * caller, since it would load another tenant's value.
       */
      private Loads.Outcome loadOnOtherThread(BooleanSupplier wanted) {
        // The caller goes on meanwhile, and may empty a map that it keeps in a thread-local.
        BooleanSupplier same = () -> key.context().equals(entries.context(RequestState.current()));
        if (same.getAsBoolean()) {
          Loads.Outcome outcome = load(() -> wanted.getAsBoolean() && same.getAsBoolean());
          if (outcome.entry() != null || same.getAsBoolean()) {
            return outcome;
          }
        }
        engine.warn(
            "A value of "
                + spec.name()
                + " is loaded on its caller's thread, with no timeout, because its executor's thread"
                + " has another tenant, Hibernate filter, data source or scoped value. Give it an executor that"
                + " passes those on.");
        return Loads.Outcome.declined(this);
      }

      private Loads.Outcome load(BooleanSupplier wanted) {
        Loads.Outcome found = find(asksOtherNodes);
        if (found != null) {
          return found;
        }
        return reason == ValueEntries.Reason.EXPIRED
            ? leases.findOrLoad(address, () -> find(true), () -> callLoader(wanted))
            : callLoader(wanted);
      }

      /** Returns null unless there is a fresh entry that makes the load needless. */
      private Loads.@Nullable Outcome find(boolean onAllNodes) {
        Entry found = onAllNodes ? entries.fetch(List.of(address), null).get(address) : null;
        Entry latest = found != null ? found : entries.near(address);
        if (reason == ValueEntries.Reason.EXPIRED
            && latest != null
            && engine.now() < latest.lifetime().freshUntil()
            && use(latest, 0) != null) {
          return Loads.Outcome.found(this, latest);
        }
        return null;
      }

      private Loads.Outcome callLoader(BooleanSupplier wanted) {
        LoaderResult<V> result = LoaderResult.of(engine, () -> loader.apply(key.key()));
        Entry entry = null;
        if (result.personal()) {
          entries.warn(
              "its loader reads the current user or request. Put what it needs in the key.");
        } else if (result.failure() == null && wanted.getAsBoolean()) {
          Payload payload = encode(result.value());
          entry = payload == null ? null : entries.store(key, payload, result, start, reason);
        }
        return new Loads.Outcome(
            this,
            Thread.currentThread(),
            true,
            result.value(),
            entry,
            result.failure(),
            result.personal());
      }
    };
  }

  private @Nullable Payload encode(@Nullable V value) {
    try {
      return encoding.encode(value);
    } catch (RuntimeException e) {
      entries.warn(
          "its codec cannot write a value ("
              + e.getClass().getName()
              + "). Fix the codec, or the value.");
      return null;
    }
  }

  public @Nullable V refresh(K key) {
    RequestState state = RequestState.current();
    ValueKey<K> keyed = entries.keyOf(key, state);
    if (keyed == null) {
      V value = loader.apply(key);
      invalidate(key);
      return value;
    }
    Loads.Job job = job(keyed, ValueEntries.Reason.ASKED, true);
    Loads.Outcome outcome = runHereIfDeclined(job, loads.runAlone(keyed.address(), job));
    return give(keyed.address(), useOf(key, job, outcome), state);
  }

  /**
   * Stores a value. Returns whether the store accepted the purge of older copies, or nothing if
   * that waits for a commit.
   */
  public Optional<Boolean> put(K key, @Nullable V value) {
    Payload payload = encoding.encode(value);
    ValueKey<K> keyed = entries.keyOf(key, RequestState.current());
    return engine
        .purging()
        .afterCommit(
            () -> {
              boolean accepted = purge(key);
              if (keyed != null && accepted) {
                entries.store(
                    keyed,
                    payload,
                    LoaderResult.<V>given(value),
                    engine.stampOf(null),
                    ValueEntries.Reason.GIVEN);
              }
              return accepted;
            });
  }

  @CanIgnoreReturnValue
  public Optional<Boolean> invalidate(K key) {
    return engine.purging().afterCommit(() -> purge(key));
  }

  private boolean purge(K key) {
    return engine.purging().purge(List.of(Purge.tag(entries.tagOf(key))));
  }
}
