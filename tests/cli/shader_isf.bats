#!/usr/bin/env bats
# --shader with ISF files whose results are known in advance.
# shellcheck disable=SC2016,SC2154 # ISF has $WIDTH; bats sets output
load common
load shaders

IMAGE='{"NAME": "inputImage", "TYPE": "image"}'

@test "the origin is the bottom left, by every way of sampling" {
    column
    isf a.fs "\"INPUTS\": [$IMAGE]" 'gl_FragColor = vec4(IMG_THIS_PIXEL(inputImage).r,
        IMG_PIXEL(inputImage, vec2(0.5, 0.5)).g, IMG_NORM_PIXEL(inputImage, vec2(0.0, 1.0)).b,
        isf_FragNormCoord.y * 0.4 * IMG_SIZE(inputImage).y + _inputImage_imgRect.w - RENDERSIZE.y);'
    gives "10 150 30 153  200 150 30 51" column.ppm --shader a.fs
}

inputs() {
    isf a.fs '"DESCRIPTION": "A\u001b[2J test", "INPUTS": [
        {"NAME": "level", "LABEL": "How high", "TYPE": "float", "DEFAULT": 3, "MIN": 1, "MAX": 9},
        {"NAME": "middle", "TYPE": "float", "MIN": 10, "MAX": 30},
        {"NAME": "mode", "TYPE": "long", "VALUES": [4, 8], "LABELS": ["Soft", "Very hard"]},
        {"NAME": "on", "TYPE": "bool", "DEFAULT": true}, {"NAME": "bang", "TYPE": "event"},
        {"NAME": "spot", "TYPE": "point2D", "DEFAULT": [5, 6]},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0.2, 0, 0.4]},
        {"NAME": "wave", "TYPE": "audio"}]' \
        'gl_FragColor = vec4(level + middle, float(mode) + (on ? 10.0 : 0.0) + (bang ? 100.0 : 0.0), spot.y, 0.0) / 255.0
                        + vec4(0.0, 0.0, tint.g, tint.a);'
}

@test "inputs of every type, with their defaults and set" {
    inputs
    gives "23 14 57 102" --size 1x1 --shader a.fs
    gives "18 108 129 255" --size 1x1 --shader a.fs,level=8,middle=10,'mode=very hard',on=false,bang=1,spot=0:1,tint=green
    gives "23 18 159 255" --size 1x1 --shader a.fs,mode=8,tint=0:0.6:0
    fails 2 "level: '10' is not a number from 1 to 9" fragfx --size 1x1 --shader a.fs,level=10
    fails 2 "mode: '5' is not one of 4 (Soft), 8 (Very hard)" fragfx --size 1x1 --shader a.fs,mode=5
    fails 2 "it has level, middle, mode, on, bang, spot, tint, wave" fragfx --size 1x1 --shader a.fs,TIME=1
}

@test "list shows ranges and defaults, and no control characters" {
    inputs
    run -0 fragfx list a.fs
    [[ $output == *'A\x1b[2J test'* && $output == *"level="*"How high; float, 1 to 9; default 3"* ]]
    [[ $output == *"4 (Soft), 8 (Very hard); default 4"* && $output == *"colour; default 0:0.2:0:0.4"* ]]
}

@test "a transition starts from the input" {
    column
    echo 'P3 1 1 255 110 120 130' >end.ppm
    isf a.fs '"INPUTS": [{"NAME": "endImage", "TYPE": "image"}, {"NAME": "startImage", "TYPE": "image"},
                         {"NAME": "progress", "TYPE": "float", "MIN": 0, "MAX": 1}]' \
        'gl_FragColor.rgb = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress).rgb;'
    gives "10 20 30 200 150 100  60 70 80 155 135 115  110 120 130 110 120 130" \
        column.ppm --frames 3 --shader a.fs,endImage=end.ppm,progress=0..1
}

@test "the clock and the date" {
    isf a.fs '"ISFVSN": "2"' 'gl_FragColor = vec4(TIME * 10.0, TIMEDELTA * 10.0, FRAMEINDEX, DATE.x - 1900.0 + DATE.y + DATE.z) / 255.0;'
    gives "30 0 0 102  35 5 1 102" --size 1x1 --time 3 --frames 2 --fps 2 --shader a.fs
}

