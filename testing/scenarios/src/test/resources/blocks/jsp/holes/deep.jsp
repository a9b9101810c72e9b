<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="outer" ttl="1h">
  a <cache:fragment name="middle" ttl="1h">
    b <cache:fragment name="inner" ttl="1h">c <cache:hole page="/holes/parts/hello.jsp"/> c</cache:fragment> b
  </cache:fragment> a
</cache:fragment>
