<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment vary="User, Role" ignore="report" ttl="1H"><c:out value="${report.text}"/></cache:fragment>
