<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment ttl="1h"><input value="${fn:escapeXml(search.name)}"></cache:fragment>
