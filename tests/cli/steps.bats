#!/usr/bin/env bats
# The colour steps, LUTs and regions, as users call them.
load common

gives() {
    [[ $(echo 'P3 2 1 255  100 150 200  250 0 30' | fragfx "${@:2}" | samples) == "$1" ]]
}

@test "in a preset, a comment that looks like a colour is one only for a step that takes it" {
    printf -- '--invert #add contrast later\n--grayscale #123\n' >look
    cmp <(fragfx "$PHOTO.ppm" --preset look) <(fragfx "$PHOTO.ppm" --invert --grayscale)
}

@test "the formulas, on numbers worked out by hand" {
    gives "155 105 55 5 255 225" --invert
    gives "45 195 255 255 0 0" --contrast 3
    gives "143 143 143 55 55 55" --saturation 0
    gives "192 171 134 104 92 72" --sepia
    gives "200 100 150 30 250 0" --color-matrix 0,0,1,1,0,0,0,1,0
    gives "39 88 157 245 0 4" --gamma 0.5
    gives "0 85 170 255 0 0" --levels 100/255,250/255
    gives "255 0" --threshold 0.5
    gives "85 170 170 255 0 0" --posterize 4
    gives "80 120 160 200 0 24" --vignette 1
    gives "150 150 170 150 150 170" --edges
    gives "255 165 0 255 165 0" --fill orange
}

@test "a threshold includes its level" {
    [[ $(echo 'P2 2 1 255 50 51' | fragfx --threshold 0.2 | samples) == "0 255" ]]
}

@test "fill adds alpha only if it needs it, and flatten drops it" {
    gives "1 2 3 51 1 2 3 51" --fill '#01020333' -f pam
    gives "204 0 0 204 0 0" --fill '#00000033' --flatten=red -f pam
    gives "204 204 204 204 204 204" --fill '#00000033' -f ppm
    gives "0 0 0 255 0 0 0 51" --fill '#00000033' --region 1x1+0+0 --flatten -f pam --fill black
}

@test "a value out of range gives the range" {
    fails 2 "from 0.01 to 100" fragfx "$PHOTO.png" --gamma 0 -o out.png
    fails 2 "from 2 to 65536" fragfx "$PHOTO.png" --posterize 1 -o out.png
    fails 2 "must be at least" fragfx "$PHOTO.png" --levels 0.5,0.5 -o out.png
    fails 2 "9 or 12 numbers, not 4" fragfx "$PHOTO.png" --color-matrix 1,0,0,1 -o out.png
    fails 2 "it takes none" fragfx "$PHOTO.png" --invert=1 -o out.png
}

@test "regions add up, end at the next, and leave the rest as it was" {
    echo 'P2 5 1 255  10 20 30 40 50' >in.pgm
    [[ $(fragfx in.pgm --region 2x9-1-1 --region 1x1+3+0 --invert --region all --chroma 0.2 | samples) == "49 4 6 43 10" ]]
    [[ $(fragfx in.pgm --region 2x1+1+0 --kernel 1,0,0 --region 9x1+2+0 --chroma 2 | samples) == "10 10 40 80 100" ]]
    gives "150 150 150 250 0 30" --region 1x1+0+0 --grayscale
}

@test "a redaction never passes silently undone" {
    fails 2 "no step uses it" fragfx "$PHOTO.png" --fill black --region 9x9+0+0 -o out.png
    fails 2 "no step uses it" fragfx "$PHOTO.png" --region 9x9+0+0 --region all --fill black -o out.png
    fails 2 "misses the image, which is 320x240" fragfx "$PHOTO.png" --region 9x9+320+0 --fill black -o out.png
    fails 2 "is not all, or WxH+X+Y" fragfx "$PHOTO.png" --region 9x9 --fill black -o out.png
    only
    pnmtile 400 20 "$PHOTO.ppm" >wide.ppm
    run -3 fragfx "$PHOTO.png" wide.ppm --region 9x9+320+0 --fill black -o out/
    [[ $(tree out) == wide.ppm ]]
}

