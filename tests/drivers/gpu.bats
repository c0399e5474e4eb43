#!/usr/bin/env bats
# A real GPU's driver, over a kernel shim that draws nothing. It compiles, and checks every GL call.
# shellcheck disable=SC2154 # bats sets output and stderr

load drivers

declare -gA renderers=([radeonsi]=radeonsi [nouveau]=NV [v3d]=V3D [panfrost]=Panfrost [freedreno]=FD)
renderer=${renderers[$DRIVER]}

# A shader may take a second natively. Under qemu a compiler takes about six times as long, as
# measured with nouveau, which both architectures have.
case $DRIVER in
radeonsi | nouveau) most_seconds=1 ;;
*) most_seconds=6 ;;
esac

# compiled_quickly LEAST: so many programs were compiled, and none took too long.
compiled_quickly() {
    local log=$BATS_TEST_TMPDIR/compiles count seconds name
    count=$(wc -l <"$log")
    read -r seconds name < <(sort -rn "$log")
    echo "# $count programs; the slowest took $seconds CPU seconds: $name" >&3
    ((count >= $1))
    awk "BEGIN { exit !($seconds <= $most_seconds) }"
}

draws() {
    on_shim fragfx-on-shim "$@" --device gpu -o out.pam
}

# refuses ARGUMENT...: the real program finds out that this driver has drawn nothing.
refuses() {
    local cause="did not finish a draw"
    [[ $DRIVER != freedreno ]] || cause="was reset while drawing"
    fails 4 "the device $cause" on_driver fragfx "$PHOTO.ppm" "$@" -o out.png
    [[ $stderr == *"$renderer"* && -z $(ls -A) ]]
}

@test "the driver is listed as a GPU, before llvmpipe" {
    run -0 on_driver fragfx devices
    echo "# ${lines[0]}" >&3
    [[ ${lines[0]} == "0  gpu "*"$renderer"* && ${lines[1]} == "1  software  llvmpipe"* ]]
}

@test "every variant of every exact shader compiles and is drawn" {
    FRAGFX_DEVICE=gpu on_shim variants-on-shim
    compiled_quickly 200
}

@test "so do perspectives, large medians and the largest kernel" {
    make_translucent
    kernel=$(seq 961 | awk '{ printf "%d%s", $1 * $1 % 17 + 1, $1 == 961 ? "" : $1 % 31 ? " " : ";" }')
    for input in "$PHOTO.ppm" translucent-{8,16}.pam; do
        draws "$input" --matrix 1,0.1,0,0.1,1,0,0.3,0.2,1
        draws "$input" --matrix 0.4,0.1,0,0.1,0.4,0,0.3,0.2,1 --linear
        draws "$input" --median 2 --median 3 --median 4 --median 5 --median 15
        draws "$input" --kernel "$kernel"
    done
    compiled_quickly 12
}

@test "so do a scene and the example shaders" {
    make_translucent
    mapfile -t steps < <(render_steps)
    for step in "${steps[@]}"; do
        for input in "$PHOTO.ppm" translucent-{8,16}.pam; do
            # V3D cannot filter floats, which these need.
            if [[ $DRIVER == v3d && "$step $input" =~ glow\.fs\ |-16\.pam$|cube\ translucent ]]; then
                fails 4 "lacks GL_OES_texture_float_linear" draws "$input" "$step"
            else
                draws "$input" "$step"
            fi
        done
    done
    compiled_quickly 8
}

@test "--device gpu writes nothing that was not drawn" {
    refuses --device gpu --blur 2
    refuses --device gpu --scene cube
    refuses --device gpu --shader "$ROOT/shaders/examples/swirl.glsl"
}

@test "auto gives the right pixels, though the GPU that it starts draws nothing" {
    sample-picture 2000 1000 >large.ppm
    job=(large.ppm --bilateral 10)
    run -0 on_driver fragfx "${job[@]}" -j 1 -o out.ppm
    [[ $output == "fragfx: warning: "*"$renderer"*"; the CPU does the rest" ]]
    fragfx "${job[@]}" --device cpu | cmp - out.ppm
}

# EGL lists the GPU and llvmpipe, so these ways have the indices 2 to 4.
@test "the surfaceless platform, GBM and the default display reach the driver" {
    for index in 2 3 4; do
        EGL_PLATFORM=surfaceless run -0 on_shim fragfx-on-shim "$PHOTO.ppm" --scene cube --blur 2 \
            --device $index -v -o out.ppm
        grep "^device $index: .*$renderer" <<<"$output"
    done
}
