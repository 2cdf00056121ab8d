<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.chert</groupId>
    <artifactId>chert-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cli</artifactId>
  <description>The chert command.</description>

  <dependencies>
    <dependency>
      <groupId>dev.chert</groupId>
      <artifactId>rdd-facade</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
