<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Hello ${personal ? site:user(pageContext) : 'all'}</cache:fragment>
