#compdef monitor-sensor

_arguments -s \
  '(-a --all)'{-a,--all}'[monitor all the sensors]' \
  '--accel[monitor the accelerometer]' \
  '--light[monitor the light sensor]' \
  '--proximity[monitor the proximity sensor]' \
  '--compass[monitor the compass]' \
  '--session[talk to a daemon on the session bus]' \
  '(-)'{-h,--help}'[show the help]' \
  '(-)--version[show the version]'
