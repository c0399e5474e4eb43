#!/usr/bin/env bats
# Many files through one context.
# shellcheck disable=SC2154,SC2016 # bats sets stderr; inner shells expand the rest
load common

make_tree() {
    mkdir -p in/sub/deep in/.hidden
    cp "$PHOTO.jpg" in/a.JPG
    cp "$PHOTO.png" in/sub/b.png
    cp "$PHOTO.ppm" in/sub/deep/c
    cp "$PHOTO.png" in/.dot.png
    cp "$PHOTO.png" in/.hidden/d.png
    echo P3 notes >in/notes.txt
    mkfifo in/pipe.png
}

# many COUNT: so many small files in many/.
many() {
    mkdir many
    pamscale -width 24 "$PHOTO.ppm" | cjpeg >small.jpg
    seq -f many/%04g.jpg "$1" | xargs sh -c 'tee "$@" <small.jpg' - >/dev/null
}

@test "a folder, with and without -r, says nothing and skips what is no image" {
    make_tree
    run -0 fragfx in --grayscale -o flat/
    [[ -z $output && $(tree flat) == a.JPG ]]
    fragfx -r in/ --grayscale -o new/out/
    [[ $(tree new/out) == "a.JPG sub/b.png sub/deep/c" ]]
    fragfx -r in -f jpeg -o flat
    [[ $(tree flat) == "a.JPG sub/b.jpg sub/deep/c.jpg" ]]
    fails 3 "-r descends" fragfx new -o out/
}

