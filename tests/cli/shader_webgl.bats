#!/usr/bin/env bats
# --shader with plain WebGL and Shadertoy shaders whose results are known in advance.
# shellcheck disable=SC2154 # bats sets stderr
load common
load shaders

copier() {
    echo 'precision lowp float; uniform lowp sampler2D texture; varying mediump vec2 at;
          void main() { gl_FragColor = texture2D(texture, at); }' >copy.frag
}

@test "the tests reach OpenGL ES" {
    [[ $(on_both fragfx devices) == *"OpenGL ES"* ]]
}

@test "a tutorial's shader is within a level of the built-in steps" {
    cat >tutorial.frag <<'GLSL'
#ifdef GL_ES
precision mediump float;
#endif
varying vec2 vTextureCoord;
uniform sampler2D uSampler;
uniform vec2 u_textureSize;
uniform float u_kernel[9];
uniform float u_kernelWeight, chroma[3], luminance;
void main(void) {
    mediump vec4 sum = vec4(0.0);
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            sum += u_kernel[3 * y + x] * texture2D(uSampler, vTextureCoord + vec2(x - 1, y - 1) / u_textureSize);
    gl_FragColor = vec4(sum.rgb / u_kernelWeight * vec3(chroma[0], chroma[1], chroma[2]) + luminance, 1.0);
}
GLSL
    fragfx "$PHOTO.ppm" --kernel -2,-1,0,-1,2,1,0,1,3 --chroma 1.2,1,0.8 --luminance 0.05 -o want.ppm
    near 1 want.ppm "$PHOTO.ppm" --shader tutorial.frag,u_kernel=-2:-1:0:-1:2:1:0:1:3,u_kernelWeight=3,chroma=1.2:1:0.8,luminance=0.05
}

@test "a copy is lossless at 8 bits and keeps 16, over several strips" {
    copier
    sample-picture 700 900 >tall.ppm
    near 0 tall.ppm tall.ppm --shader copy.frag
    pgmnoise -maxval 65535 -randomseed 1 64 32 | ppmtoppm >deep.ppm
    near 0 deep.ppm deep.ppm --shader copy.frag
    veil
    gives "10 20 30 51" veil.png --shader copy.frag
}

@test "a varying starts at the top left, and gl_FragCoord without one at the bottom left" {
    column
    echo 'varying vec2 at; void main() { gl_FragColor = vec4(at * 0.8, gl_FragCoord.y * 0.4, 1.0); }' >top.frag
    gives "102 51 51  102 153 153" column.ppm --shader top.frag
    echo 'uniform sampler2D image; uniform vec2 screenSIZE;
          void main() { gl_FragColor.rgb = vec3(texture2D(image, gl_FragCoord.xy / screenSIZE).r, gl_FragCoord.xy * 0.4); }' >bottom.frag
    gives "10 51 153  200 51 51" column.ppm --shader bottom.frag
}

@test "gl_FragCoord counts through all strips" {
    echo 'void main() { gl_FragColor = vec4(vec3(gl_FragCoord.y - 0.5) / 65535.0, 1.0); }' >rows.frag
    { echo 'P2 1 3000 65535' && seq 2999 -1 0; } | ppmtoppm >want.ppm
    near 0 want.ppm want.ppm --invert --shader rows.frag
}

@test "WebGL 2, with uniforms of every kind" {
    column
    echo 'P2 2 1 255 0 200' >ramp.pgm
    cat >all.frag <<'GLSL'
#version 300 es
#define COUNT 2
precision mediump float;
uniform sampler2D ramp, image;
uniform mat2 turn;
uniform ivec2 steps[COUNT];
uniform uint mask;
uniform bool on;
in vec2 at;
layout(location = 0) out highp vec4 color;
void main() {
    float sampled = texture(ramp, vec2(0.5)).r + texture(ramp, vec2(9.0)).r - 0.4;
    color = vec4(turn[1][0] + float(steps[1].x) / 255.0, on ? float(mask & 7u) / 255.0 : 1.0, sampled, texture(image, at).r);
}
GLSL
    gives "48 5 198 10  48 5 198 200" column.ppm --shader all.frag,ramp=ramp.pgm,turn=0:0:0.2:0,steps=9:9:-3:9,mask=13,on=true
}

