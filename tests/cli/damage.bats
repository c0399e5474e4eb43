#!/usr/bin/env bats
# Damaged JPEG, WebP and PNM files: what is noticed, and what --salvage reads.
# shellcheck disable=SC2154 # bats sets stderr
load common
load files

# djpeg exits with 2 after a warning.
djpeg_anyway() {
    djpeg "$1" 2>/dev/null || (($? == 2))
}

# Flips a byte of the scan such that the only sign of it, for djpeg, is bytes left over.
make_flipped() {
    for ((at = 1000; at < 9000; at += 7)); do
        perl -0777 -pe "substr(\$_, $at, 1) ^= 'U'" "$PHOTO.jpg" >flipped.jpg
        if [[ $(djpeg flipped.jpg 2>&1 >/dev/null) == *"extraneous bytes before marker 0xd9" ]]; then
            return
        fi
    done
    false
}

@test "bytes left over in a JPEG get a warning, and are refused where doubt must not pass" {
    make_flipped
    warns "left over" fragfx flipped.jpg -o out.ppm
    cmp out.ppm <(djpeg_anyway flipped.jpg)
    warns "left over" fragfx flipped.jpg -o copy.jpg
    warns "left over" fragfx flipped.jpg --rotate 90 -o turned.jpg
    warns "left over" fragfx info flipped.jpg
    refused "left over" flipped.jpg
    refused "left over" flipped.jpg --invert --drop-extras
    fails 3 "flipped.jpg: the JPEG is probably damaged" fragfx "$PHOTO.png" --overlay flipped.jpg -o out.png
    run -3 fragfx compare flipped.jpg flipped.jpg
    [[ $output == *"left over"* ]]
    run -3 fragfx compare "$PHOTO.png" "$PHOTO.png" --mask flipped.jpg
    [[ $output == *"left over"* ]]
}

@test "padding after a scan is no damage, however long; but it does not hide any" {
    pad() { head -c -2 "$1" && head -c "$2" /dev/zero | tr '\0' "$3" && printf '\xff\xd9'; }
    for size in 9 300000; do
        for byte in '\0' ' ' '\377'; do
            pad "$PHOTO.jpg" $size "$byte" >padded.jpg
            quiet fragfx padded.jpg --flip h --in-place
        done
    done
    make_flipped
    pad flipped.jpg 100 '\0' >padded.jpg
    warns "left over" fragfx padded.jpg -o out.png
}

@test "--salvage reads a truncated or damaged JPEG as djpeg does" {
    for options in -baseline -progressive '-restart 1'; do
        # shellcheck disable=SC2086
        cjpeg $options "$PHOTO.ppm" >whole.jpg
        head -c 4000 whole.jpg >short.jpg
        perl -0777 -pe 'substr($_, 4000, 2) = "\xff\xd5"' whole.jpg >marked.jpg
        for file in short.jpg marked.jpg; do
            fails 3 "--salvage" fragfx $file -o out.ppm
            warns "" fragfx $file --salvage -o out.ppm
            cmp out.ppm <(djpeg_anyway $file)
        done
        quiet fragfx whole.jpg --salvage -o out.ppm
    done
    warns truncated fragfx short.jpg --salvage -o out.jpg
    valid out.jpg
    fails 2 "--salvage: with --in-place" fragfx short.jpg --salvage --in-place
}

@test "--salvage shows the scans before one whose header is cut or broken" {
    cjpeg -progressive "$PHOTO.ppm" >whole.jpg
    at=$(LC_ALL=C grep -aboP '\xff\xda' whole.jpg | cut -d: -f1 | tail -1)
    head -c "$at" whole.jpg >earlier.jpg
    head -c $((at + 5)) whole.jpg >cut.jpg
    perl -0777 -pe "substr(\$_, $at + 7, 1) = 'x'" whole.jpg >broken.jpg
    for file in earlier.jpg cut.jpg broken.jpg; do
        fails 3 "--salvage" fragfx $file -o out.ppm
        warns "" fragfx $file --salvage -o out.ppm
        cmp out.ppm <(djpeg_anyway earlier.jpg)
    done
    head -c 100 whole.jpg >header.jpg
    fails 3 truncated fragfx header.jpg --salvage -o out.ppm
    [[ $stderr != *--salvage* ]]
}

@test "--salvage reads the first rows of a truncated WebP, and an animation's whole frames" {
    for option in -lossless -q\ 80; do
        # shellcheck disable=SC2086
        cwebp -quiet $option "$PHOTO.ppm" -o whole.webp
        head -c $(($(wc -c <whole.webp) * 3 / 4)) whole.webp >short.webp
        fails 3 "--salvage" fragfx short.webp -o out.ppm
        warns truncated fragfx short.webp --salvage -o out.ppm
        cmp <(pamcut -height 64 out.ppm) <(dwebp -quiet whole.webp -ppm -o - | pamcut -height 64)
        [[ $(pamcut 0 239 1 1 out.ppm | samples) == "128 128 128" ]]
    done
    webpmux -frame whole.webp +50 -frame whole.webp +50 -frame whole.webp +50 -o moving.webp 2>/dev/null
    head -c -100 moving.webp >short.webp
    warns truncated fragfx short.webp --salvage -o '{frame}.ppm'
    cmp 2.ppm <(dwebp -quiet whole.webp -ppm -o -)
    [[ ! -e 3.ppm ]]
}

@test "--salvage reads a PNM's whole rows, and clamps its samples" {
    printf 'P5 2 3 255 \1\2\3\4\5' >short.pgm
    echo 'P2 2 2 255  1 2 x 4' >word.pgm
    echo 'P2 2 1 5  1 9' >above.pgm
    for pair in "short:1 2 3 4 128 128" "word:1 2 128 128" "above:51 255"; do
        fails 3 "--salvage" fragfx "${pair%:*}.pgm" -o out.pgm
        warns "" fragfx "${pair%:*}.pgm" --salvage -o out.pgm
        [[ $(samples <out.pgm) == "${pair#*:}" ]]
    done
    warns truncated fragfx info short.pgm
}

# libjpeg-turbo decodes these from version 3 on, and ignores the scale that it is asked for.
@test "a lossless JPEG is resized from its real size, or refused by name" {
    # 640x480, in which every sample is the first prediction, 128.
    perl -e 'print "\xFF\xD8\xFF\xC3\0\x0B\x08\1\xE0\2\x80\1\1\x11\0\xFF\xC4\0\x14\0\1", "\0" x 16,
        "\xFF\xDA\0\x08\1\1\0\1\0\0", "\0" x 38400, "\xFF\xD9"' >in.jpg
    run --separate-stderr fragfx in.jpg --resize 60 -o out.pgm
    if ((status != 0)); then
        [[ $status == 3 && $stderr == *"lossless or hierarchical JPEG is not supported" ]]
        return
    fi
    cmp out.pgm <(pgmmake 0.502 60 45)
    refused "lossless coding" in.jpg --flip h
    fragfx in.jpg -o copy.jpg
    cmp <(coded copy.jpg) <(coded in.jpg)
}

@test "the hint of --salvage is a command that works, even where that option does not exist" {
    hint="; 'fragfx FILE --salvage -o NEW' saves what is left"
    for format in png jpg ppm; do
        head -c $(($(wc -c <"$PHOTO.$format") / 2)) "$PHOTO.$format" >short
        fails 3 "$hint" fragfx compare short "$PHOTO.png"
        fails 3 "$hint" fragfx "$PHOTO.png" --overlay short --salvage -o out.png
        refused "$hint" short
        warns truncated fragfx short --salvage -o "new.$format"
        quiet fragfx "new.$format" --in-place
    done
}
