<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="ticker" tags="prices" ttl="1m">price ${site:render(pageContext, 'ticker')}</cache:fragment>
