<%@ include file="/WEB-INF/page.jspf" %>
<t:blockB outermost="true"/>
