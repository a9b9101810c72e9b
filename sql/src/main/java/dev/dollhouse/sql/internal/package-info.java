/** The proxies around JDBC, and the tags that queries and writes meet by. Internal. */
@NullMarked
package dev.dollhouse.sql.internal;

import org.jspecify.annotations.NullMarked;
