<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  Shop <cache:fragment ttl="1h"><script nonce="${cspNonce}">start()</script></cache:fragment>
</cache:fragment>
