#!/usr/bin/env bats
# What the program says of itself.
load common

@test "--version" {
    [[ $(fragfx --version) =~ ^fragfx\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
}

@test "--help opens with examples, and fits two screens of 80 by 30" {
    for command in "" compare; do
        fragfx ${command:+"$command"} --help >page
        [[ $(sed -n 3p page) == "  fragfx "* ]]
        (($(wc -l <page) <= 60 && $(wc -L <page) <= 80))
    done
}

@test "list names every kernel file, and shows a step or a kernel" {
    run -0 fragfx list
    for file in "$ROOT"/kernels/*.txt; do
        [[ $output == *"  $(basename "$file" .txt) "* ]]
    done
    [[ $(fragfx list kernel) == *"edge="*"repeat, mirror, wrap; default repeat"* ]]
    [[ $(fragfx list emboss | xargs) == "# 3x3, divisor 1 -2 -1 0 -1 1 1 0 1 2" ]]
    fails 2 "did you mean chroma?" fragfx list croma
}

# documents MANUAL COMMAND...: the manual is well-formed, and has every option that COMMAND prints.
documents() {
    mandoc -T lint "$FRAGFX_BUILD/$1"
    manual=$(mandoc -T ascii "$FRAGFX_BUILD/$1" | sed 's/.\x08//g')
    "${@:2}" | grep -oE -e '--[a-z-]+' | sort -u >options
    (($(wc -l <options) > 15))
    while read -r option; do
        [[ $manual == *"$option"* ]] || { echo "$option is missing"; false; }
    done <options
}

@test "the manual has every option and step of --help, and is well-formed" {
    documents fragfx.1 fragfx --help
}

@test "so has that of compare" {
    documents fragfx-compare.1 fragfx compare --help
}

@test "a command counts only as the first word" {
    cp "$PHOTO.ppm" list
    fragfx -f ppm list | cmp - list
}
