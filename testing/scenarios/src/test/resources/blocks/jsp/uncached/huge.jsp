<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ignore="data" ttl="1h">${data}</cache:fragment>
