<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><cache:hole page="/holes/parts/counter.jsp"/><cache:hole page="/holes/parts/counter.jsp"/>,<cache:fragment ttl="1h"><cache:hole page="/holes/parts/counter.jsp"/></cache:fragment></cache:fragment>
