<%@ include file="/WEB-INF/page.jspf" %>
<cache:each var="product" items="${products}" name="card" ttl="1h">${product.name}<cache:hole
    page="/holes/parts/wish.jsp" id="${product.cacheId()}"/></cache:each>
