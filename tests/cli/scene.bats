#!/usr/bin/env bats
# --scene as users call it. tests/unit/scene.c checks its geometry.
# shellcheck disable=SC2154 # bats sets stderr
load common

@test "by default the cube's front is a fifth of the height" {
    ppmmake red 200 100 | fragfx --scene cube | pnmcrop -white >out.ppm
    ppmmake red 20 20 | cmp - out.ppm
}

@test "gray stays gray, and alpha is added only for a transparent background" {
    pgmmake 0.5 40 40 >in.pgm
    fragfx in.pgm --scene cube -f pam | grep -a 'TUPLTYPE GRAYSCALE_ALPHA'
    fragfx in.pgm --scene cube --background black -f pam | grep -ax 'TUPLTYPE GRAYSCALE'
    fragfx in.pgm --scene cube --background blue -f pam | grep -ax 'TUPLTYPE RGB'
}

@test "from straight above, the top face is upright" {
    pamcut -width 240 "$PHOTO.ppm" >square.ppm
    fragfx square.ppm --scene cube,eye=0:1:0,look=0:0:0 -o out.ppm
    within 1 square.ppm out.ppm
}

@test "an image or a result beyond a texture is refused" {
    pgmmake 0.5 40000 1 >wide.pgm
    fails 4 "40000x1 is too large for one texture" fragfx wide.pgm --scene cube,size=9x9 -o out.png
    fails 4 "40000x9 is too large" fragfx "$PHOTO.ppm" --scene cube,size=40000x9 -o out.png
    only wide.pgm
}

@test "each frame of a spinning cube is the still at that angle" {
    fragfx "$PHOTO.ppm" --frames 4 --loop --scene cube,fov=40,rotate=0..360:1:1:0 -o 'f{frame}.ppm'
    for frame in 1 2 4; do
        fragfx "$PHOTO.ppm" --scene "cube,fov=40,rotate=$((90 * (frame - 1))):1:1:0" | cmp - "f$frame.ppm"
    done
    run -1 cmp f1.ppm f2.ppm
}

@test "each image of a stream is on its own cube" {
    { ppmmake red 10 10 && ppmmake blue 20 20; } | fragfx --stream --scene cube,scale=5 >out.ppm
    { ppmmake red 10 10 && ppmmake blue 20 20; } | cmp - out.ppm
}

@test "a step before it that stops doing anything leaves no old picture behind" {
    frame() { fragfx "$PHOTO.ppm" --blur "$1" --scene plane,fov=20 "${@:2}"; }
    frame 20..0 --frames 3 | cmp - <(frame 20 && frame 10 && frame 0)
}
