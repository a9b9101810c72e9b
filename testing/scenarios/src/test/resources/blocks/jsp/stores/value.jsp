<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment name="value" ignore="report" ttl="1d">${report.text}</cache:fragment>
