<%@ tag body-content="empty" pageEncoding="UTF-8" trimDirectiveWhitespaces="true" %>
<%@ attribute name="productId" required="true" type="java.lang.Long" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="cache" uri="dollhouse.tags.cache" %>
<%@ taglib prefix="shop" tagdir="/WEB-INF/tags" %>
<%-- All customers share this form. Dollhouse fills in each one's token by itself, and the hole
     renders on every request. A guest gets neither, so nothing on a guest's page is personal. --%>
<div class="buy" id="buy-${productId}">
  <c:if test="${!signedIn}">
    <a class="button quiet" href="<c:url value='/sign-in/products/${productId}'/>">Sign in to buy</a>
  </c:if>
  <c:if test="${signedIn}">
    <form method="post" action="<c:url value='/cart/${productId}?from=jsp'/>">
      <shop:csrf/>
      <button class="button">Add to cart</button>
      <cache:hole page="/WEB-INF/jsp/in-cart.jsp" productId="${productId}"/>
    </form>
  </c:if>
</div>
