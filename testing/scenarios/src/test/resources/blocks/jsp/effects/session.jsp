<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:set var="seen" value="yes" scope="session"/></cache:fragment>
seen=<c:out value="${sessionScope.seen}"/>
