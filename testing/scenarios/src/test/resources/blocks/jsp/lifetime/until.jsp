<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment until="${end}" ttl="1h">render ${site:render(pageContext, 'until')}</cache:fragment>
