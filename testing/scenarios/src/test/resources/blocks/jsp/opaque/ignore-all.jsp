<%@ include file="/WEB-INF/page.jspf" %>
<%@ page session="false" %>
<cache:fragment ignore="*" ttl="1h"><c:out value="${report.text}"/> ${site:user(pageContext)} <c:out value="${param.q}"/></cache:fragment>