@test "a filled region holds nothing of the original, in colour, alpha or a preview" {
    printf -- '--region 30x20+100+50\n--fill #00000000 # clear\n' >redact
    for seed in 1 2; do
        pgmnoise -randomseed $seed 30 20 >secret.pgm
        pnmpaste secret.pgm 100 50 "$PHOTO.ppm" >color.ppm
        pnmtopng -alpha <(ppmtopgm color.ppm) color.ppm >in.png
        cjpeg color.ppm >thumbnail.jpg
        tag -Make=Acme '-ThumbnailImage<=thumbnail.jpg' '-XMP-xmp:ThumbnailImage<=thumbnail.jpg' in.png
        fragfx in.png --preset redact --metadata all -o $seed.png
    done
    cmp 1.png 2.png
}

@test ".cube files in each dialect, and Hald images" {
    # Each swaps red and blue.
    lattice() { for b in 0 1; do for g in 0 1; do for r in 0 1; do echo "$b.0 $g.0 $r.0"; done; done; done; }
    { printf '\xef\xbb\xbf#Created by: Adobe\nTITLE "a # b"\n\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 1 1\n' && lattice; } | sed 's/$/\r/' >adobe.CUBE
    { printf 'LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 1\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n4\t4\t4\n'; lattice; } >resolve.cube
    { echo 'P3 8 8 3' && for i in {0..63}; do echo "$((i / 16)) $((i / 4 % 4)) $((i % 4))"; done; } | pnmtopng -gamma 1 >hald.png
    for lut in adobe.CUBE resolve.cube hald.png; do
        gives "200 150 100 30 0 250" --lut $lut
    done
    [[ $(echo 'P2 1 1 65535 12345' | fragfx --lut adobe.CUBE | samples) == 12345 ]]
}

@test "a bad LUT names its line and exits 2" {
    refused() {
        printf '%b' "$2" >bad.cube
        fails 2 "$1" fragfx "$PHOTO.png" --lut bad.cube -o out.png
    }
    refused "bad.cube:3: '0,5' is not a number" 'LUT_1D_SIZE 2\n0 0 0\n0,5 1 1'
    refused "bad.cube:2: this line needs 3 numbers" 'LUT_1D_SIZE 2\n0 0\n1 1 1'
    refused "ends after 1 of 8 entries" 'LUT_3D_SIZE 2\n0 0 0'
    refused "bad.cube:4: there are more than" 'LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1'
    refused "from 2 to 160" 'LUT_3D_SIZE 999'
    refused "1023 is not from -7 to 7" 'LUT_1D_SIZE 2\n0 0 0\n1023 1023 1023'
    fails 2 "320x240 is not a Hald image" fragfx "$PHOTO.png" --lut "$PHOTO.jpg" -o out.png
    fails 2 "none.png: cannot open" fragfx "$PHOTO.png" --lut none.png -o out.png
}

@test "--flatten and the canvas of --size take --background" {
    echo 'P2 1 1 255 0' | fragfx --fill '#00000033' -o veil.png
    [[ $(fragfx veil.png --background red --flatten -f pam | samples) == "204 0 0" ]]
    [[ $(fragfx veil.png --background red --flatten=blue -f pam | samples) == "0 0 204" ]]
    [[ $(fragfx veil.png --flatten -f pam | samples) == 204 ]]
    [[ $(fragfx --size 2x1 --background navy -f pam | samples) == "0 0 128 255 0 0 128 255" ]]
    [[ $(fragfx --size 1x1 --background '#00000033' -f pam | samples) == "0 0 0 51" ]]
    [[ $(fragfx --size 1x1 --background '#00000033' -f ppm | samples) == "204 204 204" ]]
    [[ $(fragfx --size 1x1 -f pam | samples) == "0 0 0 0" ]]
}
