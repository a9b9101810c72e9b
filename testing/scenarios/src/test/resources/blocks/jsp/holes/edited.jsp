<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Shop <cache:hole page="/holes/parts/notice.jsp"/></cache:fragment>
