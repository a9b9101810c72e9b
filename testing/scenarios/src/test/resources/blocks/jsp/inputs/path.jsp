<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:out value="${requestScope['jakarta.servlet.forward.request_uri']}"/></cache:fragment>
