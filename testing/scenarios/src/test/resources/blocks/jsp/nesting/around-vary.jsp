<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment name="outer" ttl="1h">
  Shop <jsp:include page="/vary/user.jsp"/>
</cache:fragment>
