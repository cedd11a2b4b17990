# shellcheck shell=bash
# Written by 'make manuals' from the command definitions. Do not edit.
_monitor_sensor() {
    local cur prev words cword command='' choices='' head=''
    _init_completion -s || return
    case $command:$prev:$cur in
    :*) choices='--all --accel --light --proximity --compass --session --help --version' ;;
    esac
    [[ ! $choices ]] || mapfile -t COMPREPLY < <(compgen -P "$head" -W "$choices" -- "${cur#"$head"}")
}
complete -F _monitor_sensor monitor-sensor
