package dev.dollhouse.internal.block;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.key.CollectionViews;
import dev.dollhouse.internal.key.Key;
import dev.dollhouse.internal.key.Lazy;
import dev.dollhouse.internal.purge.Position;
import dev.dollhouse.internal.purge.PurgeLogReplica;
import dev.dollhouse.internal.purge.Stamp;
import dev.dollhouse.internal.store.Budget;
import dev.dollhouse.internal.store.Input;
import dev.dollhouse.internal.store.Segment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The cache's state for one request, or for one outermost block that renders outside any request.
 * One thread at a time is attached to it.
 *
 * <p>It holds the purge log's position at the start of the request, the stack of renders in
 * progress, and what the application has read. The request's wrappers report each read here, and it
 * passes them to the innermost render.
 *
 * <p>The cache reads the request too, to make keys. It {@linkplain #mute mutes} the state
 * meanwhile, so that those reads are not taken for the application's.
 */
public final class RequestState {
  private static final ThreadLocal<@Nullable RequestState> CURRENT = new ThreadLocal<>();
  private static final long WAIT_BUDGET_NANOS = TimeUnit.SECONDS.toNanos(30);

  final RequestReads requestReads = new RequestReads();

  volatile SingleFlight.@Nullable Flight waitingFor;
  long waitBudgetNanos = WAIT_BUDGET_NANOS;

  /** Counts the reads of the request on its own thread. */
  int uses;

  /** How many lookups of blocks are in progress. */
  int lookups;

  boolean findingPart;

  boolean readSecurityContext;

  /**
   * The token that was last checked for characters that cannot be escaped. A page may hold the same
   * token many times.
   */
  @Nullable String lastFillableToken;

  /** Null until the request loads a value for another library's cache. */
  @Nullable Captures captures;

  /** The {@link OtherThreads#sequence} when the request began. */
  final long otherThreadsFrom;

  private final Engine engine;
  private final Position position;
  private final long began;
  private final long mark = PurgeLogReplica.mark();
  private final @Nullable WebRequest web;

  private final List<Runnable> atEnd = new ArrayList<>();
  private final RequestStats stats = new RequestStats();
  private @Nullable Thread thread;
  private @Nullable RenderRecorder top;

  private @Nullable Scope notEntered;
  private @Nullable Consumer<String> attributeListener;
  private @Nullable KeyFinder spareFinder;
  private @Nullable Key site;
  private boolean siteInPage;
  private @Nullable Placeholders placeholders;
  private @Nullable Budget budget;
  private @Nullable RequestLoads loads;
  private @Nullable RequestValues requestValues;

  private @Nullable Object token;
  private @Nullable Set<Object> noted;
  private int muted;
  private @Nullable AtomicBoolean userReadByChild;

  /** Notes the log's position, which must happen before the application loads any data. */
  public RequestState(Engine engine, @Nullable WebRequest web) {
    this.engine = engine;
    this.web = web;
    engine.purging().fireDue();
    this.began = engine.replica.tick();
    this.position = engine.replica.position();
    this.otherThreadsFrom = engine.otherThreads.sequence();
  }

  /** Returns the request state attached to this thread. */
  public static @Nullable RequestState current() {
    return CURRENT.get();
  }

  /**
   * Makes this the current request state until the result is closed, which also ends its pending
   * work.
   */
  public Attachment attach() {
    RequestState previous = CURRENT.get();
    CURRENT.set(this);
    thread = Thread.currentThread();
    int listening = engine.otherThreads.listen();
    return () -> {
      try {
        // One action may add another.
        for (int i = 0; i < atEnd.size(); i++) {
          atEnd.get(i).run();
        }
      } finally {
        engine.otherThreads.stopListening(listening);
        atEnd.clear();
        top = null;
        thread = null;
        // A null value, unlike this class, does not keep the application's class loader alive.
        CURRENT.set(previous);
        if (web == null && previous == null && loads != null) {
          // A request on another thread may be waiting for this work.
          loads.reportTo(WorkerReads.current());
        }
      }
    };
  }

  /** Steps out of the renders in progress until the result is closed. */
  public Attachment leaveBlocks() {
    RenderRecorder left = top;
    top = null;
    return () -> top = left;
  }

  /** Ends {@link #attach} or {@link #leaveBlocks}. */
  public interface Attachment extends AutoCloseable {
    @Override
    void close();
  }

  public Engine engine() {
    return engine;
  }

  public @Nullable WebRequest web() {
    return web;
  }

  /** Stops recording reads, while the cache or a framework reads for its own purposes. */
  public void mute() {
    if (thread == Thread.currentThread()) {
      muted++;
    }
  }

  public void unmute() {
    if (thread == Thread.currentThread()) {
      muted--;
    }
  }

  /**
   * Sets a scope to {@linkplain Scope#enter enter} if code asks for a request attribute. Returns
   * the scope that was set before, or null if there was none or it has been entered.
   */
  @Nullable Scope enterOnFirstRead(@Nullable Scope scope) {
    Scope before = notEntered;
    notEntered = scope;
    return before;
  }

  /**
   * Makes sure that the request has the attributes that the template would have given it by now.
   */
  public void beforeAttributeRead() {
    Scope scope = notEntered;
    if (scope != null && isOwnThread()) {
      notEntered = null;
      scope.enter();
    }
  }

  /**
   * Sets dev mode's listener, which hears of each request attribute that is read outside blocks.
   */
  public void listenToAttributes(Consumer<String> listener) {
    attributeListener = listener;
  }

  public void readsAttribute(String name) {
    if (attributeListener != null && isOwnThread() && muted == 0 && !isInBlock()) {
      attributeListener.accept(name);
    }
  }

  /** Keeps a finder for reuse, since a block inside a plain loop is used again at once. */
  void keepKeyFinder(KeyFinder finder) {
    spareFinder = finder;
  }

  @Nullable KeyFinder takeKeyFinder(Block block) {
    KeyFinder finder = spareFinder;
    spareFinder = null;
    return finder != null && finder.restartFor(block) ? finder : null;
  }

  /** Records reads again until {@link #muteAgain} is given the result. */
  int unmuteAll() {
    int was = muted;
    muted = 0;
    return was;
  }

  void muteAgain(int times) {
    muted = times;
  }

  boolean isOwnThread() {
    return thread == Thread.currentThread();
  }

  public boolean isMuted() {
    return muted > 0 && thread == Thread.currentThread();
  }

  public <T extends @Nullable Object> T unwatched(Supplier<T> action) {
    mute();
    try {
      return action.get();
    } finally {
      unmute();
    }
  }

  /** Like {@link #unwatched}, for whichever state this thread has, if any. */
  public static <T extends @Nullable Object> T unwatchedOnThisThread(Supplier<T> action) {
    RequestState state = current();
    return state == null ? action.get() : state.unwatched(action);
  }

  /** Returns the innermost render, or null if there is none or reads are not being recorded. */
  public @Nullable RenderRecorder recording() {
    return top != null && muted == 0 && thread == Thread.currentThread() ? top : null;
  }

  /** Records that the application read a part of the request that a body cannot change. */
  public void saw(Input input) {
    used(input);
    RenderRecorder reads = recording();
    if (reads != null && (reads.isInRepeatedCall() || !reads.scope().explains(input))) {
      reads.saw(input);
    }
  }

  /**
   * Records a read for {@link Narrowing}, since it may have gone into a value without a key. A read
   * from another thread refuses the render in progress.
   */
  public void used(Input input) {
    if (thread == Thread.currentThread()) {
      if (muted == 0) {
        requestReads.add(input);
        uses++;
      }
      return;
    }
    requestReads.add(input);
    RequestState elsewhere = current();
    for (RenderRecorder rendering : Arrays.asList(top, elsewhere == null ? null : elsewhere.top)) {
      if (rendering != null) {
        rendering.refuse(
            new NotCached.Unsupported(
                "another thread read the request while it rendered", "Read it before the block."));
      }
    }
  }

  /** Records that the application changed a session attribute or, given null, all of them. */
  public void wroteSession(@Nullable Input attribute) {
    requestReads.overwrite(attribute);
  }

  /** Returns a part of the request, or null outside any request. */
  public @Nullable Object value(Input input) {
    return web == null ? null : web.read(input);
  }

  @Nullable Object value(Engine owner, Scope scope, Input input) {
    return scope.answers(input) ? scope.read(input) : owner.inputs().read(this, input);
  }

  @Nullable String tokenKind(String name) {
    var attribute = new Input(Input.Kind.ATTRIBUTE, name);
    Object token = value(attribute);
    return top != null && top.isLocal(attribute, token)
        ? "local"
        : token == null ? null : token.getClass().getName();
  }

  Placeholders placeholders() {
    if (placeholders == null) {
      placeholders = new Placeholders();
    }
    return placeholders;
  }

  boolean hasPlaceholders() {
    return placeholders != null;
  }

  boolean holdsPlaceholder(@Nullable Object value) {
    return placeholders != null && value instanceof String text && placeholders.isIn(text);
  }

  /** Tells whether a principal or the application's resolver names the visitor. */
  public boolean isSignedIn() {
    Function<RequestState, @Nullable Object> resolver = engine.settings().visitors().userResolver();
    return CurrentUser.principal(this, engine) != null
        || (resolver != null && resolver.apply(this) != null);
  }

  /** Returns who is asking, as a value for a key. */
  public Object user() {
    return CurrentUser.user(this, engine);
  }

  /**
   * Returns an object that identifies this request, for records that outlive it and must not keep
   * it in memory.
   */
  Object token() {
    if (token == null) {
      token = new Object();
    }
    return token;
  }

  /** Returns a set to which an object adds itself, so as to act only once in a request. */
  Set<Object> noted() {
    if (noted == null) {
      noted = new HashSet<>();
    }
    return noted;
  }

  public RequestStats stats() {
    return stats;
  }

  /**
   * Returns where an engine's purge log stood when the request began. That may be another engine
   * than the request's, if the dialect was given another cache than the filter.
   */
  Position position(Engine owner) {
    return owner == engine ? position : owner.replica.positionAt(mark);
  }

  long began(Engine owner) {
    return owner == engine ? began : Stamp.LONG_AGO;
  }

  /** Returns how long this request may still wait for a shared store. */
  public Budget budget() {
    if (budget == null) {
      budget = new Budget();
    }
    return budget;
  }

  /** Returns the entities and queries that this request has loaded. */
  public RequestLoads loads() {
    if (loads == null) {
      loads = new RequestLoads(this, engine.shapes);
    }
    return loads;
  }

  /** Tells whether a block is being looked up or rendered, rather than only a page or a value. */
  public boolean isInBlock() {
    return lookups > 0 || (top != null && top.scope().repeatsCalls());
  }

  /**
   * Tells whether a block that ends now must report its tags to {@link OtherThreads}. An outermost
   * block outside a web request must, since a request on another thread may use its output.
   */
  boolean reportsBlocksOnward() {
    return web == null && (top == null || !top.scope().repeatsCalls());
  }

  /** Records that a render read the security framework's context. */
  public void sawSecurityContext() {
    readSecurityContext = true;
  }

  /** Returns the values that this request has been given. */
  public RequestValues requestValues() {
    if (requestValues == null) {
      requestValues = new RequestValues(this);
    }
    return requestValues;
  }

  void purged(PurgeLogReplica replica) {
    if (requestValues != null) {
      requestValues.dropPurged(replica);
    }
  }

  /** Tells whether the application asked to do without the cache in this request. */
  public boolean isBypassed() {
    return web != null && web.isBypassed();
  }

  @Nullable Object part(Engine owner, String name) {
    boolean was = findingPart;
    findingPart = true;
    try {
      return requireNonNull(owner.settings().parts().get(name)).apply(this);
    } finally {
      findingPart = was;
    }
  }

  boolean rewritesLinks() {
    return web != null && web.rewritesLinks();
  }

  boolean isCacheable() {
    return web == null || web.isCacheable();
  }

  boolean holdsSecret(List<Segment> segments) {
    for (String secret : web == null ? List.<String>of() : web.secrets()) {
      for (Segment segment : segments) {
        if (segment.contains(secret)) {
          return true;
        }
      }
    }
    return false;
  }

  @Nullable RenderRecorder top() {
    return top;
  }

  /** Returns how many renders are in progress. */
  public int depth() {
    return top == null ? 0 : top.depth();
  }

  void push(RenderRecorder reads) {
    top = reads;
  }

  /**
   * Returns a flag for the threads that a render starts. Such a thread sets it when it reads the
   * user that it inherited.
   */
  public AtomicBoolean userReadByChild() {
    if (userReadByChild == null) {
      userReadByChild = new AtomicBoolean();
    }
    return userReadByChild;
  }

  void pop(RenderRecorder reads) {
    if (userReadByChild != null && muted == 0 && userReadByChild.getAndSet(false)) {
      saw(Input.PRINCIPAL);
      sawSecurityContext();
    }
    top = reads.outer();
  }

  /** Records what an action reads, even while the request state is muted. */
  void watch(RenderRecorder reads, Consumer<RenderRecorder> action) {
    int wasMuted = muted;
    muted = 0;
    push(reads);
    try {
      action.accept(reads);
    } finally {
      pop(reads);
      muted = wasMuted;
    }
  }

  public void atEnd(Runnable action) {
    atEnd.add(action);
  }

  /** Returns the part of every key that stands for the scheme, host, port and context path. */
  Key site(Engine owner) {
    if (owner != engine) {
      owner.purging().fireDue();
    }
    // A filter between the page and its blocks may change them, or hide the user.
    boolean inPage = top != null;
    if (site == null || siteInPage != inPage) {
      site = engine.sites.keyOf(web == null ? null : web.site());
      siteInPage = inPage;
    }
    return site;
  }

  /**
   * Tells whether a value is a Hibernate proxy or collection that is not loaded, or that was loaded
   * only by a block of this request.
   */
  boolean isUnloaded(Object value) {
    Object lazy = CollectionViews.lazyIn(engine.shapes, value);
    return lazy != null && (!Lazy.isLoaded(lazy) || (loads != null && loads.wasUnloaded(lazy)));
  }

  /**
   * Like {@link #isUnloaded}, for a render, which may go on to load the value. It marks the value,
   * so that the answer stays the same afterwards.
   */
  boolean staysUnloaded(Object value) {
    boolean unloaded = isUnloaded(value);
    if (unloaded) {
      loads().markUnloaded(requireNonNull(CollectionViews.lazyIn(engine.shapes, value)));
    }
    return unloaded;
  }
}
