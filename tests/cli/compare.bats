#!/usr/bin/env bats
# What `fragfx compare` lets pass, for two images.
# shellcheck disable=SC2154 # bats sets output
load common
load compare

@test "equal pixels match in any format and layout, without a GL driver" {
    export __EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent
    cwebp -quiet -lossless "$PHOTO.ppm" -o photo.webp
    pamdepth 65535 "$PHOTO.ppm" >deep.ppm
    pamstack -tupletype RGB_ALPHA "$PHOTO.ppm" <(pgmmake 1 320 240) | pamtopng -interlace >alpha.png
    for file in "$PHOTO.png" "$PHOTO.ppm" photo.webp deep.ppm alpha.png; do
        matches "$PHOTO.png" "$file"
    done
    matches "$PHOTO.jpg" <(djpeg "$PHOTO.jpg")
    ppmtopgm "$PHOTO.ppm" >gray.pgm
    matches gray.pgm <(ppmtoppm <gray.pgm)
}

@test "one channel off by one is counted, in alpha and at 16 bits too" {
    rgba 2 1 2 3 255 10 20 30 40 >a.pam
    for samples in '11 20 30 40' '10 21 30 40' '10 20 31 40' '10 20 30 41'; do
        # shellcheck disable=SC2086
        rgba 2 1 2 3 255 $samples >b.pam
        differs "b.pam: 1 pixel differs (50.00%) within 1x1+1+0, by up to 1 of 255" a.pam b.pam
    done
    differs "by up to 0.00389 of 255" <(echo 'P2 1 1 255 100') <(echo 'P2 1 1 65535 25701')
    differs "1 pixel" <(echo 'P2 1 1 255 100') <(echo 'P2 1 1 65535 25701') --threshold 0
}

@test "white, black and gray do not pass for transparent by any measure; hidden colour is ignored" {
    for level in 255 0 128; do
        rgba 1 $level $level $level 255 >solid.pam
        rgba 1 $level $level $level 0 >clear.pam
        for option in --metrics --tolerance=254 --threshold=0.1 --min-psnr=1 --min-ssim=0.1; do
            differs "1 pixel differs" solid.pam clear.pam $option
        done
    done
    matches clear.pam <(rgba 1 1 2 3 0)
    matches clear.pam <(rgba 1 1 2 3 0) --threshold 0 --min-psnr 1000 --min-ssim 1
}

@test "a different size always fails, on either side or both" {
    ppmmake white 4 6 >a.ppm
    for size in 5x6 3x6 4x7 4x5 6x4; do
        ppmmake white "${size%x*}" "${size#*x}" >b.ppm
        differs "b.ppm: the size is $size, not 4x6" a.ppm b.ppm --max-diff 100% --ignore 9x9+0+0
    done
    [[ $(field '[.status, .width, .height, .different_pixels]' a.ppm b.ppm) == '["size",4,6,null]' ]]
}

@test "images are compared as they are seen" {
    for orientation in 2 3 4 5 6 7 8; do
        cp "$PHOTO.png" turned.png
        tag "-Orientation#=$orientation" turned.png
        matches turned.png <(upright $orientation <"$PHOTO.ppm") --threshold 0
        run -1 fragfx compare turned.png "$PHOTO.png"
    done
}

@test "another colour space fails, but not another way to say the same" {
    for kind in p3 srgb; do
        make-profile $kind >$kind.icc
        cp "$PHOTO.png" $kind.png
        tag "-ICC_Profile<=$kind.icc" $kind.png
    done
    pnmtopng -gamma 1 "$PHOTO.ppm" >linear.png
    differs "p3.png: the colour space is p3, not sRGB" "$PHOTO.png" p3.png --max-diff 100%
    differs "the colour space is gAMA 1, not p3" p3.png linear.png
    differs "the colour space is gAMA 0.5, not gAMA 1" linear.png <(pnmtopng -gamma 0.5 "$PHOTO.ppm")
    [[ $(field .status srgb.png p3.png) == profile ]]
    matches "$PHOTO.png" p3.png --ignore-profile
    matches "$PHOTO.ppm" srgb.png
    matches srgb.png <(pnmtopng -gamma 0.45455 "$PHOTO.ppm")
    cwebp -quiet -lossless -metadata icc p3.png -o p3.webp
    matches p3.png p3.webp
    perl -pi -e 's/\0p\x003/\0q\x003/' p3.icc
    cp "$PHOTO.png" renamed.png
    tag '-ICC_Profile<=p3.icc' renamed.png
    [[ $(fragfx info renamed.png) == *"profile q3"* ]]
    matches p3.png renamed.png
}

