#!/usr/bin/env bats
# WebP, odd JPEGs, kinds that we refuse, and `info`.
load common

make_translucent() {
    pgmramp -lr 320 240 | pamstack -quiet -tupletype RGB_ALPHA "$PHOTO.ppm" - >alpha.pam
}

@test "WebP decodes as dwebp does: lossy, lossless, with and without alpha" {
    make_translucent
    for options in '-q 80' '-lossless -exact'; do
        for file in "$PHOTO.ppm" alpha.pam; do
            # shellcheck disable=SC2086
            cwebp -quiet $options "$file" -o in.webp
            [[ $file == alpha.pam ]] && kind=pam || kind=ppm
            fragfx in.webp -f "$kind" | cmp - <(dwebp -quiet in.webp "-$kind" -o -)
        done
    done
}

@test "lossless WebP keeps every sample, and is the default for a lossless input" {
    make_translucent
    fragfx alpha.pam --lossless -o a.webp
    fragfx a.webp --kernel normal -o b.webp
    dwebp -quiet b.webp -pam -o - | cmp - alpha.pam
    fragfx b.webp -q 90 -o c.webp
    webpinfo c.webp | grep 'Format: Lossy'
    valid ./*.webp
}

@test "lossy WebP follows --quality and keeps alpha exactly" {
    make_translucent
    fragfx alpha.pam -o high.webp
    fragfx alpha.pam -q 20 -o low.webp
    (($(wc -c <low.webp) < $(wc -c <high.webp)))
    dwebp -quiet low.webp -pam -o - | pamchannel 3 | cmp - <(pamchannel 3 <alpha.pam)
    fragfx "$PHOTO.ppm" -f webp | dwebp -quiet -ppm -o - -- - | pnmpsnr -target=32 - "$PHOTO.ppm" | grep -x match
    fails 3 "sides end at 16383" fragfx <(pgmmake 0 16384 1) -o wide.webp
}

@test "JPEG oddities that every viewer accepts" {
    for options in -baseline -progressive; do
        cjpeg $options "$PHOTO.ppm" >clean.jpg
        djpeg clean.jpg >want.ppm
        head -c -2 clean.jpg >no-end.jpg
        cat clean.jpg "$PHOTO.png" >trailer.jpg
        { head -c -2 clean.jpg; printf '\0\0\0\0\0\0\0\0\0\0\0\0\xff\xd9'; } >stray-at-end.jpg
        { head -c 20 clean.jpg; printf 'junk\xff\xff'; tail -c +21 clean.jpg; } >stray.jpg
        { head -c 11 clean.jpg; printf '\2'; tail -c +13 clean.jpg; } >version.jpg
        for file in no-end trailer stray-at-end stray version; do
            fragfx $file.jpg -f ppm | cmp - want.ppm
        done
    done
}

@test "a JPEG that ends between two scans is truncated" {
    cjpeg -progressive "$PHOTO.ppm" >progressive.jpg
    cjpeg -scans <(echo '0; 1; 2;') "$PHOTO.ppm" >separate.jpg
    for file in progressive.jpg separate.jpg; do
        head -c "$(LC_ALL=C grep -aboP '\xff\xda' $file | cut -d: -f1 | tail -1)" $file >short.jpg
        fails 3 truncated fragfx short.jpg -o out.png
    done
}

@test "too many scans" {
    cjpeg -progressive -grayscale -scans <(echo '0: 0-0,0,0; 0: 1-63,0,0;') "$PHOTO.ppm" >two.jpg
    tail -c +$(($(LC_ALL=C grep -aboP '\xff\xda' two.jpg | cut -d: -f1 | tail -1) + 1)) two.jpg | head -c -2 >scan
    { head -c -2 two.jpg; for _ in {1..500}; do cat scan; done; } >many.jpg
    fails 3 "at most 500 scans" fragfx many.jpg -o out.png
}

@test "what we cannot read is refused by name" {
    refused() {
        printf '%b' "$2" >in.jpg
        fails 3 "in.jpg: $1 is not supported" fragfx in.jpg -o out.png
    }
    refused HEIC '\0\0\0\x18ftypheic\0\0\0\0mif1heic'
    refused AVIF '\0\0\0\x1cftypmif1\0\0\0\0mif1avifmiaf'
    refused 'JPEG XL' '\xff\x0a\xfa\x7f'
    refused 'JPEG XL' '\0\0\0\x0cJXL \r\n\x87\n'
    pamtotiff -quiet -truecolor "$PHOTO.ppm" >a
    pnmquant -quiet 9 "$PHOTO.ppm" | pamtogif -quiet >b
    ppmtobmp -quiet "$PHOTO.ppm" >c
    fails 3 "TIFF is not" fragfx a -o out.png
    fails 3 "GIF is not" fragfx b -o out.png
    fails 3 "BMP is not" fragfx c -o out.png
    LC_ALL=C sed 's/\xff\xc0\x00\x11\x08/\xff\xc1\x00\x11\x0c/' "$PHOTO.jpg" >deep.jpg
    fails 3 "12-bit JPEG is not" fragfx deep.jpg -o out.png
    { head -c 8 "$PHOTO.png"; printf '\0\0\0\4CgBI\x50\0\x20\2\x2b\xd5\xb3\x7f'; tail -c +9 "$PHOTO.png"; } >apple.png
    fails 3 "CgBI" fragfx apple.png -o out.png
}

@test "info goes on past a bad file, and its JSON holds any name" {
    name=$'a"b\\\n\e.png'
    cp "$PHOTO.png" "$name"
    run -3 --separate-stderr fragfx info --json missing "$name" - <"$PHOTO.jpg"
    [[ $(jq -rs '.[0].file' <<<"$output") == "$name" ]]
    [[ $(jq -c '[.width, .height, .format, .channels, .depth, .profile, .orientation, .frames]' <<<"$output" | xargs) == \
        "[320,240,png,3,8,sRGB,1,1] [320,240,jpeg,3,8,sRGB,1,1]" ]]
}

@test "reported elsewhere: a blurred transparent PNG has no dark outline" {
    echo 'P3 3 1 255  0 0 0  255 200 0  0 0 0' | pnmtopng -force -alpha <(echo 'P2 3 1 255  0 255 0') >in.png
    [[ $(fragfx in.png --kernel box-blur -f pam | samples) == "255 200 0 85 255 200 0 85 255 200 0 85" ]]
}

@test "reported elsewhere: 16 bits convolve, the same from a pipe, with a kernel that sums to 0" {
    echo 'P2 3 1 65535  300 60000 3' | pamtopnm >in.pgm
    [[ $(pnmtopng in.pgm | fragfx --kernel box-blur | pngtopam | samples) == "20200 20101 20002" ]]
    [[ $(fragfx --kernel 1,0,-1 < <(cat in.pgm) | samples) == "0 297 59997" ]]
    [[ $(fragfx in.pgm --kernel 1,0,-1 | samples) == "0 297 59997" ]]
}

@test "reported elsewhere: the same job gives the same bytes, later too" {
    for kind in png jpeg webp; do
        fragfx "$PHOTO.jpg" --kernel emboss -f $kind >first.$kind
    done
    sleep 1
    for kind in png jpeg webp; do
        fragfx "$PHOTO.jpg" --kernel emboss -j 1 -f $kind | cmp - first.$kind
    done
}
