<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<t:summary report="${one}"/><t:summary report="${two}"/>
