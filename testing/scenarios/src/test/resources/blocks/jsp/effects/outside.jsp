<%@ include file="/WEB-INF/page.jspf" %>
<c:set var="seen" value="yes" scope="session"/>
<cache:fragment ttl="1h">render ${site:render(pageContext, 'outside')}</cache:fragment>
${pageContext.response.addHeader('X-Robots-Tag', 'noindex')}
