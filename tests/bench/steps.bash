# A row for every step, at both sizes, from JPEG to JPEG.
# shellcheck disable=SC2034,SC2154 # shared with run

# matrix NAME ROW...: for libvips.
matrix() {
    printf '%s\n' "3 $(($# - 1))" "${@:2}" >"$1.mat"
}

make_step_inputs() {
    local size
    [[ -f look.cube && look.cube -nt photo.png ]] && return
    matrix sepia '.393 .769 .189' '.349 .686 .168' '.272 .534 .131'
    matrix saturation '1.3935 -.3575 -.036' '-.1065 1.1425 -.036' '-.1065 -.3575 1.464'
    matrix hue '0 0 1' '.356 .855 -.211' '-.574 1.43 .144'
    matrix swap '0 0 1' '0 1 0' '1 0 0'
    matrix gray '.2126 .7152 .0722'
    awk 'BEGIN {
        print "LUT_3D_SIZE 33"
        for (i = 0; i < 33 ^ 3; i++) {
            r = i % 33 / 32; g = int(i / 33) % 33 / 32; b = int(i / 33 / 33) / 32
            printf "%f %f %f\n", r ^ 0.8, 0.9 * g + 0.1 * r, 0.1 + 0.8 * b * b
        }
    }' >look.cube
    awk 'BEGIN { print "P2 256 1 255"; for (i = 0; i < 256; i++) print 85 * int(i / 85 + 0.5) }' >posterize.pgm
    gm convert small.jpg -resize 200x -flip -matte -operator opacity assign 40% mark.png
    for size in photo small; do
        gm convert "$size.jpg" +profile '*' -matte -operator opacity assign 40% -quality 14 "$size-alpha.png"
    done
}

# step STEP LIBVIPS GM FFMPEG: a peer's part may be empty. In libvips', @ stands for the two files.
# INPUT is what follows the size in the input's name, and SIZES may leave one out.
step() {
    local size peers input
    for size in ${SIZES-photo small}; do
        name="\`$1\`${NOTE:+, $NOTE}, $([[ $size == photo ]] && echo 12 megapixels || echo 512 pixels)"
        [[ "step $name" =~ $pattern ]] || continue
        make_step_inputs
        input=$size${INPUT-.jpg} peers=()
        [[ -z $2 ]] || peers+=(libvips "$vips ${2/@/$input ${WITH-} out/a.jpg$jpeg}")
        [[ -z $3 ]] || peers+=(gm "gm convert $input $3 $(gm_options jpg) out/a.jpg")
        [[ -z $4 ]] || peers+=(ffmpeg "ffmpeg -v error -i $input -vf $4 -q:v 2 -pix_fmt yuvj420p out/a.jpg")
        # libvips and GraphicsMagick cut fractions off where we round, which JPEG spreads to just over
        # a level. ffmpeg has JPEG codecs and quantisation tables of its own.
        VIPS_LEVELS=${LEVELS-$([[ -n $4 ]] && echo 3 || echo 1.5)} rounds=$((rounds / 2 + rounds % 2)) race "$name" a.jpg "fragfx $input $1 -o out/a.jpg" "${peers[@]}"
    done
}

echo
echo "| Step | fragfx ms | Peers | Times the fastest | Peak MB |"
echo "|---|--:|---|--:|--:|"
step "--chroma 1.2,1,0.8" "linear @ '1.2 1 0.8' 0.5 --uchar" "-recolor '1.2 0 0 0 1 0 0 0 0.8'" ""
step "--luminance 0.1" "linear @ 1 26 --uchar" "-operator all add 10%" ""
step --grayscale=rec709 "recomb @ gray.mat" "-colorspace Rec709Luma" ""
step "--contrast 1.5" "linear @ 1.5 --uchar -- -63.25" "" ""
step "--saturation 1.5" "recomb @ saturation.mat" "" ""
step "--hue 90" "recomb @ hue.mat" "" ""
step --sepia "recomb @ sepia.mat" "" ""
step --invert "invert @" -negate ""
step "--color-matrix 0,0,1,0,1,0,1,0,0" "recomb @ swap.mat" "-recolor '0 0 1 0 1 0 1 0 0'" ""
step "--gamma 1.5" "gamma @ --exponent 1.5" "-gamma 1.5" ""
step "--levels 0.1,0.9" "linear @ 1.25 --uchar -- -31.375" "-level 10%,1,90%" ""
step "--threshold 0.5" "" "-colorspace Rec709Luma -threshold 50%" ""
step "--posterize 4" "maplut @ posterize.pgm" "" ""
step "--lut look.cube" "" "" lut3d=look.cube
# Its cosine to the fourth comes near our parabola.
LEVELS=4 step "--vignette 0.3" "" "" format=rgb24,vignette=0.425:dither=0
step "--region 200x100+50+50 --fill black" "" "-fill black -draw 'rectangle 50,50 249,149'" drawbox=50:50:200:100:black:fill
INPUT=-alpha.png NOTE="from a PNG" step --flatten "flatten @ --background 255" "" ""

