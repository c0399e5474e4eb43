# The benchmark's peers and input files.
# shellcheck disable=SC2034,SC2154 # shared with run

find_libvips() {
    local prefix=$work/libvips
    if [[ ! -x $prefix/bin/vips ]] && command -v micromamba >/dev/null; then
        echo "bench: installing libvips 8.18 from conda-forge into $prefix" >&2
        micromamba create -q -y -p "$prefix" -c conda-forge libvips=8.18 >&2 || true
    fi
    if [[ -x $prefix/bin/vips ]]; then
        vips=libvips/bin/vips vips_origin=conda-forge
    else
        vips=vips vips_origin=Debian
    fi
}

# Sets `sharp` to its version, or to nothing if it cannot be had.
find_sharp() {
    if [[ ! -d $work/node_modules/sharp ]] && command -v npm >/dev/null; then
        echo "bench: installing sharp from npm into $work" >&2
        npm install --silent --no-save --prefix "$work" sharp >&2 || true
    fi
    sharp=$(NODE_PATH=$work/node_modules node -p 'require("sharp").versions.sharp' 2>/dev/null) || sharp=
}

# kernel NAME: takes rows on standard input, and writes them for fragfx and for libvips.
kernel() {
    cat >"$1.txt"
    awk '{ for (i = 1; i <= NF; i++) sum += $i } END { print NF, NR, (sum > 0 ? sum : 1), 0 }' "$1.txt" |
        cat - "$1.txt" >"$1.mat"
}

# matrix NAME ROW...: for libvips.
matrix() {
    printf '%s\n' "3 $(($# - 1))" "${@:2}" >"$1.mat"
}

# outer NUMBER...: the square kernel of their products.
outer() {
    echo "$@" | awk '{ for (j = 1; j <= NF; j++) for (i = 1; i <= NF; i++) printf "%d%s", $i * $j, i < NF ? " " : "\n" }'
}

# Inputs are written by the peers, so that they do not suit our decoders.
make_inputs() {
    local photo=${FRAGFX_BENCH_PHOTO:-${FRAGFX_CORPUS-}/photos/pixel6pro-01.jpg}
    local screenshot=${FRAGFX_CORPUS-}/screenshots/test-page-1280x720-chromium-darwin.png
    rm -f "$work"/*.{jpg,png,webp,ppm}
    photo_origin="sample-picture, as FRAGFX_CORPUS and FRAGFX_BENCH_PHOTO are not set"
    if [[ -f $photo ]]; then
        photo_origin=$(basename "$photo")
        cp --no-preserve=mode "$photo" "$work/photo.jpg"
    else
        build/sample-picture 4000 3000 | gm convert - -quality 92 -sampling-factor 2x2 "$work/photo.jpg"
    fi
    if [[ -f $screenshot ]]; then
        cp --no-preserve=mode "$screenshot" "$work/screenshot.png"
    else
        gm convert -size 1280x720 pattern:bricks -fill navy -opaque black "PNG24:$work/screenshot.png"
    fi
    (
        cd "$work" || exit
        gm convert photo.jpg +profile '*' photo.png
        gm convert photo.png -resize 512x512 -quality 90 -sampling-factor 2x2 small.jpg
        printf '%s\n' '-1 -1 -1' '-1 16 -1' '-1 -1 -1' | kernel sharpen
        printf '%s\n' '0 -1 0' '-1 4 -1' '0 -1 0' | kernel edges
        outer 1 6 15 20 15 6 1 | kernel gaussian7
        outer 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 | kernel box15
        matrix sepia '.393 .769 .189' '.349 .686 .168' '.272 .534 .131'
        matrix saturation '1.3935 -.3575 -.036' '-.1065 1.1425 -.036' '-.1065 -.3575 1.464'
        matrix hue '0 0 1' '.356 .855 -.211' '-.574 1.43 .144'
        matrix swap '0 0 1' '0 1 0' '1 0 0'
        matrix gray '.2126 .7152 .0722'
        awk 'BEGIN {
            print "LUT_3D_SIZE 33"
            for (i = 0; i < 33 ^ 3; i++) {
                r = i % 33 / 32; g = int(i / 33) % 33 / 32; b = int(i / 33 / 33) / 32
                printf "%f %f %f\n", r ^ 0.8, 0.9 * g + 0.1 * r, 0.1 + 0.8 * b * b
            }
        }' >look.cube
        awk 'BEGIN { print "P2 256 1 255"; for (i = 0; i < 256; i++) print 85 * int(i / 85 + 0.5) }' >posterize.pgm
        gm convert small.jpg -resize 200x -flip -matte -operator opacity assign 40% mark.png
    )
}

# need_input NAME: makes photo or small in another format, with uneven alpha, or with 16 bits.
need_input() {
    [[ ! -f $1 ]] || return 0
    local from=${1%%[-.]*}.jpg
    case $1 in
    *-alpha.png) ffmpeg -v error -i "$from" -vf "format=rgba,geq=r='r(X,Y)':g='g(X,Y)':b='b(X,Y)':a='128+127*X/W'" -pred paeth "$1" ;;
    *-16.png) gm convert "$from" +profile '*' -blur 1x0.5 -depth 16 -quality 14 "$1" ;;
    *) gm convert "$from" +profile '*' -quality "$([[ $1 == *.png ]] && echo 75 || echo 90)" "$1" ;;
    esac
}
