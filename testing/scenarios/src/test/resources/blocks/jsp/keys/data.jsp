<%@ include file="/WEB-INF/page.jspf" %>
<c:out value="${data}"/> ${data}<hr><cache:fragment ttl="1h"><c:out value="${data}"/> ${data}<hr><cache:fragment ttl="1h"><c:out value="${data}"/> ${data}</cache:fragment></cache:fragment>
