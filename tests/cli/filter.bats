#!/usr/bin/env bats
# The main job, as users call it.
load common

@test "a kernel and colour steps agree with netpbm" {
    run -0 fragfx "$PHOTO.jpg" --kernel box-blur --chroma 0.5 --luminance 0.2 -o out.png
    [[ -z $output ]]
    pngcheck -q out.png
    djpeg "$PHOTO.jpg" | pamdepth 65535 | pnmconvol -normalize '-matrix=1,1,1;1,1,1;1,1,1' |
        pamfunc -multiplier 0.5 | pamfunc -adder 13107 | pamdepth 255 | pamcut 1 1 318 238 >want.ppm
    pngtopam out.png | pamcut 1 1 318 238 >got.ppm
    within 1 got.ppm want.ppm
}

@test "the formulas, on numbers worked out by hand" {
    echo 'P3 2 1 255  100 150 200  250 0 30' >in.ppm
    [[ $(fragfx in.ppm --chroma 1.2,1,0.8 --luminance 0.2 | samples) == "171 201 211 255 51 75" ]]
    [[ $(fragfx in.ppm --luminance -0.2 | samples) == "49 99 149 199 0 0" ]]
    [[ $(fragfx in.ppm --grayscale | samples) == "150 93" ]]
    [[ $(fragfx in.ppm --grayscale=rec601 | samples) == "141 78" ]]
    [[ $(fragfx in.ppm --grayscale=rec709 | samples) == "143 55" ]]
}

@test "a colour step takes a kernel's unclamped result; a kernel clamps first" {
    echo 'P2 3 1 255  200 100 0' >in.pgm
    [[ $(fragfx in.pgm --kernel -1,0,1 --chroma -1 | samples) == "100 200 100" ]]
    [[ $(fragfx in.pgm --chroma 2 --chroma 0.2 | samples) == "80 40 0" ]]
    [[ $(fragfx in.pgm --chroma 2 --kernel normal --chroma 0.2 | samples) == "51 40 0" ]]
}

@test "step, edge, divisor and bias" {
    echo 'P2 4 1 255  10 20 30 40' >in.pgm
    [[ $(fragfx in.pgm --kernel 1,0,0,step=2 | samples) == "10 10 10 20" ]]
    [[ $(fragfx in.pgm --kernel 1,0,0,step=2,edge=mirror | samples) == "20 10 10 20" ]]
    [[ $(fragfx in.pgm --kernel 1,0,0,step=2,edge=wrap | samples) == "30 40 10 20" ]]
    [[ $(fragfx in.pgm --kernel 1,0,0,divisor=2,bias=0.2 | samples) == "56 56 61 66" ]]
}

@test "a kernel is a name, a file or numbers" {
    printf '1 2 1\n2 4 2\n1 2 1\n' >'my, kernel.txt'
    fragfx list triangle-blur >listed.txt
    fragfx "$PHOTO.ppm" --kernel triangle-blur,step=2 >want.ppm
    for kernel in TriangleBlur 'my, kernel.txt' listed.txt 1,2,1,2,4,2,1,2,1 '1 2 1; 2 4 2; 1 2 1'; do
        fragfx "$PHOTO.ppm" --kernel "$kernel,step=2" | cmp - want.ppm
    done
}

@test "pipes give the same bytes as files, on any number of threads" {
    fragfx --grayscale <"$PHOTO.png" | fragfx --kernel emboss -f jpeg >piped.jpg
    fragfx "$PHOTO.png" --grayscale -o gray.png
    for jobs in 1 2 7; do
        fragfx -o file.jpg -j "$jobs" --kernel emboss gray.png
        cmp piped.jpg file.jpg
    done
    [[ $(djpeg piped.jpg | pamfile) == *"PGM raw, 320 by 240"* ]]
}

@test "input that arrives a few bytes at a time" {
    for kind in png jpg ppm; do
        dd if="$PHOTO.$kind" bs=7 status=none | fragfx - -o - -f pam | cmp - <(fragfx "$PHOTO.$kind" -f pam)
    done
}

@test "one pixel, and wider than any texture" {
    [[ $(echo 'P2 1 1 255 77' | fragfx --kernel sharpen,step=9 | samples) == 77 ]]
    pgmnoise -randomseed 1 70000 3 >wide.pgm
    fragfx wide.pgm --kernel 0,0,1 -o out.png
    pngtopam out.png | pamcut -width 69999 | cmp - <(pamcut -left 1 wide.pgm)
    fails 3 "sides end at 65500" fragfx wide.pgm -o out.jpg
}

@test "memory does not follow the height" {
    need_plain_build
    peak() {
        pnmtile 3000 "$1" "$PHOTO.ppm" | fragfx -f "$2" >in
        /usr/bin/time -f %M -o peak fragfx in -j 2 --device software --kernel sharpen -o out -f "$2"
        cat peak
    }
    for format in jpeg png; do
        peak 4000 "$format"
        peak 20000 "$format" # compiles the shader of each size
        short=$(peak 4000 "$format")
        tall=$(peak 20000 "$format")
        echo "$format: $short and $tall KiB"
        ((tall < short + 40 * 1024)) # the read-ahead may or may not fill; the pixels are 144 MB more
    done
}

@test "-v names the device and times each stage on stderr" {
    fragfx -v "$PHOTO.png" --grayscale --device software 2>log | pngcheck -q
    grep -q '^device [0-9]*: llvmpipe' log
    [[ $(grep -cE '^(start|decode|draw|encode|elapsed) +[0-9.]+ ms' log) == 5 ]]
}
