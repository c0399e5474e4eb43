# A shader that only copies, beside the cheapest built-in step; and the frames of a scene.
# shellcheck disable=SC2154 # shared with run

export MESA_SHADER_CACHE_DIR=$work/shader-cache

if [[ "Shader" =~ $pattern ]]; then
    echo 'uniform sampler2D image; varying vec2 at; void main() { gl_FragColor = texture2D(image, at); }' >copy.frag
    echo
    for kind in jpg png; do
        warm_medians "fragfx photo.$kind --shader copy.frag -o ours.$kind" "fragfx photo.$kind --luminance 0.1 -o ours.$kind" |
            awk -v kind="$kind" '{ printf "A pass-through shader, %s: %.0f ms, %.2f times the %.0f ms of --luminance 0.1.\n", kind, $1, $1 / $2, $2 }'
    done
    one="fragfx small.jpg --shader copy.frag -o ours.jpg"
    twenty="sh -c 'for n in \$(seq 20); do $one; done'"
    BEFORE_EACH="rm -rf out" warm_medians "$one" "env MESA_SHADER_CACHE_DIR=out $one" "fragfx warm -- $twenty" |
        awk '{ printf "The same on 512 px: %.0f ms; with an empty shader cache, %.0f ms; each of 20 calls under fragfx warm, %.0f ms.\n", $1, $2, $3 / 20 }'
fi

if [[ "Scene" =~ $pattern ]]; then
    echo
    warm_medians "fragfx small.jpg --frames 100 --scene cube,fov=40,rotate=0..360:1:1:1,size=512x512 -f ppm -o /dev/null" |
        awk '{ printf "A spinning cube of 512x512: %.1f ms a frame.\n", $1 / 100 }'
fi
