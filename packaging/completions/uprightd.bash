# shellcheck shell=bash
# Written by 'make manuals' from the command definitions. Do not edit.
_uprightd() {
    local cur prev words cword command='' choices='' head=''
    _init_completion -s || return
    case $command:$prev:$cur in
    :--config:*) _filedir ;;
    :--simulate-from:*) _filedir ;;
    :*) choices='--verbose --replace --session --config --simulate --simulate-from --help --version' ;;
    esac
    [[ ! $choices ]] || mapfile -t COMPREPLY < <(compgen -P "$head" -W "$choices" -- "${cur#"$head"}")
}
complete -F _uprightd uprightd
