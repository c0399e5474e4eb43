#!/usr/bin/env bats
# Finding a device, and doing without one.
load common

without_driver() {
    __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent "$@"
}

# Mesa then lists its software renderer as it does the GPU of WSL2.
as_on_wsl() {
    force_gl_renderer="D3D12 (NVIDIA)" with_fault FAKE_GPU=1 "$@"
}

need_no_gpu() {
    [[ $(fragfx devices) != *" gpu "* ]] || skip "it imitates a GPU, and there is a real one"
}

@test "it needs no display, no home and no environment, and says nothing" {
    run -0 env -i ASAN_OPTIONS="${ASAN_OPTIONS-}" LSAN_OPTIONS="${LSAN_OPTIONS-}" \
        TSAN_OPTIONS="${TSAN_OPTIONS-}" HOME=/proc/none XDG_CACHE_HOME=/proc/none \
        "$FRAGFX_BUILD/fragfx" "$PHOTO.ppm" --kernel normal --device software -o out.ppm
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
    [[ $output == *"FAILED"*"did not finish a draw"* ]]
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

@test "without a driver or without EGL, the exact steps work, and the rest name the packages" {
    need_plain_build
    unset FRAGFX_DEVICE
    fragfx "$PHOTO.png" --blur 2 --rotate 5 --device software -o egl.ppm
    # shellcheck disable=SC2086 # a command and its argument
    for without in without_driver "with_fault NO_EGL=1"; do
        $without fragfx "$PHOTO.png" --blur 2 --rotate 5 -f ppm | cmp - egl.ppm
        fails 4 libegl-mesa0 $without fragfx "$PHOTO.png" --scene cube -o out.png
        fails 4 libegl-mesa0 $without fragfx "$PHOTO.png" --grayscale --device software -o out.png
        run -0 $without fragfx devices --check
        [[ $output == *libegl-mesa0*" cpu "*"gives the reference pixels" ]]
    done
    only egl.ppm
}

@test "a small job, and any on the CPU, loads no EGL; -v says why" {
    unset FRAGFX_DEVICE
    LD_DEBUG=files fragfx -v "$PHOTO.png" --median 2 -o out.png 2>log
    grep -E '^device: cpu with .*, as (there is no GPU|the job would not repay starting a GPU)' log
    LD_DEBUG=files fragfx -v "$PHOTO.png" --bilateral 10 --device cpu -o out.png 2>>log
    grep '^device: cpu with .*, as it was asked for' log
    grep libjpeg log
    run -1 grep libEGL log
    fails 2 "use --device auto" fragfx "$PHOTO.png" --scene cube --device cpu -o out.png
}

@test "a GPU that EGL lists as software is both" {
    need_plain_build
    need_no_gpu
    for device in gpu software; do
        as_on_wsl fragfx -v "$PHOTO.png" --invert --device $device -o out.png 2>&1 | grep '^device 0: D3D12'
    done
}

@test "a draw that did not happen is never a result" {
    need_plain_build
    for draw in 1 3; do
        fails 4 "did not finish a draw" with_fault SKIP_DRAW=$draw fragfx "$PHOTO.png" --blur 5 --device software -o out.png
    done
    only
}

@test "auto takes a GPU for work that repays it, and finishes on the CPU if it fails" {
    need_plain_build
    need_no_gpu
    unset FRAGFX_DEVICE
    sample-picture 2000 1000 >large.ppm
    job=(fragfx -j 1 large.ppm --bilateral 10)
    run -0 as_on_wsl SKIP_DRAW=2 "${job[@]}" -v -o out.ppm
    [[ $output == "fragfx: warning: D3D12 (NVIDIA): the device did not finish a draw; the CPU does the rest"$'\n'"device 0: "*"as the GPU failed"* ]]
    fragfx large.ppm --bilateral 10 --device cpu | cmp - out.ppm
}

@test "a device is asked only for what the job needs" {
    export MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=3.0 MESA_EXTENSION_OVERRIDE=-GL_OES_texture_float_linear
    fragfx "$PHOTO.png" --scene cube --device software -o out.png
    fragfx "$PHOTO.png" --shader "$ROOT/shaders/examples/fringe.frag" --device software -o out.jpg
    fails 4 "lacks GL_OES_texture_float_linear" fragfx "$PHOTO.png" --linear --scene cube --device software -o out.png
}

@test "a scene works without threads, and names a limit on the address space" {
    need_plain_build
    ((EUID == 0)) || skip "only root can be another user"
    cp "$FRAGFX_BUILD/fragfx" "$PHOTO.ppm" .
    chmod 755 .
    job=(./fragfx --scene cube --device software)
    "${job[@]}" <photo.ppm >expected.ppm
    for threads in 1 2 3 4 6 9 14 15 16; do
        timeout 60 setpriv --reuid 64999 --regid 64999 --clear-groups prlimit --nproc=$threads "${job[@]}" <photo.ppm | cmp - expected.ppm
    done
    for megabytes in 100 200 300 400 500 600 700 800 1000 2000; do
        run --separate-stderr prlimit --as=${megabytes}000000 "${job[@]}" photo.ppm -o out.ppm
        # shellcheck disable=SC2154 # bats sets it
        [[ $status == 4 && $stderr == *"raise 'ulimit -v'" ]] || cmp out.ppm expected.ppm
        rm -f out.ppm
    done
    ((status == 0))
}

@test "the CPU quota of any group above ours limits the threads" {
    need_plain_build
    (($(nproc) > 1)) || skip "there is one core"
    threads() {
        with_fault CGROUP_ROOT="$PWD" FRAGFX_WARM= fragfx -v "$PHOTO.ppm" -o out.png 2>&1 | awk '/^elapsed/ { print $5 }'
    }
    mkdir -p proc/self sys/fs/cgroup/{cpu/a/b,c/d}
    printf '%s\n' 5:cpuset:/x 4:cpu,cpuacct:/a/b 0::/c/d >proc/self/cgroup
    for group in cpu cpu/a cpu/a/b; do
        echo -1 >sys/fs/cgroup/$group/cpu.cfs_quota_us
        echo 100000 >sys/fs/cgroup/$group/cpu.cfs_period_us
    done
    (($(threads) == $(nproc)))
    echo 50000 >sys/fs/cgroup/cpu/a/cpu.cfs_quota_us
    (($(threads) == 1))
    echo -1 >sys/fs/cgroup/cpu/a/cpu.cfs_quota_us
    echo 100000 100000 >sys/fs/cgroup/c/cpu.max
    (($(threads) == 1))
}

@test "a driver that is too old exits 4" {
    MESA_GL_VERSION_OVERRIDE=2.1 MESA_GLES_VERSION_OVERRIDE=2.0 \
        fails 4 "OpenGL 3.3 or OpenGL ES 3.0" fragfx "$PHOTO.png" --grayscale --device software -o out.png
}
