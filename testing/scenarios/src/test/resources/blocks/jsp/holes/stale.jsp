<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment stale="10m" ttl="1m">Shop ${site:render(pageContext, 'stale')} <cache:hole page="/holes/parts/hello.jsp"/></cache:fragment>