@test "an old shader may use words that GLSL 3 has taken" {
    column
    cat >old.frag <<'GLSL'
#extension GL_OES_standard_derivatives : enable
uniform float flat;
varying vec2 at;
float round(float x) { return 0.2; }
vec4 texture(float x) { return vec4(x); }
void main() {
    float sample = round(0.9), filter = flat; // texture2D, /* and more
#ifdef GL_OES_standard_derivatives
    gl_FragData[0] = vec4(sample, filter, texture(dFdy(at.y)).x * 0.4, 1.0);
#endif
}
GLSL
    gives "51 255 51 255  51 255 51 255" column.ppm --shader old.frag,flat=1
}

@test "a shader that writes no alpha keeps the input's" {
    veil
    echo 'void main() { gl_FragColor.rgb = vec3(1.0); }' >rgb.frag
    printf '#version 300 es\nout lowp vec3 color; void main() { color = vec3(1.0); }' >vec3.frag
    echo 'void mainImage(out vec4 color, vec2 at) { color = vec4(1.0); }' >toy.glsl
    for file in rgb.frag vec3.frag toy.glsl; do
        gives "255 255 255 51" veil.png --shader "$file"
    done
    echo 'void main() { gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0); }' >opaque.frag
    gives "0 0 0 255" veil.png --shader opaque.frag
}

@test "a shader may make an opaque image translucent" {
    column
    echo 'void main() { gl_FragColor = vec4(1.0, 1.0, 1.0, 1.0) * 0.2; }' >scaled.frag
    gives "51 51 51 51  51 51 51 51" column.ppm --shader scaled.frag
    echo 'void main() { if (gl_FragCoord.y < 1.0) discard; gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }' >hole.frag
    gives "0 0 255 255  0 0 0 0" column.ppm --shader hole.frag
}

@test "Shadertoy: the origin, the channels and their sizes" {
    column
    echo 'P2 3 2 255  7 7 7  9 9 9' >other.pgm
    echo 'void mainImage(out vec4 color, in vec2 at) {
              vec2 uv = at / iResolution.xy;
              color.r = texture(iChannel0, uv).r;
              color.g = texelFetch(iChannel3, ivec2(at), 0).r;
              color.b = at.y * 0.4 + (iChannelResolution[3].x + iChannelResolution[0].y + iMouse.y) / 255.0;
          }' >toy.glsl
    gives "10 7 168  200 9 66" column.ppm --shader toy.glsl,iChannel3=other.pgm,iMouse=0:10:0:0
}

@test "Shadertoy: the clock, and a generator on an empty canvas is opaque" {
    echo 'void mainImage(out vec4 color, vec2 at) {
              color = vec4(iTime * 10.0, float(iFrame) + iTimeDelta * 100.0, iFrameRate + iDate.x - 2000.0, 0.0) / 255.0;
          }' >clock.glsl
    gives "20 0 5 255  22 21 5 255  24 22 5 255" --size 1x1 --time 2 --frames 3 --fps 5 --shader clock.glsl
}

@test "it is a step like any other: in a chain, a region, a preset, a batch and an animation" {
    column
    mkdir looks in
    echo 'uniform sampler2D image; uniform float add; varying vec2 at;
          void main() { gl_FragColor.rgb = texture2D(image, at).rgb + add / 255.0; }' >looks/add.frag
    gives "236 226 216  46 96 146" column.ppm --shader looks/add.frag,add=10 --invert --shader looks/add.frag,add=1
    gives "10 20 30  205 155 105" column.ppm --region 1x1+0+1 --shader looks/add.frag,add=5
    # The second must not see the first's value.
    gives "15 25 35  205 155 105" column.ppm --shader looks/add.frag,add=5 --shader looks/add.frag
    gives "10 20 30  200 150 100  14 24 34  204 154 104" column.ppm --frames 2 --shader looks/add.frag,add=0..4
    echo '--shader add.frag,add=1' >looks/preset
    for n in 1 2 3 4 5 6; do
        echo "P3 1 1 255 $n 0 0" >"in/$n.ppm"
    done
    fragfx in --preset looks/preset -j 3 -o out/
    for n in 1 2 3 4 5 6; do
        [[ $(samples <"out/$n.ppm") == "$((n + 1)) 1 1" ]]
    done
}

