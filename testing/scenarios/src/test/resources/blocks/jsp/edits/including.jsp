<%@ include file="/WEB-INF/page.jspf" %>
<jsp:include page="/edits/inner.jsp"/>
