# What the drivers' tests share, beside the helpers of the command line's tests. DRIVER names the
# driver, as with-driver knows it.
load ../cli/common

unset FRAGFX_DEVICE FRAGFX_WARM

on_driver() {
    "$BATS_TEST_DIRNAME/with-driver" "$DRIVER" "$@"
}

# on_shim PROGRAM...: runs a program that is linked with on_shim.c, which logs its compile times.
on_shim() {
    SHIM_COMPILE_LOG=$BATS_TEST_TMPDIR/compiles on_driver "tests/$1" "${@:2}"
}

# Prints a scene and each example shader as one argument a line.
render_steps() {
    echo --scene=cube
    printf -- '--shader=%s\n' "$ROOT"/shaders/examples/* | sed 's/fringe\.frag$/&,shift=3/'
}

# Writes the photo with translucent pixels, as translucent-8.pam and translucent-16.pam.
make_translucent() {
    pamstack -quiet -tupletype RGB_ALPHA "$PHOTO.ppm" <(pgmramp -lr 320 240) >translucent-8.pam
    pamdepth 65535 translucent-8.pam >translucent-16.pam
}
