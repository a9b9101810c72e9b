<%@ include file="/WEB-INF/taglibs.jspf" %><%@
attribute name="report" type="dev.dollhouse.scenarios.models.Report" %><cache:fragment
    ttl="1h">${report.text};</cache:fragment>