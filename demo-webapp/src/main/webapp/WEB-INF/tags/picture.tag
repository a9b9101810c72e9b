<%@ tag body-content="empty" pageEncoding="UTF-8" trimDirectiveWhitespaces="true" %>
<%@ attribute name="picture" required="true" type="dev.dollhouse.demo.catalog.Picture" %>
<%@ taglib prefix="c" uri="jakarta.tags.core" %>
<%-- Method calls, since Tomcat 10.1's expression language does not read records as properties. --%>
<div class="picture ${picture.colour()}">
  <svg aria-hidden="true"><use href="<c:url value='/assets/art.svg'/>#${picture.shape()}"/></svg>
</div>
