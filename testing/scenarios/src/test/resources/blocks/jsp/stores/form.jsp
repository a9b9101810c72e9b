<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment name="form" key="${id}" ttl="1h">
  <c:if test="${site:render(pageContext, 'stores') == 0}"/>
  token=${_csrf.token} nonce=${cspNonce} <cache:hole page="/holes/parts/hello.jsp"/>
</cache:fragment>
