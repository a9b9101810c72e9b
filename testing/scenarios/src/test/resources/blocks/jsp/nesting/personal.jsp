<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="outer" ttl="1h">
  Shop <cache:fragment name="inner" vary="user" ttl="1h">Hello ${site:user(pageContext)}</cache:fragment>
</cache:fragment>
