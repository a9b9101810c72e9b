<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  <c:forEach var="label" items="inside"><cache:fragment ttl="1h">${label}</cache:fragment></c:forEach>
</cache:fragment>
${label}
