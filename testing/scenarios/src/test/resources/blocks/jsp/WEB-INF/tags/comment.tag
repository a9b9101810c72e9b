<%@ include file="/WEB-INF/taglibs.jspf" %><%@
attribute name="comment" type="dev.dollhouse.scenarios.models.Comment" %><cache:fragment
    ttl="1h">(${comment.text}<c:forEach
    var="reply" items="${comment.replies}"><t:comment comment="${reply}"/></c:forEach>)</cache:fragment>