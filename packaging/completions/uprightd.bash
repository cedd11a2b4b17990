# shellcheck shell=bash
_uprightd() {
    local cur prev
    _init_completion -s || return
    case $prev in
    --config | --simulate-from) _filedir ;;
    *)
        mapfile -t COMPREPLY < <(compgen -W '--verbose --replace --session --config --simulate --simulate-from
            --help --version' -- "$cur")
        ;;
    esac
}
complete -F _uprightd uprightd
