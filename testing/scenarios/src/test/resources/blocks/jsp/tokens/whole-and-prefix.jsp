<%@ include file="/WEB-INF/page.jspf" %>
${_csrf.token} ${fn:substring(_csrf.token, 0, 4)}
<hr>
<cache:fragment ttl="1h">
  ${_csrf.token} ${fn:substring(_csrf.token, 0, 4)}
</cache:fragment>
