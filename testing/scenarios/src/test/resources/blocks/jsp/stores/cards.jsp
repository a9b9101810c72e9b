<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:each var="product" items="${products}" name="card" ttl="1h"><c:if test="${site:render(pageContext, 'stores') == 0}"/>${product.name};</cache:each>
