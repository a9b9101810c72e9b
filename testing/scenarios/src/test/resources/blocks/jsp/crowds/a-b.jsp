<%@ include file="/WEB-INF/page.jspf" %>
<t:blockA outermost="true"/>
