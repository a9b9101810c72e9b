<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:each var="report" items="${reports}" ttl="1h">${site:see(pageContext, report).text};</cache:each>
