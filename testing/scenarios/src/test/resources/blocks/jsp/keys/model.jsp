<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment key="${item}" ttl="1h"><c:out value="${item.name}"/></cache:fragment>
