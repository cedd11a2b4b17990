#compdef uprightctl
# Written by 'make manuals' from the command definitions. Do not edit.

local curcontext=$curcontext state state_descr line
local -A opt_args
local -a commands=(
    'status:Show what the sensors read, and who holds the screen'
    'monitor:Show each change of the sensors, until Ctrl-C'
    'sensors:List the sensors, and how each is read'
    'setup:Make this desktop'\''s screen and touch rotate at every login'
    'doctor:Find out why the screen does not rotate'
    'calibrate:Fix a screen that turns the wrong way'
    'autorotate:Turn the screen on sway, Hyprland, niri, wlroots and X11'
    'lock:Hold the screen as it is, or turn it and hold it'
    'unlock:Let the screen rotate again'
    'rotate:Turn the picture a quarter, and hold it'
    'restrict:Allow only some orientations while a command runs'
    'record:Save the accelerometer'\''s samples as a trace, until Ctrl-C'
    'replay:Run a recorded trace through the daemon'\''s detector'
)
_arguments -C '(-)'{-h,--help}'[Show this help]' '(-)'--version'[Show the version]' \
    ': :->command' '*:: :->arguments' && return
if [[ $state = command ]]; then
    _describe command commands
    return
fi
case $words[1] in
status)
    _arguments -s \
        '(--json)'--json'[Write JSON, for scripts]' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
monitor)
    _arguments -s \
        '(--accel --live)'--accel'[Monitor the accelerometer]' \
        '(--light --live)'--light'[Monitor the light sensor]' \
        '(--proximity --live)'--proximity'[Monitor the proximity sensor]' \
        '(--compass --live)'--compass'[Monitor the compass]' \
        '(--passive --live)'--passive'[Show only the screen, the lock and tablet mode]' \
        '(--live --accel --light --proximity --compass --passive --json)'--live'[Draw the device as it is held, with axes and angles]' \
        '(--json --live)'--json'[Write JSON, for scripts]' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
sensors)
    _arguments -s \
        '(--json)'--json'[Write JSON, for scripts]' \
        '(--config)'--config='[Try this configuration file]:file:_files' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
setup)
    _arguments -s \
        '(-y --yes)'{-y,--yes}'[Ask nothing, and skip the turn]' \
        '(--undo --output --tablet-mode-only)'--undo'[Remove the lines that setup added]' \
        '(--output --undo)'--output='[Turn this output; may be given more than once]:name: ' \
        '(--tablet-mode-only --undo)'--tablet-mode-only'[Turn only in tablet mode]' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
doctor)
    _arguments -s \
        '(--json)'--json'[Write JSON, for scripts]' \
        '(--config)'--config='[Try this configuration file]:file:_files' \
        '(--hwdb)'--hwdb='[Look for local entries here (default\: /etc/udev/hwdb.d)]:dir:_files -/' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
calibrate)
    _arguments -s \
        '(--save --undo --show-picture)'--save'[Save the result and use it at once (needs root)]' \
        '(--undo --save --matrix --picture --show-picture)'--undo'[Remove what --save saved (needs root)]' \
        '(-y --yes)'{-y,--yes}'[Accept the result; with --hinge, enable the switch]' \
        '(--matrix --undo --hinge --picture --show-picture)'--matrix='[Skip the poses, and use this matrix]:matrix: ' \
        '(--picture --undo --matrix --hinge --show-picture)'--picture='[Say where on the panel the picture'\''s top lies]:edge:(normal left-up bottom-up right-up)' \
        '(--show-picture --save --undo --matrix --hinge --picture)'--show-picture'[Only print where the picture'\''s top lies]' \
        '(--hinge --matrix --picture --show-picture)'--hinge'[Set up tablet mode on a convertible instead, and save it]' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
autorotate)
    _arguments -s \
        '(--output)'--output='[Turn this output; may be given more than once]:name: ' \
        '(--desktop)'--desktop='[sway, hyprland, niri, wlroots, x11, or none]:kind:(sway hyprland niri wlroots x11 none)' \
        '(--tablet-mode-only)'--tablet-mode-only'[Turn only in tablet mode]' \
        '(--once)'--once'[Turn once, to how the device is held, and exit]' \
        '(--exec)'--exec='[Run this after each turn, lock, unlock and fold]:command:_cmdstring' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
lock)
    _arguments -s \
        '(--toggle)'--toggle'[Unlock instead, if the screen is locked]' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]' \
        ':[orientation]:(normal left-up bottom-up right-up portrait portrait-upside-down landscape-left landscape-right)'
    ;;
unlock)
    _arguments -s \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]'
    ;;
rotate)
    _arguments -s \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]' \
        ':cw|ccw:(cw ccw)'
    ;;
restrict)
    local dashes=$words[(i)--]
    if ((dashes < CURRENT)); then
        shift $dashes words
        ((CURRENT -= dashes))
        _normal
        return
    fi
    _arguments -s \
        '(--reason)'--reason='[What others are told (default\: the command'\''s name)]:text: ' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]' \
        ':orientations:_sequence compadd - normal left-up bottom-up right-up portrait portrait-upside-down landscape-left landscape-right landscape all'
    ;;
record)
    _arguments -s \
        '(-d --duration)'{-d+,--duration=}'[Stop after this long]:seconds: ' \
        '(-f --force)'{-f,--force}'[Overwrite FILE if it exists]' \
        '(--hinge)'--hinge'[Record the base and the lid switch too]' \
        '(--session)'--session'[Talk to a daemon on the session bus]' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]' \
        ':file:_files'
    ;;
replay)
    _arguments -s \
        '(--json)'--json'[Write JSON, for scripts]' \
        '(--sensitivity --hinge)'--sensitivity='[quick, balanced (the default) or steady]:level:(quick balanced steady)' \
        '(--buffered --hinge)'--buffered'[Take every row, as the scans of a buffer]' \
        '(--columns)'--columns='[Read these columns, counted from 1]:t,x,y,z: ' \
        '(--axes)'--axes='[The axes'\'' signs\: android, ios or upright]:signs:(upright android ios)' \
        '(--hinge --sensitivity --buffered)'--hinge'[Detect tablet mode in a two-sensor trace instead]' \
        '(--lid-offset)'--lid-offset='[With --hinge, take this off the lid'\''s readings]:x,y,z: ' \
        '(--base-offset)'--base-offset='[With --hinge, take this off the base'\''s readings]:x,y,z: ' \
        '(-)'{-h,--help}'[Show this help]' \
        '(-)'--version'[Show the version]' \
        ':file:_files'
    ;;
esac
