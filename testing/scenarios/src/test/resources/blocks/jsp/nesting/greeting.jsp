<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Hello ${site:user(pageContext)}</cache:fragment>
