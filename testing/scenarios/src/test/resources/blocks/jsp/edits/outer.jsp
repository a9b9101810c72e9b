<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Page <jsp:include page="/edits/inner.jsp"/></cache:fragment>
