<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:out value="${_csrf.token}"/> <cache:hole page="/holes/parts/token.jsp"/></cache:fragment>
