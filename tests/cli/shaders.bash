# For the tests of users' shaders.
# shellcheck disable=SC2154 # bats sets status

# on_both COMMAND...: on OpenGL, and on OpenGL ES.
on_both() {
    "$@"
    MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 "$@"
}

prints() {
    local got
    got=$(fragfx "${@:2}" -f pam | pamsplit - frame-%d.pam 2>/dev/null && for f in frame-*.pam; do samples <"$f"; done | xargs)
    rm frame-*.pam
    echo "got $got"
    [[ $got == "$(xargs <<<"$1")" ]]
}

# gives SAMPLES ARGUMENT...: those of every frame, on both.
gives() {
    on_both prints "$@"
}

# near LEVELS FILE ARGUMENT...: on both.
near() {
    on_both is_near "$@"
}

is_near() {
    fragfx "${@:3}" -o got.ppm
    within "$1" "$2" got.ppm
}

# A pixel above another.
column() {
    echo 'P3 1 2 255  10 20 30  200 150 100' >column.ppm
}

# A pixel of 10 20 30 with an alpha of 51.
veil() {
    echo 'P3 1 1 255 0 0 0' | fragfx --fill '#0a141e33' -o veil.png
}

# isf FILE MEMBERS BODY: an ISF file with these members in its header, and this in its main().
isf() {
    printf '/*{%s}*/\nvoid main() { %s }\n' "$2" "$3" >"$1"
}
