<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment key="${product}" stale="10m" until="${end}" ttl="1m">
  <c:out value="${product.name}"/> ${site:render(pageContext, 'offer')}
</cache:fragment>
