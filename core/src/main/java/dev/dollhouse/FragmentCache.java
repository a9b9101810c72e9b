package dev.dollhouse;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.dollhouse.internal.block.Durations;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.EngineSettings;
import dev.dollhouse.internal.block.LazyValue;
import dev.dollhouse.internal.block.Options;
import dev.dollhouse.internal.block.PageSpec;
import dev.dollhouse.internal.block.RequestState;
import dev.dollhouse.internal.block.Tokens;
import dev.dollhouse.internal.block.VisitorSettings;
import dev.dollhouse.internal.cdn.CdnSettings;
import dev.dollhouse.internal.dev.DevModeTracker;
import dev.dollhouse.internal.dev.ProdReport;
import dev.dollhouse.internal.key.ModelType;
import dev.dollhouse.internal.key.TextNormalizer;
import dev.dollhouse.internal.purge.Purge;
import dev.dollhouse.internal.settings.CdnChoice;
import dev.dollhouse.internal.settings.Library;
import dev.dollhouse.internal.settings.Release;
import dev.dollhouse.internal.settings.Setting;
import dev.dollhouse.internal.settings.Settings;
import dev.dollhouse.internal.settings.StoreChoice;
import dev.dollhouse.internal.spring.SpringEnvironment;
import dev.dollhouse.internal.store.Backend;
import dev.dollhouse.internal.store.Entry;
import dev.dollhouse.internal.store.MemoryLimit;
import dev.dollhouse.internal.store.MemoryStore;
import dev.dollhouse.internal.store.Secrets;
import dev.dollhouse.internal.store.SharedStore;
import dev.dollhouse.internal.store.Store;
import dev.dollhouse.internal.store.StoreContext;
import dev.dollhouse.internal.store.redis.RedisStore;
import dev.dollhouse.report.Report;
import dev.dollhouse.report.StoreAudit;
import dev.dollhouse.spi.Cdn;
import dev.dollhouse.spi.RemoteStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.UnifiedJedis;

/**
 * A cache of rendered HTML. Templates fill it; the application purges it. Thread-safe.
 *
 * <pre>{@code
 * FragmentCache cache = FragmentCache.builder().build();
 * templateEngine.addDialect(new CacheDialect(cache));
 * cache.invalidate(review);
 * }</pre>
 *
 * <p>A purge costs the same however many entries it drops. It also covers the renders of requests
 * that began before it, so a slow request cannot store old data afterwards. That works only if the
 * new data is visible by then: purge after the commit. Inside a Spring transaction, a purge waits
 * for the commit by itself.
 */
public final class FragmentCache implements AutoCloseable {
  private final Engine engine;

  private FragmentCache(Engine engine, boolean dev) {
    this.engine = engine;
    if (dev) {
      engine.observe(new DevModeTracker(engine));
    }
  }

  /** Returns a builder that starts from the system properties and environment variables. */
  public static Builder builder() {
    return builder(Settings.ofProcess());
  }

  /**
   * Returns a builder that starts from the given settings, and ignores system properties and
   * environment variables.
   *
   * @throws IllegalArgumentException if a name is unknown or a value is bad
   */
  public static Builder builder(Map<String, String> settings) {
    var builder = new Builder();
    settings.forEach(builder::set);
    return builder;
  }

  /**
   * Drops the entries that showed any of the models or carry any of the tags. A class stands for
   * all its models, and a collection for its elements.
   *
   * @throws IllegalArgumentException if an argument is neither a tag nor an object with an id;
   *     nothing is purged then
   */
  @CanIgnoreReturnValue
  public PurgeStatus invalidate(Object... modelsOrTags) {
    return purge(engine.purgesOf(Arrays.asList(modelsOrTags)));
  }

  /**
   * Drops the entries that have a tag which matches a pattern. In the pattern, {@code *} is any
   * text and {@code ?} is one character.
   */
  @CanIgnoreReturnValue
  public PurgeStatus invalidateMatching(String glob) {
    return purge(List.of(Purge.pattern(glob)));
  }

  /** Drops every entry. */
  @CanIgnoreReturnValue
  public PurgeStatus clear() {
    return purge(List.of(Purge.ALL));
  }

