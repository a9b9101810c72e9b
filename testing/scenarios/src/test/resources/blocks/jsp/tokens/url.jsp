<%@ include file="/WEB-INF/page.jspf" %>
<a href="<c:url value="https://shop.example/out"><c:param name="token" value="${_csrf.token}"/></c:url>">Out</a>
<hr>
<cache:fragment ttl="1h">
  <a href="<c:url value="https://shop.example/out"><c:param name="token" value="${_csrf.token}"/></c:url>">Out</a>
</cache:fragment>
