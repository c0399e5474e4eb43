#!/usr/bin/env bats
# V3D, of the Raspberry Pi 4, has textures of 4096 pixels a side and cannot filter floats. `auto`
# gives it what it can do, and llvmpipe the rest.
# shellcheck disable=SC2154 # bats sets lines and output

load drivers

stays_on_gpu() {
    run -0 on_shim fragfx-on-shim "$@" -v -o out.pam
    grep "^device 0: V3D" <<<"$output" # after a warning that the image is blank
}

goes_to_llvmpipe() {
    run -0 on_driver fragfx "$@" -v -o out.pam
    [[ ${lines[0]} == "device 1: llvmpipe"* ]]
    on_driver fragfx "$@" --device software -f pam | cmp - out.pam
}

@test "auto keeps a scene and shaders that filter no floats on the GPU" {
    stays_on_gpu "$PHOTO.ppm" --scene cube
    for shader in fringe.frag,shift=3 halftone.fs swirl.glsl; do
        stays_on_gpu "$PHOTO.ppm" --shader "$ROOT/shaders/examples/$shader"
    done
}

@test "auto goes on to llvmpipe for filtered floats" {
    goes_to_llvmpipe "$PHOTO.ppm" --linear --scene cube
    goes_to_llvmpipe "$PHOTO.ppm" --blur 2 --scene cube # steps hand on 16 bits
    goes_to_llvmpipe "$PHOTO.ppm" --shader "$ROOT/shaders/examples/glow.fs"
}

@test "auto goes on to llvmpipe for a shader's image that is wider than a texture" {
    shader=(--shader "$ROOT/shaders/examples/fringe.frag,shift=3")
    sample-picture 4096 16 >widest.ppm
    sample-picture 4097 16 >wider.ppm
    stays_on_gpu widest.ppm "${shader[@]}"
    goes_to_llvmpipe wider.ppm "${shader[@]}"
    fails 4 "4097x16 is too large" on_driver fragfx wider.ppm "${shader[@]}" --device gpu -o out.png
}

@test "exact steps take an image that is wider than a texture" {
    sample-picture 9000 16 >wide.ppm
    stays_on_gpu wide.ppm --device gpu --blur 3 --rotate 1 --resize 100x
}
