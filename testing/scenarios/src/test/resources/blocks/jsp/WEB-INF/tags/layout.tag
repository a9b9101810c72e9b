<%@ include file="/WEB-INF/taglibs.jspf" %>
<main><cache:fragment ttl="1h"><jsp:doBody/></cache:fragment></main>
