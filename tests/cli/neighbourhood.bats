#!/usr/bin/env bats
# Blurs, rank filters and their like, as users call them.
load common

gives() {
    [[ $(echo 'P2 5 1 255  0 90 30 240 60' | fragfx "${@:2}" | samples) == "$1" ]]
}

@test "the formulas, on numbers worked out by hand" {
    gives "30 40 120 110 120" --box-blur 1
    gives "50 40 120 110 100" --box-blur 1,edge=wrap
    gives "0 30 90 60 60" --median 1
    gives "0 0 30 30 60" --erode 1
    gives "90 240 240 240 240" --dilate 2
    gives "45 45 135 135 60" --pixelate 2
    # At sigma 0.5 the weights are 0.7866, 0.1065 and 0.0003.
    gives "10 74 59 198 79" --blur 0.5
    gives "0 122 0 255 22" --sharpen 0.5,amount=2
    gives "0 90 30 240 60" --bilateral 1,range=0.01
}

@test "--linear takes the mean of light, wherever it stands" {
    [[ $(echo 'P2 2 1 255 0 255' | fragfx --pixelate 2 | samples) == "128 128" ]]
    [[ $(echo 'P2 2 1 255 0 255' | fragfx --pixelate 2 --linear | samples) == "188 188" ]]
    [[ $(echo 'P2 2 1 255 0 255' | fragfx --linear --resize 1 | samples) == 188 ]]
}

@test "a region keeps its surroundings, over any number of passes" {
    for step in "--blur 9" "--box-blur 20" "--sharpen 2" "--erode 5" "--pixelate 8"; do
        # shellcheck disable=SC2086 # a step and its value
        fragfx "$PHOTO.ppm" $step | pamcut 100 50 30 20 | pnmpaste - 100 50 "$PHOTO.ppm" >expected.ppm
        # shellcheck disable=SC2086
        fragfx "$PHOTO.ppm" --region 30x20+100+50 $step | cmp - expected.ppm
    done
}

@test "netpbm agrees on medians" {
    ppmtopgm "$PHOTO.ppm" >in.pgm
    for radius in 1 2 6; do
        # It leaves the border as it is.
        pgmmedian -width $((2 * radius + 1)) -height $((2 * radius + 1)) in.pgm | pamcut 9 9 300 220 >theirs.pgm
        fragfx in.pgm --median $radius --crop 300x220+9+9 | cmp - theirs.pgm
    done
}

@test "a value out of range gives the range" {
    fails 2 "from 0 to 500" fragfx "$PHOTO.png" --blur 501 -o out.png
    fails 2 "from 0 to 15" fragfx "$PHOTO.png" --median 16 -o out.png
    fails 2 "whole number from 0 to 1000" fragfx "$PHOTO.png" --box-blur 1.5 -o out.png
    fails 2 "range: '0' is not a number from 0.001 to 10" fragfx "$PHOTO.png" --bilateral 1,range=0 -o out.png
}
