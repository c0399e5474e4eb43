# The rows for `fragfx compare`, beside odiff's native program.
# shellcheck disable=SC2034,SC2154 # shared with run

# Sets `odiff` to its path, or to nothing if it cannot be had. It has a prefix of its own, as npm
# removes from one whatever it was not asked for.
find_odiff() {
    if [[ ! -d odiff/node_modules/@odiff ]] && command -v npm >/dev/null; then
        echo "bench: installing odiff-bin from npm into $work/odiff" >&2
        npm install --silent --no-save --prefix "$work/odiff" odiff-bin >&2 || true
    fi
    odiff=$(compgen -G 'odiff/node_modules/@odiff/*/odiff' | head -n 1) || odiff=
}

# The same page on two systems, and 37 megapixels of which a quarter are like that.
make_screenshots() {
    local other=${FRAGFX_CORPUS-}/screenshots/test-page-1280x720-chromium-linux.png side
    cp screenshot.png screen-golden.png
    if [[ -f $other ]]; then
        cp --no-preserve=mode "$other" screen-actual.png
    else
        gm convert screenshot.png -fill red -draw 'circle 600,300 600,360' PNG24:screen-actual.png
    fi
    for side in golden actual; do
        gm convert screen-golden.png "screen-$side.png" screen-golden.png screen-golden.png -append column.ppm
        gm convert -size 3446x10728 tile:column.ppm "PNG24:page-$side.png"
    done
    rm column.ppm
}

# make_folders PASSING: 500 pairs, of which 490 have PASSING as their actual image.
make_folders() {
    local n
    rm -rf golden actual && mkdir golden actual
    for ((n = 0; n < 500; n++)); do
        cp screen-golden.png "golden/$n.png"
        if ((n % 50)); then cp "$1" "actual/$n.png"; else cp screen-actual.png "actual/$n.png"; fi
    done
}

# duel NAME FILTER OURS ODIFF: each exits with a failure, as images differ. FILTER counts what each
# found, and the two must be near.
duel() {
    local name=$1 filter=$2 command peaks=() found=()
    shift 2
    for command; do
        peaks+=("$(peak_mb "$command 2>/dev/null; true")")
        found+=("$(sh -c "$command 2>&1; true" | sh -c "$filter")")
    done
    if ((found[0] * 10 < found[1] * 9 || found[1] * 10 < found[0] * 9)); then
        found[1]+=" DISAGREE"
        disagreements=1
    fi
    (
        # shellcheck disable=SC2317 # medians calls it
        hyperfine() { command hyperfine --ignore-failure "$@"; }
        medians "$@"
    ) |
        awk -v name="$name" -v rest="${peaks[0]} / ${peaks[1]} | ${found[0]} / ${found[1]}" \
            '{ printf "| %s | %.1f | %.1f | %.2f | %s |\n", name, $1, $2, $2 / $1, rest }'
}

# duel_images NAME STEM [PICTURE]
duel_images() {
    duel "$1" "grep -oE '[0-9]+ (different )?pixels' | cut -d ' ' -f 1" \
        "fragfx compare $2-golden.png $2-actual.png --threshold 0.1 ${3:+--diff $3}" \
        "$odiff $2-golden.png $2-actual.png ${3-} --aa"
}

# duel_folders NAME PASSING: odiff gets a server on each core, which beats a process for each pair.
duel_folders() {
    local core servers=
    make_folders "$2"
    for ((core = 0; core < $(nproc); core++)); do
        seq "$core" "$(nproc)" 499 | jq -c '{requestId: ., base: "golden/\(.).png", compare: "actual/\(.).png",
            output: "diff/\(.).png", options: {antialiasing: true}}' >"requests-$core"
        servers+="$odiff --server <requests-$core & "
    done
    mkdir -p diff
    rounds=3 duel "$1" "grep -c diff" "fragfx compare golden actual --threshold 0.1 --diff diff/" "sh -c '$servers wait'"
    rm -r golden actual diff requests-*
}

# wanted NAME: prepares for the first row that the pattern wants.
wanted() {
    name=$1
    [[ $name =~ $pattern ]] || return
    if [[ ! -v odiff ]]; then
        find_odiff
        echo
        if [[ -n $odiff ]]; then
            make_screenshots
            echo "| Beside $("$odiff" --version 2>&1 | awk 'NR == 1 { print $1, $2 }') | fragfx ms | odiff ms | Times faster | Peak MB | Differences found |"
            echo "|---|--:|--:|--:|---|---|"
        else
            echo "odiff is missing, so compare is not timed"
        fi
    fi
    [[ -n $odiff ]]
}

wanted "Compare 37 megapixels" && duel_images "$name" page
wanted "Compare 37 megapixels, with a picture" && duel_images "$name" page diff.png
# Jobs of a few milliseconds vary the most.
wanted "Compare 1280x720" && rounds=$((10 * rounds)) duel_images "$name" screen
wanted "Compare 1280x720, with a picture" && rounds=$((10 * rounds)) duel_images "$name" screen diff.png
wanted "Compare 500 pairs, of which ten differ" && duel_folders "$name" screen-golden.png
if wanted "Compare 500 pairs, no two files the same bytes"; then
    gm convert screen-golden.png PNG24:screen-again.png
    duel_folders "$name" screen-again.png
fi
