<%@ include file="/WEB-INF/page.jspf" %>
Logo
