#compdef monitor-sensor
# Written by 'make manuals' from the command definitions. Do not edit.

_arguments -s \
    '(-a --all)'{-a,--all}'[Monitor all the sensors (the default)]' \
    '(--accel)'--accel'[Monitor the accelerometer]' \
    '(--light)'--light'[Monitor the light sensor]' \
    '(--proximity)'--proximity'[Monitor the proximity sensor]' \
    '(--compass)'--compass'[Monitor the compass]' \
    '(--session)'--session'[Talk to a daemon on the session bus]' \
    '(-)'{-h,--help}'[Show this help]' \
    '(-)'--version'[Show the version]'
