<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.wardroom</groupId>
    <artifactId>wardroom</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>contracts</artifactId>
  <description>Kafka topics and the records that services exchange</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-annotations</artifactId>
    </dependency>
  </dependencies>
</project>
