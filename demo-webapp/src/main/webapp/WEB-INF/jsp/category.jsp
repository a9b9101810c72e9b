<%@ page session="false" contentType="text/html;charset=UTF-8" trimDirectiveWhitespaces="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="cache" uri="dollhouse.tags.cache" %>
<%@ taglib prefix="shop" tagdir="/WEB-INF/tags" %>
<shop:layout title="${category.title}">
<main>
  <div class="title">
    <h1><c:out value="${category.title}"/></h1>
    <nav class="switch" aria-label="View technology">
      <a href="<c:url value='/categories/${category.slug}?page=${page}'/>">Thymeleaf</a>
      <a href="<c:url value='/jsp/categories/${category.slug}?page=${page}'/>" aria-current="true">JSP</a>
    </nav>
  </div>
  <p class="lead"><c:out value="${category.tagline}"/></p>

  <%-- The same three blocks as in category.html, again without a key. They show the same models, so
       one edit purges both pages. --%>
  <cache:fragment name="list" ttl="1h" tags="listings">
    <div class="cards" data-block="list">

      <cache:each var="product" items="${products}" name="card" ttl="1d">
        <article class="card" id="product-${product.id}" data-block="card product/${product.id}">
          <a href="<c:url value='/products/${product.id}'/>">
            <shop:picture picture="${product.picture}"/>
            <h2><c:out value="${product.name}"/></h2>
          </a>
          <p class="facts">
            <shop:price amount="${product.price}"/>
            <shop:stars rating="${product.rating}"/>
            <c:if test="${admin}">
              <a class="edit" href="<c:url value='/admin/products/${product.id}?from=jsp'/>">Edit</a>
            </c:if>
          </p>
          <ul class="reviews">
            <cache:each var="review" items="${product.reviews}" name="card-review" ttl="1d">
              <li id="review-${review.id}" data-block="card-review review/${review.id}">
                <b><c:out value="${review.author}"/></b>
                <shop:stars rating="${review.stars}"/>
                <c:if test="${admin}">
                  <a class="edit" href="<c:url value='/admin/reviews/${review.id}?from=jsp'/>">Edit</a>
                </c:if>
                <p><c:out value="${review.text}"/></p>
              </li>
            </cache:each>
          </ul>
          <shop:buy productId="${product.id}"/>
        </article>
      </cache:each>

    </div>
  </cache:fragment>

  <nav class="pager" aria-label="Pages">
    <c:forEach var="number" begin="1" end="${pageCount}">
      <a href="<c:url value='/jsp/categories/${category.slug}?page=${number}'/>"
         ${number == page ? 'aria-current="page"' : ''}>${number}</a>
    </c:forEach>
  </nav>
</main>
</shop:layout>
