# The rows for batches and streams.
# shellcheck disable=SC2034,SC2154 # shared with run

cores=$(nproc)
weights=-1,-1,-1,-1,16,-1,-1,-1,-1

# Different crops of the photograph, so that no cache can help.
make_small_jpegs() {
    local n
    gm convert photo.png -resize 40% half.ppm
    mkdir -p small
    for ((n = 0; n < 300; n++)); do
        echo "convert half.ppm -crop 512x384+$((n * 37 % 1000))+$((n * 53 % 800)) -quality 90 -sampling-factor 2x2 small/$n.jpg"
    done | gm batch -echo off -feedback off -
}

# race NAME SAMPLE OURS [PEER COMMAND]...: each command fills out/, and out/SAMPLE must agree.
race() {
    local name=$1 sample=$2 commands=("$3") peers=() apart peak
    fresh='rm -rf out && mkdir out'
    sh -c "$fresh && $3 && $fresh"
    peak=$(peak_mb "$3")
    mv "out/$sample" "ours.$sample"
    for ((i = 4; i < $#; i += 2)); do
        commands+=("${*:i+1:1}")
        sh -c "$fresh && ${commands[-1]}"
        apart=$(levels_apart "ours.$sample" "out/$sample")
        agree "$apart" || { apart+=" DISAGREE" && disagreements=1; }
        peers+=("${*:i:1} @ ms, $apart apart")
    done
    BEFORE_EACH="sh -c '$fresh'" medians "${commands[@]}" |
        awk -v name="$name" -v peak="$peak" -v peers="$(IFS=';' && echo "${peers[*]}")" '{
            best = $2
            for (i = 2; i <= NF; i++) {
                best = $i < best ? $i : best
                sub(/@/, sprintf("%.0f", $i), peers)
            }
            gsub(/;/, "; ", peers)
            printf "| %s | %.0f | %s | %.2f | %s |\n", name, $1, peers, best / $1, peak
        }'
}

race_small() {
    local peers=(gm "sh -c 'cd small && ls | xargs -P $cores -n $((300 / cores + 1)) gm mogrify -output-directory ../out -convolve $weights $(gm_options jpg)'")
    [[ -z $sharp ]] || peers+=(sharp "env NODE_PATH=node_modules node $root/tests/bench/sharp.js convolve small out")
    make_small_jpegs
    race "$1" 7.jpg "fragfx small --kernel sharpen -o out/" "${peers[@]}"
}

copy_large() {
    rm -rf large && mkdir large
    tee large/{1..11}."$1" <"photo.$1" >"large/12.$1"
}

# race_large NAME EXTENSION LIBVIPS-OPTIONS
race_large() {
    copy_large "$2"
    race "$1" "7.$2" "fragfx large --kernel sharpen -o out/" libvips \
        "sh -c 'ls large | xargs -P $cores -I @ $vips conv large/@ out/@$3 sharpen.mat --precision integer'"
}

race_thumbnails() {
    [[ -n $sharp ]] || return 0
    copy_large jpg
    VIPS_LEVELS=2 race "$1" 7.jpg "fragfx large --resize 1024 -o out/" \
        sharp "env NODE_PATH=node_modules node $root/tests/bench/sharp.js resize large out"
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

echo
echo "| Batch, 3x3 | fragfx ms | Peers | Times the faster | Peak MB |"
echo "|---|--:|---|--:|--:|"
name="300 JPEGs of 512 pixels" && [[ $name =~ $pattern ]] && race_small "$name"
name="Twelve 12-megapixel JPEGs" && [[ $name =~ $pattern ]] && race_large "$name" jpg "$jpeg"
name="Twelve 12-megapixel PNGs" && [[ $name =~ $pattern ]] && rounds=3 race_large "$name" png ""
name="Twelve 12-megapixel JPEGs, \`--resize 1024\` instead" && [[ $name =~ $pattern ]] && race_thumbnails "$name"
name="120 frames of 1080p PPM, --stream" && [[ $name =~ $pattern ]] && race_stream "$name"
if [[ "Scaling" =~ $pattern ]]; then
    echo
    scale 10000
    scale 100000
fi
