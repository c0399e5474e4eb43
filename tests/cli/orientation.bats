#!/usr/bin/env bats
# EXIF orientation is applied before the first step, and the tag is reset.
load common

@test "all eight, in JPEG, PNG and WebP, from a file and a pipe" {
    cwebp -quiet -lossless "$PHOTO.ppm" -o photo.webp
    for n in {1..8}; do
        cp "$PHOTO.jpg" in.jpg
        cp "$PHOTO.png" in.png
        cp photo.webp in.webp
        tag -Orientation#="$n" in.jpg in.png in.webp
        fragfx in.jpg -f ppm | cmp - <(djpeg "$PHOTO.jpg" | upright "$n")
        fragfx in.png -f ppm | cmp - <(upright "$n" <"$PHOTO.ppm")
        fragfx -f ppm < <(cat in.webp) | cmp - <(upright "$n" <"$PHOTO.ppm")
    done
}

@test "steps see the upright picture, and nothing turns it again" {
    cp "$PHOTO.png" in.png
    tag -Orientation#=6 -XMP-tiff:Orientation#=6 -ExifImageWidth=320 -PixelsPerUnitX=1000 -PixelsPerUnitY=2000 in.png
    upright 6 <"$PHOTO.ppm" | fragfx --kernel sobel-vertical >want.ppm
    fragfx in.png --kernel sobel-vertical --metadata all -o out.png
    pngtopam out.png | cmp - want.ppm
    [[ $(tags out.png -a -Orientation -ExifImageWidth -PixelsPerUnitX) == "1 1 240 2000" ]]
    [[ $(fragfx info in.png) == "in.png: 240x320 png, rgb, 8-bit, profile sRGB, orientation 6, 1 frame" ]]
}

@test "a PNG's orientation may follow its pixels, in a pipe too" {
    pnmtile 900 700 "$PHOTO.ppm" >big.ppm
    pnmtopng -compression 0 big.ppm >plain.png
    cp "$PHOTO.png" tagged.png
    tag -Orientation#=8 tagged.png
    from=$(($(grep -abo eXIf tagged.png | cut -d: -f1) - 4))
    to=$(($(grep -abo IDAT tagged.png | sed -n 's/:.*//;1p') - 4))
    { head -c -12 plain.png; head -c "$to" tagged.png | tail -c +$((from + 1)); tail -c 12 plain.png; } >late.png
    fragfx late.png -f ppm | cmp - <(upright 8 <big.ppm)
    fragfx -f ppm < <(cat late.png) | cmp - <(upright 8 <big.ppm)
}

@test "a value outside 1 to 8 leaves the picture as it is" {
    cp "$PHOTO.png" in.png
    tag -Orientation#=9 in.png
    fragfx in.png -f ppm | cmp - "$PHOTO.ppm"
}
