<%@ include file="/WEB-INF/page.jspf" %>
Shop <cache:hole page="/holes/parts/hello.jsp"/>
