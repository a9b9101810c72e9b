package dev.dollhouse.internal.cdn;

import com.google.common.primitives.ImmutableIntArray;
import java.util.List;

/** The {@linkplain CdnTags tags and topics} that one page carries to a CDN. */
record PageTags(List<String> tags, ImmutableIntArray topics) {}
