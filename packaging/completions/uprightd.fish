# Written by 'make manuals' from the command definitions. Do not edit.
complete -c uprightd -f
complete -c uprightd -s v -l verbose -d 'Log each claim, reading and fault'
complete -c uprightd -s r -l replace -d 'Take over from a running daemon'
complete -c uprightd -l session -d 'Use the session bus, and do not ask polkit'
complete -c uprightd -l config -r -F -d 'Read this configuration file, which must exist'
complete -c uprightd -l simulate -d 'Use a simulated accelerometer'
complete -c uprightd -l simulate-from -r -F -d 'Play a t,x,y,z trace as the accelerometer'
complete -c uprightd -s h -l help -d 'Show this help'
complete -c uprightd -l version -d 'Show the version'