@test "CMYK is compared ink by ink, and with RGB only if the colour space may differ" {
    need_corpus
    cp --no-preserve=mode "$FRAGFX_CORPUS/jpeg-kinds/cmyk-adobe-video.jpg" inks.jpg
    matches inks.jpg <(jpegtran -progressive inks.jpg) --min-ssim 1 --diff diff.png
    differs "pixels differ" inks.jpg <(jpegtran -flip horizontal inks.jpg)
    djpeg inks.jpg >rgb.ppm
    differs "the colour space is sRGB, not CMYK" inks.jpg rgb.ppm --tolerance 1
    matches inks.jpg rgb.ppm --tolerance 1 --ignore-profile
}

# apng PPM...: prints an animation of these 10x10 frames, 50 ms each.
apng() {
    perl -MCompress::Zlib -e 'sub chunk { $_ = join "", @_; print pack "N a* N", length() - 4, $_, crc32 $_ }
        print "\x89PNG\r\n\x1a\n";
        chunk "IHDR", pack "N2 C5", 10, 10, 8, 2, 0, 0, 0;
        chunk "acTL", pack "N2", scalar @ARGV, 0;
        for my $file (@ARGV) {
            my $rows = compress join "", map "\0$_", unpack "(a30)*", substr `cat $file`, -300;
            chunk "fcTL", pack "N5 n2 C2", $n++, 10, 10, 0, 0, 1, 20, 0, 0;
            chunk $n == 1 ? "IDAT" : "fdAT" . pack("N", $n++), $rows;
        }
        chunk "IEND"' "$@"
}

@test "every frame counts, and so do their number and their delays" {
    ppmmake white 10 10 >1.ppm
    ppmmake blue 10 10 >2.ppm
    ppmmake green 10 10 >3.ppm
    spot 5x2+1+2 red <2.ppm >changed.ppm
    img2webp -d 50 {1,2,3}.ppm -o a.webp
    img2webp -d 50 {1,changed,3}.ppm -o b.webp
    img2webp -d 50 {1,2}.ppm -o short.webp
    img2webp -d 50 {1,2}.ppm -d 80 3.ppm -o slow.webp
    matches a.webp <(cat a.webp)
    apng {1,2,3}.ppm >a.png
    apng {1,changed,3}.ppm >b.png
    matches a.png a.webp
    differs "10 pixels differ (10.00% of frame 2" a.png b.png
    differs "10 pixels differ (10.00% of frame 2, the worst) within 5x2+1+2" a.webp - --diff d.png <b.webp
    [[ $(color_at d.png 1 2) == "255 0 0" ]]
    differs "the limit is 9%" a.webp b.webp --max-diff 9%
    matches a.webp b.webp --max-diff 10
    differs "it has 2 frames, not 3" a.webp short.webp
    differs "it has 3 frames, not 1" 1.ppm a.webp
    differs "frame 3 lasts 80 ms, not 50" a.webp slow.webp
    fails 3 "further images follow" fragfx compare 1.ppm <(cat 1.ppm 2.ppm)
}

@test "an unreadable file is an error, even beside its own copy or an image of another size" {
    head -c -20 "$PHOTO.png" >cut.png
    cp cut.png copy.png
    ppmmake red 2 2 >small.ppm
    : >empty.png
    fails 3 "cut.png: the file is truncated" fragfx compare cut.png copy.png
    fails 3 "cut.png: the file is truncated" fragfx compare "$PHOTO.png" cut.png --diff diff.png
    fails 3 "cut.png: the file is truncated" fragfx compare small.ppm cut.png
    fails 3 "empty.png: the file is empty" fragfx compare empty.png empty.png
    fails 3 "none.png: cannot open" fragfx compare none.png small.ppm
    fails 3 "more than 3 pixels" fragfx compare small.ppm small.ppm --max-pixels 3
    only copy.png cut.png empty.png small.ppm
}

