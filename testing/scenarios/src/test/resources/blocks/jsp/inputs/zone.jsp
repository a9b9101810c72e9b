<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">${opens.atZone(zone).toLocalTime()}</cache:fragment>
