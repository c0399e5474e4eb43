# Timing, memory and agreement for one job.
# shellcheck disable=SC2034,SC2154 # shared with run

disagreements=0

# section TITLE: its heading waits for the first row that the pattern wants.
section() {
    section=$1
    heading=$(printf '%s\n' "" "## $1" "" \
        "| Job | fragfx ms | Codecs ms | Peers: ms (levels apart) | Times the fastest | Peak MB | Size |" \
        "|---|--:|--:|---|--:|--:|--:|")
}

is_wanted() {
    [[ "$section: $1" =~ $pattern ]]
}

peak_mb() {
    /usr/bin/time -f %M -o peak sh -c "$1" >/dev/null
    echo $(($(<peak) * 1024 / 1000000))
}

# The mean difference of two images, in 8-bit levels.
levels_apart() {
    gm compare -metric MAE "$1" "$2" | awk '/Total:/ { printf "%.2f", $2 * 255 }'
}

# Median milliseconds of each command. They take turns, so that a slow spell hits all alike.
medians() {
    local round commands=("$@")
    for ((round = 0; round < rounds; round++)); do
        hyperfine -N --style none --runs 1 --prepare "${BEFORE_EACH-true}" --export-json round.json "${commands[@]}" 2>/dev/null
        cat round.json
        # A peer that takes long, and is nowhere near the fastest, is timed once.
        ((round > 0)) || mapfile -t commands < <(jq -r '.results | (.[1:] | map(.min) | min) as $best |
            .[0], (.[1:][] | select(.min < 0.5 or .min < 1.4 * $best)) | .command' round.json)
    done | jq -rs '[.[0].results[].command as $command | [.[].results[] | select(.command == $command).min] | sort | .[length / 2 | floor] * 1000] | @tsv'
}

# The same, once each has filled the shader cache.
warm_medians() {
    rounds=1 medians "$@" >/dev/null
    medians "$@"
}

# What decoding and encoding take alone, on all threads together.
codecs_ms() {
    sh -c "${1//fragfx /fragfx -v }" 2>&1 >/dev/null | awk '/^(de|en)code / { sum += $2 } END { printf "%.0f", sum }'
}

# race NAME SAMPLE OURS PEER COMMAND...: each command fills out/, and out/SAMPLE must agree. The peers
# round differently, and JPEG spreads that, but a wrong filter is more than LEVELS away.
race() {
    local name=$1 sample=$2 commands=("$3") peers=() fresh='rm -rf out && mkdir out' apart codecs peak size i
    [[ -z $heading ]] || echo "$heading"
    heading=
    sh -c "$fresh"
    codecs=$(codecs_ms "$3")
    sh -c "$fresh"
    peak=$(peak_mb "$3")
    mv "out/$sample" "ours.$sample"
    for ((i = 4; i < $#; i += 2)); do
        commands+=("${*:i+1:1}")
        sh -c "$fresh && ${commands[-1]}"
        apart=$(levels_apart "ours.$sample" "out/$sample")
        awk "BEGIN { exit !($apart < ${LEVELS:-1.5}) }" || { apart+=", DISAGREE" && disagreements=1; }
        peers+=("${*:i:1} @ ($apart)")
        ((i > 4)) || size=$((100 * $(wc -c <"ours.$sample") / $(wc -c <"out/$sample")))
    done
    BEFORE_EACH="sh -c '$fresh'" medians "${commands[@]}" |
        awk -v name="$name" -v codecs="$codecs" -v rest="$peak | $size%" -v peers="$(IFS=';' && echo "${peers[*]}")" '{
            best = $2
            for (i = 2; i <= NF; i++) {
                best = $i < best ? $i : best
                sub(/@/, sprintf("%.0f", $i), peers)
            }
            gsub(/;/, "; ", peers)
            printf "| %s | %.0f | %s | %s | %.2f | %s |\n", name, $1, codecs, peers, best / $1, rest
        }' | tee -a rows
    [[ -z ${FRAGFX_BENCH_BASELINE-} ]] || BEFORE_EACH="sh -c '$fresh'" race_baseline "$name" "$3"
}

# race_baseline NAME COMMAND: this build with AVX2 alone, beside the fragfx in the folder
# FRAGFX_BENCH_BASELINE with its shader cache warm.
race_baseline() {
    rounds=3 warm_medians "env FRAGFX_VECTORS=avx2 $2" \
        "env PATH=$FRAGFX_BENCH_BASELINE:$PATH MESA_SHADER_CACHE_DIR=$work/shader-cache $2" |
        awk -v name="$1" '{ printf "| %s | %.1f | | %.1f | %.2f |\n", name, $1, $2, $2 / $1 }' >>baseline-rows
}

report_baseline() {
    printf '\nWith AVX2 alone, beside the baseline: %s. The rows that gain less than a tenth:\n\n' \
        "$(mean_ratio baseline-rows)"
    awk -F '|' '$6 < 1.1' baseline-rows
}

# mean_ratio FILE: the geometric mean over rows.
mean_ratio() {
    awk -F '|' '{ sum += log($6) } END { if (NR) printf "%.2f over %d rows", exp(sum / NR), NR }' "$1"
}
