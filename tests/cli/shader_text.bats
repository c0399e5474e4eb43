#!/usr/bin/env bats
# --shader reads a text as WebGL does: zeroed variables, directives, qualifiers and dialects.
# shellcheck disable=SC2154 # bats sets stderr
load common
load shaders

COLUMN='10 20 30  200 150 100'
SHOW='void main() { gl_FragColor.rgb = texture2D(image, at).rgb; }'

# copies LINE...: the shader of these lines leaves an image as it is.
copies() {
    column
    printf '%s\n' "$@" >s.frag
    gives "$COLUMN" column.ppm --shader s.frag --flatten
}

# warns TEXT: about the shader that `copies` ran last.
warns() {
    run -0 --separate-stderr fragfx column.ppm --shader s.frag -o out.png
    [[ $stderr == *"warning: $1"* ]]
}

# sums GLOBALS STATEMENTS: after these, which add `c` to variables, `c` is as it was.
sums() {
    copies 'uniform sampler2D image; varying vec2 at;' "$1" \
        "void main() { vec3 c = texture2D(image, at).rgb; $2 gl_FragColor.rgb = c; }"
}

@test "locals, globals and a loop's variables start at zero" {
    sums '' 'mediump vec3 a, b = max(c, c), d; a += b; d += a; c = d;'
    sums 'vec3 sum; mat2x3 m; bool b;' 'sum += c; m[1] += sum; if (!b) c = m[1]; else c *= 0.0;'
    sums '#define V vec3' 'V sum; for (float i; i++ < 4.0;) sum += c / 4.0; c = sum;'
    sums '#define TWICE for (int i; i < 2; i++)' 'c /= 4.0; TWICE c *= 2.0;'
    sums 'void add(out vec3 sum, vec3 c) { sum += c; }' 'vec3 sum; add(sum, c); c = sum;'
}

@test "arrays and structs start at zero" {
    sums 'const int N = 20; vec3 g[2 * N], h[2];' 'vec3[2] a, b; g[39] += c; h[1] += g[39]; b[1] += h[1]; c = b[1];'
    sums 'struct In { highp vec3 v[2], w; }; struct Out { In part; } g; Out many[2];' \
        'Out l; g.part.v[1] += c; many[1].part.w += g.part.v[1]; l.part.w += many[1].part.w; c = l.part.w;'
    sums 'struct Held { sampler2D s; };' 'struct Own { vec3 v; float f; }; Own o = Own(c, 0.0); c = o.v;'
}

@test "zeroing does not break what a macro hides" {
    copies '#define PAIR pair[2]' '#define BEGIN void main() {' 'uniform sampler2D image; varying vec2 at;' \
        'BEGIN vec3 PAIR; vec3 c[1]; pair[1] = texture2D(image, at).rgb; c[0] = pair[1]; gl_FragColor.rgb = c[0]; }'
}

@test "the output starts at zero" {
    copies 'void mainImage(out vec4 o, vec2 p) { o += texture(iChannel0, p / iResolution.xy); }'
    veil
    echo 'uniform sampler2D image; void main() { gl_FragColor += texture2D(image, vec2(0.5)); }' >add.frag
    gives "10 20 30 51" veil.png --shader add.frag
}

@test "a macro may stand for a precision, a type or nothing" {
    copies '#define LOW lowp' '#define P LOW' '#define NONE' '#define V vec2' \
        'varying P V at; uniform NONE sampler2D image;' "$SHOW"
    echo 'varying mystery at; void main() {}' >s.frag
    fails 2 "s.frag:1: a varying must be a number, a vector or a square matrix, not 'mystery'" fragfx column.ppm --shader s.frag
}

