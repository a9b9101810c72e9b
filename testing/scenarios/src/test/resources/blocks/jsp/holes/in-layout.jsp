<%@ include file="/WEB-INF/page.jspf" %>
<t:layout><p><cache:hole page="/holes/parts/hello.jsp"/></p></t:layout>
