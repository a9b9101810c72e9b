<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment key="${account.plan}" ttl="1h">Hello <c:out value="${account.name}"/></cache:fragment>
