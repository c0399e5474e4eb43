#!/usr/bin/env bats
# Colour descriptions travel with the pixels, or the pixels are converted.
load common

# with_profile KIND FILE: gives FILE the profile KIND.icc.
with_profile() {
    make-profile "$1" >"$1.icc"
    tag "-ICC_Profile<=$1.icc" "$2"
}

# with_chunk PNG TYPE HEXADECIMAL: prints the file with that chunk after its header.
with_chunk() {
    head -c 33 "$1"
    perl -MCompress::Zlib -e '$_ = $ARGV[0] . pack "H*", $ARGV[1]; print pack "N a* N", length() - 4, $_, crc32 $_' "$2" "$3"
    tail -c +34 "$1"
}

profile_in() {
    exiftool -b -ICC_Profile "$1"
}

@test "a profile travels between JPEG, PNG and WebP, and the values stay" {
    cp "$PHOTO.png" in.png
    with_profile p3 in.png
    fragfx in.png --kernel normal --lossless -o a.webp
    fragfx a.webp -o b.png
    fragfx b.png -o c.jpg
    fragfx c.jpg -o d.png
    for file in a.webp b.png c.jpg d.png; do
        profile_in $file | cmp - p3.icc
    done
    pngtopam b.png | cmp - "$PHOTO.ppm"
    valid a.webp b.png c.jpg d.png
}

@test "an overlay takes on the colour space of the image under it" {
    # The same two colours, by the matrices of CSS Color 4.
    echo 'P3 1 1 255  200 100 50' | pnmtopng -force >p3.png
    echo 'P3 1 1 255  215 93 31' | pnmtopng -force >srgb.png
    with_profile p3 p3.png
    within 1 <(fragfx p3.png --invert --overlay srgb.png | pngtopam) <(pngtopam p3.png)
    within 1 <(fragfx srgb.png --invert --overlay p3.png | pngtopam) <(pngtopam srgb.png)
    fragfx p3.png --invert --overlay p3.png | pngtopam | cmp - <(pngtopam p3.png)
}

@test "the background is sRGB, however the image describes its own colours" {
    cp "$PHOTO.png" profile.png
    with_profile p3 profile.png
    with_chunk "$PHOTO.png" cICP 0c0d0001 >cicp.png
    pnmtopng -gamma 1 "$PHOTO.ppm" >gamma.png
    for file in profile.png cicp.png gamma.png; do
        fragfx $file --translate 9,0 --background '#c84020' --depth 16 | fragfx --srgb --depth 8 --crop 1x1+0+0 -o corner.ppm
        within 1 corner.ppm <(ppmmake '#c84020' 1 1)
    done
}

@test "where it cannot travel, and with --srgb or --metadata none, the pixels are converted first" {
    # In sRGB, by the matrices of CSS Color 4, and clipped.
    echo 'P3 2 1 255  200 100 50  50 128 70' | pnmtopng -force >in.png
    with_profile p3 in.png
    for options in '-f ppm' --srgb '--metadata none'; do
        # shellcheck disable=SC2086
        fragfx in.png $options >out
        [[ -z $(profile_in out) ]]
        fragfx out -f ppm >got.ppm
        within 1 got.ppm <(echo 'P3 2 1 255  215 93 31  0 130 63')
    done
    within 1 <(fragfx in.png --chroma 0.5 -f ppm) <(echo 'P3 2 1 255  108 46 16  0 65 31')
}

@test "an RGB profile keeps a gray result in an RGB file; sRGB does not" {
    cp "$PHOTO.jpg" p3.jpg
    cp "$PHOTO.jpg" srgb.jpg
    with_profile p3 p3.jpg
    with_profile srgb srgb.jpg
    for kind in png jpg; do
        fragfx p3.jpg --grayscale -o out.$kind
        [[ $(fragfx info out.$kind) == *" rgb, 8-bit, profile p3,"* ]]
        valid out.$kind
        fragfx srgb.jpg --grayscale -o out.$kind
        [[ $(fragfx info out.$kind) == *" gray, "* && -z $(profile_in out.$kind) ]]
    done
}

@test "a gray profile stays with gray, and is converted for colour" {
    echo 'P2 3 1 255  1 55 255' | pnmtopng -force >in.png
    with_profile linear-gray in.png
    fragfx in.png -o out.jpg
    profile_in out.jpg | cmp - linear-gray.icc
    fragfx in.png --chroma 1,1,0 -o out.png
    [[ -z $(profile_in out.png) && $(pngtopam out.png | samples) == "13 13 0 128 128 0 255 255 0" ]]
    fragfx in.png --lossless -o out.webp
    [[ -z $(profile_in out.webp) && $(dwebp -quiet out.webp -ppm -o - | samples) == "13 13 13 128 128 128 255 255 255" ]]
}

