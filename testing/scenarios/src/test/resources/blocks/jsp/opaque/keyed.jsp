<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment key="${report.topic}" ttl="1h"><c:out value="${report.text}"/></cache:fragment>
