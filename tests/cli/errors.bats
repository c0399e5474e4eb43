#!/usr/bin/env bats
# Bad input gets one line and its exit code, and nothing is lost.
# shellcheck disable=SC2016 # the inner shells expand these
load common

@test "a wrong command line exits 2 and writes nothing" {
    fails 2 "did you mean --grayscale?" fragfx "$PHOTO.png" --greyscale -o out.png
    fails 2 "did you mean --output?" fragfx "$PHOTO.png" -output out.png
    fails 2 "-x: unknown option" fragfx "$PHOTO.png" -x -o out.png
    fails 2 "--kernel: needs a value" fragfx "$PHOTO.png" -o out.png --kernel
    fails 2 "from 1 to 100" fragfx "$PHOTO.png" -q 101 -o out.jpg
    fails 2 "--progressive: takes no value" fragfx "$PHOTO.png" --progressive=no -o out.jpg
    fails 2 "out.bmp: unknown extension" fragfx "$PHOTO.png" -o out.bmp
    fails 2 "put -o before it" fragfx "$PHOTO.png" out.png
    fails 2 "--device: 'fast' is not auto" fragfx "$PHOTO.png" --device fast -o out.png
    fails 2 "as in --grayscale=rec601" fragfx "$PHOTO.png" --grayscale rec601 -o out.png
    fails 2 "-h: unknown extension" fragfx "$PHOTO.png" -o -h
    fails 2 "is for messages" fragfx "$PHOTO.png" -o /dev/stderr
    fails 2 "cannot be --lossless" fragfx "$PHOTO.png" --lossless -o out.jpg
    fails 2 "amplify" fragfx "$PHOTO.png" --chroma 1000 --chroma 1000 --chroma 1000 -o out.png
    # shellcheck disable=SC2046
    fails 2 "at most 256 steps" fragfx "$PHOTO.png" $(yes -- --grayscale | head -257) -o out.png
    only
}

@test "an optional value without = is refused, and not taken for an input" {
    cp "$PHOTO.png" kept.png
    local pair
    for pair in "--sepia 0.5" "--sepia 50%" "--flatten black" "--flatten #102030" "--edges edge=wrap" "--grayscale 709"; do
        fails 2 "as in ${pair/ /=}" fragfx kept.png "${pair% *}" "${pair#* }" --in-place
    done
    cmp kept.png "$PHOTO.png"
    fails 3 "missing.png: cannot open" fragfx --sepia missing.png -o out.png
    cp kept.png black
    fragfx --flatten black -o out.png
}

@test "a word in the wrong place gets a message that names the mend" {
    fails 2 "did you mean 'fragfx compare ...'?" fragfx comprae "$PHOTO.png" "$PHOTO.png"
    fails 2 "see 'fragfx compare --help'" fragfx compare "$PHOTO.png" "$PHOTO.png" --xyzzy
    fails 2 "-h: no such kernel" fragfx "$PHOTO.png" --kernel -h -o out.png
    fails 2 "it cannot read a pipe" fragfx "$PHOTO.png" --frames 3 --kernel <(echo 1 2 1),bias=0..1 -o out.png
    only
    diff <(fragfx list -- blur) <(fragfx list blur)
}

@test "a bad kernel names its file and line" {
    printf '1 1 1\n1 one 1\n1 1 1\n' >k.txt
    fails 2 "k.txt:2: 'one' is not a number" fragfx "$PHOTO.png" --kernel k.txt -o out.png
    echo 1 2 1 | iconv -t UTF-16 >k.txt
    fails 2 "save it as UTF-8" fragfx "$PHOTO.png" --kernel k.txt -o out.png
    fails 2 "at most 1 MiB" fragfx "$PHOTO.png" --kernel <(yes) -o out.png
    fails 2 "did you mean box-blur?" fragfx "$PHOTO.png" --kernel box-blr -o out.png
    only k.txt
}

