#!/usr/bin/env bats
# Animations: filtered, made from a still with --frames, and taken apart.
load common

# moving.webp has frames a, b, b and c, which last 10, 250, 0 and 40 ms, and plays three times.
make_animation() {
    pamscale -width 64 "$PHOTO.ppm" >a.ppm
    pamflip -lr a.ppm >b.ppm
    ppmmake red 10 6 | pnmpaste - 21 13 b.ppm >c.ppm
    for name in a b c; do cwebp -quiet -lossless $name.ppm -o $name.webp; done
    webpmux -frame a.webp +10 -frame b.webp +250 -frame b.webp +0 -frame c.webp +40 -loop 3 \
        -o moving.webp 2>/dev/null
    rm {a,b,c}.webp
}

# The loop count and each frame's milliseconds.
webp_timing() {
    webpinfo "$1" | awk '/Loop count|Duration/ { print $NF }' | xargs
}

# The number of frames, the loop count and each frame's seconds.
png_timing() {
    local at
    tags "$1" -AnimationFrames -AnimationPlays
    grep -obUa fcTL "$1" | cut -d : -f 1 | while read -r at; do
        od -An -tu2 --endian=big -j $((at + 24)) -N 4 "$1" | awk '{ print $1 "/" $2 }'
    done
}

@test "every frame is filtered, and the timing is kept from format to format" {
    make_animation
    fragfx moving.webp --invert -o out.apng
    [[ $(png_timing out.apng | xargs) == "4 3 1/100 1/4 0/1 1/25" ]]
    fragfx --lossless -f webp <out.apng >out.webp
    [[ $(webp_timing out.webp) == "3 10 250 0 40" ]]
    fragfx out.webp -f ppm | cmp - <(for name in a b b c; do pnminvert $name.ppm; done)
    fragfx out.apng --invert -f ppm | cmp - <(cat {a,b,b,c}.ppm)
    png-samples out.apng | samples | cmp - <(pnminvert a.ppm | samples)
    webpmux -get frame 4 out.webp -o patch.webp
    dwebp -quiet patch.webp -ppm -o - | cmp - <(pamcut 20 12 11 7 c.ppm | pnminvert)
    webpinfo -quiet out.webp
    [[ $(fragfx info out.apng) == *"4 frames" ]]
    fragfx moving.webp --fps 20 -o even.webp
    [[ $(webp_timing even.webp) == "3 50 50 50 50" ]]
}

