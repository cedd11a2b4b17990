# Whether the command is one of the arguments, and no -- has ended its options.
function __uprightctl_in
    set -l words (commandline -opc)
    set -l operands (string match -v -- '-*' $words)
    not contains -- -- $words; and contains -- "$operands[2]" $argv
end

function __uprightctl_orientations
    printf '%s\n' portrait portrait-upside-down landscape-left landscape-right landscape all
end

function __uprightctl_restricted_command
    set -l words (commandline -opc)
    set -l dashes (contains -i -- -- $words); or return
    set -e words[..$dashes]
    complete -C "$(string join -- ' ' (string escape -- $words) "$(commandline -ct)")"
end

complete -c uprightctl -f
complete -c uprightctl -s h -l help -d 'Show the help'
complete -c uprightctl -l version -d 'Show the version'

complete -c uprightctl -n __fish_use_subcommand -a status -d 'Show what the sensors read, and who holds the screen'
complete -c uprightctl -n __fish_use_subcommand -a monitor -d 'Show each change of the sensors'
complete -c uprightctl -n __fish_use_subcommand -a sensors -d 'List the sensors, and how each is read'
complete -c uprightctl -n __fish_use_subcommand -a doctor -d 'Find out why the screen does not rotate'
complete -c uprightctl -n __fish_use_subcommand -a calibrate -d 'Fix a screen that turns the wrong way'
complete -c uprightctl -n __fish_use_subcommand -a lock -d 'Hold the screen as it is'
complete -c uprightctl -n __fish_use_subcommand -a unlock -d 'Let the screen rotate again'
complete -c uprightctl -n __fish_use_subcommand -a restrict -d 'Allow only some orientations while a command runs'
complete -c uprightctl -n __fish_use_subcommand -a autorotate -d 'Rotate the screen under sway, wlroots or X11'
complete -c uprightctl -n __fish_use_subcommand -a record -d 'Save samples of the accelerometer as a trace'
complete -c uprightctl -n __fish_use_subcommand -a replay -d 'Run a trace through the detector'

complete -c uprightctl -n '__uprightctl_in status monitor sensors doctor replay' -l json -d 'Write JSON'
complete -c uprightctl -n '__uprightctl_in status monitor sensors doctor calibrate lock unlock restrict autorotate record' \
    -l session -d 'Talk to a daemon on the session bus'
complete -c uprightctl -n '__uprightctl_in monitor' -l live -d 'Draw the device as it is held'
complete -c uprightctl -n '__uprightctl_in sensors doctor' -l config -rF -d 'Try this configuration file'
complete -c uprightctl -n '__uprightctl_in doctor' -l hwdb -xa '(__fish_complete_directories)' -d 'Look for local entries here'

complete -c uprightctl -n '__uprightctl_in calibrate' -l save -d 'Save the result and use it at once'
complete -c uprightctl -n '__uprightctl_in calibrate' -l undo -d 'Remove what --save saved'
complete -c uprightctl -n '__uprightctl_in calibrate' -s y -l yes -d 'Do not ask whether the result is right'
complete -c uprightctl -n '__uprightctl_in calibrate' -l matrix -x -d 'Skip the poses, and take this matrix'

complete -c uprightctl -n '__uprightctl_in restrict' -a '(__fish_complete_list , __uprightctl_orientations)'
complete -c uprightctl -n '__uprightctl_in restrict' -l reason -x -d 'What status shows'
complete -c uprightctl -n '__fish_seen_subcommand_from restrict' -a '(__uprightctl_restricted_command)'

complete -c uprightctl -n '__uprightctl_in autorotate' -l output -x -d 'Rotate this output'
complete -c uprightctl -n '__uprightctl_in autorotate' -l desktop -xa 'sway wlroots x11 none' -d 'Do not detect the desktop'
complete -c uprightctl -n '__uprightctl_in autorotate' -l tablet-mode-only -d 'Rotate only in tablet mode'
complete -c uprightctl -n '__uprightctl_in autorotate' -l once -d 'Rotate once, and exit'
complete -c uprightctl -n '__uprightctl_in autorotate' -l exec -xa '(__fish_complete_command)' -d 'Run a command after each rotation'

complete -c uprightctl -n '__uprightctl_in record replay' -F
complete -c uprightctl -n '__uprightctl_in record' -s d -l duration -x -d 'Stop after this many seconds'
complete -c uprightctl -n '__uprightctl_in record' -s f -l force -d 'Overwrite the file'
complete -c uprightctl -n '__uprightctl_in replay' -l sensitivity -xa 'quick balanced steady' -d 'How readily it turns'