  private PurgeStatus purge(List<Purge> purges) {
    return PurgeStatus.of(engine.purging().afterCommit(() -> engine.purging().purge(purges)));
  }

  /**
   * Schedules an {@link #invalidate} for an instant. The purge needs no traffic, and a shared store
   * keeps it over a restart. Making the same call twice schedules it once.
   *
   * <p>An instant in the past purges at once. If the instant passes before the current Spring
   * transaction commits, the purge is made again after the commit.
   *
   * @throws IllegalArgumentException if the instant is over ten years ahead, or there are over
   *     1,000 models and tags
   * @throws IllegalStateException if 10,000 purges are scheduled already
   */
  @CanIgnoreReturnValue
  public ScheduledPurge invalidateAt(Instant at, Object... modelsOrTags) {
    return new ScheduledPurge(
        engine, engine.purging().invalidateAt(at, engine.purgesOf(Arrays.asList(modelsOrTags))));
  }

  /**
   * Returns the purges that any node has scheduled and that are still to come, the soonest first.
   */
  public List<ScheduledPurge> scheduledPurges() {
    return engine.purging().schedule().list().stream()
        .map(scheduled -> new ScheduledPurge(engine, scheduled))
        .toList();
  }

  /**
   * Returns a model attribute that loads when a template first uses it. A block that is a hit does
   * not load it.
   *
   * <pre>{@code
   * model.addAttribute("posts", cache.lazy(() -> blog.page(page)));
   * }</pre>
   *
   * <p>It is keyed by the loader's place in the code, the values that it captured, the context, and
   * what it reads of the request and the user. Make a new one for each request. Java code gets the
   * value from {@code get()}, which runs the loader at most once and throws whatever that threw.
   */
  public <T extends @Nullable Object> Supplier<T> lazy(LazyLoader<? extends T> loader) {
    return LazyValue.of(engine, requireNonNull(loader));
  }

  /**
   * Starts to build a {@link ValueCache}.
   *
   * @param name also a tag of each value, so {@code invalidate(name)} purges them all
   * @param codec turns the values into bytes and back
   * @param ttl how long a value stays fresh
   */
  public <V> ValueCache.Builder<V> values(String name, Codec<V> codec, Duration ttl) {
    return new ValueCache.Builder<>(engine, name, codec, ttl);
  }

  /**
   * Returns the hits, misses and findings of this node's blocks. In {@code prod} mode the report
   * has only counts, and nothing personal. The call may wait up to a second for a shared store.
   */
  public Report report() {
    return engine.inspector() instanceof DevModeTracker tracker
        ? tracker.report()
        : ProdReport.of(engine);
  }

  /**
   * Samples the store to show what fills it. In Redis that includes other applications' keys. The
   * audit only reads, at a bounded rate, and takes about a second.
   *
   * @throws IllegalStateException if the store fails, does not answer or cannot list its keys
   */
  public StoreAudit audit() {
    return AuditSummary.of(engine.store().sample(engine.now()));
  }

  /**
   * Deletes one block's entries from the store and from this node, to free their memory, and
   * returns how many there were. It walks the whole store at a bounded rate.
   *
   * <p>This is not a purge. Other nodes keep their copies, and outer blocks keep the output that
   * they hold.
   *
   * @param block a block's name, or the name of its group in an {@link #audit}
   * @throws IllegalStateException as {@link #audit} does; some entries may have been deleted by
   *     then
   */
  @CanIgnoreReturnValue
  public long deleteEntries(String block) {
    return engine.store().delete(Entry.checkedLabel(block), engine.now());
  }

  /**
   * Returns the engine, for Dollhouse's own adapters. It is not part of the public API, and can
   * change in any release.
   *
   * @hidden
   */
  @SuppressWarnings("InvalidBlockTag") // Error Prone does not know this standard tag.
  public Engine engine() {
    return engine;
  }

  /**
   * Sends the queued writes to the shared store, if there is one, and stops the cache's threads.
   * Blocks render uncached from then on.
   */
  @Override
  public void close() {
    engine.close();
  }

