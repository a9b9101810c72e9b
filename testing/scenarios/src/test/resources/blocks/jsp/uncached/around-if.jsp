<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  Shop <cache:fragment if="${published}" ttl="1h">Hello ${site:user(pageContext)}</cache:fragment>
</cache:fragment>