@test "only the active side of an #if declares" {
    local wrong='uniform samplerCube sky; varying vec4 at;' right='uniform sampler2D image; varying vec2 at;' condition
    for condition in 'defined(NO) || !defined TWO' 'TWO * 3 != 4' '(1 << 3) % 5 <= 2 && -1 < 0' '!GL_ES'; do
        copies '#define TWO 1 + 1' "#if $condition" '#if 1' "$wrong" '#endif' \
            '#elif TWO == 2' "$right" '#else' "$wrong" '#endif' "$SHOW"
    done
    copies '#define A' '#undef A' '#if 0' '#define A' '#endif' '#ifdef A' "$wrong" '#endif' "$right" "$SHOW"
    copies '#if __VERSION__ > 300' "$right" '#else' "$right" '#endif' "$SHOW"
}

@test "GL_ES is defined" {
    copies '#if defined(GL_ES) && GL_FRAGMENT_PRECISION_HIGH' 'uniform sampler2D image; varying vec2 at;' '#endif' "$SHOW"
}

@test "a sampler that is not used does not take the image" {
    copies 'uniform sampler2D spare, image; varying vec2 at;' "$SHOW"
}

@test "lines are right after a macro's call that spans several" {
    printf '#define ADD(a, b) a + b\nvoid main() {\nfloat a = ADD(1.0,\n\n2.0);\na = oops;\na = 1.0;\n}\n' >s.frag
    on_both fails 2 "s.frag:6: \`oops' undeclared" fragfx --size 1x1 --shader s.frag -o out.png
}

@test "a missing last brace is called that" {
    printf 'void main() {\ngl_FragColor = vec4(1.0);\n' >s.frag
    on_both fails 2 "s.frag:2: the file ends too soon: a } or ) is missing" fragfx --size 1x1 --shader s.frag -o out.png
}

@test "a Shadertoy port runs its own main()" {
    local toy='void mainImage(out vec4 o, vec2 p) { o = 1.0 - texture(iChannel0, p / iResolution.xy); }'
    local call='mainImage(gl_FragColor, gl_FragCoord.xy); gl_FragColor = 1.0 - gl_FragColor;'
    copies 'uniform vec2 size; uniform sampler2D image;' '#define iResolution size' '#define iChannel0 image' "$toy" "void main() { $call }"
    copies 'uniform vec2 size; vec3 iResolution;' "$toy" "void main() { iResolution.xy = size; $call }"
    copies 'uniform vec3 iResolution;' "$toy" "void main() { $call }"
}

@test "varyings may be arrays, invariant or flat" {
    copies 'uniform sampler2D image; varying vec2 taps[3];' '#define at taps[2]' "$SHOW"
    copies 'uniform sampler2D image; invariant varying vec2 at; invariant gl_FragColor;' "$SHOW"
    copies '#version 300 es' 'uniform sampler2D image; smooth centroid in vec2 at; flat in int id; out vec4 o;' \
        'void main() { o = texture(image, at) * float(id); }'
}

@test "of two outputs, location 0 is the result" {
    copies '#version 300 es' 'uniform sampler2D image; in vec2 at;' \
        'layout(location = 1) out vec4 b; layout(location = 0) out vec4 a;' \
        'void main() { a = texture(image, at); b = vec4(1.0); }'
}

@test "a first comment in braces need not be ISF" {
    copies '/* { my shader } */ uniform sampler2D image; varying vec2 at;' "$SHOW"
    copies '/*{"pixelRatio": 1}*/ uniform sampler2D image; varying vec2 at;' "$SHOW"
}

@test "without a vertex shader, an ISF varying is the coordinate from the bottom left" {
    copies '/*{"INPUTS": [{"NAME": "image", "TYPE": "image"}]}*/ varying vec2 at;' "$SHOW"
    warns "at is the coordinate"
    printf '/*{}*/ varying vec2 at; void main() { gl_FragColor.rgb = vec3(at.y * 0.8); }' >up.fs
    gives "153 153 153  51 51 51" column.ppm --shader up.fs
}

@test "a texel's size that is not set gets a warning" {
    copies 'uniform sampler2D image; uniform vec2 texelSize;' '#define at gl_FragCoord.xy / texelSize' "$SHOW"
    warns "texelSize is not set, so it is the size of the whole image"
}
