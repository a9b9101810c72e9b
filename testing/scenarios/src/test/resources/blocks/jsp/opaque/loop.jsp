<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:each var="report" items="${reports}" ttl="1h">${report.text};</cache:each>
