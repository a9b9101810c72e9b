<%@ include file="/WEB-INF/page.jspf" %>
Old notice
