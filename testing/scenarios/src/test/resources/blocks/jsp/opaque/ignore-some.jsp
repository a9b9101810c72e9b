<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ignore="seed, visits" ttl="1h"><c:out value="${title}"/> <c:out value="${seed}"/> <c:out value="${sessionScope.visits}"/></cache:fragment>
