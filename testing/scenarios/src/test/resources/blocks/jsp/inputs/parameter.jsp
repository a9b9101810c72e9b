<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">sort=<c:out value="${param.sort}"/></cache:fragment>
