#!/usr/bin/env bats
# --in-place works on the only copy: it keeps what it can, and refuses to lose or leak the rest.
load common
load files

make_extras() {
    printf '\0\0\0\x18ftypmp42\0\0\0\0mp42isom\0\0\0\x0cmdatfilm' >video.mp4
    cp "$PHOTO.jpg" still.jpg
    tag -XMP-GCamera:MicroVideo=1 -XMP-GCamera:MicroVideoOffset=36 still.jpg
    cat still.jpg video.mp4 >motion.jpg
    pamflip -lr "$PHOTO.ppm" | cjpeg >right.jpg
    multi_picture 020002 "$PHOTO.jpg" right.jpg >stereo.jpg
    printf 'urn:iso:std:iso:ts:21496:-1\0\0\0\0\0' >iso
    pgmramp -lr 80 60 | cjpeg | with_segment E2 iso >map.jpg
    with_segment E2 iso <"$PHOTO.jpg" >base.jpg
    multi_picture 0 base.jpg map.jpg >hdr.jpg
    cp "$PHOTO.jpg" portrait.jpg
    tag '-XMP-GDepth:DepthImage<=map.jpg' portrait.jpg
    cmyk_jpeg >inks.jpg
    cat "$PHOTO.jpg" - <<<'notes' >notes.jpg
}

@test "an edit that would lose an extra is refused by its name, unless --drop-extras" {
    make_extras
    for pair in "motion:a video" "stereo:a second picture" "hdr:a gain map" "portrait:a depth map" \
        "inks:CMYK" "notes:data of an unknown kind"; do
        file=${pair%:*}.jpg
        refused "$file: it holds ${pair#*:}" "$file" --invert
        refused "--drop-extras" "$file" --metadata none
        fragfx "$file" --invert --in-place --drop-extras
        [[ $(exiftool -s "$file") != *@(MicroVideo|MPImage|Depth)* ]]
        [[ $(tags "$file" -ColorComponents) == 3 && $(tail -c 2 "$file") == $'\xff\xd9' ]]
    done
    cat stereo.jpg video.mp4 >both.jpg
    refused "a video" both.jpg --flip h
    fails 2 "it is for --in-place" fragfx both.jpg --drop-extras -o out.jpg
}

@test "extras stay while the picture does, and their index stays true" {
    make_extras
    for option in --quality=keep --quality=30; do
        fragfx {motion,stereo,hdr,portrait}.jpg --in-place $option
        tail -c 36 motion.jpg | cmp - video.mp4
        [[ $(tags motion.jpg -MicroVideoOffset) == 36 ]]
        exiftool -b -MPImage2 stereo.jpg | cmp - right.jpg
        [[ $(tags stereo.jpg -MPImage1:MPImageLength) == $(($(wc -c <stereo.jpg) - $(wc -c <right.jpg))) ]]
        exiftool -b -MPImage2 hdr.jpg | cmp - map.jpg
        [[ $(grep -ao ts:21496 hdr.jpg | wc -l) == 2 ]]
        exiftool -b -DepthImage portrait.jpg | cmp - map.jpg
    done
    djpeg hdr.jpg | cmp - <(djpeg "$PHOTO.jpg" | cjpeg -quality 30 | djpeg)
    fragfx inks.jpg --in-place --rotate 90
    [[ $(tags inks.jpg -ColorComponents -ImageSize) == "4 48 64" ]]
}

@test "a picture with extras is not turned away from them" {
    make_extras
    tag -Orientation#=6 base.jpg
    multi_picture 0 base.jpg map.jpg >hdr.jpg
    fragfx hdr.jpg --in-place -q 50
    [[ $(tags hdr.jpg -Orientation -ImageSize) == "6 320 240" ]]
    djpeg hdr.jpg | cmp - <(djpeg base.jpg | cjpeg -quality 50 | djpeg)
}

@test "previews and padding are no extras; data after any other format is" {
    make_extras
    multi_picture 010001 "$PHOTO.jpg" right.jpg >camera.jpg
    head -c 100 /dev/zero >>camera.jpg
    quiet fragfx camera.jpg --flip h --in-place
    [[ -z $(tags camera.jpg -MPF:all) ]]
    cwebp -quiet "$PHOTO.ppm" -o photo.webp
    for file in "$PHOTO".{png,ppm} photo.webp; do
        cat "$file" video.mp4 >motion
        refused "a video" motion --flip h
        quiet fragfx motion --flip h --in-place --drop-extras
    done
}

@test "a WebP's unknown chunks and trailing data stay while its picture does" {
    cwebp -quiet "$PHOTO.ppm" -o plain.webp
    perl -0777 -pe '$_ .= "LAYR\3\0\0\0one\0LAYR\4\0\0\0more"; substr($_, 4, 4) = pack "V", length() - 8' \
        plain.webp >in.webp
    echo notes >>in.webp
    cp in.webp original
    quiet fragfx in.webp --in-place
    cmp in.webp original
    refused "chunks of another program (LAYR)" in.webp --invert
    quiet fragfx in.webp --in-place --drop-extras
    cmp in.webp plain.webp
}