@test "passes have their sizes, and only float buffers go beyond 0 to 1" {
    isf a.fs '"INPUTS": [{"NAME": "k", "TYPE": "float", "DEFAULT": 2}], "PASSES": [
        {"TARGET": "wide", "FLOAT": true, "WIDTH": "max(floor(-(1 - $k * 3.5) + $WIDTH / 2), 2)", "HEIGHT": 3},
        {"TARGET": "plain", "HEIGHT": "$HEIGHT / 100"}, {}]' \
        'gl_FragColor = PASSINDEX < 2 ? vec4(RENDERSIZE, -7.0, 1.0)
            : vec4(IMG_THIS_PIXEL(wide).xy, -IMG_THIS_PIXEL(wide).z, 10.0 * IMG_THIS_PIXEL(plain).x + IMG_SIZE(plain).y) / 255.0;'
    gives "7 3 7 11  7 3 7 11" --size 2x1 --shader a.fs
    gives "2827 771 1799 2827  2827 771 1799 2827" --size 2x1 --shader a.fs,k=3.2 --depth 16
}

@test "a buffer keeps 16 bits, and the last one is the result" {
    pgmnoise -maxval 65535 -randomseed 1 64 32 | ppmtoppm >deep.ppm
    isf a.fs "\"INPUTS\": [$IMAGE], \"PASSES\": [{\"TARGET\": \"one\"}, {\"TARGET\": \"two\"}]" \
        'gl_FragColor.rgb = 1.0 - (PASSINDEX == 0 ? IMG_THIS_PIXEL(inputImage) : IMG_THIS_PIXEL(one)).rgb;'
    near 0 deep.ppm deep.ppm --shader a.fs
}

@test "a persistent buffer lasts through an animation and a stream, but not a batch" {
    body='gl_FragColor.rgb = IMG_THIS_PIXEL(sum).rgb + IMG_THIS_PIXEL(inputImage).rgb;'
    isf sum.fs "\"INPUTS\": [$IMAGE], \"PASSES\": [{\"TARGET\": \"sum\", \"PERSISTENT\": true}]" "$body"
    isf forget.fs "\"INPUTS\": [$IMAGE], \"PASSES\": [{\"TARGET\": \"sum\"}]" "$body"
    mkdir in
    echo 'P3 1 1 255 1 2 3' | ppmtoppm | tee in/a.ppm >in/b.ppm
    gives "1 2 3  2 4 6  3 6 9" in/a.ppm --frames 3 --shader sum.fs
    gives "1 2 3  1 2 3" in/a.ppm --frames 2 --shader forget.fs
    # Each step has its own, and a stream's images may differ in size.
    { cat in/a.ppm && ppmmake rgb:0a/00/00 2 1; } | prints "1 2 3  12 4 6 12 4 6" --stream --shader sum.fs --shader sum.fs
    fragfx in -j 1 --shader sum.fs -o out/
    cmp in/b.ppm out/b.ppm
}

@test "a vertex shader beside the file moves the picture and hands on values" {
    isf a.fs '"ISFVSN": "2"' 'gl_FragColor = vec4(shade, isf_FragNormCoord.y * 0.4, 0.0, 1.0);'
    sed -i '1a varying float shade;' a.fs
    printf 'varying float shade;\nvoid main() { isf_vertShaderInit();\nshade = RENDERSIZE.y / 10.0; gl_Position.y = max(gl_Position.y, 0.0); }' >a.vs
    gives "51 51 0 255  0 0 0 0" --size 1x2 --shader a.fs
    sed -i 's/10.0/ten/' a.vs
    on_both fails 2 "a.vs:3: \`ten' undeclared" fragfx --size 1x2 --shader a.fs -o out.png
}

importer() {
    isf pack/a.fs "\"IMPORTED\": {\"art\": {\"PATH\": \"$1\"}}" 'gl_FragColor.rgb = IMG_THIS_PIXEL(art).rgb;'
}

@test "it imports images at or below its folder, and nothing else" {
    column
    mkdir -p pack/below pack-beside
    cp column.ppm pack/below/
    cp column.ppm pack-beside/
    importer below/../below/column.ppm
    gives "10 20 30 255  200 150 100 255" --size 1x2 --shader pack/a.fs
    ln -s ../column.ppm pack/link.ppm
    ln -s .. pack/up
    mkfifo pack/pipe
    for path in ../column.ppm "$PWD/column.ppm" ../pack-beside/column.ppm link.ppm up/column.ppm pipe below none.png; do
        importer "$path"
        fails 2 "is not a file at or below the shader's own folder" fragfx --size 1x2 --shader pack/a.fs -o out.png
    done
    importer a.fs
    fails 3 "a.fs: " fragfx --size 1x2 --shader pack/a.fs -o out.png
    importer below/column.ppm
    ln -s ../column.ppm pack/a.vs
    fails 2 "a.vs' is not a file at or below" fragfx --size 1x2 --shader pack/a.fs -o out.png
}

