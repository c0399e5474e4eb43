# Every test runs in an empty folder with the build's programs on the PATH, and with
# $PHOTO.ppm, .png and .jpg, a 320x240 picture.
# shellcheck disable=SC2154 # bats sets output, stderr and status

bats_require_minimum_version 1.5.0

setup_file() {
    export PATH="$FRAGFX_BUILD:$FRAGFX_BUILD/tests:$PATH" PHOTO="$BATS_FILE_TMPDIR/photo"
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

# apng_frames FILE: each frame as ffmpeg sees it, one PPM after another.
apng_frames() {
    ffmpeg -v error -i "$1" -fps_mode passthrough -f image2pipe -c:v ppm -
}

# within LEVELS A B: no sample of two PNM files differs by more.
within() {
    local most
    most=$(pamarith -difference "$2" "$3" | pamsumm -max -brief)
    echo "the largest difference is $most"
    ((most <= $1))
}

# tree FOLDER: its files on one line, hidden ones included.
tree() {
    (cd "$1" && find . ! -type d -printf '%P\n' | LC_ALL=C sort | xargs -d '\n')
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

# tags FILE EXIFTOOL-OPTION...: the values, on one line.
tags() {
    exiftool -s3 -n "${@:2}" "$1" | xargs -d '\n'
}

tag() {
    exiftool -q -m -overwrite_original "$@"
}

# The checkers of each format find nothing to say.
valid() {
    local file
    for file; do
        case $file in
        # This pngcheck is older than cICP.
        *.png) grep -q cICP "$file" || pngcheck -q "$file" ;;
        *.jpg) djpeg -strict "$file" >/dev/null ;;
        *.webp) webpinfo -quiet "$file" ;;
        esac
    done
    diff <(exiftool -q -s3 -validate -warning -error -a "$@" | sort -u) <(echo OK)
}

# with_fault NAME=VALUE COMMAND...: see tests/tools/faults.c.
with_fault() {
    env LD_PRELOAD="$FRAGFX_BUILD/tests/libfaults.so" "$@"
}

# upright ORIENTATION: turns a PNM on standard input as that EXIF value says.
upright() {
    local ways=(-null -null -lr -r180 -tb -xy -cw "-xform=transpose,leftright,topbottom" -ccw)
    pamflip "${ways[${1:-1}]}"
}
