<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  Page <jsp:include page="/holes/alone.jsp"/> Footer
</cache:fragment>
