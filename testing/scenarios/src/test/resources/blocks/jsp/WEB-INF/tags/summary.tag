<%@ include file="/WEB-INF/taglibs.jspf" %><%@
attribute name="report" type="dev.dollhouse.scenarios.models.Report" %><cache:fragment
    ttl="1h">${site:see(pageContext, report).text};</cache:fragment>