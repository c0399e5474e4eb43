# What each peer is told for a step, and how a step is run as a file, a pipe or a batch.
# shellcheck disable=SC2034,SC2154 # shared with run

cores=$(nproc)
weights=-1,-1,-1,-1,16,-1,-1,-1,-1
jpeg='[Q=90,subsample-mode=on]'
declare -A vips_options=([jpg]=$jpeg [webp]='[Q=90]')
declare -A gm_options=([jpg]='-quality 90 -sampling-factor 2x2 -define jpeg:optimize-coding=false' [webp]='-quality 90')
declare -A ffmpeg_options=([jpg]='-q:v 2 -pix_fmt yuvj420p -c:v mjpeg' [png]='-c:v png')
declare -A ours for_vips for_gm for_ffmpeg levels
keys=()

# define KEY LIBVIPS GM FFMPEG: a peer's part may be empty. In libvips', @ stands for the input and %
# for the output. KEY is our steps, unless STEPS is given.
define() {
    keys+=("$1")
    ours[$1]=${STEPS-$1} for_vips[$1]=$2 for_gm[$1]=${3-} for_ffmpeg[$1]=${4-}
    # libvips and GraphicsMagick cut fractions off where we round, which JPEG spreads to just over a
    # level. ffmpeg has JPEG codecs and quantisation tables of its own.
    levels[$1]=${LEVELS-$([[ -n ${4-} ]] && echo 3 || echo 1.5)}
}

# kernel_job KEY KERNEL [PRECISION]
kernel_job() {
    STEPS="--kernel $2.txt" define "$1" "conv @ % $2.mat --precision ${3-integer}" "-convolve $(xargs <"$2.txt" | tr ' ' ,)"
}

STEPS='' define convert "copy @ %" " "
LEVELS=1 kernel_job 3x3 sharpen
LEVELS=1 kernel_job "3x3 edges" edges
# libvips' integer path rounds the weights to 8 bits, which large kernels do not survive exactly.
LEVELS=1 kernel_job 7x7 gaussian7 float
LEVELS=3 kernel_job "7x7, libvips rounding its weights" gaussian7
LEVELS=3 kernel_job "15x15, libvips rounding its weights" box15

define "--chroma 1.2,1,0.8" "linear @ % '1.2 1 0.8' 0.5 --uchar" "-recolor '1.2 0 0 0 1 0 0 0 0.8'"
define "--luminance 0.1" "linear @ % 1 26 --uchar" "-operator all add 10%"
define --grayscale=rec709 "recomb @ % gray.mat" "-colorspace Rec709Luma"
define "--contrast 1.5" "linear @ % 1.5 --uchar -- -63.25"
define "--saturation 1.5" "recomb @ % saturation.mat"
define "--hue 90" "recomb @ % hue.mat"
define --sepia "recomb @ % sepia.mat"
define --invert "invert @ %" -negate
define "--color-matrix 0,0,1,0,1,0,1,0,0" "recomb @ % swap.mat" "-recolor '0 0 1 0 1 0 1 0 0'"
define "--gamma 1.5" "gamma @ % --exponent 1.5" "-gamma 1.5"
define "--levels 0.1,0.9" "linear @ % 1.25 --uchar -- -31.375" "-level 10%,1,90%"
define "--threshold 0.5" "" "-colorspace Rec709Luma -threshold 50%"
define "--posterize 4" "maplut @ % posterize.pgm"
define "--lut look.cube" "" "" lut3d=look.cube
# Its cosine to the fourth comes near our parabola.
LEVELS=4 define "--vignette 0.3" "" "" format=rgb24,vignette=0.425:dither=0
define "--region 200x100+50+50 --fill black" "" "-fill black -draw 'rectangle 50,50 249,149'" drawbox=50:50:200:100:black:fill
define --flatten "flatten @ % --background 255"

# Up to sigma 5, libvips' integer blur is as much as 6 levels off, so it has rows of its own.
for sigma in 1 5; do
    define "--blur $sigma" "gaussblur @ % $sigma --min-ampl 0.011 --precision float" "-blur $((3 * sigma))x$sigma" "gblur=$sigma:steps=3"
    STEPS="--blur $sigma" LEVELS=3 define "--blur $sigma, libvips rounding its weights" "gaussblur @ % $sigma --min-ampl 0.011"
done
define "--blur 40" "gaussblur @ % 40 --min-ampl 0.011" "" gblur=40:steps=6
define "--box-blur 4" "" "" boxblur=4:1:2:1
define "--box-blur 50" "" "" boxblur=50:1:25:1
unsharp_mask='--sigma 1 --x1 0 --m1 1 --m2 1 --y2 100 --y3 100'
define "--sharpen 1" "sharpen @ % $unsharp_mask" "-unsharp 3x1+1+0" unsharp=5:5:1:3:3:0.5
define "--median 1" "rank @ % 3 3 4" "" median=1
define "--median 3" "" "" median=3
define "--erode 1" "rank @ % 3 3 0" "" format=gbrp,erosion
define "--dilate 10" "" "" format=gbrp,median=10:percentile=1
define --edges "" "" format=gbrp,sobel=scale=0.25
# ffmpeg's is a recursive likeness.
define "--bilateral 2" "" "" bilateral=2:0.06
define "--pixelate 16" "" "" pixelize=16:16

