<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="list" key="${products}" ttl="1h">
  <cache:each var="product" items="${products}" name="card" ttl="1h">${product.name}:<cache:each
      var="review" items="${product.reviews}" name="review" ttl="1h">${review.text},</cache:each>;</cache:each>
</cache:fragment>