  /** Collects a cache's settings. Each method rejects a bad value at once. */
  public static final class Builder {
    private final List<ModelType<?>> models = new ArrayList<>();
    private final Map<String, Function<RequestState, @Nullable Object>> parts = new HashMap<>();
    private final List<String> partsForAll = new ArrayList<>();
    private final Map<String, PageSpec> pages = new LinkedHashMap<>();
    private List<PageSpec> pagesFromSetting = List.of();
    private boolean enabled = true;
    private boolean dev;
    private long maxMemory;
    private StoreChoice store = StoreChoice.MEMORY;
    private @Nullable CdnChoice cdn;
    private String cdnToken = "";
    private long sqlMaxSize = 1L << 30;
    private Duration purgeAgainAfter = Duration.ZERO;
    private InstantSource clock = InstantSource.system();
    private String namespace = Settings.DEFAULT_NAMESPACE;
    private Supplier<String> release =
        () -> Release.ofClassPath(Thread.currentThread().getContextClassLoader());
    private List<String> roles = List.of();
    private Set<String> ignore = Set.of();
    private List<String> sharedThreadLocals = List.of();
    private List<String> tokenAttributes = List.of();
    private List<String> guestCookies = List.of();
    private List<String> guestSessionAttributes = List.of();
    private List<String> guestIgnore = List.of();
    private @Nullable Function<RequestState, @Nullable Object> userResolver;
    private @Nullable Function<RequestState, @Nullable Collection<String>> roleResolver;

    private Builder() {}

    /**
     * Sets a setting by its name, such as {@code dollhouse.max-memory}.
     *
     * @throws IllegalArgumentException if the name is unknown or the value is bad
     */
    @CanIgnoreReturnValue
    public Builder set(String name, String value) {
      Setting setting = Setting.named(name);
      return switch (setting) {
        case ENABLED -> enabled(setting.flag(value));
        case MODE -> mode(value);
        case STORE -> store(value);
        case SQL_MAX_SIZE -> sqlMaxSize(setting.bytes(value));
        case PURGE_AGAIN_AFTER ->
            purgeAgainAfter(
                TextNormalizer.trim(value).equalsIgnoreCase("none")
                    ? Duration.ZERO
                    : Durations.of(setting.fullName(), value));
        case MAX_MEMORY -> maxMemory(setting.bytes(value));
        case NAMESPACE -> namespace(value);
        case RELEASE -> release(value);
        case ROLES -> roles(value);
        case IGNORE -> ignore(value);
        case SHARED_THREAD_LOCALS -> sharedThreadLocals(value);
        case PAGES -> pages(value);
        case CDN -> cdn(value);
        case CDN_TOKEN -> cdnToken(value);
        case TOKEN_ATTRIBUTES -> tokenAttributes(value);
        case GUEST_COOKIES -> guestCookies(value);
        case GUEST_SESSION_ATTRIBUTES -> guestSessionAttributes(value);
        case GUEST_IGNORE -> guestIgnore(value);
      };
    }

    /** When false, every block renders uncached. Mistakes in templates are still errors. */
    @CanIgnoreReturnValue
    public Builder enabled(boolean enabled) {
      this.enabled = enabled;
      return this;
    }

    /**
     * Chooses {@code prod}, which is the default, or {@code dev}. Dev mode tracks keys, checks hits
     * against new renders, and serves a report at {@code /_dollhouse}.
     */
    @CanIgnoreReturnValue
    public Builder mode(String mode) {
      String word = Settings.word(mode);
      Setting.MODE.check(
          word.matches("dev(elopment)?|prod(uction)?"),
          "is neither dev nor prod. Give one of those.");
      this.dev = word.startsWith("dev");
      return this;
    }

    /** Chooses the store: {@code memory}, a store's URL, or a data source's JNDI name. */
    @CanIgnoreReturnValue
    public Builder store(String store) {
      this.store = StoreChoice.of(store);
      return this;
    }

    /** Shares entries and purges through a database. The pool may be the application's own. */
    @CanIgnoreReturnValue
    public Builder store(DataSource dataSource) {
      requireNonNull(dataSource);
      this.store = StoreChoice.sql(() -> dataSource);
      return this;
    }

