<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><jsp:include page="/edits/footer.jsp"/></cache:fragment>
