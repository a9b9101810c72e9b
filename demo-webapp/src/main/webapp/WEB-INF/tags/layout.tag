<%@ tag pageEncoding="UTF-8" trimDirectiveWhitespaces="true" %>
<%@ attribute name="title" required="true" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%@ taglib prefix="cache" uri="dollhouse.tags.cache" %>
<%@ taglib prefix="shop" tagdir="/WEB-INF/tags" %>
<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title><c:out value="${title}"/> · Small Comforts</title>
  <link rel="icon" href="<c:url value='/assets/logo.svg'/>">
  <link rel="stylesheet" href="<c:url value='/assets/shop.css'/>">
  <script defer src="<c:url value='/assets/timing.js'/>"></script>
  <script defer src="<c:url value='/assets/forms.js'/>"></script>
</head>
<body>
  <header class="masthead">
    <a class="brand" href="<c:url value='/'/>"><img src="<c:url value='/assets/logo.svg'/>" alt="">Small Comforts</a>

    <cache:fragment name="menu" ttl="1d">
      <nav class="menu" aria-label="Rooms" data-block="menu">
        <c:forEach var="room" items="${categories}">
          <a href="<c:url value='/jsp/categories/${room.slug}'/>"
             ${room == category ? 'aria-current="true"' : ''}><c:out value="${room.title}"/></a>
        </c:forEach>
      </nav>
    </cache:fragment>

    <c:if test="${!signedIn}">
      <a class="button quiet" href="<c:url value='/sign-in'/>">Sign in</a>
    </c:if>

    <%-- One entry for each user. The count is a hole, so a change of cart needs no purge. --%>
    <c:if test="${signedIn}">
      <cache:fragment name="account" vary="user" ttl="1h">
        <div class="account" data-block="account">
          <span>Hello, <b><c:out value="${user}"/></b></span>
          <c:if test="${admin}">
            <a class="controls" href="<c:url value='/admin/controls'/>">Controls</a>
          </c:if>
          <a class="cart" href="<c:url value='/cart'/>">
            Cart <cache:hole page="/WEB-INF/jsp/cart-count.jsp"/>
          </a>
          <form method="post" action="<c:url value='/sign-out'/>">
            <shop:csrf/>
            <button class="button quiet">Sign out</button>
          </form>
        </div>
      </cache:fragment>
    </c:if>
  </header>

  <jsp:doBody/>

  <%-- Plain HTML, so Thymeleaf's layout and this one can share it. --%>
  <%@ include file="/WEB-INF/templates/footer.html" %>
</body>
</html>
