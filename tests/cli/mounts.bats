#!/usr/bin/env bats
# An output that is a mount point, as `docker run -v FILE:FILE` makes one.
# shellcheck disable=SC2016 # inner shells expand them
load common

need_mounts() {
    unshare -rm true || skip "this user cannot make a mount namespace"
    mkdir box
    touch box/out.ppm
}

# mounted COMMAND...: runs it where box/out.ppm is host.ppm.
mounted() {
    unshare -rm sh -c 'mount --bind host.ppm box/out.ppm && exec "$@"' - "$@"
}

@test "a mounted file is overwritten, whether it was shorter or longer" {
    need_mounts
    for size in 0 900000; do
        head -c $size /dev/urandom >host.ppm
        mounted fragfx "$PHOTO.png" -o box/out.ppm
        cmp host.ppm "$PHOTO.ppm"
    done
    mounted fragfx box/out.ppm --flip h --in-place
    pamflip -lr "$PHOTO.ppm" | cmp - host.ppm
    for want in ok skipped; do
        [[ $(mounted fragfx "$PHOTO.png" -o box/out.ppm --skip-done --json | jq -r .status) == "$want" ]]
    done
    [[ $(tree box) == out.ppm ]]
}

@test "its folder may be read-only" {
    need_mounts
    echo old >host.ppm
    unshare -rm sh -ec 'mount --bind -o ro box box; mount --bind host.ppm box/out.ppm; exec "$@"' - \
        fragfx "$PHOTO.png" -o box/out.ppm
    cmp host.ppm "$PHOTO.ppm"
}

@test "a bad input or a full disk leaves it as it was" {
    need_mounts
    echo old >host.ppm
    head -c 99999 "$PHOTO.ppm" >cut.ppm
    fails 3 truncated mounted fragfx cut.ppm -o box/out.ppm
    [[ $(<host.ppm) == old ]]
    mkdir small
    fails 3 "No space left" unshare -rm sh -ec '
        mount -t tmpfs -o size=64k none small
        echo old >small/host.ppm
        mount --bind small/host.ppm box/out.ppm
        trap "cp small/host.ppm after" EXIT
        "$@"' - fragfx "$PHOTO.png" -o box/out.ppm
    cmp after host.ppm
    [[ $(tree box) == out.ppm ]]
}

@test "if the copy itself fails, the whole result is kept and named" {
    need_plain_build
    need_mounts
    echo old >host.ppm
    fails 3 "the whole result is in box/.fragfx-" \
        mounted env LD_PRELOAD="$FRAGFX_BUILD/tests/libfaults.so" FAIL_SENDFILE=1 fragfx "$PHOTO.png" -o box/out.ppm
    cmp box/.fragfx-* "$PHOTO.ppm"
}
