# Every test runs in an empty folder with the build's programs on the PATH, and with
# $PHOTO.ppm, .png and .jpg, a 320x240 picture.
# shellcheck disable=SC2154 # bats sets output, stderr and status

bats_require_minimum_version 1.5.0

setup_file() {
    export PATH="$FRAGFX_BUILD:$PATH" PHOTO="$BATS_FILE_TMPDIR/photo"
    export ROOT="$BATS_TEST_DIRNAME/../.."
    sample-picture 320 240 >"$PHOTO.ppm"
    pnmtopng "$PHOTO.ppm" >"$PHOTO.png"
    cjpeg -quality 90 "$PHOTO.ppm" >"$PHOTO.jpg"
}

setup() {
    set -o pipefail
    mkdir "$BATS_TEST_TMPDIR/work"
    cd "$BATS_TEST_TMPDIR/work" || return
}

# fails CODE TEXT COMMAND...: it exits with CODE, prints nothing, and says TEXT in one line.
fails() {
    run "-$1" --separate-stderr "${@:3}"
    echo "$stderr"
    [[ -z $output && $stderr == "fragfx: "*"$2"* && $stderr != *$'\n'* ]]
}

# The samples of a PNM or PAM on standard input, as one line of numbers.
samples() {
    pamtable | tr '|' ' ' | xargs
}

# within LEVELS A B: no sample of two PNM files differs by more.
within() {
    local most
    most=$(pamarith -difference "$2" "$3" | pamsumm -max -brief)
    echo "the largest difference is $most"
    ((most <= $1))
}

# only FILE...: the folder holds nothing else, hidden files included.
only() {
    diff <(ls -A) <(printf '%s\n' "$@" | sed '/^$/d' | sort)
}

need_corpus() {
    [[ -n ${FRAGFX_CORPUS-} ]] || skip "FRAGFX_CORPUS is not set"
}

# Sanitizers multiply memory, and want to be the first library loaded.
need_plain_build() {
    [[ -z $FRAGFX_SANITIZE ]] || skip "not under a sanitizer"
}
