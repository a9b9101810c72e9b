<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  Page <cache:fragment if="${published}" ttl="1h"><cache:hole page="/holes/parts/hello.jsp"/></cache:fragment>
</cache:fragment>
