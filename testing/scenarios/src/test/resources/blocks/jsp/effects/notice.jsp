<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  notice=<c:out value="${sessionScope.notice}"/>
  <c:remove var="notice" scope="session"/>
</cache:fragment>
