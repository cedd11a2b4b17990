<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/org/upright/Diagnostics1">
  <interface name="org.upright.Diagnostics1">
    <!-- docs/dbus.md lists the keys of both answers. -->
    <method name="ListSensors">
      <arg name="sensors" type="aa{sv}" direction="out"/>
    </method>
    <method name="GetStatus">
      <arg name="status" type="a{sv}" direction="out"/>
    </method>
    <!-- Says that the caller does not turn the screen, so that its claims do not make Followed true. -->
    <method name="DeclareViewer"/>
    <!-- Sends Sample to the caller alone, until StopSamples or the end of the connection. -->
    <method name="StartSamples"/>
    <method name="StopSamples"/>
    <!-- The same for HingeSample. -->
    <method name="StartHingeSamples"/>
    <method name="StopHingeSamples"/>

    <!-- Seconds since boot, and the acceleration after and before the mount matrix. -->
    <signal name="Sample">
      <arg name="time" type="d"/>
      <arg name="panel" type="(ddd)"/>
      <arg name="chip" type="(ddd)"/>
    </signal>
    <!-- The lid's and the base's acceleration, then both again before their offsets and matrices. -->
    <signal name="HingeSample">
      <arg name="time" type="d"/>
      <arg name="readings" type="a(ddd)"/>
      <arg name="lid_closed" type="b"/>
    </signal>
  </interface>
</node>
