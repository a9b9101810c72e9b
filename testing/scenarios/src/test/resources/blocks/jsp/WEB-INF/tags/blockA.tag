<%@ include file="/WEB-INF/taglibs.jspf" %>
<%@ attribute name="outermost" type="java.lang.Boolean" %>
<cache:fragment ttl="1h">
  A <c:if test="${site:render(pageContext, 'A') > 0 and outermost}"><t:blockB outermost="false"/></c:if>
</cache:fragment>
