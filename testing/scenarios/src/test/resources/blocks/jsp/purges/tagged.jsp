<%@ include file="/WEB-INF/page.jspf" %>
<cache:fragment name="menu" tags="catalog, Navigation" ttl="1h">Menu</cache:fragment>
<cache:fragment name="offers" tags="catalog" ttl="1h">Offers</cache:fragment>
<cache:fragment name="shelf" tags="${shelfTag}" ttl="1h">Shelf</cache:fragment>
