#!/usr/bin/env bats
# The CPU backend as it is built for aarch64, under qemu.

load drivers

@test "NEON gives the release's pixels in every variant" {
    on_driver fragfx devices | grep 'cpu .* compiled for NEON'
    FRAGFX_DEVICE=cpu on_driver tests/test_released_pixels
}

@test "each kind of loop computes with NEON vectors" {
    objects=$FRAGFX_BUILD/drivers/aarch64/CMakeFiles/loops_baseline.dir/src/backend/cpu/loops
    arithmetic='\s(add|mul|mla|[su]ml[au]l2?|[su]min|[su]max)\s+v[0-9]+\.(16b|8h|4s|2d)'
    for name in color_sums finish mean sums warp window; do
        count=$(aarch64-linux-gnu-objdump -d "$objects/$name.c.o" | grep -cE "$arithmetic")
        echo "$name: $count"
        ((count >= 50))
    done
}
