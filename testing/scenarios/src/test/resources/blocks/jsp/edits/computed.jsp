<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><jsp:include page="/${banner}.jsp"/></cache:fragment>
