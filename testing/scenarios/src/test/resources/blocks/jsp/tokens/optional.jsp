<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:out value="${csrfToken}" default="none"/></cache:fragment>
