<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<c:if test="${site:render(pageContext, 'stores') == 0}"/>${text}
