<%@ include file="/WEB-INF/page.jspf" %>
<cache:each var="product" items="${products}" varStatus="status"
            ttl="1h">${status.count} ${product.name}${status.last ? '.' : ','}</cache:each>
