<%@ include file="/WEB-INF/page.jspf" %>
<script>send("${site:javaScript(_csrf.token)}")</script>
<hr>
<cache:fragment ttl="1h">
  <script>send("${site:javaScript(_csrf.token)}")</script>
</cache:fragment>
