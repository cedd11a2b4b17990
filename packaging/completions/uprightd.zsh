#compdef uprightd

_arguments -s \
  '(-v --verbose)'{-v,--verbose}'[log each claim, reading and fault]' \
  '(-r --replace)'{-r,--replace}'[take over from a running daemon]' \
  '--session[use the session bus, and do not ask polkit]' \
  '--config=[read another configuration file]:file:_files' \
  '(--simulate-from)--simulate[use a simulated accelerometer]' \
  '(--simulate)--simulate-from=[play a trace as the accelerometer]:trace:_files' \
  '(-)'{-h,--help}'[show the help]' \
  '(-)--version[show the version]'
