<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment ttl="1h">Hello <c:out value="${pageContext.request.getSession(false).getAttribute('name')}" default="guest"/></cache:fragment>