@test "a compile error shows the user's line, and nothing is written" {
    printf '#version 100\n/* two\nlines */\n#define A \\\n 1\nfloat round(float x) { return x; }\nvoid main() {\n\tgl_FragColor = vec4(oops); // \033[2J\n}\n' >bad.frag
    on_both fails 2 "bad.frag:8: \`oops' undeclared, in: gl_FragColor = vec4(oops); // \x1b[2J" fragfx "$PHOTO.png" --shader bad.frag -o out.png
    printf 'void main() {\n    gl_FragColor = vec4(1.0);\n' >open.frag
    fails 2 "open.frag:2: " fragfx "$PHOTO.png" --shader open.frag -o out.png
    only bad.frag open.frag
}

@test "faulty values and files are refused" {
    echo 'const int N = 3; uniform float k[N]; uniform int n; uniform bool b; void main() {}' >s.frag
    fails 2 "s.frag: unknown parameter 'm'; it has k, n, b" fragfx "$PHOTO.png" --shader s.frag,m=1
    fails 2 "k: it takes 3 numbers with ':' between them, not 2" fragfx "$PHOTO.png" --shader s.frag,k=1:2
    fails 2 "n: 1.5 is not a whole number" fragfx "$PHOTO.png" --shader s.frag,n=1.5
    fails 2 "b: 'maybe' is not true or false" fragfx "$PHOTO.png" --shader s.frag,b=maybe
    fails 2 "n is given twice" fragfx "$PHOTO.png" --shader s.frag,n=1,n=2
    fails 2 "none.frag: cannot open" fragfx "$PHOTO.png" --shader none.frag
    echo 'hello' >text
    fails 2 "text: it is not a shader" fragfx "$PHOTO.png" --shader text
    printf '\nuniform samplerCube sky; void main() {}' >cube.frag
    fails 2 "cube.frag:2: a uniform must be" fragfx "$PHOTO.png" --shader cube.frag
}

@test "an image beyond a texture is refused, not shrunk" {
    copier
    pgmmake 0.5 40000 1 >wide.pgm
    fails 4 "40000x1 is too large for one texture" fragfx wide.pgm --shader copy.frag -o out.png
    only copy.frag wide.pgm
}

@test "the examples leave alone what they should" {
    local examples=$ROOT/shaders/examples
    near 0 "$PHOTO.ppm" "$PHOTO.ppm" --shader "$examples/fringe.frag,shift=0"
    near 0 "$PHOTO.ppm" "$PHOTO.ppm" --shader "$examples/glow.fs,threshold=1"
    near 1 "$PHOTO.ppm" "$PHOTO.ppm" --shader "$examples/swirl.glsl" --time 1.5707963
    # The dots cover as much as the gray is dark.
    pgmmake 0.6 200 200 | fragfx --shader "$examples/halftone.fs" | pamsumm -mean -brief | grep -E '^15[0-6]\.'
}

# Mesa leaves a file there for each program that it links.
programs_of() {
    rm -rf linked
    mkdir linked
    MESA_SHADER_CAPTURE_PATH=linked fragfx --device software "$@"
    find linked -type f | wc -l
}

@test "an animation or a batch compiles no more than one image does" {
    local shader=(--shader "$ROOT/shaders/examples/glow.fs")
    [[ $(programs_of "$PHOTO.png" "${shader[@]}" -o out.png) == 1 ]]
    [[ $(programs_of "$PHOTO".{png,jpg,ppm} -j 3 "${shader[@]}" -o out/) == 1 ]]
    [[ $(programs_of "$PHOTO.png" --frames 5 --shader "${shader[1]},spread=4..40" -o out.png) == 1 ]]
    [[ $(programs_of "$PHOTO.png" --frames 5 --scene cube,fov=20..50 -o out.png) == 2 ]]
}
