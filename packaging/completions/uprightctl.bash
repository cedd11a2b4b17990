# shellcheck shell=bash
# Written by 'make manuals' from the command definitions. Do not edit.
_uprightctl() {
    local cur prev words cword command='' choices='' head=''
    _init_completion -s || return
    local index dashes=1
    for ((index = 1; index < cword; index++)); do
        if [[ $command && ' restrict ' = *" $command "* && ${words[index]} = -- ]]; then
            # bash-completion counts in COMP_WORDS, which is also split at = and :.
            while [[ ${COMP_WORDS[dashes]} != -- ]]; do ((dashes++)); done
            _command_offset $((dashes + 1))
            return
        fi
        [[ ' --config --output --hwdb --matrix --picture --desktop --exec --reason --duration --sensitivity --columns --axes --lid-offset --base-offset ' = *" ${words[index - 1]} "* ]] ||
            [[ $command || ${words[index]} = -* ]] || command=${words[index]}
    done
    case $command:$prev:$cur in
    status:*) choices='--json --session --help --version' ;;
    monitor:*) choices='--accel --light --proximity --compass --passive --live --json --session --help --version' ;;
    sensors:--config:*) _filedir ;;
    sensors:*) choices='--json --config --session --help --version' ;;
    setup:--output:*) : ;;
    setup:*) choices='--yes --undo --output --tablet-mode-only --session --help --version' ;;
    doctor:--config:*) _filedir ;;
    doctor:--hwdb:*) _filedir -d ;;
    doctor:*) choices='--json --config --hwdb --session --help --version' ;;
    calibrate:--matrix:*) : ;;
    calibrate:--picture:*) choices='normal left-up bottom-up right-up' ;;
    calibrate:*) choices='--save --undo --yes --matrix --picture --show-picture --hinge --session --help --version' ;;
    autorotate:--output:*) : ;;
    autorotate:--desktop:*) choices='sway hyprland niri wlroots x11 none' ;;
    autorotate:--exec:*) mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    autorotate:*) choices='--output --desktop --tablet-mode-only --once --exec --session --help --version' ;;
    lock:*:-*) choices='--toggle --session --help --version' ;;
    lock:*) choices='normal left-up bottom-up right-up portrait portrait-upside-down landscape-left landscape-right' ;;
    unlock:*) choices='--session --help --version' ;;
    rotate:*:-*) choices='--session --help --version' ;;
    rotate:*) choices='cw ccw' ;;
    restrict:--reason:*) : ;;
    restrict:*:-*) choices='--reason --session --help --version' ;;
    restrict:*) choices='normal left-up bottom-up right-up portrait portrait-upside-down landscape-left landscape-right landscape all' head=${cur%"${cur##*,}"} ;;
    record:-d:* | record:--duration:*) : ;;
    record:*:-*) choices='--duration --force --hinge --session --help --version' ;;
    record:*) _filedir ;;
    replay:--sensitivity:*) choices='quick balanced steady' ;;
    replay:--columns:*) : ;;
    replay:--axes:*) choices='upright android ios' ;;
    replay:--lid-offset:*) : ;;
    replay:--base-offset:*) : ;;
    replay:*:-*) choices='--json --sensitivity --buffered --columns --axes --hinge --lid-offset --base-offset --help --version' ;;
    replay:*) _filedir ;;
    :--config:*) _filedir ;;
    :--output:*) : ;;
    :--hwdb:*) _filedir -d ;;
    :--matrix:*) : ;;
    :--picture:*) choices='normal left-up bottom-up right-up' ;;
    :--desktop:*) choices='sway hyprland niri wlroots x11 none' ;;
    :--exec:*) mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    :--reason:*) : ;;
    :-d:* | :--duration:*) : ;;
    :--sensitivity:*) choices='quick balanced steady' ;;
    :--columns:*) : ;;
    :--axes:*) choices='upright android ios' ;;
    :--lid-offset:*) : ;;
    :--base-offset:*) : ;;
    :*:-*) choices='--help --version' ;;
    :*) choices='status monitor sensors setup doctor calibrate autorotate lock unlock rotate restrict record replay' ;;
    esac
    [[ ! $choices ]] || mapfile -t COMPREPLY < <(compgen -P "$head" -W "$choices" -- "${cur#"$head"}")
}
complete -F _uprightctl uprightctl
