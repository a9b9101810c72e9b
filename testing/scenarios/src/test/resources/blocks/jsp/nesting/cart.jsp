<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:out value="${sessionScope.cart}"/> <c:out value="${currency}"/></cache:fragment>
