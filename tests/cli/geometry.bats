#!/usr/bin/env bats
# Cropping, resizing, transforms and overlays, as users call them.
load common

size_after() {
    [[ $(fragfx "$PHOTO.ppm" "${@:2}" | pamfile -size) == "$1" ]]
}

@test "sizes" {
    size_after "100 75" --resize 100
    size_after "133 100" --resize x100
    size_after "100 75" --resize 100x100
    size_after "106 79" --resize 33%
    size_after "640 480" --resize 640
    size_after "320 240" --resize 640,enlarge=no
    size_after "1 1" --resize 0.01%
    for fit in cover pad fill; do
        size_after "100 100" --resize 100x100,fit=$fit
    done
    size_after "300 240" --resize 300x999,fit=cover,enlarge=no
    size_after "397 368" --rotate 30
    size_after "20 40" --crop 99x99+300+200
    size_after "64 32" --camera 0,0,2,size=64x32
}

@test "moves are netpbm's, and need no device" {
    export __EGL_VENDOR_LIBRARY_FILENAMES=/none FRAGFX_DEVICE=software
    fragfx "$PHOTO.ppm" --crop 100x51 | cmp - <(pamcut 110 94 100 51 "$PHOTO.ppm")
    fragfx "$PHOTO.ppm" --flip h | cmp - <(pamflip -lr "$PHOTO.ppm")
    fragfx "$PHOTO.ppm" --flip v --crop 9x9+1+2 | cmp - <(pamflip -tb "$PHOTO.ppm" | pamcut 1 2 9 9)
    fragfx "$PHOTO.ppm" --rotate 90 | cmp - <(pamflip -cw "$PHOTO.ppm")
    fragfx "$PHOTO.ppm" --rotate -90 | cmp - <(pamflip -ccw "$PHOTO.ppm")
    fragfx "$PHOTO.ppm" --translate 5,-7 | cmp - <(pnmpad -white -left 5 -bottom 7 "$PHOTO.ppm" | pamcut 0 7 320 240)
    fails 4 "" fragfx "$PHOTO.ppm" --rotate 1 -o out.ppm
}

@test "the background is transparent where the format can say so" {
    echo 'P2 1 1 255 9' >in.pgm
    [[ $(fragfx in.pgm --resize 2x1,fit=pad -f pam | samples) == "9 255 0 0" ]]
    [[ $(fragfx in.pgm --resize 2x1,fit=pad | samples) == "9 255" ]]
    [[ $(fragfx in.pgm --resize 2x1,fit=pad --background red -f pam | samples) == "9 9 9 255 0 0" ]]
    [[ $(fragfx in.pgm --translate 0.25,0 -f pam | samples) == "9 191" ]]
    [[ $(fragfx in.pgm --scale 3 -f pam | samples) == 9 ]]
}

@test "a JPEG that is decoded at a reduced scale lands in the same place, in every orientation" {
    sample-picture 1001 707 | cjpeg -quality 95 -sample 1x1 >in.jpg
    for orientation in 1 2 3 4 5 6 7 8; do
        tag -n -Orientation=$orientation in.jpg
        fragfx in.jpg -f ppm | fragfx --resize 80x80 >whole.ppm
        fragfx in.jpg --resize 80x80 -o reduced.ppm
        run ! cmp -s whole.ppm reduced.ppm
        pamarith -difference whole.ppm reduced.ppm | pamsumm -mean -brief | awk '{ print; exit $1 > 0.6 }'
    done
}

@test "a crop still notices that the rest of the file is missing" {
    head -c 9000 "$PHOTO.jpg" >short.jpg
    fails 3 truncated fragfx short.jpg --crop 8x8+0+0 -o out.png
}

@test "crop and resize hold only strips" {
    need_plain_build
    peak() { pgmramp -lr 2000 "$1" | /usr/bin/time -f %M -o peak fragfx --crop "1999x$1" --resize 20% >/dev/null && cat peak; }
    peak 8000 >/dev/null
    peak 80000 >/dev/null
    (($(peak 80000) < $(peak 8000) + 50000))
}

@test "overlays have anchors, opacity and modes, and one's matrix never reaches the next" {
    echo 'P2 4 1 255 100 100 100 100' >in.pgm
    echo 'P2 1 1 255 200' >dot.pgm
    echo 'P3 1 1 255 255 0 0' >red.ppm
    over() { [[ $(fragfx in.pgm "${@:2}" | samples) == "$1" ]]; }
    over "100 100 200 100" --overlay dot.pgm,at=se,x=1
    over "100 150 100 100" --overlay dot.pgm,at=center,opacity=0.5
    over "78 222 100 100" --overlay dot.pgm,blend=multiply --overlay dot.pgm,x=1,blend=screen
    over "200 200 100 200" --overlay dot.pgm,scale=2,rotate=90 --overlay dot.pgm,at=e
    over "155 100 100 100 100 100 100 100 100 100 100 100" --overlay red.ppm,blend=difference
    fails 2 "dot.pgm: a step reads this image" fragfx in.pgm --overlay dot.pgm -o dot.pgm
    fails 3 "--overlay: none.png: cannot open" fragfx in.pgm --overlay none.png -o out.png
}

@test "what cannot be done is refused by name" {
    refused() { fails "$1" "$2" fragfx "$PHOTO.png" "${@:3}" -o out.png; }
    refused 2 singular --matrix 1,2,2,4,0,0
    refused 2 singular --scale 0
    refused 2 "6 or 9 numbers" --matrix 1,0,0,1
    refused 2 "is not W, xH or WxH" --resize 0x5
    refused 2 "needs both sides" --resize 100,fit=cover
    refused 2 "misses the image, which is 320x240" --crop 9x9+320+0
    refused 3 "a side may have at most" --resize x16000000
    refused 3 "--max-pixels raises" --resize 100000
    refused 2 "before --resize moves the pixels" --region 9x9+0+0 --resize 99 --fill black
    refused 2 "misses the image, which is 99x74" --resize 99 --region 9x9+200+0 --fill black
    only
}

@test "each frame of a moving chain is what its numbers give alone" {
    fragfx "$PHOTO.ppm" --crop 40x30 -o mark.png
    frame() {
        fragfx "$PHOTO.ppm" --blur 1 --camera "$1,9,$2" --overlay "mark.png,x=$1" --blur "$3" \
            --overlay "$PHOTO.png,scale=0.2,at=se,rotate=$1" "${@:4}"
    }
    frame 0..21 0.5..2 0..6 --frames 4 | cmp - <(frame 0 0.5 0 && frame 7 1 2 && frame 14 1.5 4 && frame 21 2 6)
}

@test "the manual's animations pan, spin, and come and go" {
    cp "$PHOTO.jpg" photo.jpg
    sh -ec "$(grep -E '^fragfx .* -o (pan.webp|spin.webp|pass.png)$' "$ROOT/man/fragfx.1.scd")"
    for file in pan.webp spin.webp pass.png; do
        [[ $(fragfx info --json $file | jq .frames) == 60 ]]
        fragfx $file -o "${file%.*}{frame}.pam"
    done
    covered() { pamchannel -infile "$1.pam" 3 | pamsumm -mean -brief | cut -d. -f1; }
    (($(covered pan1) < $(covered pan30)))
    (($(covered spin1) < $(covered spin10)))
    (($(covered pass1) * 3 < $(covered pass30) && $(covered pass60) * 3 < $(covered pass30)))
}
