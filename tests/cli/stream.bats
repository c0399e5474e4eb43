#!/usr/bin/env bats
# Image after image through one pipe.
load common

make_frames() {
    pamflip -lr "$PHOTO.ppm" | pamcut -width 201 >b.ppm
    cp "$PHOTO".{ppm,png,jpg} .
    pnmtopng -interlace b.ppm >b.png
    cjpeg -progressive b.ppm >b.jpg
    cwebp -quiet b.ppm -o b.webp
    echo 'P2 2 1 255 1 2' >plain.pgm
    frames=(photo.ppm photo.png b.png photo.jpg b.jpg plain.pgm b.webp b.ppm photo.png)
}

@test "frames of any kind and size come out in order, as they would alone" {
    make_frames
    for frame in "${frames[@]}"; do fragfx "$frame" --kernel emboss; done >want
    cat "${frames[@]}" | tee all | fragfx --stream --kernel emboss | cmp - want
    fragfx all --stream --kernel emboss -o /dev/stdout | cmp - want
    fragfx all --stream -f ppm -o out.ppm
    [[ $(pamfile -count out.ppm) == *"9 images" ]]
}

@test "each frame is answered before the next is sent" {
    make_frames
    mkfifo in out
    fragfx --stream --kernel emboss <in >out &
    exec {to}>in {from}<out
    for frame in "${frames[@]}"; do
        fragfx "$frame" --kernel emboss >want
        cat "$frame" >&"$to"
        timeout 20 head -c "$(wc -c <want)" <&"$from" | cmp - want
    done
    exec {to}>&-
    wait $!
}

@test "frames can go to numbered files" {
    cat "$PHOTO".{jpg,png} | fragfx --stream -o 'out/f{frame:04}.ppm'
    [[ $(tree out) == "f0001.ppm f0002.ppm" ]]
    cmp out/f0002.ppm "$PHOTO.ppm"
    cat "$PHOTO".{ppm,ppm} >clip1.ppm
    fails 2 "also the input" fragfx --stream clip1.ppm -o 'clip{frame}.ppm'
    fails 2 --stream fragfx --stream -o out/ <"$PHOTO.png"
}

@test "a bad frame is named, and those before it are out" {
    { cat "$PHOTO.ppm"; head -c 999 "$PHOTO.ppm"; } >in
    fails 3 "standard input: frame 2: the file is truncated" bash -c 'fragfx --stream <in >out'
    cmp out "$PHOTO.ppm"
    fails 3 "frame 1: the file is empty" fragfx --stream </dev/null
}

@test "a usage error exits 2, as it does without --stream" {
    cp "$PHOTO.png" logo.png
    for stream in --stream --verbose; do
        fails 2 "misses" fragfx $stream --region 9x9+400+0 --invert -o out.ppm <"$PHOTO.ppm"
        fails 2 "a step reads this image" fragfx $stream --overlay logo.png -o logo.png <"$PHOTO.ppm"
    done
    cmp logo.png "$PHOTO.png"
    only logo.png
}

@test "a phone's previews and gain maps are not frames" {
    need_corpus
    cat "$FRAGFX_CORPUS"/{jpeg-kinds/gainmap-iphone-display-p3,photos/pixel6pro-01}.jpg "$PHOTO.jpg" >in
    fragfx --stream -f ppm < <(cat in) | pamfile -allimages | grep -oE '[0-9]+ by [0-9]+' >sizes
    [[ $(xargs <sizes) == "384 by 512 4080 by 3072 320 by 240" ]]
}