@test "every limit that is given must hold" {
    ppmmake rgb:80/80/80 100 100 >a.ppm
    spot 29x1+3+4 rgb:80/8a/80 <a.ppm >b.ppm
    for options in --tolerance=10 --max-diff=29 --max-diff=0.29% --threshold=0.1 --min-psnr=58; do
        matches a.ppm b.ppm $options
    done
    for options in --tolerance=9.9 --max-diff=28 --max-diff=0.28% --threshold=0.02 --min-psnr=59 \
        '--threshold=0.1 --tolerance=9' '--threshold=0.02 --tolerance=10' \
        '--min-psnr=58 --max-diff=28' '--min-psnr=58 --tolerance=9' '--min-psnr=58 --min-ssim=1'; do
        # shellcheck disable=SC2086
        differs "29 pixels differ (0.29%) within 29x1+3+4, by up to 10 of 255" a.ppm b.ppm $options
    done
    # 10 log10(255^2 * 30000 / 2900)
    differs "PSNR 58.27 dB is below 59" a.ppm b.ppm --min-psnr 59
    [[ $(fragfx compare a.ppm a.ppm --metrics) == "a.ppm: passes; PSNR inf dB; SSIM 1.000000" ]]
    [[ $(field '[.psnr, .ssim]' a.ppm a.ppm --metrics) == "[null,1]" ]]
}

@test "with the rest left out, a strip has the SSIM of the windows that reach it" {
    ppmmake gray 40 100 >a.ppm
    spot 40x5+0+0 rgb:c0/c0/c0 <a.ppm >b.ppm
    local expected
    expected=$(field .ssim <(pamcut -height 15 a.ppm) <(pamcut -height 15 b.ppm) --metrics)
    [[ $(field "[(.ssim - $expected | fabs < 1e-6), $expected < 1]" a.ppm b.ppm --metrics --ignore 40x95+0+5) == "[true,true]" ]]
}

@test "--ignore and --mask leave out just what they cover, and never everything" {
    ppmmake white 20 10 >a.ppm
    spot 4x2+3+4 black <a.ppm | spot 1x1+19+9 black >b.ppm
    ppmmake black 20 10 | spot 4x2+3+4 white | spot 1x1+19+9 rgb:ff/ff/fe | pnmtopng >mask.png
    matches a.ppm b.ppm --ignore 4x2+3+4 --ignore 50x50+19+9 --min-ssim 1
    differs "3 pixels differ" a.ppm b.ppm --ignore 3x2+3+4
    differs "1 pixel differs (0.52%) within 1x1+19+9" a.ppm b.ppm --mask mask.png
    matches a.ppm b.ppm --mask <(cat mask.png) --ignore 1x1+19+9
    fails 3 "leave nothing to compare" fragfx compare a.ppm b.ppm --mask a.ppm
    fails 3 "leave nothing to compare" fragfx compare a.ppm a.ppm --ignore 99x99-1-1
    fails 3 "it is 20x10, but its mask is 320x240" fragfx compare a.ppm a.ppm --mask "$PHOTO.png"
    fails 3 "masks/: cannot open" fragfx compare a.ppm a.ppm --mask masks/
}

# discs SHIFT ALPHA: a PNG of anti-aliased discs, moved and tinted by SHIFT, on a ground of ALPHA.
discs() {
    perl -e 'my ($shift, $ground) = @ARGV;
        print "P7\nWIDTH 97\nHEIGHT 61\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n";
        for my $y (0 .. 60) { for my $x (0 .. 96) {
            my $n = int($x / 20) + 5 * int($y / 20);
            my $cover = 5 + $n % 7 - sqrt(($x % 20 - 9 - $shift * ($n % 4)) ** 2 + ($y % 20 - 9) ** 2);
            $cover = $cover < 0 ? 0 : $cover > 1 ? 1 : $cover;
            my @ink = ($n * 53 % 200 + $shift * $n * 9, $n * 97 % 256, $n * 31 % 256, 255);
            print pack "C*", map { int($ink[$_] * $cover + ($_ < 3 ? 250 : $ground) * (1 - $cover)) } 0 .. 3;
        } }' "$@" | pamtopng
}

@test "--threshold counts as pixelmatch 7.2.0 does, over translucency too" {
    # What it gave for these pictures, without and with includeAA.
    while read -r alpha threshold excusing including; do
        discs 0 "$alpha" >a.png
        discs 0.3 "$alpha" >b.png
        [[ $(field .different_pixels a.png b.png --threshold "$threshold") == "$excusing" ]]
        [[ $(field .different_pixels a.png b.png --threshold "$threshold" --include-aa) == "$including" ]]
    done <<<'255 0 2230 2951
        255 0.05 1046 1561
        255 0.1 5 348
        255 0.3 3 64
        40 0 2437 2951
        40 0.05 1179 1515
        40 0.1 78 252
        40 0.3 7 24'
}

