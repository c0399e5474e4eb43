# The rows for batches and streams.
# shellcheck disable=SC2034,SC2154 # shared with run

# Different crops of the photograph, so that no cache can help.
make_small_jpegs() {
    local n
    [[ ! small/299.jpg -nt photo.png ]] || return 0
    gm convert photo.png -resize 40% half.ppm
    mkdir -p small
    for ((n = 0; n < 300; n++)); do
        echo "convert half.ppm -crop 512x384+$((n * 37 % 1000))+$((n * 53 % 800)) -quality 90 -sampling-factor 2x2 small/$n.jpg"
    done | gm batch -echo off -feedback off -
}

race_small() {
    local peers=(gm "sh -c 'cd small && ls | xargs -P $cores -n $((300 / cores + 1)) gm mogrify -output-directory ../out -convolve $weights ${gm_options[jpg]}'")
    [[ -z $sharp ]] || peers+=(sharp "env NODE_PATH=node_modules node $root/tests/bench/sharp.js convolve small out")
    make_small_jpegs
    race "$1" 7.jpg "fragfx small --kernel sharpen -o out/" "${peers[@]}"
}

race_thumbnails() {
    [[ -n $sharp ]] || return 0
    make_copies photo.jpg 12
    LEVELS=2 race "$1" 1.jpg "fragfx copies --resize 1024 -o out/" \
        sharp "env NODE_PATH=node_modules node $root/tests/bench/sharp.js resize copies out"
}

race_calls() {
    make_small_jpegs
    local each="for n in \$(seq 100); do" job="fragfx small/\$n.jpg --kernel sharpen -o out/\$n.jpg; done"
    race "$1" 7.jpg "sh -c '$each $job'" \
        gm "sh -c '$each gm convert small/\$n.jpg -convolve $weights ${gm_options[jpg]} out/\$n.jpg; done'"
}

race_stream() {
    local matrix="-1 -1 -1 -1 16 -1 -1 -1 -1" filter
    ffmpeg -v error -y -loop 1 -i photo.png -vf 'crop=1920:1080:n*9:n*5' -frames 120 -f image2pipe -c:v ppm frames.ppm
    filter="convolution=$matrix:$matrix:$matrix:$matrix:1/8:1/8:1/8:1/8"
    race "$1" last.ppm \
        "sh -c 'cat frames.ppm | fragfx --stream --kernel sharpen | tail -c 6220817 >out/last.ppm'" ffmpeg \
        "sh -c 'cat frames.ppm | ffmpeg -v error -f ppm_pipe -i - -vf \"$filter\" -f image2pipe -c:v ppm - | tail -c 6220817 >out/last.ppm'"
    rm frames.ppm
}

# Hard links, as only their number matters; 50,000 is the most that one file may have.
scale() {
    rm -rf tiny out && mkdir tiny
    gm convert small.jpg -resize 64x48 tiny.jpg
    perl -MFile::Copy -e 'for (0 .. $ARGV[0] - 1) {
        $_ % 50000 ? link "tiny/" . ($_ - $_ % 50000) . ".jpg", "tiny/$_.jpg" : copy "tiny.jpg", "tiny/$_.jpg" }' "$1"
    fragfx tiny --kernel sharpen -o out/ && rm -r out && sync
    /usr/bin/time -f '%e %M' -o peak fragfx tiny --kernel sharpen -o out/
    awk -v n="$1" '{ printf "%d files of 64x48: %.0f microseconds each, %.1f MB\n", n, $1 / n * 1e6, $2 * 1024 / 1e6 }' peak
    rm -r tiny out
}

section "Batches and streams"
name="300 JPEGs of 512 pixels, 3x3" && is_wanted "$name" && race_small "$name"
name="100 calls on such JPEGs" && is_wanted "$name" && race_calls "$name"
COPIES=12 job 3x3 photo.jpg jpg batch
COPIES=12 rounds=3 job 3x3 photo.png png batch
name="Twelve 12-megapixel JPEGs, \`--resize 1024\`" && is_wanted "$name" && race_thumbnails "$name"
name="120 frames of 1080p PPM, 3x3, \`--stream\`" && is_wanted "$name" && race_stream "$name"
if [[ "Scaling" =~ $pattern ]]; then
    echo
    scale 10000
    scale 100000
fi