@test "a file's result is the same bytes as when it is filtered alone" {
    mkdir in
    for size in 1 17 300 1500; do
        pamscale -width $size -height $size "$PHOTO.ppm" >"in/$size.ppm"
        cjpeg "in/$size.ppm" >"in/$size.jpg"
        pnmtopng -alpha <(ppmtopgm "in/$size.ppm") "in/$size.ppm" >"in/$size.png"
    done
    cwebp -quiet "$PHOTO.ppm" -o in/a.webp
    steps=(--kernel emboss --chroma '1.2,1,0.8')
    fragfx in "${steps[@]}" -o one/ -j 1
    fragfx in "${steps[@]}" -o five/ -j 5
    diff -r one five
    for file in in/*; do
        fragfx "$file" "${steps[@]}" | cmp - "one/${file#in/}"
    done
}

@test "templates" {
    make_tree
    fragfx -r in -o 'web/{dir}/{stem}-{{x}}.webp'
    [[ $(tree web) == "a-{x}.webp sub/b-{x}.webp sub/deep/c-{x}.webp" ]]
    webpinfo -quiet 'web/a-{x}.webp'
    fragfx -r in -o 'same/{stem}.{frame:03}.{ext}'
    [[ $(tree same) == "a.001.JPG b.001.png c.001" ]]
    fragfx in/a.JPG -f png -o 'one/{stem}/'
    [[ $(tree one) == a/a.png ]]
    fails 2 "unknown extension" fragfx -r in -o 'bad/{stem}.bmp'
    fails 2 "several inputs need -o DIR/" fragfx in/a.JPG in/sub/b.png -o '{{name}}.png'
    [[ ! -e bad && $(fragfx in/sub/deep/c -o '{ext}/{stem}.png' --dry-run) == *"-> .//c.png" ]]
}

@test "a template that starts with {dir} writes beside the input" {
    mkdir -p photos/sub
    cp "$PHOTO.png" photos/a.png
    cp "$PHOTO.png" photos/sub/b.png
    echo mine >a.jpg
    fragfx photos/*.png -o '{dir}/{stem}.jpg'
    fragfx -r photos/sub -o '{dir}/small/'
    fragfx "$PWD/photos/a.png" --frames 2 -o '{dir}/{frame}.ppm'
    (cd photos/sub && fragfx --files-from - -o '{dir}/{stem}.pam' <<<../a.png)
    [[ $(tree .) == "a.jpg photos/1.ppm photos/2.ppm photos/a.jpg photos/a.pam photos/a.png photos/sub/b.png photos/sub/small/b.png" ]]
    [[ $(<a.jpg) == mine ]]
    # The working folder is no output folder, so a scan takes it in.
    [[ $(cd photos/sub/small && fragfx -r .. -o '{dir}/{stem}.pam' --dry-run | xargs) == \
        "../b.png -> ../b.pam ../small/b.png -> ../small/b.pam" ]]
    fails 2 "is also an input" fragfx photos/a.png -o '{dir}/{stem}.{ext}'
}

@test "a misspelt field is refused, and doubled braces are part of a name" {
    fails 2 "{steam} is not a field; did you mean {stem}?" fragfx "$PHOTO.png" -o '{steam}.jpg'
    fails 2 "did you mean {stem}?" fragfx "$PHOTO.png" -o 'out/{Stem}-{frame}.jpg'
    fails 2 "for braces in a name, write {{width}}" fragfx "$PHOTO.png" -o '{width}/'
    fails 2 "{stem lacks its }" fragfx "$PHOTO.png" -o '{stem.jpg'
    for field in '{}' '{frame:x}' '{frame:}' '{frame04}' '{stem:3}' '{ stem }'; do
        fails 2 "$field is not" fragfx --stream -o "a$field.png" <"$PHOTO.png"
    done
    only
    guid='{3F2504E0-4F89-11D3-9A0C-0305E82C3301}'
    mkdir '{folder}'
    for name in '{{stem}}.png' '{{folder}}' 'open{.png' "$guid/"; do fragfx "$PHOTO.png" -o "$name"; done
    [[ $(tree .) == "open{.png $guid/photo.png {folder}/photo.png {stem}.png" ]]
}

@test "a list's lines may end with LF, CR or both" {
    for name in a b c d; do cp "$PHOTO.ppm" $name.ppm; done
    printf 'a.ppm\rb.ppm\r\rc.ppm\r\nd.ppm\r' | fragfx --files-from - -o out/
    [[ $(tree out) == "a.ppm b.ppm c.ppm d.ppm" ]]
    fails 2 "line 3 holds a NUL" fragfx --files-from <(printf 'a.ppm\r\nb.ppm\rc\0') -o out/
}

@test "listed files keep their relative paths, and nothing lands outside the folder" {
    make_tree
    mkdir here
    cd here
    cp "$PHOTO.png" x.png
    printf '\xef\xbb\xbf./x.png\r\n \r\n../in/sub/b.png \n%s\n../here/../in/a.JPG' "$PHOTO.ppm" >list
    fragfx --files-from list -o out/
    [[ $(tree out) == "in/a.JPG in/sub/b.png ${PHOTO#/}.ppm x.png" ]]
    fragfx --files-from /dev/null -o none/
    fails 2 "give -0" fragfx --files-from <(printf 'x.png\0y.png\0') -o none/
    only list out x.png
}

@test "any name works" {
    names=('a b' $'two\nlines' '100%d' '{stem}' '-dash' '写真' $'\xff' $'q"\\')
    mkdir in
    for name in "${names[@]}"; do cp "$PHOTO.ppm" "in/$name.ppm"; done
    fragfx in -o 'a/{stem}.{ext}'
    (cd in && printf '%s.ppm\0' "${names[@]}" | fragfx --files-from - -0 -o ../b/ && fragfx -o ../c/ -- *)
    diff -r in a
    diff -r in b
    diff -r in c
    [[ $(fragfx in -o d/ --json | jq -s 'map(select(.input == "in/two\nlines.ppm")) | length') == 1 ]]
}

@test "a bad file is named, the rest go on, and the count follows" {
    make_tree
    head -c 999 "$PHOTO.png" >in/short.png
    : >in/empty.jpg
    printf 'GIF89a....' >in/moving
    run -3 --separate-stderr fragfx -r in missing.png --grayscale -o out/ --json
    [[ $(tree out) == "a.JPG sub/b.png sub/deep/c" ]]
    diff <(sort <<<"$stderr" | cut -c1-40) - <<'END'
fragfx: 4 of 7 files failed
fragfx: in/empty.jpg: the file is empty
fragfx: in/moving: GIF is not supported;
fragfx: in/short.png: the file is trunca
fragfx: missing.png: cannot open: No suc
END
    [[ $(jq -c 'select(.input | test("a.JPG|empty"))' <<<"$output" | sort | xargs -d '\n') == \
        '{"input":"in/a.JPG","output":"out/a.JPG","status":"ok","error":null} {"input":"in/empty.jpg","output":"out/empty.jpg","status":"error","error":"in/empty.jpg: the file is empty"}' ]]
}

@test "without a driver, a batch stops with one line" {
    many 20
    __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent fails 4 "install a driver" fragfx many --grayscale --device software -o out/
    [[ -z $(tree out) ]]
}

@test "clashes are refused before anything is written, however they are spelled" {
    mkdir a b out
    cp "$PHOTO.png" a/first.png
    cp "$PHOTO.png" a/x.png
    cp "$PHOTO.png" b/x.png
    cp "$PHOTO.jpg" b/x.jpg
    ln -s a alias
    fails 2 "out/x.png: both a/x.png and b/x.png" fragfx a b -o out/
    fails 2 "both b/x.jpg and b/x.png" fragfx b -f webp -o out/
    fails 2 "both b/x.jpg and b/x.png" fragfx b -f webp -o out/ --shard 1/9
    fails 2 "is also an input" fragfx a -o alias/
    fails 2 "is also an input" fragfx a -o 'new/../a/{stem}.png'
    fails 2 "is also an input" fragfx b/x.jpg a/x.png -o 'a/{stem}.png'
    fails 2 both fragfx a alias/x.png --grayscale --in-place
    ln -s x.png out/first.png
    fails 2 both fragfx a -o out/
    ln -sf ../b/x.jpg out/first.png
    fails 2 "a link leads it out" fragfx a -o out/
    [[ $(tree .) == "a/first.png a/x.png alias b/x.jpg b/x.png out/first.png" ]]
}

@test "a scan skips the output folder, and links cannot make it loop" {
    make_tree
    ln -s .. in/sub/up
    ln -s ../a.JPG in/sub/link.jpg
    for _ in 1 2; do
        fragfx -r in -o in/sub/out/
        [[ $(tree in/sub/out) == "a.JPG sub/b.png sub/deep/c sub/link.jpg" ]]
    done
    fragfx -r in/a.JPG in/sub/out -o in/sub/out/
}

@test "--in-place over a batch" {
    make_tree
    fragfx -r in --grayscale -o want/ --metadata all
    fragfx -r in --grayscale --in-place
    cmp in/a.JPG want/a.JPG
    cmp in/sub/b.png want/sub/b.png
    cmp in/.dot.png "$PHOTO.png"
    fails 2 --skip-done fragfx in --in-place --skip-done
}

@test "--dry-run writes nothing, and needs no driver" {
    make_tree
    __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent run -0 fragfx -r in --grayscale -f png -o out/ --dry-run
    [[ $output == $'in/a.JPG -> out/a.png\nin/sub/b.png -> out/sub/b.png\nin/sub/deep/c -> out/sub/deep/c.png' ]]
    [[ $(fragfx in/a.JPG -o x.png --dry-run --json | jq -r .status) == planned ]]
    only in
}

@test "--skip-done redoes a file when it, the preset or the kernel has changed" {
    many 3
    mkdir looks
    echo '1 2 1' >looks/k.txt
    echo '--kernel k.txt' >looks/soft
    statuses() {
        sleep 0.02 # file times are coarse
        fragfx many --preset looks/soft -o out/ --skip-done --json | jq -rs 'sort_by(.input) | map(.status) | join(" ")'
        sleep 0.02
    }
    [[ $(statuses) == "ok ok ok" ]]
    fragfx many/0001.jpg --kernel 1,2,1 | cmp - out/0001.jpg
    [[ $(statuses) == "skipped skipped skipped" ]]
    touch -d 2001-01-01 many/0002.jpg # as cp -p of an older file would: only ctime tells
    rm out/0003.jpg
    [[ $(statuses) == "skipped ok ok" ]]
    touch looks/k.txt
    [[ $(statuses) == "ok ok ok" ]]
    touch looks/soft
    [[ $(statuses) == "ok ok ok" ]]
    mv looks/k.txt looks/old.txt
    ln -s old.txt looks/k.txt
    statuses
    ln -sf ./old.txt looks/k.txt
    [[ $(statuses) == "ok ok ok" ]]
}

@test "Ctrl-C stops at once with only whole files, and --skip-done finishes the rest" {
    many 3000
    fragfx small.jpg --kernel emboss >want.jpg
    sleep 0.02
    mkfifo results
    env --default-signal=INT fragfx many --kernel emboss -o out/ --json >results &
    exec {fd}<results
    head -n 50 <&"$fd" >/dev/null
    kill -INT $!
    wait $! || code=$?
    before=$(find out -type f | wc -l)
    ((code == 130 && before >= 50 && before < 3000))
    [[ $(find out -type f -exec md5sum {} + | cut -c1-32 | sort -u) == $(md5sum <want.jpg | cut -c1-32) ]]
    fragfx many --kernel emboss -o out/ --skip-done --json >log
    [[ $(grep -c skipped log) == "$before" && $(tree out) == $(tree many) ]]
}

@test "shards under GNU parallel cover every file once, wherever the folder is" {
    many 300
    PARALLEL_HOME=$PWD/.parallel parallel --will-cite 'fragfx many --shard {}/4 -o out/ --json >log{}' ::: 1 2 3 4
    [[ $(cat log? | wc -l) == 300 && $(tree out) == $(tree many) ]]
    for log in log?; do (($(wc -l <"$log") > 50)); done
    mv many elsewhere
    rm elsewhere/01*
    diff <(fragfx "$PWD/elsewhere" --shard 3/4 -o out/ --json | jq -r .output | sort) <(jq -r .output log3 | grep -v /01 | sort)
    fails 2 "is not K/N" fragfx elsewhere --shard 0/4 -o out/
}

@test "the shard of a name never changes" {
    # FNV-1a's published value for "foobar" is 85944171f73967e8; the manual says how it is folded.
    cp "$PHOTO.png" foobar
    shard=$(((0x85944171 << 32 | (0xf73967e8 ^ 0x85944171)) & 1023))
    [[ $(fragfx foobar --shard $((shard + 1))/1024 -o out/ --dry-run) == "foobar -> out/foobar" ]]
}

@test "a terminal gets a bar with count, rate and time left, and is left clean" {
    many 40
    echo x >many/bad.jpg
    run -3 script -qec 'fragfx many --grayscale -o out/' /dev/null
    [[ $output =~ \#+\ \ 41/41\ \ [0-9.]+\ files/s\ \ 0:00:00\ left ]]
    [[ $output == *$'\r\e[Kfragfx: many/bad.jpg: not a'*$'\r\e[Kfragfx: 1 of 41 files failed'* ]]
}

@test "files that must be held whole take turns instead of adding up" {
    need_plain_build
    mkdir in
    pnmtile 7000 6000 "$PHOTO.ppm" | cjpeg -progressive -quality 30 -sample 1x1 >in/1.jpg
    for n in 2 3; do cp in/1.jpg "in/$n.jpg"; done
    /usr/bin/time -f %M -o peak fragfx in -j 3 -q 10 -o out/
    cat peak
    (($(<peak) < 350 * 1024)) # each takes 250 MB
}
