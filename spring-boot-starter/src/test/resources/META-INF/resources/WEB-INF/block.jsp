<%@ page session="false" %><%@ taglib prefix="cache" uri="dollhouse.tags.cache" %>
<cache:fragment ttl="1h" ignore="count">${colour} ${count}</cache:fragment>
