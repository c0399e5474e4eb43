#!/usr/bin/env bats
# Files appear whole or not at all.
load common

@test "a new file follows the umask, and a replaced one keeps its permissions" {
    (umask 027 && fragfx "$PHOTO.png" -o out.png)
    [[ $(stat -c %a out.png) == 640 ]]
    chmod 604 out.png
    fragfx "$PHOTO.png" -o out.png
    [[ $(stat -c %a out.png) == 604 ]]
    only out.png
}

@test "a link is written through, even if its target is not there yet" {
    mkdir far near
    ln -s ../far/real.ppm near/link.ppm
    fragfx "$PHOTO.png" -o near/link.ppm
    [[ -L near/link.ppm ]]
    cmp far/real.ppm "$PHOTO.ppm"
}

@test "a named pipe and /dev/stdout are written to, not replaced" {
    mkfifo pipe
    cmp pipe "$PHOTO.ppm" &
    fragfx "$PHOTO.ppm" -o pipe
    wait $!
    [[ -p pipe ]]
    echo first >log
    fragfx "$PHOTO.ppm" -o /dev/stdout >>log
    ln -s /dev/fd/7 link.ppm
    fragfx "$PHOTO.ppm" -o link.ppm 7>>log
    fragfx "$PHOTO.ppm" -o /proc/self/fd/1 >>log
    cmp log <(echo first && cat "$PHOTO".{ppm,ppm,ppm})
}

@test "names are literal" {
    for name in '100%d %s.ppm' '-dash.ppm' '*[0].ppm' $'two\nlines.ppm' "$(printf 'x%.0s' {1..251}).ppm"; do
        fragfx "$PHOTO.png" -o "$name"
        fragfx -- "$name" | cmp - "$PHOTO.ppm"
    done
}

@test "a missing folder is an error" {
    fails 3 "no/out.png: cannot write: No such file" fragfx "$PHOTO.png" -o no/out.png
}

@test "a signal in mid-write leaves the old file and nothing else" {
    echo old >out.ppm
    mkfifo in
    for signal in INT TERM KILL; do
        env --default-signal=INT fragfx in -o out.ppm &
        exec {feed}>in
        # The pipe holds little, so when this ends several strips have been written.
        { echo 'P5 1000 90000 255'; head -c 20000000 /dev/zero; } >&"$feed"
        kill -"$signal" $!
        wait $! || code=$?
        exec {feed}>&-
        [[ $(kill -l "$code") == "$signal" && $(<out.ppm) == old ]]
        only in out.ppm
    done
}
