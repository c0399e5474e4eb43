#!/usr/bin/env bats
# Finding a device, and doing without one.
load common

without_driver() {
    __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent "$@"
}

@test "it needs no display, no home and no environment, and says nothing" {
    run -0 env -i ASAN_OPTIONS="${ASAN_OPTIONS-}" LSAN_OPTIONS="${LSAN_OPTIONS-}" \
        TSAN_OPTIONS="${TSAN_OPTIONS-}" HOME=/proc/none XDG_CACHE_HOME=/proc/none \
        "$FRAGFX_BUILD/fragfx" "$PHOTO.ppm" --kernel normal -o out.ppm
    [[ -z $output ]]
    cmp out.ppm "$PHOTO.ppm"
}

@test "the first run leaves the shader cache complete" {
    export MESA_SHADER_CACHE_DIR=$PWD/cache
    echo 'P2 1 1 255 9' | tee in.pgm | fragfx --luminance 0.1 --device software >/dev/null
    first=$(tree cache)
    for _ in 1 2 3; do fragfx in.pgm --luminance 0.1 --device software >/dev/null; done
    [[ $first == */*/* && $(tree cache) == "$first" ]]
}

@test "devices lists the software renderer, whose index works" {
    index=$(fragfx devices | awk '$2 == "software" && /llvmpipe/ { print $1; exit }')
    fragfx -v "$PHOTO.png" --grayscale --device "$index" -o out.png 2>&1 | grep "^device $index: llvmpipe"
    fails 4 "device 63: there is none" fragfx "$PHOTO.png" --grayscale --device 63 -o out.png
}

@test "devices --check passes" {
    run -0 fragfx devices --check
    [[ $output == *"gives the reference pixels"* && $output != *FAILED* ]]
}

@test "devices --check fails on a driver that draws nothing" {
    run -4 env LP_NO_RAST=true fragfx devices --check
    [[ $output == *"FAILED"*"wrong pixels"* ]]
}

@test "--device gpu never falls back, and the option outranks FRAGFX_DEVICE" {
    export FRAGFX_DEVICE=gpu
    if [[ $(fragfx devices) == *" gpu "* ]]; then
        run -0 fragfx -v "$PHOTO.png" --grayscale -o out.png
        [[ $output != *llvmpipe* ]]
    else
        fails 4 "no GPU works" fragfx "$PHOTO.png" --grayscale -o out.png
    fi
    fragfx "$PHOTO.png" --grayscale --device software -o out.png
    FRAGFX_DEVICE=x fails 2 "FRAGFX_DEVICE: 'x'" fragfx "$PHOTO.png" --grayscale -o out.png
}

@test "without a driver a filter names the packages, and converting still works" {
    fails 4 libegl-mesa0 without_driver fragfx "$PHOTO.png" --grayscale -o out.png
    fails 4 libegl-mesa0 without_driver fragfx devices
    only
    without_driver fragfx "$PHOTO.png" -f ppm | cmp - "$PHOTO.ppm"
}

@test "a driver that is too old exits 4" {
    MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=2.0 \
        fails 4 "OpenGL 3.3 or OpenGL ES 3.0" fragfx "$PHOTO.png" --grayscale --device software -o out.png
}
