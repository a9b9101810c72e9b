<%@ include file="/WEB-INF/page.jspf" %>
<fmt:setLocale value="${pageContext.request.locale}"/>
<cache:fragment ttl="1h"><fmt:formatNumber value="${1234.5}"/></cache:fragment>
