# A shader that only copies, beside the cheapest built-in step; and the frames of a scene.
# shellcheck disable=SC2154 # shared with run

if [[ "Shader" =~ $pattern ]]; then
    echo 'uniform sampler2D image; varying vec2 at; void main() { gl_FragColor = texture2D(image, at); }' >copy.frag
    echo
    for kind in jpg png; do
        warm_medians "fragfx photo.$kind --shader copy.frag -o ours.$kind" "fragfx photo.$kind --luminance 0.1 -o ours.$kind" |
            awk -v kind="$kind" '{ printf "A pass-through shader, %s: %.0f ms, %.2f times the %.0f ms of --luminance 0.1.\n", kind, $1, $1 / $2, $2 }'
    done
fi

if [[ "Scene" =~ $pattern ]]; then
    echo
    warm_medians "fragfx small.jpg --frames 100 --scene cube,fov=40,rotate=0..360:1:1:1,size=512x512 -f ppm -o /dev/null" |
        awk '{ printf "A spinning cube of 512x512: %.1f ms a frame.\n", $1 / 100 }'
fi