@test "a profile that does not fit its file, or is damaged, is ignored as viewers do" {
    cjpeg -grayscale "$PHOTO.ppm" >gray.jpg
    with_profile p3 gray.jpg
    head -c 300 p3.icc >short.icc
    cjpeg -icc short.icc "$PHOTO.ppm" >damaged.jpg
    for file in gray.jpg damaged.jpg; do
        fragfx $file -o out.png
        [[ -z $(profile_in out.png) ]]
        fragfx $file -f pnm | cmp - <(djpeg $file)
    done
}

@test "every way of saying sRGB is never converted" {
    pnmtopng -gamma .45455 "$PHOTO.ppm" >gamma.png
    with_chunk gamma.png cHRM "$(printf %08x 31270 32900 64000 33000 30000 60000 15000 6000)" >primaries.png
    pnmtopng -gamma 1 "$PHOTO.ppm" >linear
    with_chunk linear sRGB 00 >chunk.png
    cp "$PHOTO.png" profile.png
    with_profile srgb profile.png
    for file in *.png; do
        fragfx "$file" --srgb -f ppm | cmp - "$PHOTO.ppm"
    done
}

@test "gAMA and cHRM travel to PNG, and are converted for JPEG, at both depths and with alpha" {
    echo 'P3 1 1 65535  13107 13107 13107' | pnmtopng -force -gamma 1 -alpha <(echo 'P2 1 1 65535 4660') >linear.png
    fragfx linear.png -o out.png
    [[ $(tags out.png -Gamma) == 1 ]]
    # 0.2 in linear light is 1.055 * 0.2^(1/2.4) - 0.055 = 0.48453.
    read -r red _ _ alpha < <(fragfx linear.png -f pam | samples)
    ((red >= 31754 - 8 && red <= 31754 + 8 && alpha == 4660))
    echo 'P3 1 1 255  200 100 50' | pnmtopng -force >plain.png
    with_chunk plain.png cHRM "$(printf %08x 31270 32900 68000 32000 26500 69000 15000 6000)" >p3.png
    fragfx p3.png -o out.png
    [[ $(tags out.png -RedX) == 0.68 ]]
    within 2 <(fragfx p3.png -q 100 -f jpeg | djpeg) <(echo 'P3 1 1 255  215 93 31')
}

@test "cICP outranks the rest, travels to PNG, and keeps a profile that agrees with it" {
    echo 'P3 1 1 255  200 100 50' | pnmtopng -force -gamma 1 >plain.png
    with_chunk plain.png cICP 0c0d0001 >p3.png
    fragfx p3.png --kernel normal -o out.png
    [[ $(fragfx info out.png) == *"cICP 12/13/0/1"* ]]
    within 1 <(fragfx out.png -f ppm) <(echo 'P3 1 1 255  215 93 31')
    with_profile p3 p3.png
    fragfx p3.png -o out.jpg
    profile_in out.jpg | cmp - p3.icc
    with_chunk plain.png cICP 09100001 >hdr.png
    fragfx hdr.png -o out.png
    fails 3 "HDR cICP 9/16/0/1" fragfx hdr.png -o out.jpg
}

@test "--background goes under alpha, in the picture's own colour space" {
    echo 'P2 2 1 255  0 0' | pnmtopng -force -alpha <(echo 'P2 2 1 255  0 51') >in.png
    [[ $(fragfx in.png -f pnm | samples) == "255 204" ]]
    [[ $(fragfx in.png -f pnm --background '#f80' | samples) == "255 136 0 204 109 0" ]]
    [[ $(fragfx in.png -f pnm --background RebeccaPurple | samples) == "102 51 153 82 41 122" ]]
    [[ $(fragfx in.png -f pnm --background '#00000033' | samples) == "204 163" ]]
    fails 2 "the nearest name is white" fragfx in.png -f pnm --background whte
    echo 'P3 1 1 255  1 2 3' | pnmtopng -force -alpha <(echo 'P2 1 1 255 0') >p3.png
    with_profile p3 p3.png
    within 2 <(fragfx p3.png --background red -q 100 -f jpeg | djpeg) <(echo 'P3 1 1 255  234 51 35')
}
