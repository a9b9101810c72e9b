<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment ttl="1h">
  Menu <c:if test="${pageContext.request.isUserInRole('admin')}"><a href="admin">Admin</a></c:if>
</cache:fragment>
