# shellcheck shell=bash
# fragfx itself knows what may come next. This needs the bash-completion package.
_fragfx() {
    local cur words cword word
    _get_comp_words_by_ref -n =: cur words cword
    # Bash replaces only what follows the last = or colon.
    local kept=${cur%"${cur##*[=:]}"}
    COMPREPLY=()
    while IFS=$'\t' read -r word _; do
        if [[ $word == :files ]]; then
            compopt -o filenames
            mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "${cur#"$kept"}")
        else
            COMPREPLY+=("${word#"$kept"}")
        fi
    done < <("${1/#\~/$HOME}" --complete "${words[@]:1:cword-1}" "$cur" 2>/dev/null)
    [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
}
complete -F _fragfx fragfx
