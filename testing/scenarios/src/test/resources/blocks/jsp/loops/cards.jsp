<%@ include file="/WEB-INF/page.jspf" %>
<cache:each var="product" items="${products}" name="card" ttl="1h"><b>${product.name}</b></cache:each>
