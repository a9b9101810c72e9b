package dev.dollhouse.internal.dev.page;

import dev.dollhouse.report.StoreAudit;

/** The forms that purge, and the audit of the store. */
final class StoreSection {
  private StoreSection() {}

  static void write(Html html, Forms forms, Outcome outcome) {
    html.section(
        "store",
        "Store",
        "A purge reaches every node that shares the store. An audit shows what fills it.");
    if (!outcome.isAtTop()) {
      outcome.write(html);
    }
    html.add("<div class='card actions'>");
    forms.field(html, "tag", "Purge by tag", "product/42", "Purge");
    forms.field(html, "pattern", "Purge by pattern", "product/*", "Purge");
    forms.button(html, "audit", "Audit the store");
    html.add("</div>");
    StoreAudit audit = outcome.audit();
    if (audit != null) {
      if (audit.groups().isEmpty()) {
        html.empty("The audit found no keys", "Open a page with a cached block, and audit again.");
      } else {
        table(html, forms, audit);
      }
    }
    html.add("</section>");
  }

  private static void table(Html html, Forms forms, StoreAudit audit) {
    html.startTable("Audit");
    html.add(
        """
        <caption>Sampled {} of {}.</caption><thead><tr><th>Group
        <th class="n">Keys<th class="n">Memory<th class="n">Share of memory
        <th class="n">Keys that expire<th class="n">Free memory<tbody>
        """,
        Amounts.number(audit.sampled()),
        Amounts.count(audit.keys(), "key"));
    for (StoreAudit.Group group : audit.groups()) {
      html.add("<tr><th scope='row'>{}", group.name());
      html.figure("Keys");
      html.add("{}", Amounts.number(group.count()));
      html.figure("Memory");
      html.add("{}", Amounts.size(group.bytes()));
      html.figure("Share of memory");
      html.share(group.memoryShare());
      html.figure("Keys that expire");
      html.add("{}<td class='n'>", Amounts.percent(group.expiringShare()));
      if (group.ours()) {
        forms.button(html, "delete", group.name(), "Delete", "Delete " + group.name());
      }
    }
    html.add("</table></div>");
  }
}
