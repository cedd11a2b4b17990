#compdef uprightctl

local curcontext=$curcontext state state_descr line
local -A opt_args
local -a commands=(
  'status:show what the sensors read, and who holds the screen'
  'monitor:show each change of the sensors'
  'sensors:list the sensors, and how each is read'
  'doctor:find out why the screen does not rotate'
  'calibrate:fix a screen that turns the wrong way'
  'lock:hold the screen as it is'
  'unlock:let the screen rotate again'
  'restrict:allow only some orientations while a command runs'
  'autorotate:rotate the screen under sway, wlroots or X11'
  "record:save the accelerometer's samples as a trace"
  "replay:run a trace through the daemon's detector"
)
local -a specs=('(-)'{-h,--help}'[show the help]' '(-)--version[show the version]')
local json='--json[write JSON]' session='--session[talk to a daemon on the session bus]'
local config='--config=[try this configuration file]:file:_files'

_arguments -C $specs ': :->command' '*:: :->arguments' && return

if [[ $state = command ]]; then
  _describe command commands
  return
fi

case $words[1] in
status) specs+=($json $session) ;;
monitor) specs+=($json $session '--live[draw the device as it is held]') ;;
sensors) specs+=($json $session $config) ;;
doctor) specs+=($json $session $config '--hwdb=[look for local entries here]:folder:_files -/') ;;
calibrate)
  specs+=(
    $session
    '(--undo)--save[save the result and use it at once]'
    '(--save --matrix)--undo[remove what --save saved]'
    '(-y --yes)'{-y,--yes}'[do not ask whether the result is right]'
    '(--undo)--matrix=[skip the poses, and take this matrix]:matrix: '
  )
  ;;
lock | unlock) specs+=($session) ;;
restrict)
  local dashes=$words[(i)--]
  if ((dashes < CURRENT)); then
    shift $dashes words
    ((CURRENT -= dashes))
    _normal
    return
  fi
  specs+=(
    $session
    '--reason=[what status shows]:text: '
    ':orientations:_sequence compadd - portrait portrait-upside-down landscape-left landscape-right landscape all'
  )
  ;;
autorotate)
  specs+=(
    $session
    '--output=[rotate this output]:name: '
    '--desktop=[do not detect the desktop]:kind:(sway wlroots x11 none)'
    '--tablet-mode-only[rotate only in tablet mode]'
    '--once[rotate once, and exit]'
    '--exec=[run a command after each rotation]:command:_cmdstring'
  )
  ;;
record)
  specs+=(
    $session
    '(-d --duration)'{-d+,--duration=}'[stop after this long]:seconds: '
    '(-f --force)'{-f,--force}'[overwrite the file]'
    ':trace:_files'
  )
  ;;
replay) specs+=($json '--sensitivity=[how readily it turns]:level:(quick balanced steady)' ':trace:_files') ;;
esac
_arguments -s $specs
