<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment if="${published}" ttl="1h">render ${site:render(pageContext, 'if')}</cache:fragment>
