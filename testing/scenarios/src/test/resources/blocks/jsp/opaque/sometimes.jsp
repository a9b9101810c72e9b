<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment ttl="1h"><c:out value="${report.text}"/></cache:fragment>
