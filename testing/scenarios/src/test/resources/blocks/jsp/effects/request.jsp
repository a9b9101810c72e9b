<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h"><c:set var="title" value="Beds" scope="request"/></cache:fragment>
title=<c:out value="${title}"/>
