<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/org/upright/Hinge1">
  <interface name="org.upright.Hinge1">
    <method name="Claim"/>
    <method name="Release"/>

    <!-- There is a hinge sensor, or an accelerometer of known mounting in both the lid and the base. -->
    <property name="Available" type="b" access="read"/>
    <!-- False while unclaimed, while the lid is closed, and after any failure. -->
    <property name="TabletMode" type="b" access="read"/>
    <!-- Degrees from 0, closed, to 360, folded back, or -1 when unknown. -->
    <property name="Angle" type="i" access="read"/>
  </interface>
</node>
