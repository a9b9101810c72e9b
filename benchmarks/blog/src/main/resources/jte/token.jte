@import org.springframework.security.web.csrf.CsrfToken
@param jakarta.servlet.http.HttpServletRequest request
<input type="hidden" name="_csrf" value="${((CsrfToken) request.getAttribute("_csrf")).getToken()}"/>
