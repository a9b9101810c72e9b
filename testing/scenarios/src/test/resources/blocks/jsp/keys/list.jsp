<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment key="${products}" ttl="1h">
  <c:forEach var="product" items="${products}">${product.name};</c:forEach>
</cache:fragment>
