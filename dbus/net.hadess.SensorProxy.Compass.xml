<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/net/hadess/SensorProxy/Compass">
  <interface name="net.hadess.SensorProxy.Compass">
    <method name="ClaimCompass"/>
    <method name="ReleaseCompass"/>

    <property name="HasCompass" type="b" access="read"/>
    <!-- Degrees clockwise from magnetic north, or -1 until known. -->
    <property name="CompassHeading" type="d" access="read"/>
  </interface>
</node>
