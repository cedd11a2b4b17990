"""What the real bash, zsh and fish offer when Tab is pressed at the end of a line."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from Support.installation import PROGRAMS, output_of
from Support.programs import BIN, PROJECT

END = "=== end of offers"

# Each gets the folder of completions, then the lines. It prints each line's offers, then END.
SCRIPTS = {
    "bash": r"""
        source /usr/share/bash-completion/bash_completion
        for file in "$1"/*.bash; do source "$file"; done
        # It works only while readline is completing.
        compopt() { :; }
        for COMP_LINE in "${@:2}"; do
            read -ra COMP_WORDS <<<"$COMP_LINE"
            [[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')
            COMP_POINT=${#COMP_LINE} COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMPREPLY=()
            eval "specification=($(complete -p "${COMP_WORDS[0]}"))"
            if [[ ${specification[1]} = -W ]]; then
                compgen -W "${specification[2]}" -- "${COMP_WORDS[-1]}"
            else
                "${specification[2]}" "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            fi
            printf '%s\n' "${COMPREPLY[@]}" "$END"
        done
    """,
    # Completion needs the line editor, and so a terminal.
    "zsh": r"""
        folder=$1 lines=("${@:2}")
        if [[ ! -o interactive ]]; then
            zmodload zsh/zpty
            zpty editor zsh -fi ${(q)0} ${(q)@}
            zpty -r editor >/dev/null
            exec cat $folder/offers
        fi
        fpath=($folder $fpath) LISTMAX=1000
        autoload compinit && compinit -D -u
        compadd() {
            local -a found
            if [[ -z ${(M)@:#-[OAD]*} ]]; then
                builtin compadd -O found "$@"
                print -rl -- $found >>$folder/offers
            fi
            builtin compadd "$@"
        }
        press() {
            for BUFFER in $lines; do
                CURSOR=$#BUFFER
                zle list-choices
                print -r -- $END >>$folder/offers
            done
            zle accept-line
        }
        zle -N press
        # Otherwise the line would be completed as the value of a variable.
        compdef _normal -vared-
        vared -i press -c typed
    """,
    "fish": r"""
        set fish_complete_path $argv[1]
        for line in $argv[2..]
            complete -C $line | string split -f1 \t
            echo $END
        end
    """,
}


def offers(shell: str, lines: Sequence[str], folder: Path) -> dict[str, set[str]]:
    """Completes each line, with `folder` as the working directory and home."""
    completions = shutil.copytree(PROJECT / "packaging/completions", folder / "completions")
    for program in PROGRAMS:
        (completions / f"{program}.zsh").rename(completions / f"_{program}")
    script = folder / "script"
    script.write_text(SCRIPTS[shell])
    variables = {"END": END, "HOME": str(folder), "PATH": f"{BIN}:/usr/bin:/bin", "TERM": "xterm"}
    printed = output_of(
        "env", "-i", *map("=".join, variables.items()), shell, script, completions, *lines, cwd=folder
    )
    answers = printed.split(END)[:-1]
    return {line: set(answer.split()) for line, answer in zip(lines, answers, strict=True)}
