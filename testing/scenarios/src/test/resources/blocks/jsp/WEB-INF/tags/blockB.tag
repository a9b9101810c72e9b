<%@ include file="/WEB-INF/taglibs.jspf" %>
<%@ attribute name="outermost" type="java.lang.Boolean" %>
<cache:fragment ttl="1h">
  B <c:if test="${site:render(pageContext, 'B') > 0 and outermost}"><t:blockA outermost="false"/></c:if>
</cache:fragment>
