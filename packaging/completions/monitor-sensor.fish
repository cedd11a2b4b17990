# Written by 'make manuals' from the command definitions. Do not edit.
complete -c monitor-sensor -f
complete -c monitor-sensor -s a -l all -d 'Monitor all the sensors (the default)'
complete -c monitor-sensor -l accel -d 'Monitor the accelerometer'
complete -c monitor-sensor -l light -d 'Monitor the light sensor'
complete -c monitor-sensor -l proximity -d 'Monitor the proximity sensor'
complete -c monitor-sensor -l compass -d 'Monitor the compass'
complete -c monitor-sensor -l session -d 'Talk to a daemon on the session bus'
complete -c monitor-sensor -s h -l help -d 'Show this help'
complete -c monitor-sensor -l version -d 'Show the version'
