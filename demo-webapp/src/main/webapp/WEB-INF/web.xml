<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="https://jakarta.ee/xml/ns/jakartaee"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="https://jakarta.ee/xml/ns/jakartaee https://jakarta.ee/xml/ns/jakartaee/web-app_6_0.xsd"
         version="6.0">

  <!-- Only the shop's own filters are here. The cache's jar registers itself around them. -->

  <filter>
    <filter-name>timing</filter-name>
    <filter-class>dev.dollhouse.demo.web.ServerTimingFilter</filter-class>
  </filter>
  <filter>
    <filter-name>account</filter-name>
    <filter-class>dev.dollhouse.demo.account.AccountFilter</filter-class>
  </filter>
  <filter>
    <filter-name>csrf</filter-name>
    <filter-class>dev.dollhouse.demo.account.CsrfFilter</filter-class>
  </filter>
  <filter>
    <filter-name>cart</filter-name>
    <filter-class>dev.dollhouse.demo.cart.CartFilter</filter-class>
  </filter>
  <filter>
    <filter-name>admin</filter-name>
    <filter-class>dev.dollhouse.demo.account.AdminFilter</filter-class>
  </filter>

  <filter-mapping>
    <filter-name>timing</filter-name>
    <url-pattern>/*</url-pattern>
    <dispatcher>REQUEST</dispatcher>
    <dispatcher>FORWARD</dispatcher>
    <dispatcher>ERROR</dispatcher>
  </filter-mapping>
  <filter-mapping>
    <filter-name>account</filter-name>
    <url-pattern>/*</url-pattern>
    <dispatcher>REQUEST</dispatcher>
    <dispatcher>ERROR</dispatcher>
  </filter-mapping>
  <filter-mapping>
    <filter-name>cart</filter-name>
    <url-pattern>/*</url-pattern>
    <dispatcher>REQUEST</dispatcher>
    <dispatcher>ERROR</dispatcher>
  </filter-mapping>
  <filter-mapping>
    <filter-name>csrf</filter-name>
    <url-pattern>/*</url-pattern>
  </filter-mapping>
  <filter-mapping>
    <filter-name>admin</filter-name>
    <url-pattern>/admin/*</url-pattern>
  </filter-mapping>

  <error-page>
    <location>/error</location>
  </error-page>

  <context-param>
    <param-name>jakarta.servlet.jsp.jstl.fmt.locale</param-name>
    <param-value>en_US</param-value>
  </context-param>

  <request-character-encoding>UTF-8</request-character-encoding>

  <session-config>
    <cookie-config>
      <http-only>true</http-only>
      <attribute>
        <attribute-name>SameSite</attribute-name>
        <attribute-value>Lax</attribute-value>
      </attribute>
    </cookie-config>
    <tracking-mode>COOKIE</tracking-mode>
  </session-config>
</web-app>
