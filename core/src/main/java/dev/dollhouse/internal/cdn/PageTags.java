package dev.dollhouse.internal.cdn;

import java.util.BitSet;
import java.util.List;

/**
 * The {@linkplain CdnTags tags and topics} that one page carries to a CDN. Nothing may change them.
 */
record PageTags(List<String> tags, BitSet topics) {}
