<%@ page session="false" contentType="text/html;charset=UTF-8" trimDirectiveWhitespaces="true" %>
<span class="count">${cart.count}</span>
