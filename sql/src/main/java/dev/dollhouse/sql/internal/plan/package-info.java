/** Works out which rows and columns a statement reads and writes. Internal. */
@NullMarked
package dev.dollhouse.sql.internal.plan;

import org.jspecify.annotations.NullMarked;