@test "phones' gain maps" {
    need_corpus
    for file in "$FRAGFX_CORPUS"/{photos/pixel6pro-01,jpeg-kinds/gainmap-iphone-display-p3}.jpg; do
        cat "$file" >in.jpg
        refused "it holds a gain map, which" in.jpg --resize 100
        fragfx in.jpg --in-place -q 70
        cmp <(exiftool -b -MPImage2 -XMP -MakerNotes:all "$file") <(exiftool -b -MPImage2 -XMP -MakerNotes:all in.jpg)
    done
}

@test "a JPEG keeps its tables, sampling and progression" {
    for options in '-quality 98' '-quality 60 -progressive' '-quality 80,40 -sample 2x1' -arithmetic -rgb -grayscale; do
        # shellcheck disable=SC2086
        cjpeg $options "$PHOTO.ppm" >in.jpg
        # shellcheck disable=SC2086
        djpeg in.jpg | pnminvert | cjpeg $options >want.jpg
        fragfx in.jpg --invert --in-place
        cmp <(djpeg in.jpg) <(djpeg want.jpg)
        [[ $(tags in.jpg -EncodingProcess) == "$(tags want.jpg -EncodingProcess)" ]]
    done
}

@test "a lossy WebP keeps about its quality" {
    for quality in 30 60 80 97; do
        cwebp -quiet -q $quality "$PHOTO.ppm" -o in.webp
        dwebp -quiet in.webp -ppm -o - | pamflip -lr >flipped.ppm
        fragfx in.webp --flip h --in-place
        low=$(fragfx flipped.ppm -q $((quality - 8)) -f webp | wc -c)
        high=$(fragfx flipped.ppm -q $((quality > 92 ? 100 : quality + 8)) -f webp | wc -c)
        echo "$quality: $low $(wc -c <in.webp) $high"
        ((low <= $(wc -c <in.webp) && $(wc -c <in.webp) <= high))
    done
}

@test "a PNM keeps its kind, its notation and its maximum value, whatever its name" {
    ppmtopgm "$PHOTO.ppm" | pamcut -width 317 >gray
    pamditherbw gray | pamtopnm >bits
    pamdepth 1000 "$PHOTO.ppm" >deep
    pamdepth 15 gray | pamtopam >shallow
    pnmtoplainpnm bits >plain-bits
    pnmtoplainpnm deep >plain-deep
    for file in gray bits deep shallow plain-bits plain-deep; do
        kind=$(pamfile $file)
        pamflip -lr $file | pamtopam >want
        fragfx $file --flip h --in-place
        [[ $(pamfile $file) == "$kind" ]]
        pamtopam <$file | pamtable | cmp - <(pamtable want)
    done
    fragfx deep --grayscale --depth 8 --in-place
    [[ $(pamfile deep) == *"PPM raw"*"maxval 255" ]]
}

@test "a redaction is refused while private metadata would stay unasked" {
    cwebp -quiet "$PHOTO.ppm" -o photo.webp
    for pair in "-GPSLatitude=1:a location" "-XMP:GPSLatitude=1:a location" "-IPTC:City=X:a location" \
        "-SerialNumber=1:serial numbers" "-XMP-aux:SerialNumber=1:serial numbers" "-Comment=X:comments" \
        "-UserComment=X:comments" "-XMP-dc:Description=X:comments"; do
        for file in "$PHOTO".{jpg,png}; do
            cp "$file" in
            tag "${pair%:*}" in
            refused "it holds ${pair##*:}, which" in --region 9x9+0+0 --fill black
        done
    done
    tag -GPSLatitude=1 -SerialNumber=1 -ImageDescription=X photo.webp
    for step in --blur=3 --box-blur=3 --pixelate=4 --median=1 --erode=3 --dilate=3 --bilateral=3; do
        refused "a location, serial numbers and comments" photo.webp --region 9x9+0+0 --region 9x9+9+9 $step
    done
    quiet fragfx photo.webp --in-place --region 9x9+0+0 --invert --region all --blur 1
    quiet fragfx photo.webp --in-place --region 9x9+0+0 --fill black --metadata all
    [[ $(tags photo.webp -GPSLatitude) == 1 ]]
    quiet fragfx photo.webp --in-place --region 9x9+0+0 --fill black --metadata safe
    [[ -z $(tags photo.webp -GPS:all -SerialNumber -ImageDescription) ]]
    cp "$PHOTO.jpg" in.jpg
    tag -Make=Acme -XMP-dc:Creator=Studio in.jpg
    quiet fragfx in.jpg --in-place --region 9x9+0+0 --fill black
}

@test "a redaction says when a hard link still holds the original" {
    cp "$PHOTO.png" in.png
    ln in.png link.png
    warns "hard link" fragfx in.png --in-place --region 9x9+0+0 --fill black
    cmp link.png "$PHOTO.png"
    quiet fragfx in.png --in-place --region 9x9+0+0 --fill red
}