    /**
     * Shares entries and purges through a store that the application implements. Closing the cache
     * does not close the store.
     */
    @CanIgnoreReturnValue
    public Builder store(RemoteStore remoteStore) {
      requireNonNull(remoteStore);
      this.store = context -> new Backend(remoteStore, false, context);
      return this;
    }

    /**
     * Shares entries and purges through the application's own Redis client. Closing the cache does
     * not close the client.
     */
    @CanIgnoreReturnValue
    public Builder redis(UnifiedJedis jedis) {
      requireNonNull(jedis);
      this.store = StoreChoice.owned(context -> RedisStore.of(jedis, context.namespace()));
      return this;
    }

    /** Bounds this namespace's entries in a SQL store. The default is 1 GB. */
    @CanIgnoreReturnValue
    public Builder sqlMaxSize(long bytes) {
      Setting.SQL_MAX_SIZE.check(bytes > 0, "is not more than zero. Give a size such as 1GB.");
      this.sqlMaxSize = bytes;
      return this;
    }

    /**
     * Makes each purge a second time after a delay. Set it above the lag of a database replica that
     * the application reads from. Zero, the default, turns it off.
     */
    @CanIgnoreReturnValue
    public Builder purgeAgainAfter(Duration delay) {
      this.purgeAgainAfter =
          delay.isZero() ? delay : Durations.of(Setting.PURGE_AGAIN_AFTER.fullName(), delay);
      return this;
    }

    /**
     * Bounds the memory that entries take in this process, to at most half the heap. The default is
     * 64 MB, or less if the heap is small or has many caches.
     */
    @CanIgnoreReturnValue
    public Builder maxMemory(long bytes) {
      Setting.MAX_MEMORY.check(bytes > 0, "is not more than zero. Give a size such as 64MB.");
      this.maxMemory = bytes;
      return this;
    }

    /** Keeps this application's entries apart from those of others in the same store. */
    @CanIgnoreReturnValue
    public Builder namespace(String namespace) {
      this.namespace = Settings.namespace(namespace);
      return this;
    }

    /**
     * Names this build, such as by its version. Builds with different names do not share rendered
     * entries. The default is a fingerprint of the application's classes and resources.
     */
    @CanIgnoreReturnValue
    public Builder release(String release) {
      String name = TextNormalizer.trim(release);
      Setting.RELEASE.check(
          !name.isEmpty(), "is blank. Give a version or commit, or leave it out.");
      return release(() -> name);
    }

    /** Like {@link #release(String)}, with a name that is worked out when the cache is built. */
    @CanIgnoreReturnValue
    public Builder release(Supplier<String> release) {
      this.release = requireNonNull(release);
      return this;
    }

    /** Lists the application's roles, for {@code vary="role"}. */
    @CanIgnoreReturnValue
    public Builder roles(String... names) {
      roles = Setting.ROLES.names(names);
      return this;
    }

    /**
     * Lists the variables, beans and classes that every block ignores, as if its {@code ignore}
     * attribute named them.
     */
    @CanIgnoreReturnValue
    public Builder ignore(String... names) {
      String list = String.join(",", Setting.IGNORE.names(names));
      try {
        ignore = Set.copyOf(Options.ignore(list));
      } catch (IllegalArgumentException e) {
        throw Setting.IGNORE.bad("is not a list of names: " + e.getMessage());
      }
      return this;
    }

    /**
     * Lists the thread-locals that nothing cached depends on, such as a request id, to leave them
     * out of keys. A name is a field, as in {@code RequestIds.CURRENT}, or its class.
     */
    @CanIgnoreReturnValue
    public Builder sharedThreadLocals(String... names) {
      sharedThreadLocals = Setting.SHARED_THREAD_LOCALS.names(names);
      return this;
    }

    /**
     * Adds a rule for guest pages. It takes precedence over a rule with the same pattern in {@code
     * dollhouse.pages}.
     */
    @CanIgnoreReturnValue
    public Builder page(PageRule rule) {
      PageSpec spec = rule.spec();
      checkArgument(
          pages.putIfAbsent(spec.pattern(), spec) == null,
          "%s has two page rules. Remove one.",
          spec.pattern());
      return this;
    }