@test "--threshold gives every count that pixelmatch publishes" {
    need_corpus
    cd "$FRAGFX_CORPUS/screenshots"
    rows=0
    while read -r golden actual threshold count; do
        [[ $(field .different_pixels "$golden" "$actual" --threshold "$threshold") == "$count" ]]
        rows=$((rows + 1))
    done < <(tail -n +2 pixelmatch-7.2-counts.tsv)
    ((rows == 11))
}

@test "PSNR and SSIM are those of scikit-image 0.19.3" {
    discs 0 255 >a.png
    discs 0.3 255 >b.png
    [[ $(field '[.psnr - 23.069853, .ssim - 0.924120] | map(fabs < 1e-5)' a.png b.png --metrics) == "[true,true]" ]]
}

@test "the picture is the faded golden, with a lone pixel highlighted and the rest in their colours" {
    ppmmake white 100 100 | spot 9x9+0+90 black >a.ppm
    spot 1x1+40+40 black <a.ppm | spot 1x1+5+5 rgb:fe/fe/fe | spot 1x1+70+70 black >b.ppm
    differs "1 pixel" a.ppm b.ppm --tolerance 1 --ignore 5x5+70+70 --diff new/d.png
    pngcheck -q new/d.png
    while read -r x y color; do
        diff <(color_at new/d.png "$x" "$y") <(echo "$color")
    done <<<'40 40 255 0 0
        47 32 255 140 160
        99 40 255 220 227
        5 5 255 230 40
        70 70 190 220 255
        0 98 183 183 183
        99 0 255 255 255'
    # No picture of an earlier run is left in its place.
    matches a.ppm a.ppm --diff new/d.png
    [[ $(color_at new/d.png 40 40) == "255 255 255" ]]
}

@test "images of different sizes get a picture that holds both" {
    ppmmake white 3000 40 >a.ppm
    ppmmake white 30 100 | spot 1x1+2+38 black >b.ppm
    differs "the size is" <(cat a.ppm) - --threshold 0.1 --diff d.png < <(cat b.ppm)
    [[ $(pngcheck d.png) == *3000x100* && $(color_at d.png 2 38) == "255 0 0" ]]
    [[ $(color_at d.png 30 0) == "240 110 240" && $(color_at d.png 0 40) == "240 110 240" ]]
    [[ $(color_at d.png 29 0) == "255 255 255" ]]
    fails 3 "would be 3000x100, over --max-pixels" fragfx compare a.ppm b.ppm --diff e.png --max-pixels 200000
}

@test "memory does not follow the height" {
    need_plain_build
    pnmtile 2000 10000 "$PHOTO.ppm" >a.ppm
    spot 50x50+9+9000 red <a.ppm >b.ppm
    run -1 /usr/bin/time -qf %M -o peak fragfx compare a.ppm b.ppm -j 2 --threshold 0.1 --metrics --diff d.png
    (($(<peak) < 30000))
}

@test "a bad command is refused before anything is written" {
    cp "$PHOTO.png" a.png
    cp "$PHOTO.jpg" b.jpg
    ln a.png link.png
    while IFS='|' read -r words message; do
        # shellcheck disable=SC2086
        fails 2 "$message" fragfx compare $words </dev/null
    done <<<'a.png|name GOLDEN and ACTUAL
        a.png b.jpg c.png|c.png: compare takes two
        - -|only one
        a.png .|give two of a kind
        - b.jpg --update|the golden must be a file
        a.png b.jpg --treshold 0.1|did you mean --threshold?
        a.png b.jpg --threshold 10|from 0 to 1
        a.png b.jpg --max-diff 0.5|such as 0.5%
        a.png b.jpg --max-diff 101%|such as 0.5%
        a.png b.jpg --max-diff 5 --max-diff 1%|given twice
        a.png b.jpg --include-aa|only --threshold
        a.png b.jpg --ignore 5x5|is not WxH+X+Y
        a.png b.jpg --diff d.jpg|end its name in .png
        a.png b.jpg --diff ./a.png|it is the golden too
        a.png b.jpg --diff link.png|it is an input
        a.png b.jpg --diff ./|it is an input
        a.png b.jpg --report out --junit out|it is --junit too
        a.png b.jpg --report -|needs a file'
    only a.png b.jpg link.png
    cmp a.png "$PHOTO.png"
}
