# A row for the steps that a peer can do alike, at both sizes, from JPEG to JPEG.
# shellcheck disable=SC2034,SC2154 # shared with run

printf '%s\n' '3 3' '.393 .769 .189' '.349 .686 .168' '.272 .534 .131' >sepia.mat
awk 'BEGIN {
    print "LUT_3D_SIZE 33"
    for (i = 0; i < 33 ^ 3; i++) {
        r = i % 33 / 32; g = int(i / 33) % 33 / 32; b = int(i / 33 / 33) / 32
        printf "%f %f %f\n", r ^ 0.8, 0.9 * g + 0.1 * r, 0.1 + 0.8 * b * b
    }
}' >look.cube

# step STEP LIBVIPS GM FFMPEG: a peer's part may be empty. In libvips', @ stands for the two files.
step() {
    local size peers
    for size in photo small; do
        name="\`${1%% [0-9.l]*}\`, $([[ $size == photo ]] && echo 12 megapixels || echo 512 pixels)"
        [[ "step $name" =~ $pattern ]] || continue
        peers=()
        [[ -z $2 ]] || peers+=(libvips "$vips ${2/@/$size.jpg out/a.jpg$jpeg}")
        [[ -z $3 ]] || peers+=(gm "gm convert $size.jpg $3 $(gm_options jpg) out/a.jpg")
        [[ -z $4 ]] || peers+=(ffmpeg "ffmpeg -v error -i $size.jpg -vf $4 -q:v 2 -pix_fmt yuvj420p out/a.jpg")
        # libvips and GraphicsMagick cut fractions off where we round, which JPEG spreads to just over
        # a level. ffmpeg has JPEG codecs and quantisation tables of its own.
        VIPS_LEVELS=$([[ -n $4 ]] && echo 3 || echo 1.5) rounds=5 race "$name" a.jpg "fragfx $size.jpg $1 -o out/a.jpg" "${peers[@]}"
    done
}

echo
echo "| Step | fragfx ms | Peers | Times the faster | Peak MB |"
echo "|---|--:|---|--:|--:|"
step --invert "invert @" -negate ""
step "--contrast 1.5" "linear @ 1.5 --uchar -- -63.25" "" ""
step --sepia "recomb @ sepia.mat" "" ""
step "--gamma 1.5" "gamma @ --exponent 1.5" "-gamma 1.5" ""
step "--levels 0.1,0.9" "linear @ 1.25 --uchar -- -31.375" "-level 10%,1,90%" ""
step "--lut look.cube" "" "" lut3d=look.cube
step --edges "" "" format=gbrp,sobel=scale=0.25

if [[ "step Five" =~ $pattern ]]; then
    medians "fragfx photo.jpg --hue 9 -o ours.jpg" \
        "fragfx photo.jpg --hue 9 --saturation 1.1 --contrast 1.1 --sepia=0.1 --luminance 0.01 -o ours.jpg" \
        "fragfx photo.jpg --gamma 1.1 --saturation 1.1 --levels 0.01,0.99 --lut look.cube --vignette 0.3 -o ours.jpg" |
        awk '{ printf "\nOne linear colour step: %.0f ms. Five: %.0f ms. Gamma, saturation, levels, a LUT and a vignette: %.0f ms.\n", $1, $2, $3 }'
fi
