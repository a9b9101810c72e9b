<%@ include file="/WEB-INF/page.jspf" %>
<cache:each var="product" items="${products}" ttl="1h">${product.name}:${_csrf.token}:${cspNonce};</cache:each>
