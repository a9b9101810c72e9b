<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">id=${pageContext.session.id}</cache:fragment>
