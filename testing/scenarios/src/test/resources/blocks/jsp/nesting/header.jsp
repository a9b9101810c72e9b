<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Header <jsp:include page="/nesting/logo.jsp"/></cache:fragment>
