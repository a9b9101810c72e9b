<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">key=<c:out value="${formKey}"/></cache:fragment>
