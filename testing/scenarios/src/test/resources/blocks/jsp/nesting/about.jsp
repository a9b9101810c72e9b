<%@ include file="/WEB-INF/page.jspf" %>
<t:layout><p>About ${team}</p></t:layout>
