<%@ include file="/WEB-INF/page.jspf" %>
<c:set var="copy" value="${_csrf.token}"/>
<cache:fragment ttl="1h">${copy}</cache:fragment>
