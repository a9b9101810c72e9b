<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:out value="${review}"/> ${site:see(pageContext, csrfToken)}</cache:fragment>
