<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Winter sale</cache:fragment>