    private Builder pages(String rules) {
      pagesFromSetting = PageSetting.parse(rules);
      return this;
    }

    /**
     * Names the CDN that gets the purges of {@linkplain PageRule#cdn pages that it keeps}: {@code
     * varnish://host:port}, {@code fastly://SERVICE} or {@code cloudflare://ZONE}. Give several
     * URLs of one kind with commas between them, or {@code none} if no CDN is in front.
     */
    @CanIgnoreReturnValue
    public Builder cdn(String urls) {
      this.cdn = CdnChoice.of(urls);
      return this;
    }

    /** Sends purges to a CDN through a client that the application implements. */
    @CanIgnoreReturnValue
    public Builder cdn(Cdn own) {
      this.cdn = CdnChoice.of(own);
      return this;
    }

    /** Gives the token for the CDN's API. It is never logged. */
    @CanIgnoreReturnValue
    public Builder cdnToken(String token) {
      this.cdnToken = CdnChoice.token(token);
      return this;
    }

    /**
     * Lists more request attributes that hold a CSRF token or nonce, to be filled in on each hit.
     */
    @CanIgnoreReturnValue
    public Builder tokenAttributes(String... names) {
      tokenAttributes = Setting.TOKEN_ATTRIBUTES.names(names);
      return this;
    }

    /**
     * Lists cookies that a guest may have, besides the built-in ones. They must not identify a
     * user. A name may end in {@code *}.
     */
    @CanIgnoreReturnValue
    public Builder guestCookies(String... names) {
      guestCookies = Setting.GUEST_COOKIES.names(names);
      return this;
    }

    /**
     * Lists session attributes that a guest may have, besides the built-in ones. A name may end in
     * {@code *}.
     */
    @CanIgnoreReturnValue
    public Builder guestSessionAttributes(String... names) {
      guestSessionAttributes = Setting.GUEST_SESSION_ATTRIBUTES.names(names);
      return this;
    }

    /**
     * Lists the parts of a request that no guest page depends on. They are left out of pages' keys,
     * and hidden from the application while it renders a guest page.
     *
     * <p>Write each as {@code header:NAME}, {@code cookie:NAME}, {@code param:NAME} or {@code
     * address}. A name may end in {@code *}.
     */
    @CanIgnoreReturnValue
    public Builder guestIgnore(String... parts) {
      List<String> listed =
          Setting.GUEST_IGNORE.names(parts).stream()
              .map(part -> TextNormalizer.tidy(part).replaceFirst(" ?: ?", ":"))
              .toList();
      Setting.GUEST_IGNORE.check(
          listed.stream().allMatch(part -> part.matches("(?i)(header|cookie|param):\\S+|address")),
          "has an item that is no part of a request. Write each as header:NAME, cookie:NAME, param:NAME or address.");
      guestIgnore = listed;
      return this;
    }

    /** Sets the clock that entries expire by. */
    @CanIgnoreReturnValue
    public Builder clock(InstantSource clock) {
      this.clock = requireNonNull(clock);
      return this;
    }

    /** Makes a type and its subtypes models, as if they were {@link CacheKeyed}. */
    @CanIgnoreReturnValue
    public <T> Builder model(
        Class<T> type,
        Function<? super T, ? extends @Nullable Object> id,
        Function<? super T, ? extends @Nullable Object> version) {
      models.add(
          new ModelType<>(requireNonNull(type), requireNonNull(id), requireNonNull(version)));
      return this;
    }

    /**
     * Registers a key part: a value worked out from the request, such as a currency. A block adds
     * it to its key by naming it in {@code vary}.
     */
    @CanIgnoreReturnValue
    public Builder part(String name, Function<CacheRequest, ? extends @Nullable Object> value) {
      String word = Settings.word(name);
      checkArgument(
          word.matches("[\\p{L}\\p{N}_.-]+")
              && !Options.isBuiltInPart(word)
              && !parts.containsKey(word),
          "The part \"%s\" is taken or is not one word. Choose a name such as \"tenant\".",
          name);
      requireNonNull(value);
      parts.put(word, state -> value.apply(new CacheRequestAdapter(state)));
      return this;
    }