refuses() {
    isf a.fs "$2" ''
    fails "${3-2}" "$1" fragfx --size 1x1 --shader a.fs -o out.png
}

@test "a faulty header is refused" {
    refuses "a.fs:3: the header is not JSON" $'\n"INPUTS": [\n{,}]'
    refuses "INPUTS, entry 1: TYPE: 'cube' is not one of" '"INPUTS": [{"NAME": "a", "TYPE": "cube"}]'
    refuses "'a; float b' is not a name" '"INPUTS": [{"NAME": "a; float b", "TYPE": "float"}]'
    refuses "the name TIME is already taken" '"PASSES": [{"TARGET": "TIME"}]'
    refuses "cannot read the size '2 * \$nope' at \$nope" '"PASSES": [{"TARGET": "t", "WIDTH": "2 * $nope"}]'
    refuses "cannot read the size 'min(1' at its end" '"PASSES": [{"TARGET": "t", "WIDTH": "min(1"}]'
    refuses "at most 64 passes" "\"PASSES\": [$(printf '{},%.0s' {1..64}){}]"
    refuses "its buffers would take" '"PASSES": [{"TARGET": "t", "WIDTH": "1/0", "HEIGHT": 9999}]' 3
    refuses "t: 99999x1 is too large for one texture" '"PASSES": [{"TARGET": "t", "WIDTH": 99999}]' 4
    only a.fs
}

@test "check-isf counts failures and flat pictures" {
    mkdir pack
    cp "$ROOT/shaders/examples/halftone.fs" pack/
    isf pack/flat.fs "\"INPUTS\": [$IMAGE]" 'gl_FragColor = vec4(0.0);'
    isf pack/bad.fs "\"INPUTS\": [$IMAGE]" 'oops;'
    run -1 "$ROOT/tests/tools/check-isf" pack "$PHOTO.png" results
    [[ $output == "FAILS bad: bad.fs:2: "*"FLAT flat"*"2 of 3 run, and 1 of those"* && -s results/pictures/halftone.png ]]
}

@test "a MIN or a MAX holds alone, and a colour of three numbers is opaque" {
    isf a.fs '"INPUTS": [{"NAME": "low", "TYPE": "float", "MIN": 2}, {"NAME": "high", "TYPE": "float", "MAX": -4},
        {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0, 0.2]}]' 'gl_FragColor = tint + vec4(low, -high, 0.0, 0.0) / 255.0;'
    gives "2 4 51 255" --size 1x1 --shader a.fs
    gives "90 80 51 255" --size 1x1 --shader a.fs,low=90,high=-80
    fails 2 "low: '1' is not a number from 2" fragfx --size 1x1 --shader a.fs,low=1
    fails 2 "high: '0' is not a number" fragfx --size 1x1 --shader a.fs,high=0
}

@test "loops that llvmpipe would cut short are an error, also in a buffer or before a discard" {
    export FRAGFX_DEVICE=software
    rounds='"INPUTS": [{"NAME": "n", "TYPE": "float", "DEFAULT": 1}]'
    count='float sum = 0.0; for (int i = 0; i < int(n); i++) for (int k = 0; k < int(n); k++) sum += fract(sum) + 1.0;'
    white='gl_FragColor = vec4(vec3(sum == n * n), 1.0);'
    isf plain.fs "$rounds" "$count $white"
    isf discards.fs "$rounds" "$count if (sum != n * n) discard; else $white"
    isf buffer.fs "$rounds, \"PASSES\": [{\"TARGET\": \"b\"}, {}]" \
        "if (PASSINDEX == 0) { $count $white } else gl_FragColor = IMG_THIS_PIXEL(b);"
    for shader in plain.fs discards.fs buffer.fs; do
        gives "255 255 255 255" --size 1x1 --shader $shader,n=200
        on_both fails 4 "$shader: llvmpipe ends a pixel's loops after 65535" fragfx --size 1x1 --shader $shader,n=300 -o out.png
    done
    [[ ! -e out.png ]]
}
