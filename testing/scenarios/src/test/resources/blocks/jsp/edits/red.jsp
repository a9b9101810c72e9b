<%@ include file="/WEB-INF/page.jspf" %>
Red banner
