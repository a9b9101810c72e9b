<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="outer" ttl="1h">
  Page <jsp:include page="/holes/greeting.jsp"/> <cache:hole page="/holes/parts/hello.jsp"/>
</cache:fragment>
