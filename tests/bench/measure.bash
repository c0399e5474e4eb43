# Timing, memory and agreement for one job.
# shellcheck disable=SC2034,SC2154 # shared with run

disagreements=0

print_heading() {
    echo
    echo "| Job | fragfx ms | libvips ms | gm ms | Times the faster | Peak MB | File kB | Levels apart |"
    echo "|---|--:|--:|--:|--:|---|---|---|"
}

peak_mb() {
    /usr/bin/time -f %M -o peak sh -c "$1" >/dev/null
    echo $(($(<peak) * 1024 / 1000000))
}

# agree LEVELS...: the peers round differently, and JPEG spreads that, but a wrong filter is several
# levels away.
agree() {
    awk -v most="${VIPS_LEVELS-1}" '{ exit !($1 < most && $2 < 1) }' <<<"$*"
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

# compare NAME EXTENSION OURS LIBVIPS GM: the commands write ours.EXT, vips.EXT and gm.EXT.
compare() {
    [[ $1 =~ $pattern ]] || return 0
    local name=$1 kind=$2 command peaks=() sizes=() apart=() who
    shift 2
    rm -f {ours,vips,gm}."$kind"
    sh -c "$1" # fills the shader cache
    for command; do
        peaks+=("$(peak_mb "$command")")
    done
    for who in ours vips gm; do
        sizes+=($(($(wc -c <"$who.$kind") / 1000)))
        [[ $who == ours ]] || apart+=("$(levels_apart "ours.$kind" "$who.$kind")")
    done
    if ! agree "${apart[@]}"; then
        apart+=(DISAGREE)
        disagreements=1
    fi
    medians "$@" | awk -v name="$name" -v rest="${peaks[*]} | ${sizes[*]} | ${apart[*]}" '{
        gsub(/ /, " / ", rest); gsub(/ \/ \| \/ /, " | ", rest)
        printf "| %s | %.0f | %.0f | %.0f | %.2f | %s |\n", name, $1, $2, $3, ($2 < $3 ? $2 : $3) / $1, rest
    }'
}
