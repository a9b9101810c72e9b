<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment ttl="1h"><c:out value="${site:see(pageContext, report).text}"/></cache:fragment>
