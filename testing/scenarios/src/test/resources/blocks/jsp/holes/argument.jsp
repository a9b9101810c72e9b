<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><cache:hole page="/holes/parts/value.jsp" value="${given}"/></cache:fragment> ${value}
