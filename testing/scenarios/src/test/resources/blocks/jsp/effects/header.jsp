<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">Gallery ${pageContext.response.addHeader('X-Robots-Tag', 'noindex')}</cache:fragment>
