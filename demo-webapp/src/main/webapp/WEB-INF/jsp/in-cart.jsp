<%@ page session="false" contentType="text/html;charset=UTF-8" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%-- A hole's arguments, here `productId`, arrive as request attributes. --%>
<c:if test="${cart.quantityOf(productId) > 0}">
  <span class="in-cart">${cart.quantityOf(productId)} in cart</span>
</c:if>
