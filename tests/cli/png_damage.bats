#!/usr/bin/env bats
# Damaged and unusual PNGs, as the command meets them. tests/unit/png_damage.c has the details.
# shellcheck disable=SC2154 # bats sets stderr
load common

# clip.png has five frames, which clip.ppm holds one after another.
make_clip() {
    ffmpeg -v error -f lavfi -i testsrc=64x48:r=10:d=0.5 -pix_fmt rgb24 -f apng clip.png \
        -f image2pipe -c:v ppm clip.ppm
}

# offset_of FILE TYPE N: where the type of the Nth such chunk lies.
offset_of() {
    grep -obUa "$2" "$1" | sed -n "$3s/:.*//p"
}

@test "a PNG without its IEND is read in silence, even in a stream" {
    head -c -12 "$PHOTO.png" >in.png
    run -0 fragfx in.png -o out.ppm
    [[ -z $output ]]
    cmp out.ppm "$PHOTO.ppm"
    cat in.png in.png "$PHOTO.ppm" | fragfx --stream -f ppm | cmp - <(cat "$PHOTO".{ppm,ppm,ppm})
}

@test "a truncated PNG points to --salvage, which keeps the rows that are there" {
    head -c $(($(wc -c <"$PHOTO.png") * 2 / 3)) "$PHOTO.png" >cut.png
    fails 3 "cut.png: the file is truncated; 'fragfx FILE --salvage" fragfx cut.png -o out.ppm
    fails 0 "cut.png: warning: the file is truncated" fragfx cut.png --salvage -o out.ppm
    cmp <(pamcut -height 120 out.ppm) <(pamcut -height 120 "$PHOTO.ppm")
    cmp <(pamcut -top 220 out.ppm) <(ppmmake black 320 20)
}

@test "--salvage keeps an animation's whole frames, and reads past a wrong CRC" {
    make_clip
    frame_bytes=$(($(wc -c <clip.ppm) / 5))
    head -c $(($(offset_of clip.png fdAT 3) + 30)) clip.png >cut.png
    fails 3 "truncated; 'fragfx FILE --salvage" fragfx cut.png -o out.png
    fails 0 "cut.png: warning: the file is truncated" fragfx cut.png --salvage -o out.png
    apng_frames out.png | cmp - <(head -c $((3 * frame_bytes)) clip.ppm)

    cp clip.png crc.png
    printf XXXX | dd of=crc.png bs=1 seek=$(($(offset_of clip.png fcTL 4) - 8)) conv=notrunc status=none
    fails 3 "frame 3: damaged PNG: fdAT: CRC error; 'fragfx FILE --salvage" fragfx crc.png -o out.png
    fails 0 "warning: damaged PNG: fdAT: CRC error" fragfx crc.png --salvage -o out.png
    apng_frames out.png | cmp - clip.ppm

    head -c $(($(offset_of clip.png fcTL 2) - 40)) clip.png >first.png
    fails 0 "warning: the file is truncated" fragfx first.png --salvage -o out.ppm
    cmp -n 2000 out.ppm clip.ppm
}

@test "an animation that ffmpeg pipes has no count of its frames" {
    make_clip
    ffmpeg -v error -i clip.png -f apng - | fragfx --lossless -o out.webp
    [[ $(webpinfo out.webp | awk '/Duration/ { print $NF }' | xargs) == "100 100 100 100 100" ]]
    fragfx out.webp -f ppm | cmp - clip.ppm
}
