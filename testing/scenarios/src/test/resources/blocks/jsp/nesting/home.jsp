<%@ include file="/WEB-INF/page.jspf" %>
Home <jsp:include page="/nesting/header.jsp"/>
