<%@ include file="/WEB-INF/page.jspf" %>
<t:layout><p>Terms</p></t:layout>
