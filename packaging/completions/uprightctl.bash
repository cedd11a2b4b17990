# shellcheck shell=bash
_uprightctl() {
    local cur prev words cword
    _init_completion -s || return

    local -A options=(
        [status]='--json --session'
        [monitor]='--json --live --session'
        [sensors]='--json --config --session'
        [doctor]='--json --config --hwdb --session'
        [calibrate]='--save --undo --yes --matrix --session'
        [lock]='--session'
        [unlock]='--session'
        [restrict]='--reason --session'
        [autorotate]='--output --desktop --tablet-mode-only --once --exec --session'
        [record]='--duration --force --session'
        [replay]='--json --sensitivity'
    )
    local orientations='portrait portrait-upside-down landscape-left landscape-right landscape all'

    local command='' choices='' head='' index
    for ((index = 1; index < cword; index++)); do
        if [[ $command = restrict && ${words[index]} = -- ]]; then
            # bash-completion counts in COMP_WORDS, which is also split at = and :.
            local dashes=1
            while [[ ${COMP_WORDS[dashes]} != -- ]]; do ((dashes++)); done
            _command_offset $((dashes + 1))
            return
        fi
        [[ $command || ${words[index]} = -* ]] || command=${words[index]}
    done

    case $prev:$command:$cur in
    --config:*) _filedir ;;
    --hwdb:*) _filedir -d ;;
    --desktop:*) choices='sway wlroots x11 none' ;;
    --exec:*) mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    --duration:* | -d:* | --matrix:* | --output:* | --reason:*) ;;
    --sensitivity:*) choices='quick balanced steady' ;;
    *::-*) choices='--help --version' ;;
    *::*) choices=${!options[*]} ;;
    *:record:-* | *:replay:-* | *:restrict:-*) choices="${options[$command]} --help --version" ;;
    *:record:* | *:replay:*) _filedir ;;
    *:restrict:*) choices=$orientations head=${cur%"${cur##*,}"} ;;
    *) choices="${options[$command]-} --help --version" ;;
    esac
    [[ ! $choices ]] || mapfile -t COMPREPLY < <(compgen -P "$head" -W "$choices" -- "${cur#"$head"}")
}
complete -F _uprightctl uprightctl