    /** Registers a key part that is in every key, such as a tenant. */
    @CanIgnoreReturnValue
    public Builder partForAll(
        String name, Function<CacheRequest, ? extends @Nullable Object> value) {
      part(name, value);
      partsForAll.add(Settings.word(name));
      return this;
    }

    /**
     * Sets how to find the current user, for {@code vary="user"}. The function returns an id or a
     * model. If it returns null, the request's principal is used.
     */
    @CanIgnoreReturnValue
    public Builder userResolver(Function<CacheRequest, ? extends @Nullable Object> user) {
      requireNonNull(user);
      userResolver = state -> user.apply(new CacheRequestAdapter(state));
      return this;
    }

    /** Sets how to find the current user's roles, for {@code vary="role"}. */
    @CanIgnoreReturnValue
    public Builder roleResolver(
        Function<CacheRequest, ? extends @Nullable Collection<String>> roles) {
      requireNonNull(roles);
      roleResolver = state -> roles.apply(new CacheRequestAdapter(state));
      return this;
    }

    /** Builds a cache, which the caller must close. */
    public FragmentCache build() {
      List<ModelType<?>> types = new ArrayList<>(models);
      types.add(new ModelType<>(CacheKeyed.class, CacheKeyed::cacheId, CacheKeyed::cacheVersion));
      var visitors =
          new VisitorSettings(
              userResolver, roleResolver, roles, guestCookies, guestSessionAttributes, guestIgnore);
      List<PageSpec> rules =
          ImmutableList.copyOf(Iterables.concat(pages.values(), pagesFromSetting));
      CdnSettings cdnSettings = cdnFor(rules);
      String objection = enabled ? Library.objections() : null;
      boolean on = enabled && objection == null;
      var memory = new MemoryLimit(maxMemory);
      var settings =
          new EngineSettings(
              on,
              clock,
              namespace,
              namespace + ':' + (on ? release.get() : ""),
              purgeAgainAfter,
              types,
              Map.copyOf(parts),
              List.copyOf(partsForAll),
              ImmutableSet.copyOf(Iterables.concat(Tokens.ATTRIBUTES, tokenAttributes)),
              rules,
              visitors,
              memory,
              ignore,
              cdnSettings);
      var near = new MemoryStore(memory.bytes(), clock.millis());
      // A disabled cache opens the store too, since its purges must reach nodes that still cache.
      Backend backend = store.backend(new StoreContext(namespace, sqlMaxSize, clock));
      Store entries = backend == null ? near : new SharedStore(near, backend, clock);
      var environment = new SpringEnvironment(on, sharedThreadLocals, caller());
      var engine = new Engine(settings, entries, environment);
      environment.start(engine);
      if (objection != null) {
        engine.turnOff(objection);
      }
      return new FragmentCache(engine, dev);
    }

    private @Nullable CdnSettings cdnFor(List<PageSpec> rules) {
      for (PageSpec rule : rules) {
        checkArgument(
            cdn != null || !enabled || !rule.usesCdn(),
            "The page rule for %s has cdn, but no CDN is named, so its purges would go nowhere. Set dollhouse.cdn, to none if no CDN is in front here.",
            rule.pattern());
      }
      Map<String, Cdn> cdns = requireNonNullElse(cdn, CdnChoice.NONE).open(cdnToken);
      return cdns.isEmpty() ? null : new CdnSettings(cdns, new Secrets(List.of(cdnToken)));
    }

    /**
     * Returns the class that calls the builder, or null if that is Dollhouse's or Spring's. Its
     * root package is searched for the application's thread-locals.
     */
    private static @Nullable Class<?> caller() {
      return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
          .walk(
              frames ->
                  frames
                      .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                      .filter(type -> type != Builder.class)
                      .findFirst())
          .filter(type -> !type.getName().matches("(dev\\.dollhouse|org\\.springframework)\\..*"))
          .orElse(null);
    }
  }
}