# libvips' integer blur is up to 6 levels off, so its accurate one stands beside it.
for sigma in 1 5; do
    step "--blur $sigma" "gaussblur @ $sigma --min-ampl 0.011 --precision float" "-blur $((3 * sigma))x$sigma" "gblur=$sigma:steps=3"
    NOTE="libvips rounding its weights" LEVELS=3 step "--blur $sigma" "gaussblur @ $sigma --min-ampl 0.011" "" ""
done
SIZES=photo step "--blur 40" "gaussblur @ 40 --min-ampl 0.011" "" gblur=40:steps=6
SIZES=small step "--blur 40" "gaussblur @ 40 --min-ampl 0.011" "" ""
step "--box-blur 4" "" "" boxblur=4:1:2:1
step "--box-blur 50" "" "" boxblur=50:1:25:1
step "--sharpen 1" "sharpen @ --sigma 1 --x1 0 --m1 1 --m2 1 --y2 100 --y3 100" "-unsharp 3x1+1+0" unsharp=5:5:1:3:3:0.5
step "--median 1" "rank @ 3 3 4" "" median=1
step "--median 3" "" "" median=3
step "--erode 1" "rank @ 3 3 0" "" format=gbrp,erosion
step "--dilate 10" "" "" format=gbrp,median=10:percentile=1
step --edges "" "" format=gbrp,sobel=scale=0.25
# ffmpeg's is a recursive likeness.
step "--bilateral 2" "" "" bilateral=2:0.06
step "--pixelate 16" "" "" pixelize=16:16

step "--crop 300x200+100+100" "crop @ 100 100 300 200" "-crop 300x200+100+100" ""
step "--flip h" "flip @ horizontal" -flop ""
step "--rotate 90" "rot @ d90" "-rotate 90" ""
LEVELS=2.5 SIZES=photo step "--resize 1024" "thumbnail @ 1024" "" ""
LEVELS=2.5 SIZES=small step "--resize 128" "thumbnail @ 128" "-resize 128x" ""
LEVELS=2.5 step "--linear --resize 256" "thumbnail @ 256 --linear" "" ""
# libvips turns about a point up to a pixel from ours.
LEVELS=2.5 step "--rotate 30" "rotate @ 30 --background 255" "" ""
WITH=mark.png step "--overlay mark.png,x=20,y=20" "composite2 @ over --x 20 --y 20" "" ""

name="\`--resize 1024 --sharpen 1 --overlay mark.png\`, 12 megapixels"
if [[ "step $name" =~ $pattern ]]; then
    make_step_inputs
    VIPS_LEVELS=3 race "$name" a.jpg "fragfx photo.jpg --resize 1024 --sharpen 1 --overlay mark.png -o out/a.jpg" libvips \
        "sh -c '$vips thumbnail photo.jpg out/1.v 1024 && $vips sharpen out/1.v out/2.v --sigma 1 --x1 0 --m1 1 --m2 1 --y2 100 --y3 100 && $vips composite2 out/2.v mark.png out/a.jpg$jpeg over'"
fi

if [[ "step Five" =~ $pattern ]]; then
    make_step_inputs
    medians "fragfx photo.jpg --hue 9 -o ours.jpg" \
        "fragfx photo.jpg --hue 9 --saturation 1.1 --contrast 1.1 --sepia=0.1 --luminance 0.01 -o ours.jpg" \
        "fragfx photo.jpg --gamma 1.1 --saturation 1.1 --levels 0.01,0.99 --lut look.cube --vignette 0.3 -o ours.jpg" |
        awk '{ printf "\nOne linear colour step: %.0f ms. Five: %.0f ms. Gamma, saturation, levels, a LUT and a vignette: %.0f ms.\n", $1, $2, $3 }'
fi
