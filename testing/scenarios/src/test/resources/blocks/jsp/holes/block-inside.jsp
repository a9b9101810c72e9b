<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="shop" ttl="1h">
  Shop <cache:hole page="/holes/parts/offer.jsp"/>
</cache:fragment>
