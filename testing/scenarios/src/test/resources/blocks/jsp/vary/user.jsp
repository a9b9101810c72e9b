<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment name="per-user" vary="user" ttl="1h">render ${site:render(pageContext, 'user')}</cache:fragment>
