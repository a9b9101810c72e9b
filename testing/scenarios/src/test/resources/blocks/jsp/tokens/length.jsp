<%@ include file="/WEB-INF/page.jspf" %>
${fn:length(_csrf.token)}
<hr>
<cache:fragment ttl="1h">
  ${fn:length(_csrf.token)}
</cache:fragment>
