<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment name="note" key="${id}" tags="${id}" ignore="text" ttl="1h">
  <c:if test="${site:render(pageContext, 'stores') == 0}"/>${text}
</cache:fragment>
