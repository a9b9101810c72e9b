<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment vary="user" ttl="1h">Hello ${empty pageContext.request.userPrincipal ? 'guest' : pageContext.request.userPrincipal.nickname}</cache:fragment>
