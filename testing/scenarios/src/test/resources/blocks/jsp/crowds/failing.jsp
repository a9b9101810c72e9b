<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">render ${site:render(pageContext, 'failing')}</cache:fragment>
