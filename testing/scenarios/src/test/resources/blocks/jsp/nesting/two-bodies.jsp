<%@ include file="/WEB-INF/page.jspf" %>
<t:layout><p>First</p></t:layout>
<t:layout><p>Second</p></t:layout>
