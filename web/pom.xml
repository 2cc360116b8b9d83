<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.wardroom</groupId>
    <artifactId>wardroom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>web</artifactId>
  <description>The web app, built by npm and packed for the gateway to serve</description>

  <properties>
    <!-- The scripts set these when node_modules, or dist, is up to date. -->
    <web.skipInstall>false</web.skipInstall>
    <web.skipBuild>false</web.skipBuild>
  </properties>

  <build>
    <resources>
      <resource>
        <directory>dist</directory>
        <targetPath>META-INF/resources</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-clean-plugin</artifactId>
        <executions>
          <execution>
            <!-- Bundles are named by their content, so old ones would pile up. -->
            <phase>initialize</phase>
            <goals>
              <goal>clean</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <executable>npm</executable>
        </configuration>
        <executions>
          <execution>
            <id>install</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${web.skipInstall}</skip>
              <commandlineArgs>ci --include=dev --ignore-scripts --no-audit --no-fund</commandlineArgs>
            </configuration>
          </execution>
          <execution>
            <id>build</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <skip>${web.skipBuild}</skip>
              <commandlineArgs>run build</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
