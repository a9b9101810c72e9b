<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="list" ttl="1h">
  <jsp:include page="/holes/cards.jsp"/>
</cache:fragment>
