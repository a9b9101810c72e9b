package dev.dollhouse.jsp;

import static java.util.Objects.requireNonNull;

import dev.dollhouse.internal.block.Block;
import dev.dollhouse.internal.block.Engine;
import dev.dollhouse.internal.block.Policy;
import dev.dollhouse.internal.key.Key;
import jakarta.servlet.jsp.PageContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A block in one compilation of its page.
 *
 * @param sources null if {@link JspInitializer} has not run, so that EL is not watched
 * @param contents the summary of its body
 * @param hasComputedTerms whether its {@code tags} or {@code until} may differ between runs
 * @param keyParts the parts of its {@code key}, as far as the page spells them out
 * @param locals the variables that it sets only for itself
 * @param loopVariable the variable of its {@link EnclosingLoop}, or null if it has none
 * @param policies a cache of the last policy that was parsed from text
 */
record ParsedBlock(
    Engine engine,
    Block block,
    String place,
    @Nullable Sources sources,
    @Nullable CompiledPage page,
    BodyContents contents,
    Accessors accessors,
    boolean hasComputedTerms,
    List<OptionSources.KeyPart> keyParts,
    Set<String> locals,
    @Nullable String loopVariable,
    Map<List<?>, Policy> policies) {

  /**
   * Keyed by the running page's class, since Jasper compiles a page again when one of its tag files
   * changes.
   */
  private static final ClassValue<Map<String, ParsedBlock>> KNOWN =
      new ClassValue<>() {
        @Override
        protected Map<String, ParsedBlock> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  /**
   * Returns the block with an id. Only the first call walks the stack, since that costs more than a
   * hit.
   */
  static ParsedBlock of(PageContext context, String id, Engine engine, BlockTag tag) {
    Map<String, ParsedBlock> parsedBlocks = KNOWN.get(context.getPage().getClass());
    ParsedBlock parsedBlock = parsedBlocks.get(id);
    if (parsedBlock == null || parsedBlock.engine() != engine) {
      parsedBlock = find(context, id, engine, tag);
      parsedBlocks.put(id, parsedBlock);
    }
    return parsedBlock;
  }

  private static ParsedBlock find(PageContext context, String id, Engine engine, BlockTag tag) {
    StackWalker.StackFrame caller = requireNonNull(Callers.page());
    Sources sources = Sources.of(context.getServletContext());
    CompiledPage page = sources == null ? null : sources.compiled(caller.getDeclaringClass());
    // Only the id's end is the same on every node.
    String number = id.substring(id.lastIndexOf('_') + 1);
    String place = placeOf(caller, page);
    // Jasper gives a tag a method of its own unless there is Java inside it.
    boolean holdsJava =
        page != null && page.mayHoldJava && !caller.getMethodName().startsWith("_jspx_meth_");
    CompiledTag compiledTag = page == null ? null : page.block(id);
    var options = new OptionSources(compiledTag);
    check(
        place,
        () -> {
          options.checkLoopVariables();
          return null;
        });
    Key source = Key.digestOf(List.of(page == null ? place : page.digest, number));
    return new ParsedBlock(
        engine,
        engine.block(check(place, () -> tag.spec(place, source, engine))),
        place,
        sources,
        page,
        new BodyContents(
            compiledTag == null ? CompiledTag.body(null) : compiledTag,
            holdsJava || compiledTag == null),
        new Accessors(engine.members()),
        options.hasComputedTerms(),
        options.keyParts(),
        page == null || compiledTag == null ? Set.of() : page.localsOf(compiledTag),
        page == null || page.mayHoldJava || compiledTag == null ? null : compiledTag.loopVariable(),
        new ConcurrentHashMap<>());
  }

  /** Reads the values of {@code ttl}, {@code stale}, {@code until} and {@code tags}. */
  Policy policy(List<@Nullable Object> terms) {
    boolean text = true;
    for (Object term : terms) {
      text &= term == null || term instanceof String;
    }
    Policy policy = text ? policies.get(terms) : null;
    if (policy == null) {
      policy =
          check(
              place,
              () -> Policy.of(engine, terms.get(0), terms.get(1), terms.get(2), terms.get(3)));
      if (text) {
        policies.clear();
        policies.put(terms, policy);
      }
    }
    return policy;
  }

  static String placeOf(StackWalker.StackFrame caller, @Nullable CompiledPage page) {
    String place = page == null ? null : page.placeOf(caller.getLineNumber());
    return place != null ? place : caller.getFileName() + ':' + caller.getLineNumber();
  }

  /** Runs code that parses options, and adds the place to any mistake that it reports. */
  static <T extends @Nullable Object> T check(String place, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + ": " + e.getMessage(), e);
    }
  }
}
