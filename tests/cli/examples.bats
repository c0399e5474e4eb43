#!/usr/bin/env bats
# Every example in the README, the manuals, docs/ and --help is run, or has its reason in
# examples.txt. An example is a fenced or indented block, or a quoted command that names a file.
load common

pages() {
    (cd "$ROOT" && ls README.md CHANGELOG.md man/*.scd docs/*.md)
}

# extract PAGE <TEXT: writes each example to a file, examples/PAGE:LINE.
extract() {
    mkdir -p "examples/$(dirname "$1")"
    awk -v page="examples/$1" '
        /^[ \t]*```/ { fenced = !fenced; file = page ":" NR; next }
        fenced { print >file; next }
        /^[ \t]+(\$ )?fragfx / { print >(page ":" NR) }
        {
            count = split($0, parts, "`")
            for (i = 2; i < count; i++)
                if (parts[i] ~ /^fragfx .*\.[a-z]/)
                    print parts[i] >(page ":" NR)
        }'
}

extract_all() {
    for page in $(pages); do
        extract "$page" <"$ROOT/$page"
    done
    { fragfx --help && fragfx compare --help; } | extract help
}

# Sets aside what examples.txt lists. Each line there must name exactly one example.
excuse() {
    local page text reason found
    mkdir excused
    while IFS='|' read -r page text reason; do
        mapfile -t found < <(grep -lF -e "$text" "examples/$page":*)
        [[ ${#found[@]} == 1 && -n $reason ]] || { echo "not one example: $page|$text"; false; }
        mv "${found[0]}" "excused/${page##*/} ${text//\//}"
    done < <(grep -v -e '^#' -e '^$' "$BATS_TEST_DIRNAME/examples.txt" | sed 's/ *| */|/g')
}

# The files that the examples speak of.
make_inputs() (
    mkdir -p inputs/{photos/trip,golden,shaders}
    cd inputs || exit
    cp -r "$ROOT/shaders/examples" shaders/
    cp shaders/examples/* .
    sample-picture 640 480 | cjpeg | tee photo.jpg photos/a.jpg >scan.jpg
    cp "$PHOTO.jpg" photos/trip/b.jpg
    tee in.png scan.png a.png b.png <"$PHOTO.png" >photos/c.png
    pamscale -width 1280 "$PHOTO.ppm" | pnmtopng | tee golden.png actual.png >golden/cart.png
    cp -r golden actual
    fragfx in.png --resize 64 --rotate 20 -o logo.png
    fragfx logo.png --frames 3 --hue 0..90 -o sticker.webp
    ffmpeg -v error -f lavfi -i testsrc=size=64x48:duration=0.2 -f lavfi -i sine=duration=0.2 in.mp4
    cp ../excused/'batches.md # look.txt' look.txt
    cp ../excused/'shaders.md uniform float strength' turn.frag
    echo 'void mainImage(out vec4 c, vec2 p) { c = vec4(sin(p.xyx + iTime), 1); }' >clouds.glsl
    cat >Fade.fs <<'END'
/*{"INPUTS": [{"NAME": "startImage", "TYPE": "image"}, {"NAME": "endImage", "TYPE": "image"},
              {"NAME": "progress", "TYPE": "float"}]}*/
void main() { gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress); }
END
    printf '#!/bin/sh\n%s\n' 'cat actual.png' >render
    printf '#!/bin/sh\n%s\n' 'cp -r golden "$@"' >render-screenshots
    chmod +x render render-screenshots
)

# try EXAMPLE: in a copy of the inputs, it succeeds, and others can read the images that it wrote.
try() {
    local script=$PWD/$1 file
    echo "== $1"
    cat "$1"
    rm -rf here
    cp -a inputs here
    (cd here && PATH=$PATH:$PWD bash -euo pipefail "$script" </dev/null >../stdout) || return
    while read -r file; do
        case $file in
        *.png) pngcheck -q "$file" ;;
        *.jpg) djpeg -strict "$file" >/dev/null ;;
        *.webp) webpinfo -quiet "$file" ;;
        esac || return
    done < <(find here -type f -newer inputs/render-screenshots)
}

@test "every example runs" {
    extract_all
    excuse
    make_inputs
    mapfile -t examples < <(find examples -type f | sort -V)
    ((${#examples[@]} > 50))
    for example in "${examples[@]}"; do
        try "$example" >log 2>&1 || cat log >>failures
    done
    [[ ! -e failures ]] || { cat failures && false; }
}

@test "a bad example would be found, however it is set" {
    mkdir inputs
    touch inputs/render-screenshots
    # shellcheck disable=SC2016 # Markdown's backquotes
    printf '%s\n' '```sh' 'fragfx --blurr 1 | cat' true '```' '    fragfx --blurr 1' \
        'Try `fragfx a.png --blurr 1`.' '```python' 'import this' '```' | extract page
    [[ $(tree examples) == "page:1 page:5 page:6 page:7" ]]
    for line in 1 5 6; do
        run -2 try "examples/page:$line"
    done
}

@test "the gallery is up to date, and has every step and kernel" {
    "$ROOT/docs/draw-gallery" .
    diff "$ROOT/docs/gallery.md" gallery.md
    # Another libwebp or driver makes slightly other pictures.
    fragfx compare "$ROOT/docs/gallery" gallery --min-psnr 30
    fragfx list | grep -oP '^  \K[a-z0-9-]+' >names
    (($(wc -l <names) > 50))
    while read -r name; do
        grep -qE -e "[\` ]${name}[\` =]" gallery.md || { echo "$name is missing"; false; }
    done <names
}

@test "links lead to files, and the README names every page of docs/" {
    for page in $(pages); do
        while read -r link; do
            [[ -e $ROOT/$(dirname "$page")/$link ]] || { echo "$page: no $link"; false; }
        done < <(grep -oP '\]\(\K(?!https?:)[^)#]+' "$ROOT/$page")
        [[ $page != docs/* ]] || grep -F "($page)" "$ROOT/README.md"
    done
}
