<%@ include file="/WEB-INF/page.jspf" %>
Help <jsp:include page="/nesting/header.jsp"/>
