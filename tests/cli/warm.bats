#!/usr/bin/env bats
# fragfx warm
# shellcheck disable=SC2016 # the scripts are for the shell inside
load common

# So that even the exact steps need the pool.
export FRAGFX_DEVICE=software

warm() {
    fragfx warm -- bash -ec "$(declare -f members is_served wait_until is_writing); $1"
}

# Inside it: the pool's processes.
members() {
    pgrep -P $PPID -x fragfx
}

# Inside it: the job runs, but the call loads no driver.
is_served() {
    /usr/bin/time -f %M -o peak fragfx "$PHOTO.png" --invert -o served.png
    /usr/bin/time -f %M -o alone env -u FRAGFX_WARM fragfx "$PHOTO.png" --invert -o alone.png
    cmp served.png alone.png && (($(<peak) + 30000 < $(<alone)))
}

wait_until() {
    for _ in {1..200}; do
        if "$@"; then return; fi
        sleep 0.05
    done
    false
}

# Inside it: a member has a file of the folder out/ open.
is_writing() {
    members | xargs -I @ find /proc/@/fd -lname "$PWD/out/*" 2>/dev/null | grep -q .
}

@test "the pool does the work" {
    warm 'is_served; is_served'
}

@test "a call that needs no EGL does its own work" {
    export FRAGFX_DEVICE=
    [[ $(fragfx devices) != *" gpu "* ]] || FRAGFX_DEVICE=cpu
    warm 'kill -STOP $(members)
        timeout 20 fragfx "$PHOTO.png" --blur 2 -o out.png || echo $? >status
        kill -CONT $(members)'
    only out.png
}

@test "a call has its own folder, umask, streams, descriptors, messages and exit code" {
    mkdir sub
    script='cd sub; umask 077
        fragfx "$PHOTO.png" --blur 2 -o out.png; stat -c %a out.png; cksum out.png
        fragfx --kernel <(echo "1 2 1;") -o /dev/fd/7 <"$PHOTO.jpg" 7>&1 | cksum
        fragfx none.png --invert -o x.png 2>&1 || echo $?
        fragfx "$PHOTO.png" --invert -o /dev/fd/9 2>&1 || echo $?
        fragfx "$PHOTO.png" --invert --json -o a/ 2>&1 >/dev/full || echo $?
        fragfx "$PHOTO.png" --invert --json -o a/
        for n in 1 2 3; do echo "$PHOTO.png" | fragfx --files-from - --invert --dry-run -o $n/; done
        (ulimit -f 1; fragfx "$PHOTO.png" --invert -o big.png 2>&1 || echo $?)
        FRAGFX_DEVICE=99 fragfx "$PHOTO.png" --invert -o x.png 2>&1 || echo $?
        fragfx "$PHOTO.png" --invert --device 99 -o x.png 2>&1 || echo $?
        rm -r -- *'
    env -u FRAGFX_WARM bash -ec "$script" >alone
    warm "$script" | diff alone -
}

@test "more calls than the pool has processes do not block each other" {
    sample-picture 1200 900 >large.ppm
    warm "fragfx large.ppm --invert $(printf '| fragfx --invert %.0s' {1..11})" | cmp - large.ppm
}

@test "a signal ends the job with the call, leaves no file, and spares the pool" {
    mkdir out
    mkfifo slow
    for signal in TERM KILL; do
        warm 'exec 5<>slow; head -c 9000 "$PHOTO.ppm" >&5
            fragfx slow --invert -o out/a.png 5>&- & wait_until is_writing
            kill -'$signal' $!; wait $! || echo $? >status
            wait_until eval "! is_writing"; wait_until is_served'
        (($(<status) == 128 + $(kill -l $signal)))
        [[ -z $(tree out) ]]
    done
}

@test "a process that dies fails its own job alone, and is replaced" {
    mkdir out
    mkfifo slow
    warm 'exec 5<>slow; head -c 9000 "$PHOTO.ppm" >&5
        fragfx slow --invert -o out/a.png 2>message & wait_until is_writing
        kill -KILL $(members); wait $! || echo $? >status
        wait_until is_served'
    [[ $(<status) == 4 && $(<message) == *"has ended" ]]
}

@test "nothing outlives the command, and a call without its pool works alone" {
    warm 'members >pids; echo "$FRAGFX_WARM" >name'
    [[ -s pids ]]
    run ! ps -p "$(paste -sd, pids)"
    FRAGFX_WARM=$(<name) fragfx "$PHOTO.png" --invert -o out.png
}

@test "it exits as its command does" {
    run -7 fragfx warm -- sh -c 'exit 7'
    run -143 fragfx warm -- sh -c 'kill $$'
    [[ $(fragfx warm echo --version --help) == "--version --help" ]]
    [[ $(fragfx warm -- grep SigIgn /proc/self/status) == $(grep SigIgn /proc/self/status) ]]
    fails 127 "none: cannot run it" fragfx warm -- none
    fails 2 "name a command" fragfx warm --
}

@test "another user's call is not served" {
    ((EUID == 0)) || skip "only root can be another user"
    # A member that took it would write where only root may.
    cp "$FRAGFX_BUILD/fragfx" "$PHOTO.png" .
    chmod 755 .
    run -3 warm 'setpriv --reuid 65534 --regid 65534 --clear-groups ./fragfx photo.png -o out.png'
    [[ ! -e out.png ]]
}
