<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%level %logger{30} %message%n</pattern>
    </encoder>
  </appender>

  <!-- Warnings.java collects these, and an unexpected one fails its test. -->
  <logger name="dev.dollhouse" level="WARN" additivity="false"/>
  <!-- Some templates throw on purpose. Any other failure reaches the test through its Page. -->
  <logger name="org.thymeleaf.TemplateEngine" level="OFF"/>
  <!-- Some servlets throw on purpose. Any other failure reaches the test as a status. -->
  <logger name="org.apache.catalina.core.ContainerBase" level="OFF"/>
  <logger name="org.eclipse.jetty.ee11.servlet.ServletChannel" level="OFF"/>
  <logger name="org.hibernate" level="ERROR"/>

  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
