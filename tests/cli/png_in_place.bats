#!/usr/bin/env bats
# What a PNG keeps under --in-place: its coding, other programs' chunks, and its hidden still.
load common
load files

# chunks FILE TYPES: the whole chunks whose type matches that pattern, in hexadecimal, one a line.
chunks() {
    perl -0777 -e 'open F, "<", $ARGV[0]; $_ = substr <F>, 8;
        while (length >= 12) { $c = substr $_, 0, 12 + unpack("N"), ""; $t = substr $c, 4, 4;
            print "$t ", unpack("H*", $c), "\n" if $t =~ /^($ARGV[1])$/; last if $t eq "IEND" }' "$@"
}

# chunk_order FILE TYPES: the types alone, with one for a run of them.
chunk_order() {
    chunks "$@" | cut -c-4 | uniq | xargs
}

# with_chunk BEFORE TYPE DATA <PNG: the PNG with such a chunk before the first of type BEFORE.
# A ~ in DATA is a NUL.
with_chunk() {
    perl -0777 -MCompress::Zlib -e '$_ = <STDIN>; ($c = $ARGV[1] . $ARGV[2]) =~ tr/~/\0/;
        substr($_, index($_, $ARGV[0]) - 4, 0) = pack("N a* N", length($c) - 4, $c, crc32($c));
        print' "$@"
}

PICTURE='IHDR|PLTE|tRNS|IDAT|acTL|fcTL|fdAT'

@test "a PNG whose pixels stay keeps its palette, depth and interlacing, and only metadata changes" {
    pamdepth 2 "$PHOTO.ppm" | pnmtopng -transparent black >palette.png
    ppmtopgm "$PHOTO.ppm" | pamditherbw | pamtopnm | pnmtopng >bits.png
    pnmtopng -interlace "$PHOTO.ppm" >interlaced.png
    ffmpeg -v error -f lavfi -i testsrc=64x48:r=10:d=0.3 -f apng clip.png
    for file in palette.png bits.png interlaced.png clip.png; do
        chunks $file "$PICTURE" >want
        tag -GPSLatitude=1 -EXIF:Artist=Ann $file
        quiet fragfx $file --in-place --metadata safe --flip h --flip h
        [[ $(tags $file -GPSLatitude -Artist) == Ann ]]
        quiet fragfx $file --in-place --metadata none --drop-extras
        chunks $file '(?!IEND)....' | cmp - want
        pngcheck -q $file
    done
    fragfx bits.png --in-place --depth 8
    [[ $(tags bits.png -BitDepth) == 8 ]]
    fragfx interlaced.png -o new.png
    [[ $(tags new.png -Interlace) == 0 ]]
}

@test "a copied PNG is checked, gets back its IEND, and keeps its orientation tag" {
    head -c -12 "$PHOTO.png" >in.png
    quiet fragfx in.png --in-place
    cmp in.png "$PHOTO.png"
    tag -EXIF:Orientation#=6 in.png
    quiet fragfx in.png --in-place --metadata safe
    [[ $(tags in.png -Orientation -ImageSize) == "6 320 240" ]]
    quiet fragfx in.png --in-place --compression fast
    pngtopam in.png | cmp - <(upright 6 <"$PHOTO.ppm")
    head -c -200 "$PHOTO.png" >cut.png
    refused truncated cut.png --metadata none
}

@test "an interlaced PNG stays interlaced when its pixels change, at any size and depth" {
    for size in "1 1" "1 9" "9 1" "2 2" "3 5" "8 8" "37 21" "900 700"; do
        for maxval in 255 65535; do
            # shellcheck disable=SC2086
            sample-picture $size | pamdepth $maxval | pamfunc -adder 1 >in.ppm
            pnmtopng -force -interlace in.ppm >in.png
            quiet fragfx in.png --in-place --invert
            [[ $(pngcheck in.png) == *", interlaced"* ]]
            pngtopam in.png | cmp - <(pnminvert in.ppm)
        done
    done
}

