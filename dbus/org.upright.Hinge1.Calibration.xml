<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE node PUBLIC "-//freedesktop//DTD D-BUS Object Introspection 1.0//EN"
  "http://www.freedesktop.org/standards/dbus/1.0/introspect.dtd">
<node name="/org/upright/Hinge1/Calibration">
  <interface name="org.upright.Hinge1.Calibration">
    <!-- The hinge's sensors have passed the check of uprightctl's calibration. The switch follows no others. -->
    <property name="Checked" type="b" access="read"/>
  </interface>
</node>
