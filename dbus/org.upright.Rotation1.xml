<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/org/upright/Rotation1">
  <interface name="org.upright.Rotation1">
    <!-- Has the accelerometer read, so that the properties follow it, until Release or the end of the
         connection. It replies after the first reading. -->
    <method name="Claim"/>
    <method name="Release"/>
    <!-- Keeps the interface to some of normal, left-up, bottom-up, right-up, portrait, portrait-upside-down,
         landscape-left, landscape-right, landscape and all, until Unrestrict or the end of the connection. -->
    <method name="Restrict">
      <arg name="orientations" type="as" direction="in"/>
      <arg name="reason" type="s" direction="in"/>
      <arg name="cookie" type="u" direction="out"/>
    </method>
    <!-- Changes a restriction in one step, so that the screen does not turn in between. -->
    <method name="UpdateRestriction">
      <arg name="cookie" type="u" direction="in"/>
      <arg name="orientations" type="as" direction="in"/>
    </method>
    <method name="Unrestrict">
      <arg name="cookie" type="u" direction="in"/>
    </method>
    <!-- Those of the session in front: cookie, owner's unique name, orientations, reason. -->
    <method name="ListRestrictions">
      <arg name="restrictions" type="a(usass)" direction="out"/>
    </method>
    <!-- Holds the interface as it is. The lock outlives its caller. -->
    <method name="Lock"/>
    <!-- Turns the interface to one orientation, named as for Restrict, and holds it there. -->
    <method name="LockTo">
      <arg name="orientation" type="s" direction="in"/>
    </method>
    <method name="Unlock"/>
    <!-- Unlocks if it is locked. Otherwise it does as LockTo, or as Lock if the orientation is empty. -->
    <method name="ToggleLock">
      <arg name="orientation" type="s" direction="in"/>
      <arg name="locked" type="b" direction="out"/>
    </method>
    <!-- Turns the picture a quarter, clockwise or anticlockwise, and holds it. It skips what is forbidden. -->
    <method name="Rotate">
      <arg name="direction" type="s" direction="in"/>
    </method>
    <!-- For whoever turns the screen: the edge of the panel at which the picture's top really lies. -->
    <method name="ReportScreen">
      <arg name="orientation" type="s" direction="in"/>
    </method>
    <!-- Sends the caller Attitude, until StopAttitude or the end of the connection. -->
    <method name="StartAttitude"/>
    <method name="StopAttitude"/>

    <!-- Whole degrees, up to 30 times a second while they change. Roll is 0 with the panel's top edge up and 90
         with its left edge up. Lean is 0 upright and 90 face up. -->
    <signal name="Attitude">
      <arg name="roll" type="d"/>
      <arg name="lean" type="d"/>
    </signal>

    <!-- One of the four orientations, or unknown, face-up or face-down. -->
    <property name="DeviceOrientation" type="s" access="read"/>
    <property name="InterfaceOrientation" type="s" access="read"/>
    <!-- clockwise, anticlockwise or unknown. -->
    <property name="LastRotation" type="s" access="read"/>
    <property name="SupportedOrientations" type="as" access="read"/>
    <property name="Locked" type="b" access="read"/>
    <!-- Whether a desktop, or a program that turns the screen, has claimed the accelerometer. -->
    <property name="Followed" type="b" access="read"/>
  </interface>
</node>
