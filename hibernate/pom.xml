<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.dollhouse</groupId>
    <artifactId>dollhouse-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>dollhouse-hibernate</artifactId>
  <name>Dollhouse for Hibernate</name>
  <description>Tags from entity loads and queries, and purges after the commit.</description>

  <dependencies>
    <dependency>
      <groupId>dev.dollhouse</groupId>
      <artifactId>dollhouse-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.hibernate.orm</groupId>
      <artifactId>hibernate-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>jakarta.servlet</groupId>
      <artifactId>jakarta.servlet-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>dev.dollhouse</groupId>
      <artifactId>dollhouse-thymeleaf</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty.ee11</groupId>
      <artifactId>jetty-ee11-servlet</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.springframework</groupId>
      <artifactId>spring-jdbc</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.dollhouse.hibernate</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- These runs are too short to gain from the optimizing compiler. -->
          <argLine>-XX:TieredStopAtLevel=1</argLine>
          <systemPropertyVariables>
            <org.jboss.logging.provider>slf4j</org.jboss.logging.provider>
            <org.slf4j.simpleLogger.defaultLogLevel>warn</org.slf4j.simpleLogger.defaultLogLevel>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <!-- Spring Boot picks the version of Hibernate, so the same classes run on both ends of the range. -->
            <id>newest-hibernate</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <reportNameSuffix>newest</reportNameSuffix>
              <classpathDependencyExcludes>
                <exclude>org.hibernate.orm:hibernate-core</exclude>
                <exclude>jakarta.persistence:jakarta.persistence-api</exclude>
                <exclude>org.jboss.logging:jboss-logging</exclude>
                <exclude>net.bytebuddy:byte-buddy</exclude>
                <exclude>jakarta.activation:*</exclude>
                <exclude>jakarta.xml.bind:*</exclude>
                <exclude>org.glassfish.jaxb:*</exclude>
                <exclude>org.eclipse.angus:*</exclude>
                <exclude>com.sun.istack:*</exclude>
              </classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>org.hibernate.orm</groupId>
                  <artifactId>hibernate-core</artifactId>
                  <version>7.4.15.Final</version>
                </dependency>
              </additionalClasspathDependencies>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
