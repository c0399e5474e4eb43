# For the tests of `fragfx compare`.
# shellcheck disable=SC2154 # bats sets output

# differs TEXT ARGUMENT...: it exits with 1, and says TEXT in one line.
differs() {
    run -1 --separate-stderr fragfx compare "${@:2}"
    echo "$output"
    [[ $output == *"$1"* && $output != *$'\n'* ]]
}

# matches ARGUMENT...: it exits with 0, and says nothing.
matches() {
    run -0 fragfx compare "$@"
    [[ -z $output ]]
}

# field FILTER ARGUMENT...: of each pair's JSON, on one line.
field() {
    { fragfx compare --json "${@:2}" 2>/dev/null || true; } | jq -rc "$1" | xargs -d '\n'
}

# rgba WIDTH SAMPLE...: prints a PAM.
rgba() {
    printf 'P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n' "$1" $((($# - 1) / 4 / $1))
    perl -e 'print pack "C*", @ARGV' "${@:2}"
}

# spot WxH+X+Y COLOR: pastes a rectangle into the PPM on standard input.
spot() {
    local width height x y
    IFS=x+ read -r width height x y <<<"$1"
    pnmpaste <(ppmmake "$2" "$width" "$height") "$x" "$y"
}

# color_at PNG X Y
color_at() {
    pngtopam "$1" | ppmtoppm | pamcut "$2" "$3" 1 1 | samples
}
