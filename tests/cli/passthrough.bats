#!/usr/bin/env bats
# A coded picture that no step changes is copied, and a JPEG's blocks are moved as jpegtran does.
load common
load files

same_pixels() {
    cmp <(djpeg -strict "$1") <(djpeg "$2")
}

@test "a JPEG whose pixels stay is copied byte for byte, under its new metadata" {
    for options in '-quality 98' '-quality 10' -progressive -optimize -arithmetic -grayscale -rgb '-restart 1'; do
        # shellcheck disable=SC2086
        cjpeg $options "$PHOTO.ppm" >in.jpg 2>/dev/null
        tag -Artist=Studio -SerialNumber=SECRET -Comment=SECRET in.jpg
        fragfx in.jpg -o safe.jpg
        fragfx --resize 999x999,enlarge=no --flip h --flip h -q keep < <(cat in.jpg) >piped.jpg
        cp in.jpg none.jpg
        fragfx none.jpg --in-place --metadata none
        for out in safe.jpg piped.jpg none.jpg; do
            cmp <(coded in.jpg) <(coded $out)
            same_pixels $out in.jpg
            run ! grep -a SECRET $out
        done
        [[ $(tags safe.jpg -Artist) == Studio && -z $(tags none.jpg -Artist) ]]
    done
}

@test "a copy leaves out what hides between scans and after the end" {
    cjpeg -progressive "$PHOTO.ppm" >clean.jpg
    perl -0777 -pe 's/(.*)\xff\xda/$1\xff\xfe\0\x08SECRET\xff\xe7\0\x08SECRET\xff\xda/s; $_ .= "SECRET"' clean.jpg >in.jpg
    fragfx in.jpg | cmp - clean.jpg
    cat "$PHOTO.jpg" clean.jpg "$PHOTO.jpg" >stream
    fragfx --stream < <(cat stream) | cmp - stream
}

@test "an encoder option, or a change of colour, encodes again" {
    cjpeg -quality 98 "$PHOTO.ppm" >in.jpg
    djpeg in.jpg | cjpeg -quality 90 >want.jpg
    for option in --quality=90 --subsampling=420 --progressive; do
        fragfx in.jpg $option -o out.jpg
        same_pixels out.jpg want.jpg
    done
    cmyk_jpeg >inks.jpg
    fragfx inks.jpg -o out.jpg
    [[ $(tags out.jpg -ColorComponents) == 3 ]]
}

@test "flips, right angles and crops of whole blocks are jpegtran's" {
    like() {
        fragfx in.jpg "${@:2}" -o out.jpg
        # shellcheck disable=SC2086
        jpegtran -perfect $1 in.jpg >want.jpg
        same_pixels out.jpg want.jpg
    }
    for options in '-sample 2x2' '-sample 2x1' '-sample 1x1 -progressive' '-grayscale -sample 2x2' '-sample 4x1 -arithmetic'; do
        # shellcheck disable=SC2086
        cjpeg -quality 70 $options "$PHOTO.ppm" >in.jpg
        like '-flip horizontal' --flip h
        like '-flip vertical' --flip v
        like '-rotate 90' --rotate 90
        like '-rotate 180' --rotate 180
        like '-rotate 270' --rotate -90
        like -transpose --rotate 90 --flip h
        like -transverse --rotate 90 --flip v
        like '-crop 96x64+32+48' --crop 96x64+32+48
        like '-rotate 90 -crop 64x96+16+32' --rotate 90 --crop 64x96+16+32
        [[ $(tags out.jpg -EncodingProcess) == "$(tags in.jpg -EncodingProcess)" ]]
    done
    cjpeg -optimize "$PHOTO.ppm" >in.jpg
    fragfx in.jpg --flip h | cmp - <(jpegtran -optimize -flip horizontal in.jpg)
    pamcut -width 315 "$PHOTO.ppm" | cjpeg >in.jpg
    like '-flip vertical' --flip v
    like '-crop 283x208+32+32' --crop 283x208+32+32
    like '-rotate 90' --rotate 90
}

@test "a move that does not fit the blocks is drawn, and loses no row or column" {
    pamcut -width 315 "$PHOTO.ppm" | cjpeg >in.jpg
    drawn() { same_pixels <(fragfx in.jpg "${@:2}") <(djpeg in.jpg | eval "$1" | cjpeg -quality 90); }
    drawn 'pamflip -lr' --flip h
    drawn 'pamcut 3 16 64 64' --crop 64x64+3+16
    # jpegtran would keep the cut-off pixels in the last blocks.
    drawn 'pamcut 16 16 60 64' --crop 60x64+16+16
}

