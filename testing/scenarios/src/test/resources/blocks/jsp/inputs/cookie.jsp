<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">theme=<c:out value="${cookie.theme.value}"/></cache:fragment>