define "--crop 300x200+100+100" "crop @ % 100 100 300 200" "-crop 300x200+100+100"
define "--flip h" "flip @ % horizontal" -flop
define "--rotate 90" "rot @ % d90" "-rotate 90"
# libvips' grids lie up to half a pixel from ours.
LEVELS=3 define "--resize 1024" "thumbnail @ % 1024"
LEVELS=3 define "--resize 256" "thumbnail @ % 256"
LEVELS=3 define "--linear --resize 256" "thumbnail @ % 256 --linear"
LEVELS=3 define "--rotate 30" "rotate @ % 30 --background 255"
LEVELS=3 define "--camera 100,50,2,size=400x300" "affine @ % '2 0 0 2' --oarea '200 100 400 300' --idx 0.25 --idy 0.25"
define "--overlay mark.png,x=20,y=20" "composite2 @ mark.png % over --x 20 --y 20"

make_copies() {
    local n
    rm -rf copies && mkdir copies
    for ((n = 0; n < $2; n++)); do cp "$1" "copies/$n.${1##*.}"; done
}

# spell WHO KEY INPUT OUTPUT KIND: the command, if WHO has one. - is a standard stream.
spell() {
    local key=$2 input=$3 output=$4 kind=$5 words
    case $1 in
    fragfx) echo "fragfx $input ${ours[$key]} -f $kind -o $output" ;;
    libvips)
        words=${for_vips[$key]/@/${input/#-/stdin}}
        echo "${words:+$vips ${words/\%/${output/#-/.$kind}${VIPS_OPTIONS-${vips_options[$kind]-}}}}"
        ;;
    gm) echo "${for_gm[$key]:+gm convert $input ${for_gm[$key]} ${gm_options[$kind]-} $kind:$output}" ;;
    ffmpeg) echo "${for_ffmpeg[$key]:+ffmpeg -v error -i $input -vf ${for_ffmpeg[$key]} ${ffmpeg_options[$kind]-} -f image2pipe $output}" ;;
    esac
}

# in_way WHO KEY INPUT KIND WAY: likewise, for a command that makes out/1.KIND.
in_way() {
    local from=$3 to=out/1.$4 command
    [[ $5 != pipe ]] || from=- to=-
    [[ $5 != batch ]] || from=copies/N.${3##*.} to=out/N.$4
    [[ $5 != batch || $1 != fragfx ]] || from=copies to=out/
    command=$(spell "$1" "$2" "$from" "$to" "$4")
    case ${command:+$5:$1} in
    pipe:*) echo "sh -c \"cat $3 | $command | cat >out/1.$4\"" ;;
    batch:fragfx | file:*) echo "$command" ;;
    batch:gm) echo "sh -c \"cd copies && ls | xargs -P $cores -n $((COPIES / cores)) gm mogrify -output-directory ../out ${for_gm[$2]} ${gm_options[$4]-}\"" ;;
    batch:*) echo "sh -c \"seq 0 $((COPIES - 1)) | xargs -P $cores -I N $command\"" ;;
    esac
}

describe_input() {
    local format=${1##*.}
    format=${format^^} format=${format/JPG/JPEG} format=${format/WEBP/WebP}
    case $1 in
    *-alpha.*) format="translucent $format" ;;
    *-16.*) format="16-bit $format" ;;
    esac
    case $1 in
    photo*) echo "12 MP $format" ;;
    small*) echo "512 px $format" ;;
    screenshot*) echo "screenshot $format" ;;
    *) echo "$format" ;;
    esac
}

# job KEY INPUT KIND [WAY]: a row. PEERS may leave some out, and a batch has COPIES of the input.
job() {
    local key=$1 input=$2 kind=$3 way=${4-file} name=$1 peers=() who command
    [[ $key != --* ]] || name="\`${key%%, *}\`${key#"${key%%, *}"}"
    name+=", $(describe_input "$input") to $(describe_input ".$kind")"
    [[ $way == file ]] || name+=", $way${COPIES:+ of $COPIES}"
    name+=${NOTE:+, $NOTE}
    is_wanted "$name" || return 0
    need_input "$input"
    [[ $way != batch ]] || make_copies "$input" "$COPIES"
    for who in ${PEERS-libvips gm ffmpeg}; do
        command=$(in_way "$who" "$key" "$input" "$kind" "$way")
        [[ -z $command ]] || peers+=("$who" "$command")
    done
    LEVELS=${LEVELS-${levels[$key]}} race "$name" "1.$kind" "$(in_way fragfx "$key" "$input" "$kind" "$way")" "${peers[@]}"
}
