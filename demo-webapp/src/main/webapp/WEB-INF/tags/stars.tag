<%@ tag body-content="empty" pageEncoding="UTF-8" trimDirectiveWhitespaces="true" %>
<%@ attribute name="rating" required="true" type="java.lang.Double" %>
<%@ taglib prefix="fmt" uri="jakarta.tags.fmt" %>
<fmt:formatNumber var="score" value="${rating}" pattern="0.0"/>
<span class="stars" role="img" style="--stars: ${score}" aria-label="${score} out of 5 stars">★★★★★</span>
