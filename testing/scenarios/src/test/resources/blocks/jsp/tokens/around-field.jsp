<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="outer" ttl="1h">
  Shop <jsp:include page="/tokens/field.jsp"/>
</cache:fragment>