@test "chunks that are safe to copy stay on their side of the pixels" {
    with_chunk IDAT prVt first <"$PHOTO.png" | with_chunk IEND laSt second >in.png
    chunks in.png 'prVt|laSt' >want
    for option in --metadata=all --compression=small --invert --frames=2; do
        quiet fragfx in.png --in-place $option
        chunks in.png 'prVt|laSt' | cmp - want
        [[ $(chunk_order in.png 'prVt|IDAT|laSt|IEND') == "prVt IDAT laSt IEND" ]]
    done
    refused "chunks of another program (prVt laSt)" in.png --metadata none
    refused "chunks of another program, which this redaction" in.png --region 9x9+0+0 --fill black
    fragfx in.png --metadata all -o new.png
    fragfx in.png --in-place --drop-extras
    [[ -z $(chunks new.png 'prVt|laSt') && -z $(chunks in.png 'prVt|laSt') ]]
}

@test "other chunks, editors' documents and trailing data stay only while the pixels do" {
    with_chunk IDAT gmAP map <"$PHOTO.png" >gain.png
    with_chunk IDAT prVt $'\x89PNG' <"$PHOTO.png" >preview.png
    with_chunk IDAT tEXt "scene~$(head -c 300 "$PHOTO.jpg" | base64 -w0)" <"$PHOTO.png" >editor.png
    cat "$PHOTO.png" - <<<' notes' >notes.png
    for pair in "gain:(gmAP)" "preview:(prVt)" "editor:an unknown kind" "notes:an unknown kind"; do
        file=${pair%:*}.png
        cp "$file" original
        quiet fragfx "$file" --in-place
        cmp <(chunks "$file" .... | sort) <(chunks original .... | sort)
        cmp <(tail -c 20 "$file") <(tail -c 20 original)
        refused "${pair#*:}" "$file" --invert
        cp original dropped.png
        quiet fragfx dropped.png --in-place --invert --drop-extras
        [[ $(chunk_order dropped.png ....) == "IHDR IDAT IEND" && $(tail -c 8 dropped.png) == IEND* ]]
    done
    refused "(gmAP)" gain.png --compression small
    refused "an unknown kind" notes.png --metadata safe
    cat "$PHOTO".{png,png} >two.png
    refused "further images" two.png
}

@test "hints stay with a copied picture, and are no reason to refuse an edit" {
    pnmtopng -background red -modtime '2020-01-02 03:04:05' "$PHOTO.ppm" | with_chunk IDAT iDOT 1234 >in.png
    quiet fragfx in.png --in-place
    [[ $(chunk_order in.png ....) == "IHDR bKGD tIME IDAT IEND" ]]
    quiet fragfx in.png --in-place --region 9x9+0+0 --fill black
    [[ $(chunk_order in.png ....) == "IHDR IDAT IEND" ]]
}

@test "an APNG's hidden still stays while the pixels do" {
    ffmpeg -v error -f lavfi -i testsrc=64x48:r=10:d=0.3 -pix_fmt rgb24 -f apng clip.png
    # Without its fcTL the first frame is hidden, and the others are counted anew.
    perl -0777 -MCompress::Zlib -ne 'print substr $_, 0, 8, "";
        while (length) { $c = substr substr($_, 0, 12 + unpack("N"), ""), 4, -4;
            next if $c =~ /^fcTL/ && !$seen++;
            substr($c, 4, 4) = pack "N", $c =~ /^acTL/ ? 2 : $n++ if $c =~ /^(acTL|fcTL|fdAT)/;
            print pack "N a* N", length($c) - 4, $c, crc32($c) }' clip.png >in.png
    chunks in.png "$PICTURE" >want
    quiet fragfx in.png --in-place --metadata none
    chunks in.png "$PICTURE" | cmp - want
    refused "a still for viewers without animation" in.png --invert
    quiet fragfx in.png --in-place --drop-extras
    [[ $(chunk_order in.png 'fcTL|IDAT') == "fcTL IDAT fcTL" ]]
}
