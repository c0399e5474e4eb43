#!/usr/bin/env bats
# What a run says of shaders and scenes before it starts and after it ends.
# shellcheck disable=SC2154 # bats sets stderr
load common

@test "a uniform that is used and not set gets one warning" {
    echo 'uniform float gain, unused; uniform sampler2D image, mask;
          void main() { gl_FragColor.rgb = gain * (texture2D(image, vec2(0.0)) * texture2D(mask, vec2(0.0))).rgb; }' >s.frag
    run -0 --separate-stderr fragfx "$PHOTO.png" --frames 2 --shader s.frag -o out.png
    diff - <(echo "$stderr") <<<"fragfx: s.frag: warning: gain is not set, so it is 0
fragfx: s.frag: warning: mask is not set, so it is a transparent image"
    run -0 fragfx "$PHOTO.png" --shader "s.frag,gain=1,mask=$PHOTO.png" -o out.png
    [[ -z $output ]]
}

@test "a blank result gets a warning, unless a later frame shows something" {
    echo 'void main() { gl_FragColor = vec4(0.0); }' >blank.frag
    fails 0 "--shader blank.frag: warning: it left nothing to see" fragfx "$PHOTO.png" --shader blank.frag -o out.jpg
    fails 0 "--scene cube: warning: it left nothing to see" fragfx "$PHOTO.png" --scene cube,far=2 -o out.jpg
    echo '/*{}*/ void main() { gl_FragColor = vec4(FRAMEINDEX); }' >late.fs
    run -0 fragfx "$PHOTO.png" --frames 2 --shader late.fs -o out.png
    [[ -z $output ]]
}

@test "a step that moves keeps its warnings" {
    fails 0 "--scene cube: warning: it left nothing to see" \
        fragfx "$PHOTO.png" --frames 3 --scene cube,far=2,rotate=0..90:0:1:0 -o out.png
    run -0 fragfx "$PHOTO.png" --frames 3 --scene cube,far=2..9 -o out.png
    [[ -z $output ]]
}

@test "a compile error stops a batch or a pipe before anything is written" {
    echo 'void main() { oops; }' >bad.frag
    fails 2 "bad.frag:1: " fragfx "$PHOTO.png" "$PHOTO.jpg" --shader bad.frag -o out/
    fails 2 "bad.frag:1: " fragfx "$PHOTO.ppm" --shader bad.frag
    only bad.frag
}
