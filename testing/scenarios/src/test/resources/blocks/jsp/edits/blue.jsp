<%@ include file="/WEB-INF/page.jspf" %>
Blue banner
