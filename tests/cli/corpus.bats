#!/usr/bin/env bats
# Every public file agrees with an independent decoder, or is refused by name.
load common

# The picture in a file of ours, as stored.
stored() {
    fragfx "$@" -o out.png
    valid out.png
    pngtopam out.png
}

as_seen() {
    upright "$(tags "$1" -IFD0:Orientation)"
}

@test "JPEGs" {
    need_corpus
    for file in "$FRAGFX_CORPUS"/{jpeg-kinds,exif-orientation,photos}/*.jpg; do
        echo "$file"
        case $file in
        */12bit-*) fails 3 "12-bit JPEG" fragfx "$file" -o out.png ;;
        */cmyk-*) within 1 <(stored "$file") <(djpeg "$file") ;;
        */ycck-*)
            jpgicc -q100 "$file" srgb.jpg >/dev/null
            stored "$file" | pnmpsnr -target=40 - <(djpeg srgb.jpg) | grep -x match
            ;;
        *) stored "$file" | cmp - <(djpeg "$file" | as_seen "$file") ;;
        esac
    done
}

@test "PNGs" {
    need_corpus
    for file in "$FRAGFX_CORPUS"/{png-kinds,photos,screenshots}/*.png; do
        echo "$file"
        case $file in
        */cgbi-*)
            fails 3 CgBI fragfx "$file" -o out.png
            continue
            ;;
        */apng-*) fails 3 "animation of 20 frames" fragfx "$file" -o out.jpg ;;
        esac
        fragfx "$file" --first-frame -o out.png
        valid out.png
        png-samples "$file" | as_seen "$file" >want.pam
        png-samples out.png | upright 1 | cmp - want.pam
    done
}

@test "PngSuite round-trips, and its x files are refused" {
    need_corpus
    for file in "$FRAGFX_CORPUS"/pngsuite/*.png; do
        if [[ $file == */x* ]]; then
            fails 3 PNG fragfx "$file" -o x.png
        else
            fragfx "$file" -o "${file##*/}"
            png-samples "$file" >want.pam
            png-samples "${file##*/}" | cmp - want.pam
        fi
    done
    valid ./*.png
}

@test "WebPs" {
    need_corpus
    for file in "$FRAGFX_CORPUS"/webp-kinds/*.webp; do
        echo "$file"
        if [[ $file == */animated-* ]]; then
            fails 3 animation fragfx "$file" -o out.jpg
            webpmux -get frame 1 "$file" -o still.webp
        else
            cat "$file" >still.webp
        fi
        stored "$file" --first-frame | cmp - <(dwebp -quiet still.webp -ppm -o - | as_seen "$file")
    done
}

@test "conversion to sRGB agrees with Little CMS's own tool" {
    need_corpus
    for file in "$FRAGFX_CORPUS"/jpeg-kinds/{gainmap,icc}-*.jpg; do
        djpeg "$file" | pamtotiff -quiet -truecolor >in.tif
        exiftool -b -ICC_Profile "$file" >in.icc
        tificc -c0 -i in.icc in.tif out.tif >/dev/null
        within 2 <(fragfx "$file" -f ppm) <(tifftopnm -quiet out.tif | as_seen "$file")
    done
}

@test "phone photos keep Display P3, and lose their location, thumbnail and gain map" {
    need_corpus
    for file in "$FRAGFX_CORPUS"/{photos/pixel6pro-01,jpeg-kinds/gainmap-iphone-display-p3}.jpg; do
        fragfx "$file" -o safe.jpg
        fragfx "$file" -o safe.webp -q 10
        fragfx "$file" --metadata all -o all.jpg
        for out in safe.jpg safe.webp all.jpg; do
            cmp <(exiftool -b -ICC_Profile "$file") <(exiftool -b -ICC_Profile $out)
            [[ $(tags $out -Model) == "$(tags "$file" -Model)" ]]
            [[ $(exiftool -s -a -G1 $out) != *@(Thumbnail|MPF|GainMap|hdrgm|Directory[I])* ]]
        done
        [[ -z $(tags safe.jpg -GPS:all) && $(tags all.jpg -GPS:all) == "$(tags "$file" -GPS:all)" ]]
        valid safe.jpg safe.webp
    done
}
