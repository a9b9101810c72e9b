<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment name="greeting" ttl="1h"><c:if test="${site:render(pageContext, 'stores') == 0}"/>Hello ${site:user(pageContext)}</cache:fragment>
