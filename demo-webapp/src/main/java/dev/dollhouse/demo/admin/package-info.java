/**
 * The admin's forms. Start at {@link dev.dollhouse.demo.admin.EditServlet}. They have no purge code
 * for their edits, because Dollhouse sees the SQL.
 */
@NullMarked
package dev.dollhouse.demo.admin;

import org.jspecify.annotations.NullMarked;
