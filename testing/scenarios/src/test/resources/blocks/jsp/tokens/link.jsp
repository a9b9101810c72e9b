<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><a href="<c:url value='/cart'/>">Cart</a></cache:fragment>
