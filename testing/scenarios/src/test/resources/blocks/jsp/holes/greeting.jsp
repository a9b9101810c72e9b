<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="shop" ttl="1h">
  Shop ${site:render(pageContext, 'shop')} <cache:hole page="/holes/parts/hello.jsp"/> Footer
</cache:fragment>
