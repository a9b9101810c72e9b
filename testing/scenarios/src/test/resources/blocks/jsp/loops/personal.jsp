<%@ include file="/WEB-INF/page.jspf" %>
<cache:each var="product" items="${products}" ttl="1h">${product.name}<c:if
    test="${product.name == favourite}"> for ${site:user(pageContext)}</c:if>;</cache:each>
