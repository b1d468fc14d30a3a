# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# Completion for bash. Commands, options and counters all come from the command itself.

_glperfmon_counters() {
    "$1" list '*' 2>/dev/null | sed -En 's/^([^ :]+).*/\1/p; /unavailable: /d; s/^  ([^ ]+).*/\1/p'
}

# Offers those lines of standard input that complete $1, each after the prefix $2. No line is
# expanded: counters' names come from drivers and plug-ins.
_glperfmon_offer() {
    local word
    while IFS= read -r word; do
        [[ $word != "$1"* ]] || COMPREPLY+=("$2$word")
    done
}

_glperfmon() {
    local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} i
    COMPREPLY=()

    for ((i = 2; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == -- ]] || continue
        ((i + 1 < COMP_CWORD)) || mapfile -t COMPREPLY < <(compgen -c -- "$current")
        return
    done

    if ((COMP_CWORD == 1)); then
        _glperfmon_offer "$current" < <("$program" --help | sed -En 's/^  ([-a-z]+) .*/\1/p')
    elif [[ $current == -* ]]; then
        _glperfmon_offer "$current" < <("$program" "$command" --help | grep -o -- '--[a-z][-a-z]*' | sort -u)
    elif [[ $previous =~ ^(-e|--counters|--fail-above)$ || $command == list ]]; then
        _glperfmon_offer "${current##*,}" "${current%"${current##*,}"}" < <(_glperfmon_counters "$program")
    elif [[ $previous == --format && $command == diff ]]; then
        _glperfmon_offer "$current" < <(printf '%s\n' text markdown json)
    elif [[ $previous =~ ^(-f|--format)$ ]]; then
        _glperfmon_offer "$current" < <(printf '%s\n' csv stutters marks trace folded)
    elif [[ $previous == --probes ]]; then
        _glperfmon_offer "$current" < <(printf '%s\n' rare always off)
    elif [[ $previous == --stacks ]]; then
        _glperfmon_offer "$current" < <(printf '%s\n' late always off)
    elif [[ $previous == --frame-on ]]; then
        _glperfmon_offer "$current" < <(printf '%s\n' swap finish flush readpixels gremedy itt)
    fi
}

complete -o default -F _glperfmon glperfmon
