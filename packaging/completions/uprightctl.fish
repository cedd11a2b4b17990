# Written by 'make manuals' from the command definitions. Do not edit.

# Whether this is the command, and no -- has ended its options.
function __uprightctl_in
    set -l words (commandline -opc)
    set -l operands (string match -v -- '-*' $words)
    not contains -- -- $words; and test "$operands[2]" = $argv[1]
end

function __uprightctl_after_dashes
    set -l words (commandline -opc)
    set -l dashes (contains -i -- -- $words); or return
    set -e words[..$dashes]
    complete -C "$(string join -- ' ' (string escape -- $words) "$(commandline -ct)")"
end

complete -c uprightctl -f
complete -c uprightctl -s h -l help -d 'Show this help'
complete -c uprightctl -l version -d 'Show the version'
complete -c uprightctl -n __fish_use_subcommand -a status -d 'Show what the sensors read, and who holds the screen'
complete -c uprightctl -n '__uprightctl_in status' -l json -d 'Write JSON, for scripts'
complete -c uprightctl -n '__uprightctl_in status' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a monitor -d 'Show each change of the sensors, until Ctrl-C'
complete -c uprightctl -n '__uprightctl_in monitor' -l accel -d 'Monitor the accelerometer'
complete -c uprightctl -n '__uprightctl_in monitor' -l light -d 'Monitor the light sensor'
complete -c uprightctl -n '__uprightctl_in monitor' -l proximity -d 'Monitor the proximity sensor'
complete -c uprightctl -n '__uprightctl_in monitor' -l compass -d 'Monitor the compass'
complete -c uprightctl -n '__uprightctl_in monitor' -l passive -d 'Show only the screen, the lock and tablet mode'
complete -c uprightctl -n '__uprightctl_in monitor' -l live -d 'Draw the device as it is held, with axes and angles'
complete -c uprightctl -n '__uprightctl_in monitor' -l json -d 'Write JSON, for scripts'
complete -c uprightctl -n '__uprightctl_in monitor' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a sensors -d 'List the sensors, and how each is read'
complete -c uprightctl -n '__uprightctl_in sensors' -l json -d 'Write JSON, for scripts'
complete -c uprightctl -n '__uprightctl_in sensors' -l config -r -F -d 'Try this configuration file'
complete -c uprightctl -n '__uprightctl_in sensors' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a setup -d 'Make this desktop\'s screen and touch rotate at every login'
complete -c uprightctl -n '__uprightctl_in setup' -s y -l yes -d 'Ask nothing, and skip the turn'
complete -c uprightctl -n '__uprightctl_in setup' -l undo -d 'Remove the lines that setup added'
complete -c uprightctl -n '__uprightctl_in setup' -l output -r -f -d 'Turn this output; may be given more than once'
complete -c uprightctl -n '__uprightctl_in setup' -l tablet-mode-only -d 'Turn only in tablet mode'
complete -c uprightctl -n '__uprightctl_in setup' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a doctor -d 'Find out why the screen does not rotate'
complete -c uprightctl -n '__uprightctl_in doctor' -l json -d 'Write JSON, for scripts'
complete -c uprightctl -n '__uprightctl_in doctor' -l config -r -F -d 'Try this configuration file'
complete -c uprightctl -n '__uprightctl_in doctor' -l hwdb -r -fa '(__fish_complete_directories)' -d 'Look for local entries here (default: /etc/udev/hwdb.d)'
complete -c uprightctl -n '__uprightctl_in doctor' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a calibrate -d 'Fix a screen that turns the wrong way'
complete -c uprightctl -n '__uprightctl_in calibrate' -l save -d 'Save the result and use it at once (needs root)'
complete -c uprightctl -n '__uprightctl_in calibrate' -l undo -d 'Remove what --save saved (needs root)'
complete -c uprightctl -n '__uprightctl_in calibrate' -s y -l yes -d 'Accept the result; with --hinge, enable the switch'
complete -c uprightctl -n '__uprightctl_in calibrate' -l matrix -r -f -d 'Skip the poses, and use this matrix'
complete -c uprightctl -n '__uprightctl_in calibrate' -l picture -r -fa 'normal left-up bottom-up right-up' -d 'Say where on the panel the picture\'s top lies'
complete -c uprightctl -n '__uprightctl_in calibrate' -l show-picture -d 'Only print where the picture\'s top lies'
complete -c uprightctl -n '__uprightctl_in calibrate' -l hinge -d 'Set up tablet mode on a convertible instead, and save it'
complete -c uprightctl -n '__uprightctl_in calibrate' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a autorotate -d 'Turn the screen on sway, Hyprland, niri, wlroots and X11'
complete -c uprightctl -n '__uprightctl_in autorotate' -l output -r -f -d 'Turn this output; may be given more than once'
complete -c uprightctl -n '__uprightctl_in autorotate' -l desktop -r -fa 'sway hyprland niri wlroots x11 none' -d 'sway, hyprland, niri, wlroots, x11, or none'
complete -c uprightctl -n '__uprightctl_in autorotate' -l tablet-mode-only -d 'Turn only in tablet mode'
complete -c uprightctl -n '__uprightctl_in autorotate' -l once -d 'Turn once, to how the device is held, and exit'
complete -c uprightctl -n '__uprightctl_in autorotate' -l exec -r -fa '(__fish_complete_command)' -d 'Run this after each turn, lock, unlock and fold'
complete -c uprightctl -n '__uprightctl_in autorotate' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a lock -d 'Hold the screen as it is, or turn it and hold it'
complete -c uprightctl -n '__uprightctl_in lock' -l toggle -d 'Unlock instead, if the screen is locked'
complete -c uprightctl -n '__uprightctl_in lock' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n '__uprightctl_in lock' -fa 'normal left-up bottom-up right-up portrait portrait-upside-down landscape-left landscape-right'
complete -c uprightctl -n __fish_use_subcommand -a unlock -d 'Let the screen rotate again'
complete -c uprightctl -n '__uprightctl_in unlock' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n __fish_use_subcommand -a rotate -d 'Turn the picture a quarter, and hold it'
complete -c uprightctl -n '__uprightctl_in rotate' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n '__uprightctl_in rotate' -fa 'cw ccw'
complete -c uprightctl -n __fish_use_subcommand -a restrict -d 'Allow only some orientations while a command runs'
complete -c uprightctl -n '__uprightctl_in restrict' -l reason -r -f -d 'What others are told (default: the command\'s name)'
complete -c uprightctl -n '__uprightctl_in restrict' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n '__uprightctl_in restrict' -fa '(__fish_complete_list , "string split -- , normal,left-up,bottom-up,right-up,portrait,portrait-upside-down,landscape-left,landscape-right,landscape,all")'
complete -c uprightctl -n __fish_use_subcommand -a record -d 'Save the accelerometer\'s samples as a trace, until Ctrl-C'
complete -c uprightctl -n '__uprightctl_in record' -s d -l duration -r -f -d 'Stop after this long'
complete -c uprightctl -n '__uprightctl_in record' -s f -l force -d 'Overwrite FILE if it exists'
complete -c uprightctl -n '__uprightctl_in record' -l hinge -d 'Record the base and the lid switch too'
complete -c uprightctl -n '__uprightctl_in record' -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n '__uprightctl_in record' -F
complete -c uprightctl -n __fish_use_subcommand -a replay -d 'Run a recorded trace through the daemon\'s detector'
complete -c uprightctl -n '__uprightctl_in replay' -l json -d 'Write JSON, for scripts'
complete -c uprightctl -n '__uprightctl_in replay' -l sensitivity -r -fa 'quick balanced steady' -d 'quick, balanced (the default) or steady'
complete -c uprightctl -n '__uprightctl_in replay' -l buffered -d 'Take every row, as the scans of a buffer'
complete -c uprightctl -n '__uprightctl_in replay' -l columns -r -f -d 'Read these columns, counted from 1'
complete -c uprightctl -n '__uprightctl_in replay' -l axes -r -fa 'upright android ios' -d 'The axes\' signs: android, ios or upright'
complete -c uprightctl -n '__uprightctl_in replay' -l hinge -d 'Detect tablet mode in a two-sensor trace instead'
complete -c uprightctl -n '__uprightctl_in replay' -l lid-offset -r -f -d 'With --hinge, take this off the lid\'s readings'
complete -c uprightctl -n '__uprightctl_in replay' -l base-offset -r -f -d 'With --hinge, take this off the base\'s readings'
complete -c uprightctl -n '__uprightctl_in replay' -F
complete -c uprightctl -n '__fish_seen_subcommand_from restrict' -a '(__uprightctl_after_dashes)'
