<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Hello ${empty pageContext.request.userPrincipal ? 'guest' : pageContext.request.userPrincipal.nickname}</cache:fragment>
