<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="${life}">render ${site:render(pageContext, 'computed')}</cache:fragment>
