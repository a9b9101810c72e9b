<%@ include file="/WEB-INF/page.jspf" %>
<t:comment comment="${root}"/>