@test "an orientation is applied to the blocks, or else stays in the tag" {
    ways=('' '' '-flip horizontal' '-rotate 180' '-flip vertical' -transpose '-rotate 90' -transverse '-rotate 270')
    for n in {2..8}; do
        cp "$PHOTO.jpg" in.jpg
        tag -Orientation#="$n" -Make=Acme in.jpg
        fragfx in.jpg -o out.jpg
        # shellcheck disable=SC2086
        same_pixels out.jpg <(jpegtran ${ways[n]} in.jpg)
        [[ $(tags out.jpg -Orientation) == 1 ]]
    done
    pamcut -height 235 "$PHOTO.ppm" | cjpeg >in.jpg
    tag -Orientation#=6 -XMP-tiff:Orientation#=6 -Make=Acme in.jpg
    for policy in safe all none; do
        cp in.jpg out.jpg
        fragfx out.jpg --in-place --metadata $policy
        cmp <(coded in.jpg) <(coded out.jpg)
        [[ $(tags out.jpg -a -Orientation) == 6?( 6) ]]
    done
    [[ -z $(tags out.jpg -Make) ]]
    fragfx in.jpg --metadata none -o out.jpg
    [[ $(tags out.jpg -ImageSize -EXIF:all) == "235 320" ]]
}

@test "a WebP's picture is copied: lossy, with alpha, lossless and animated" {
    pgmramp -lr 320 240 | pamstack -quiet -tupletype RGB_ALPHA "$PHOTO.ppm" - >alpha.pam
    cwebp -quiet -q 40 "$PHOTO.ppm" -o lossy.webp
    cwebp -quiet -q 40 alpha.pam -o alpha.webp
    cwebp -quiet -lossless alpha.pam -o lossless.webp
    webpmux -frame lossy.webp +70 -frame alpha.webp +30 -loop 3 -o moving.webp 2>/dev/null
    for file in lossy alpha lossless moving; do
        cp $file.webp in.webp
        tag -Artist=Studio -SerialNumber=SECRET -XMP:Title=SECRET in.webp
        perl -0777 -pi -e '$_ .= "JUNK\6\0\0\0SECRET"; substr($_, 4, 4) = pack "V", length() - 8' in.webp
        fragfx in.webp -o safe.webp
        run ! grep -a SECRET safe.webp
        [[ $(tags safe.webp -Artist) == Studio ]]
        webpinfo -quiet safe.webp
        fragfx safe.webp --in-place --metadata none
        cmp safe.webp $file.webp
    done
    # A frame whose size is odd is read by libwebp's decoder, but not by its muxer.
    perl -0777 -pe 'substr($_, 48, 4) = pack "V", unpack("V", substr $_, 48, 4) - 1' moving.webp >odd.webp
    fragfx odd.webp -o out.webp
    webpinfo -quiet out.webp
    tag -Orientation#=6 lossy.webp
    fragfx lossy.webp -o out.webp
    cmp <(dwebp -quiet out.webp -ppm -o -) <(dwebp -quiet lossy.webp -ppm -o -)
    [[ $(tags out.webp -Orientation) == 6 ]]
}

@test "damage is not copied unseen" {
    cwebp -quiet "$PHOTO.ppm" -o whole.webp
    head -c 3000 whole.webp >short.webp
    head -c 9000 "$PHOTO.jpg" >short.jpg
    fails 3 truncated fragfx short.webp -o out.webp
    fails 3 truncated fragfx short.jpg -o out.jpg
    fails 3 truncated fragfx short.jpg --rotate 90 -o out.jpg
    only whole.webp short.webp short.jpg
}

@test "-q keep takes a JPEG's own tables, in pieces too" {
    for options in '-quality 98' '-quality 60,30 -sample 1x1' '-quality 5'; do
        # shellcheck disable=SC2086
        pnmtile 2305 1901 "$PHOTO.ppm" | cjpeg $options >in.jpg 2>/dev/null
        fragfx in.jpg --crop 2300x1900+1+1 -q keep -j 3 -o out.jpg
        # shellcheck disable=SC2086
        same_pixels out.jpg <(djpeg in.jpg | pamcut 1 1 2300 1900 | cjpeg $options 2>/dev/null)
    done
    cjpeg -quality 60 "$PHOTO.ppm" >in.jpg
    fragfx in.jpg -q keep -f webp | cmp - <(fragfx in.jpg -q 60 -f webp)
    warns "no quality of its own" fragfx "$PHOTO.png" -q keep -o out.jpg
    same_pixels out.jpg "$PHOTO.jpg"
}
