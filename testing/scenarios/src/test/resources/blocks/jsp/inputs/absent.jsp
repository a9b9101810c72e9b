<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">notice=<c:out value="${notice}"/></cache:fragment>
