<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment ttl="1h">
  Shop <jsp:include page="/opaque/ignored.jsp"/>
</cache:fragment>