@test "an input that is no image exits 3" {
    : >empty
    echo hello >text
    fails 3 "missing.png: cannot open: No such file" fragfx missing.png --grayscale -o out.png
    fails 3 "empty: the file is empty" fragfx empty -o out.png
    fails 3 "standard input: not a PNG" fragfx -o out.png <text
    echo 'P2 1 1 9 10' >text
    fails 3 "above the maximum value 9" fragfx text -o out.png
    echo 'P6 60000 60000 255' >text
    fails 3 "--max-pixels" fragfx text -o out.png
    only empty text
}

@test "a truncated image fails and leaves the old output" {
    cjpeg -progressive "$PHOTO.ppm" >progressive.jpg
    echo old >out.png
    for file in "$PHOTO".{png,jpg,ppm} progressive.jpg; do
        size=$(wc -c <"$file")
        [[ $file != *.png ]] || size=$((size - 12)) # no pixel depends on IEND
        for length in 5 200 $((size / 2)) $((size - 5)); do
            head -c "$length" "$file" >short
            fails 3 "short: the file is truncated" fragfx short --kernel sharpen -o out.png
        done
    done
    [[ $(<out.png) == old ]]
    only out.png progressive.jpg short
}

@test "damaged transparency is not dropped" {
    echo 'P3 2 1 255  255 0 0  1 2 3' | pnmtopng -force -transparent red | LC_ALL=C sed 's/tRNS./tRNSx/' >bad.png
    fails 3 "tRNS: CRC error" fragfx bad.png -o out.png
}

@test "a JPEG that is cut short but closed is not filled in" {
    { head -c 5000 "$PHOTO.jpg"; printf '\xff\xd9'; } >short.jpg
    fails 3 "damaged JPEG" fragfx short.jpg -o out.png
}

@test "on standard output a failed image stays cut short" {
    # It is taller than decoding can run ahead of writing, so the output is never empty.
    pnmtile 2000 8000 "$PHOTO.ppm" | cjpeg >big.jpg
    head -c $(($(wc -c <big.jpg) * 9 / 10)) big.jpg >short.jpg
    for format in png jpeg ppm; do
        run -3 bash -c "fragfx short.jpg --crop 1999x7999 -f $format >partial"
        fails 3 truncated fragfx partial -o out.png
    done
}

@test "a full disk" {
    fails 3 "/dev/full: cannot write: No space left" fragfx "$PHOTO.png" -o /dev/full
    fails 3 "standard output: cannot write: No space left" bash -c 'fragfx "$PHOTO.jpg" >/dev/full'
    fails 3 "standard output: cannot write" bash -c 'fragfx list >/dev/full'
    for out in out.png out.jpg out.ppm; do
        echo old >$out
        fails 3 "$out: cannot write: File too large" bash -c "ulimit -f 8; fragfx \$PHOTO.png -o $out"
        [[ $(<$out) == old ]]
    done
    only out.png out.jpg out.ppm
}

@test "a closed pipe" {
    pgmmake 0 2000 2000 >big.pgm # more than a pipe holds
    fails 3 "Broken pipe" bash -o pipefail -c 'fragfx big.pgm | true'
}

@test "an output that is the input is refused" {
    cp "$PHOTO.png" in.png
    ln -s in.png soft.png
    ln in.png hard.png
    for out in in.png ./in.png soft.png hard.png; do
        fails 2 "the output is also the input" fragfx in.png --grayscale -o $out
    done
    fails 2 "the output is also the input" bash -c 'fragfx -o in.png <in.png'
    cmp in.png "$PHOTO.png"
}

@test "an image is neither read from nor written to a terminal" {
    run -2 script -qec 'fragfx "$PHOTO.png"' /dev/null
    [[ $output == *"give -o FILE"* ]]
    run -2 script -qec 'fragfx -o out.png' /dev/null
    [[ $output == *"no input"* ]]
}

@test "a file's name cannot drive the terminal or break the line" {
    fails 3 'a\x1b[31m\x0ab\xc2\x9bé\xff.png: cannot open' fragfx $'a\e[31m\nb\xc2\x9b\xc3\xa9\xff.png' -o out.png
}
