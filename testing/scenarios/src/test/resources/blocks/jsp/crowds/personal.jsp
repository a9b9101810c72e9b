<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Hello ${site:user(pageContext)} ${site:render(pageContext, 'personal')}</cache:fragment>
