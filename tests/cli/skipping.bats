#!/usr/bin/env bats
# What --skip-done and --no-clobber leave alone, and what they must not.
# shellcheck disable=SC2154 # bats sets stderr
load common

make_inputs() {
    mkdir in
    cp "$PHOTO.ppm" in/a.ppm
    pamflip -lr "$PHOTO.ppm" >in/b.ppm
}

# gives STATUSES ARGUMENT...: those of the files of a batch, in the order of their names.
gives() {
    fragfx --json "${@:2}" | jq -rs 'sort_by(.input) | map(.status) | join(" ")' | diff - <(echo "$1")
}

@test "--skip-done redoes a file when a step or an option has changed" {
    make_inputs
    for command in '' '--flip h' '--flip v' '--flip v --crop 9x9+0+0' '--crop 9x9+0+0 --flip v' '--depth 16' ''; do
        read -ra words <<<"$command"
        gives "ok ok" in "${words[@]}" -o out/ --skip-done
        fragfx in/a.ppm "${words[@]}" | cmp - out/a.ppm
        gives "skipped skipped" in "${words[@]}" -o out/ --skip-done
    done
}

@test "--skip-done does not mind how the files are named, or how the run is spread and shown" {
    make_inputs
    fragfx in -q 80 -o out/ --shard 1/2
    fragfx in -q 80 -o out/ --shard 2/2
    gives "skipped skipped" -rj3 in -q80 -o out --skip-done --dry-run
    gives skipped --skip-done --quality=80 in/b.ppm -o "$PWD/out/{stem}.ppm" --device software
    gives "ok ok" -rq81 in -o out --skip-done
    mkdir elsewhere
    mv in out elsewhere/
    gives "skipped skipped" elsewhere/in -q 81 -o elsewhere/out/ --skip-done
}

@test "--skip-done redoes an output that was emptied, edited, swapped or made another way" {
    make_inputs
    fragfx in -o out/
    for spoil in 'truncate -s 0 out/a.ppm' 'cp in/b.ppm out/a.ppm' 'cp -a out/b.ppm out/a.ppm' \
        'fragfx in/b.ppm -o out/a.ppm'; do
        sleep 0.02 # file times are coarse
        $spoil
        gives "ok skipped" in -o out/ --skip-done
        diff -r in out
    done
}

@test "--skip-done redoes an output that came from another input of that name" {
    mkdir one two
    cp "$PHOTO.ppm" one/a.ppm
    pamflip -lr "$PHOTO.ppm" >two/a.ppm
    touch -r one/a.ppm two/a.ppm
    fragfx one -o out/
    gives ok two -o out/ --skip-done
    cmp out/a.ppm two/a.ppm
    mv two gone
    mv one two
    gives ok two -o out/ --skip-done
    cmp out/a.ppm "$PHOTO.ppm"
}

@test "--skip-done notices an older file in the place of one that a step reads, and trusts no pipe" {
    make_inputs
    mkdir old new
    echo '--flip h' >old/look
    echo '--flip v' >new/look
    echo '--crop 9x9+0+0' >newest
    gives "ok ok" in --preset new/look --preset newest -o out/ --skip-done
    mv new gone
    mv old new
    gives "ok ok" in --preset new/look --preset newest -o out/ --skip-done
    for way in h v; do
        echo "--flip $way" | gives "ok ok" in --preset /dev/stdin -o out/ --skip-done
    done
    pamflip -tb in/a.ppm | cmp - out/a.ppm
}

@test "--skip-done redoes a file whose input is a pipe" {
    make_inputs
    mkfifo pipe.ppm
    for name in a b; do
        cat in/$name.ppm >pipe.ppm &
        gives ok pipe.ppm -o out/ --skip-done
        cmp out/pipe.ppm in/$name.ppm
    done
}

@test "after SIGKILL, --skip-done finishes the rest" {
    mkdir in
    pamscale -width 24 "$PHOTO.ppm" >small.ppm
    seq -f in/%04g.ppm 2000 | xargs sh -c 'tee "$@" <small.ppm' - >/dev/null
    mkfifo results
    fragfx in -o out/ --json >results &
    exec {fd}<results
    head -n 50 <&"$fd" >/dev/null
    kill -KILL $!
    wait $! || true
    before=$(find out -type f | wc -l)
    ((before >= 50 && before < 2000))
    [[ $(fragfx in -o out/ --skip-done --json | grep -c skipped) == "$before" ]]
    diff -r in out
}

@test "without extended attributes, --skip-done redoes every file and says so once" {
    need_plain_build
    make_inputs
    with_fault NO_XATTR=1 fragfx in -o out/
    run -0 --separate-stderr with_fault NO_XATTR=1 fragfx in -o out/ --skip-done --json
    [[ $(jq -r .status <<<"$output" | xargs) == "ok ok" ]]
    [[ $stderr == *"no extended attributes"* && $stderr != *$'\n'* ]]
    diff -r in out
}

@test "--no-clobber skips what exists: a file, a batch's files, a stream's, and single frames" {
    make_inputs
    mkdir out frames
    echo mine | tee one.ppm out/a.ppm frames/a2.ppm >stream.png
    chmod a-w frames/a2.ppm
    run -0 fragfx in/a.ppm -n -o one.ppm
    [[ -z $output ]]
    fragfx --stream --no-clobber -o stream.png <in/a.ppm
    gives "skipped planned" in -n -o out/ --dry-run
    gives "skipped ok" in -n -o out/
    gives ok in/a.ppm -n --frames 3 -o 'frames/{stem}{frame}.ppm'
    gives skipped in/a.ppm -n --frames 3 --flip h -o 'frames/{stem}{frame}.ppm'
    cat in/{b,b,b,b}.ppm | fragfx --stream -n -o 'frames/a{frame}.ppm'
    [[ $(cat one.ppm out/a.ppm frames/a2.ppm stream.png | xargs) == "mine mine mine mine" ]]
    cat out/b.ppm frames/a{1,3,4}.ppm | cmp - <(cat in/{b,a,a,b}.ppm)
    fragfx in/a.ppm -n -o /dev/stdout | cmp - in/a.ppm
    fragfx in/a.ppm -n -o new.ppm
    cmp new.ppm in/a.ppm
    fails 2 "--no-clobber" fragfx in/a.ppm -n --in-place
}

# race COMMAND...: out.pgm appears while the command, which ends in fragfx, writes it.
race() {
    rm -f in out.pgm
    mkfifo in
    "$@" in -n -o out.pgm --json >log &
    exec {feed}>in
    { echo 'P5 1000 21000 255'; head -c 20000000 /dev/zero; } >&"$feed"
    echo mine >out.pgm
    head -c 1000000 /dev/zero >&"$feed"
    exec {feed}>&-
    wait $!
    [[ $(<out.pgm) == mine && $(jq -r .status log) == skipped ]]
    only in log out.pgm
}

@test "--no-clobber keeps a file that appears during the run" {
    race fragfx
}

@test "--no-clobber works on a file system like NFS" {
    need_plain_build
    race with_fault NO_TMPFILE=1 NO_RENAMEAT2=1 fragfx
    with_fault NO_TMPFILE=1 NO_RENAMEAT2=1 fragfx "$PHOTO.png" -n -o new.ppm
    cmp new.ppm "$PHOTO.ppm"
    only in log new.ppm out.pgm
}
