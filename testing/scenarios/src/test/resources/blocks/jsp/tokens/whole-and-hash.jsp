<%@ include file="/WEB-INF/page.jspf" %>
${_csrf.token} ${_csrf.token.hashCode()}
<hr>
<cache:fragment ttl="1h">
  ${_csrf.token} ${_csrf.token.hashCode()}
</cache:fragment>
