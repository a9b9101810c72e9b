<%@ include file="/WEB-INF/page.jspf" %>
<input value="${fn:escapeXml(_csrf.token)}">
<hr>
<cache:fragment ttl="1h">
  <input value="${fn:escapeXml(_csrf.token)}">
</cache:fragment>
