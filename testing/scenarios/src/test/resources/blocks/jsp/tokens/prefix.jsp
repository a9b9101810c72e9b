<%@ include file="/WEB-INF/page.jspf" %>
${fn:substring(_csrf.token, 0, 4)}
<hr>
<cache:fragment ttl="1h">
  ${fn:substring(_csrf.token, 0, 4)}
</cache:fragment>
