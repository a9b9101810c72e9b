<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  <form method="post"><input type="hidden" name="${_csrf.parameterName}" value="${_csrf.token}"></form>
</cache:fragment>
accepted=${accepted}
