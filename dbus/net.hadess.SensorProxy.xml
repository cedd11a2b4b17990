<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/net/hadess/SensorProxy">
  <interface name="net.hadess.SensorProxy">
    <!-- A claim starts the sensor and its signals. It ends with Release, or with the connection. -->
    <method name="ClaimAccelerometer"/>
    <method name="ReleaseAccelerometer"/>
    <method name="ClaimLight"/>
    <method name="ReleaseLight"/>
    <method name="ClaimProximity"/>
    <method name="ReleaseProximity"/>

    <property name="HasAccelerometer" type="b" access="read"/>
    <!-- undefined, normal, left-up, bottom-up or right-up, after lock and restrictions. -->
    <property name="AccelerometerOrientation" type="s" access="read"/>
    <!-- undefined, face-up, tilted-up, vertical, tilted-down or face-down. -->
    <property name="AccelerometerTilt" type="s" access="read"/>
    <property name="HasAmbientLight" type="b" access="read"/>
    <property name="LightLevel" type="d" access="read"/>
    <!-- lux, or vendor for a percentage of the sensor's range. -->
    <property name="LightLevelUnit" type="s" access="read"/>
    <property name="HasProximity" type="b" access="read"/>
    <property name="ProximityNear" type="b" access="read"/>
  </interface>
</node>
