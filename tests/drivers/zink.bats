#!/usr/bin/env bats
# Zink over SwiftShader really draws, with a compiler that is not LLVM.
# shellcheck disable=SC2154 # bats sets lines

load drivers

@test "zink gives the release's pixels in every variant" {
    run -0 on_driver fragfx devices
    echo "# ${lines[0]}" >&3
    [[ ${lines[0]} == "0  software  zink"*SwiftShader* ]]
    FRAGFX_DEVICE=0 on_driver tests/test_released_pixels
}

@test "the stamps that a GPU gets change no pixel of a scene or a shader" {
    make_translucent
    mapfile -t steps < <(render_steps)
    for step in "${steps[@]}"; do
        for input in "$PHOTO.ppm" translucent-16.pam; do
            force_gl_renderer=Card on_driver fragfx "$input" "$step" --device gpu -o out.pam
            on_driver fragfx "$input" "$step" --device software -f pam | cmp - out.pam
        done
    done
}
