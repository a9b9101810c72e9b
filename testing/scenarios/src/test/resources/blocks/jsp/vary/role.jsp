<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment vary="role" ttl="1h">render ${site:render(pageContext, 'role')}</cache:fragment>