@test "a still format in one file needs {frame} or --first-frame" {
    make_animation
    fails 3 "animation of 4 frames, which a jpeg file cannot hold" fragfx moving.webp -o out.jpg
    fails 2 "out.ppm: a ppm file cannot hold 3 frames" fragfx a.ppm --frames 3 -o out.ppm
    fails 3 "would lose" fragfx moving.webp --first-frame --in-place
    fails 2 "an animation already" fragfx moving.webp --frames 3 -o out.png
    only {a,b,c}.ppm moving.webp
    fragfx moving.webp --first-frame -f ppm | cmp - a.ppm
    fragfx moving.webp --first-frame --frames 2 -f ppm | cmp - <(cat a.ppm a.ppm)
    fragfx moving.webp -o 'out/{stem}-{frame:02}.ppm'
    fragfx -o 'out/{frame}.png' <moving.webp
    [[ $(tree out) == "1.png 2.png 3.png 4.png moving-01.ppm moving-02.ppm moving-03.ppm moving-04.ppm" ]]
    cat out/*.ppm | cmp - <(cat {a,b,b,c}.ppm)
    pngtopnm out/4.png | cmp - c.ppm
}

@test "--in-place and batches keep every frame, and a damaged animation leaves nothing" {
    make_animation
    mkdir in
    fragfx moving.webp -o in/moving.png
    cp moving.webp a.ppm in/
    fragfx in --invert -o out/
    fragfx in --invert --in-place
    diff -r in out
    for file in in/moving.*; do
        fragfx "$file" --invert -f ppm | cmp - <(cat {a,b,b,c}.ppm)
    done
    { head -c -20 out/moving.png && printf X && tail -c 19 out/moving.png; } | tee bad.png >was
    fails 3 "bad.png: frame 4: damaged PNG: fdAT: CRC error" fragfx bad.png --in-place
    cmp bad.png was
    cat moving.webp a.ppm >two.webp
    fails 3 "further images" fragfx two.webp --in-place
}

@test "no numbered frame may land on an input or on another's frame" {
    make_animation
    cp a.ppm f3.ppm
    fails 2 "f3.ppm: the output is also the input" fragfx f3.ppm --frames 4 -o 'f{frame}.ppm'
    cp a.ppm moving4.ppm
    fails 2 "moving4.ppm: the output for moving.webp is also an input" \
        fragfx moving.webp moving4.ppm -o '{stem}{frame}.ppm'
    fails 2 "out/moving41.ppm: both" fragfx moving.webp moving4.ppm --first-frame --frames 41 \
        -o 'out/{stem}{frame}.ppm'
    only {a,b,c,f3,moving4}.ppm moving.webp
}

@test "--skip-done resumes numbered frames" {
    make_animation
    touch -d '1 hour ago' moving.webp
    sleep 0.02 # the clock of file times is coarse
    status() { fragfx moving.webp --skip-done --json -o 'out/{frame}.ppm' | jq -r .status; }
    [[ $(status) == ok && $(status) == skipped ]]
    rm out/4.ppm
    [[ $(status) == ok ]]
    cmp out/4.ppm c.ppm
    cp out/1.ppm out/2.ppm
    [[ $(status) == ok ]]
    cmp out/2.ppm b.ppm
}

@test "animations in a stream" {
    make_animation
    fragfx moving.webp -o moving.png
    cat moving.png c.ppm moving.webp >in
    fragfx --stream -f ppm <in | cmp - <(cat {a,b,b,c,c,a,b,b,c}.ppm)
    fragfx --stream --first-frame -f ppm <in | cmp - <(cat {a,c,a}.ppm)
    fragfx --stream <in | fragfx --stream -o 'out/{frame}.ppm'
    cat out/{1..9}.ppm | cmp - <(cat {a,b,b,c,c,a,b,b,c}.ppm)
}

@test "a stream into one PNG or WebP file is an animation" {
    make_animation
    cat {a,b,c}.ppm >in
    for jobs in 1 2; do
        fragfx --stream -j $jobs --fps 25 -o out.png <in
        [[ $(png_timing out.png | xargs) == "3 0 1/25 1/25 1/25" ]]
        apng_frames out.png | cmp - in
        fragfx --stream -j $jobs --lossless -o out.webp <in
        [[ $(webp_timing out.webp) == "0 33 34 33" ]]
        fragfx out.webp -f ppm | cmp - in
    done
    valid out.png
    webpinfo -quiet out.webp
    cat c.ppm moving.webp | fragfx --stream --fps 10 -o joined.png
    apng_frames joined.png | cmp - <(cat {c,a,b,b,c}.ppm)
    cat moving.webp c.ppm | fragfx --stream -o joined.webp
    [[ $(webp_timing joined.webp) == "3 10 250 0 40 33" ]]
}

@test "a stream of one image gives a file that decoders of stills read" {
    fragfx --stream --lossless -o out.webp <"$PHOTO.ppm"
    dwebp -quiet out.webp -ppm -o - | cmp - "$PHOTO.ppm"
    fragfx --stream -o out.png <"$PHOTO.ppm"
    pngtopnm out.png | cmp - "$PHOTO.ppm"
}

@test "a stream's animation keeps the first image's profile and metadata" {
    make-profile p3 >p3.icc
    cp "$PHOTO.jpg" in.jpg
    tag -ICC_Profile'<=p3.icc' -Artist=Ann in.jpg
    for file in out.png out.webp; do
        cat in.jpg in.jpg | fragfx --stream -o $file
        exiftool -b -ICC_Profile $file | cmp - p3.icc
        [[ $(tags $file -Artist) == Ann ]]
    done
    cat in.jpg "$PHOTO.jpg" >mixed
    fails 3 "frame 2 has another colour space than the first; give --srgb" fragfx --stream mixed -o out.png
    fragfx --stream mixed --srgb -o out.png
}

@test "a stream's later frames are widened to the first, and never narrowed or cut" {
    make_animation
    ppmtopgm a.ppm >gray.pgm
    pamstack -quiet -tupletype RGB_ALPHA b.ppm gray.pgm >alpha.pam
    cat a.ppm gray.pgm | fragfx --stream -o out.png
    apng_frames out.png | cmp - <(cat a.ppm <(ppmtoppm <gray.pgm))
    cat gray.pgm alpha.pam | fragfx --stream --lossless -o out.webp
    webpmux -get frame 2 out.webp -o second.webp
    dwebp -quiet second.webp -pam -o - | samples | cmp - <(samples <alpha.pam)
    cp out.png old.png
    fails 3 "out.png: frame 2 has colour, which the first lacks" fragfx --stream <(cat gray.pgm a.ppm) -o out.png
    fails 3 "frame 2 has alpha" fragfx --stream <(cat a.ppm alpha.pam) -o out.png
    fails 3 "frame 2 has 16 bits" fragfx --stream <(cat a.ppm <(pamdepth 65535 a.ppm)) -o out.png
    cat a.ppm "$PHOTO.ppm" >sizes
    fails 3 "frame 2 is 320x240, but the animation is 64x48; give --resize 64x48,fit=pad" fragfx --stream sizes -o out.png
    cmp out.png old.png
    fragfx --stream sizes --resize 64x48,fit=pad -o out.png
}

@test "FROM..TO moves evenly, and --loop stops one frame short" {
    pgmmake 0 1 1 >black.pgm
    levels() { fragfx "$@" -f pgm | od -An -v -tu1 -w12 | awk '{ print $NF }' | xargs; }
    [[ $(levels black.pgm --frames 6 --luminance 0..1) == "0 51 102 153 204 255" ]]
    [[ $(levels black.pgm --frames 5 --luminance 1..0 --loop) == "255 204 153 102 51" ]]
    [[ $(levels black.pgm --frames 1 --luminance 0.2..1) == 51 ]]
    fragfx black.pgm --frames 4 -o equal.png
    [[ $(levels equal.png --luminance 0..0.6) == "0 51 102 153" ]]
    mkdir looks
    echo 1 >looks/1..2.txt
    printf '%s\n' '--kernel ../looks/1..2.txt,bias=0..2/5' >looks/fade
    [[ $(levels black.pgm --frames 3 --preset looks/fade) == "0 51 102" ]]
}

@test "each frame is what the same steps give alone" {
    pamscale -width 40 "$PHOTO.ppm" | tee in.ppm | pamscale -width 9 >logo.ppm
    steps() {
        echo --kernel emboss --hue "$1" --region "10x10+$2+0" --invert --region all --gamma 2 \
            --overlay "logo.ppm,x=$2" --camera "$2,0,$3"
    }
    # shellcheck disable=SC2046
    fragfx in.ppm --frames 3 $(steps 0..90 0..20 1..2) >moved
    for values in '0 0 1' '45 10 1.5' '90 20 2'; do
        # shellcheck disable=SC2046,SC2086
        fragfx in.ppm $(steps $values)
    done | cmp - moved
}

@test "the canvas is the largest frame's, and its channels hold every frame's" {
    printf 'P2 3 3 255 1 2 3 4 5 6 7 8 9\n' >in.pgm
    fragfx in.pgm --frames 2 --crop 1..3x3..1+0+0 -o 'gray{frame}.pam'
    [[ $(samples <gray1.pam) == "0 0 1 255 0 0 0 0 4 255 0 0 0 0 7 255 0 0" ]]
    [[ $(samples <gray2.pam) == "0 0 0 0 0 0 1 255 2 255 3 255 0 0 0 0 0 0" ]]
    fragfx in.pgm --frames 2 --crop 1..3x1+0+0 --background red -o '{frame}.pnm'
    [[ $(samples <1.pnm) == "255 0 0 1 1 1 255 0 0" && $(samples <2.pnm) == "1 1 1 2 2 2 3 3 3" ]]
    fragfx in.pgm --frames 2 --crop 1x1 --chroma 1..2,1,1 -o '{frame}.pnm'
    [[ $(samples <1.pnm) == "5 5 5" && $(samples <2.pnm) == "10 5 5" ]]
}

@test "thirty frames a second last a second, even if they are equal" {
    fragfx --size 4x4 --frames 30 -o out.webp
    [[ $(webp_timing out.webp) == "0$(printf ' 33 34 33%.0s' {1..10})" ]]
    fragfx --size 4x4 --frames 2 --fps 30000/1001 >out.png
    [[ $(png_timing out.png | xargs) == "2 0 1001/30000 1001/30000" ]]
}

@test "colour, metadata and orientation are treated as for a still" {
    make-profile p3 >p3.icc
    cp "$PHOTO.jpg" in.jpg
    tag -ICC_Profile'<=p3.icc' -Orientation#=6 -Artist=Ann -GPSLatitude=1 -XMP:Title=Odd in.jpg
    for file in out.png out.webp; do
        fragfx in.jpg --frames 2 --luminance 0..0.1 -o $file
        exiftool -b -ICC_Profile $file | cmp - p3.icc
        [[ $(tags $file -ImageSize -Artist -GPSLatitude -Title) == "240 320 Ann" ]]
        fragfx in.jpg --frames 2 --metadata all -o $file
        fragfx $file --in-place
        [[ $(tags $file -GPSLatitude -Title) == "1 Odd" ]]
    done
    webpinfo -diag out.webp | tail -n 1 | grep -x 'No error detected.'
}

@test "--size is a transparent canvas" {
    [[ $(fragfx --size 2x1 -f pam | samples) == "0 0 0 0 0 0 0 0" ]]
    [[ $(fragfx --size 2x1 --region 1x1+1+0 --fill blue | pngtopam -alphapam | samples) == "0 0 0 0 0 0 255 255" ]]
    fails 2 "--size: it makes a canvas" fragfx "$PHOTO.ppm" --size 2x2 -o out.png
    fails 2 "not WxH" fragfx --size 20 -o out.png
    fails 2 "--size: it takes none" fragfx --size 2x2 -o out/
    fails 3 --max-pixels fragfx --size 100000x100000 -o out.png
}

@test "an animated parameter that cannot work is refused before any frame is written" {
    cp "$PHOTO.ppm" a.ppm
    cp a.ppm b.ppm
    fails 2 "--hue 0..90: FROM..TO needs --frames N" fragfx a.ppm --hue 0..90 -o out.png
    fails 2 "FROM..TO needs --frames N" fragfx a.ppm b.ppm --hue 0..90 -o out/
    fails 2 "--stream: its length is not known" fragfx --stream a.ppm --hue 0..90 -o out.png
    fails 2 "'-1' is not a number" fragfx a.ppm --frames 3 --gamma 1..-1 -o '{frame}.png'
    fails 2 "frame 2: --kernel: divisor" fragfx a.ppm --frames 3 --kernel 1,divisor=1..-1 -o '{frame}.png'
    fails 2 "frame 3: --region 9x9+400+0 misses" \
        fragfx a.ppm --frames 3 --region 9x9+0..400+0 --invert -o '{frame}.png'
    fails 2 "frame 2: " fragfx a.ppm --frames 2 --chroma 1000 --chroma 1..1000 --chroma 9 -o '{frame}.png'
    fails 3 "frame 3: --resize: 800x600 is more than" \
        fragfx a.ppm --frames 3 --resize 100..800 --max-pixels 200000 -o '{frame}.png'
    fails 2 "from 1 to 100000" fragfx a.ppm --frames 0 -o out.png
    fails 2 "--fps" fragfx a.ppm --frames 2 --fps 0 -o out.png
    only a.ppm b.ppm
}
