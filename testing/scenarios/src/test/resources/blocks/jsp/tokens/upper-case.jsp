<%@ include file="/WEB-INF/page.jspf" %>
${fn:toUpperCase(_csrf.token)}
<hr>
<cache:fragment ttl="1h">
  ${fn:toUpperCase(_csrf.token)}
</cache:fragment>
