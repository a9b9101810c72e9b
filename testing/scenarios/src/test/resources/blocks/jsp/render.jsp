<%@ include file="/WEB-INF/page.jspf" %>
<%-- Only an error page answers methods beyond GET, HEAD and POST. --%>
<%@ page isErrorPage="true" %>
<cache:fragment ttl="1h">render ${site:render(pageContext, 'render')}</cache:fragment>
