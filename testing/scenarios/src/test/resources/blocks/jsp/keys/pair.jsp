<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment key="${[first, second]}" ttl="1h">render ${site:render(pageContext, 'pair')}</cache:fragment>
