<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:out value="${product.name}"/></cache:fragment>
