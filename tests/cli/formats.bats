#!/usr/bin/env bats
# Reading and writing, against netpbm, cjpeg and djpeg.
# shellcheck disable=SC2154 # bats sets stderr
load common
load files

@test "the output format comes from -f, the extension in any case, or the input" {
    fragfx "$PHOTO.ppm" -o a.PNG
    pngtopam a.PNG | cmp - "$PHOTO.ppm"
    fragfx "$PHOTO.png" -o b.png -f ppm
    cmp b.png "$PHOTO.ppm"
    fragfx b.png | cmp - "$PHOTO.ppm"
    fragfx "$PHOTO.png" -o c.JpG
    fragfx c.JpG | djpeg >/dev/null
}

@test "JPEG decodes as djpeg does" {
    for options in '-sample 1x1' '-sample 2x1' '-sample 1x2' '-sample 4x1' -progressive -arithmetic \
        -grayscale -rgb '-restart 1'; do
        # shellcheck disable=SC2086
        cjpeg $options "$PHOTO.ppm" >in.jpg
        fragfx in.jpg -f pnm | cmp - <(djpeg in.jpg)
    done
}

@test "JPEG encodes as cjpeg does, with each option" {
    same() { cmp <(fragfx "$1" -f jpeg "${@:3}" | djpeg) <(fragfx "$1" -f pnm | eval "cjpeg $2" | djpeg); }
    same "$PHOTO.png" '-quality 90'
    same "$PHOTO.png" '-quality 35 -sample 1x1' -q 35 --subsampling 444
    same "$PHOTO.png" '-quality 90 -sample 2x1' --subsampling=422
    cjpeg -sample 2x1 "$PHOTO.ppm" >422.jpg
    same 422.jpg '-quality 90 -sample 2x1' -q 90
    same 422.jpg '-quality 90' --subsampling 420
    fragfx "$PHOTO.png" --progressive -o out.jpg
    djpeg -verbose out.jpg 2>&1 >/dev/null | grep 'Start Of Frame 0xc2'
}

@test "every PNM kind reads as netpbm does" {
    ppmtopgm "$PHOTO.ppm" >gray.pgm
    pamditherbw gray.pgm | pamtopnm | pamcut -width 317 >bits.pbm
    pamdepth 1000 "$PHOTO.ppm" >deep.ppm
    pamdepth 15 gray.pgm >shallow.pgm
    for file in "$PHOTO.ppm" gray.pgm bits.pbm deep.ppm shallow.pgm; do
        [[ $file == deep.ppm ]] && maxval=65535 || maxval=255
        pamdepth -quiet "$maxval" "$file" >want
        fragfx "$file" | cmp - want
        pnmtoplainpnm "$file" | sed 's/$/\r/' | fragfx | cmp - want
        pamtopam <"$file" | fragfx -f pnm | cmp - want
    done
    [[ $(printf 'P5 # a\n#b\n2 # c\n1\n255\n\n ' | fragfx | samples) == "10 32" ]]
}

@test "alpha and 16 bits stay, and are flattened or rounded only for a format that lacks them" {
    printf 'P7\nWIDTH 2\nHEIGHT 1\nDEPTH 2\nMAXVAL 65535\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n' >in.pam
    printf '\x12\x34\xff\xff\x00\x00\x33\x33' >>in.pam
    fragfx in.pam -o out.png
    pngtopam -alphapam out.png | cmp - in.pam
    fragfx out.png -f pam | cmp - in.pam
    [[ $(fragfx in.pam -f pgm | samples) == "4660 52428" ]]
    [[ $(fragfx in.pam -f ppm --depth 8 | samples) == "18 18 18 204 204 204" ]]
    [[ $(echo 'P2 1 1 255 101' | fragfx --chroma 0.25 --depth 16 | samples) == 6489 ]]
}

@test "palettes, low depths, transparency keys and interlacing" {
    pnmquant -quiet 13 "$PHOTO.ppm" >few.ppm
    pnmtopng -interlace few.ppm | fragfx -f ppm | cmp - few.ppm
    ppmtopgm "$PHOTO.ppm" | pamdepth 3 >gray.pgm
    pnmtopng gray.pgm | fragfx -f pgm | cmp - <(pamdepth 255 gray.pgm)
    echo 'P3 2 1 255  255 0 0  1 2 3' | pnmtopng -force -transparent red >key.png
    [[ $(fragfx key.png -f pam | samples) == "255 0 0 0 1 2 3 255" ]]
}

@test "--compression small is smaller and as exact" {
    fragfx "$PHOTO.jpg" -o fast.png
    fragfx "$PHOTO.jpg" --compression small -o small.png
    (($(wc -c <small.png) < $(wc -c <fast.png)))
    pgmnoise -randomseed 1 -maxval 40 900 900 | pamdepth 255 >noise.pgm
    (($(fragfx noise.pgm -f png --compression small | wc -c) <= $(fragfx noise.pgm -f png | wc -c)))
    pngtopam small.png | cmp - <(djpeg "$PHOTO.jpg")
}

@test "a screenshot is at most 1.25 times zlib's size" {
    for line in {1..60}; do echo "Line $line of a page of text, much as a browser would show it."; done |
        pbmtext | pamscale -quiet 2.5 | pgmtoppm navy-ivory >page.ppm
    ours=$(fragfx page.ppm -f png | wc -c)
    ((ours * 100 <= $(pnmtopng -force -nofilter -compression 6 page.ppm | wc -c) * 125))
}

@test "a JPEG that is compressed in pieces has the same pixels and metadata" {
    pnmtile 2305 1901 "$PHOTO.ppm" | cjpeg -sample 1x3 >in.jpg
    tag -Make=Acme in.jpg
    for options in "-q 90" "--subsampling 420" "--subsampling 444 -q 100" --grayscale; do
        # shellcheck disable=SC2086 # several words
        for jobs in 2 3 7; do fragfx in.jpg $options -j $jobs -o $jobs.jpg; done
        run ! cmp -s 2.jpg 3.jpg
        cmp 3.jpg 7.jpg
        cmp <(djpeg -strict 2.jpg) <(djpeg -strict 3.jpg)
        [[ $(tags 3.jpg -Make) == Acme ]]
    done
}

@test "PBM is written as netpbm does, white from half way up" {
    ppmtopgm "$PHOTO.ppm" | pamcut -width 317 >gray.pgm
    pgmtopbm -threshold -value 0.5 gray.pgm >want.pbm
    fragfx gray.pgm -o out.pbm
    cmp out.pbm want.pbm
    fragfx want.pbm -o folder/
    cmp folder/want.pbm want.pbm
}

@test "an option that no output format heeds gets a warning" {
    for pair in png:--quality=50 png:--progressive webp:--subsampling=444 jpg:--compression=fast \
        jpg:--depth=16 ppm:--metadata=all; do
        option=${pair#*:}
        warns "no effect" fragfx "$PHOTO.png" "$option" -o "out.${pair%:*}"
        [[ $stderr == "fragfx: ${option%=*}"* ]]
    done
    warns "--lossless" fragfx "$PHOTO.png" --lossless -q 50 -o out.webp
    warns "no effect" fragfx "$PHOTO".{png,ppm} -q 50 -o folder/
    quiet fragfx "$PHOTO".{png,jpg} -q 50 --progressive --compression small --depth 16 -o folder/
    quiet fragfx "$PHOTO.jpg" --lossless --depth 8 -o out.png
}
