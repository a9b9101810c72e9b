<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment ttl="1h">
  Shop <cache:fragment ttl="1h">Tour ${site:addCookie(pageContext, 'tour', 'seen')}</cache:fragment>
</cache:fragment>
