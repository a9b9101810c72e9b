<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:out value="${_csrf.parameterName}"/>=<c:out value="${_csrf.token}"/></cache:fragment>
