<%@ include file="/WEB-INF/page.jspf" %>
Old footer
