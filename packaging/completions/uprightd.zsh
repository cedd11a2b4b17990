#compdef uprightd
# Written by 'make manuals' from the command definitions. Do not edit.

_arguments -s \
    '(-v --verbose)'{-v,--verbose}'[Log each claim, reading and fault]' \
    '(-r --replace)'{-r,--replace}'[Take over from a running daemon]' \
    '(--session)'--session'[Use the session bus, and do not ask polkit]' \
    '(--config)'--config='[Read this configuration file, which must exist]:file:_files' \
    '(--simulate --simulate-from)'--simulate'[Use a simulated accelerometer]' \
    '(--simulate-from --simulate)'--simulate-from='[Play a t,x,y,z trace as the accelerometer]:file:_files' \
    '(-)'{-h,--help}'[Show this help]' \
    '(-)'--version'[Show the version]'
