<?xml version="1.0" encoding="UTF-8"?>
<!-- The program's own messages show as on Spark. The libraries speak only of trouble. -->
<Configuration>
  <Appenders>
    <Console name="console" target="SYSTEM_ERR">
      <PatternLayout pattern="%d{yy/MM/dd HH:mm:ss} %p %c{1}: %m%n%ex"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="net.openhft" level="warn"/>
    <Logger name="org.apache.arrow" level="error"/>
    <Logger name="org.apache.hadoop" level="error"/>
    <Root level="info">
      <AppenderRef ref="console"/>
    </Root>
  </Loggers>
</Configuration>
