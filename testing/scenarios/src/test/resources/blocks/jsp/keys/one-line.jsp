<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment key="${id}" ttl="1h">left</cache:fragment>|<cache:fragment key="${id}" ttl="1h">right</cache:fragment>
