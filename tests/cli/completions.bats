#!/usr/bin/env bats
# What the Tab key offers.
load common

# offers WORD...: on one line, without descriptions.
offers() {
    fragfx --complete "$@" | cut -f1 | xargs -d '\n'
}

@test "every option and step of --help is offered, and every kernel" {
    diff <(fragfx --complete -- | cut -f1 | sort) \
        <(fragfx --help | grep -oE -e '--[a-z][a-z-]*' | grep -vx -e --check | sort -u)
    diff <(fragfx --complete --kernel '' | cut -f1 | sort) \
        <( (basename -s .txt "$ROOT"/kernels/*.txt && echo :files) | sort)
}

@test "a step's parameters and choices are offered" {
    [[ $(offers --flip '') == "h v" ]]
    [[ $(offers --resize 100,fi) == "100,fit= 100,filter=" ]]
    [[ $(offers --resize 100,enlarge=no,fit=c) == 100,enlarge=no,fit=cover ]]
    [[ $(offers --grayscale=rec) == "--grayscale=rec601 --grayscale=rec709" ]]
    [[ $(offers --edges=) == --edges=edge= ]]
    [[ $(offers --lut '') == :files && $(offers --grayscale '') == :files ]]
    [[ $(offers --blur=3 '') == :files && -z $(offers --blur '') ]]
}

@test "so are an option's choices" {
    [[ $(offers -f '') == "png jpeg webp ppm pgm pbm pnm pam" ]]
    [[ $(offers --device '') == "auto cpu gpu software" ]]
    [[ $(offers --compression '') == "fast small" && $(offers --depth '') == "8 16" ]]
    [[ $(offers --metadata=n) == --metadata=none ]]
    [[ $(offers -o '') == :files && -z $(offers -q '') ]]
}

@test "each command has its own offers" {
    [[ $(offers '') == "compare info list devices warm :files" && $(offers) == "$(offers '')" ]]
    [[ $(offers a.png c) == :files && $(offers -- --b) == :files ]]
    [[ $(offers compare --t) == "--tolerance --threshold" && -z $(offers compare --blur) ]]
    [[ $(offers compare --mask '') == :files && $(offers devices '') == --check ]]
    [[ $(offers list sh) == *"sharpen "*sharpness* && $(offers info --j) == "--json :files" ]]
}

# completes SHELL SETUP: types into that shell on a terminal, and checks what each Tab made.
completes() {
    touch 'my picture.png' look.txt
    cat >type.zsh <<'END'
zmodload zsh/zpty
zpty shell "$1"
zpty -w shell "$2; echo re''ady"
zpty -r shell seen '*ready*'
for line in "${@:3}"; do
    zpty -w shell "$line"$'\001'"printf '%s|' >>typed "$'\005'"; echo do''ne"
    zpty -r shell seen '*done*'
done
zpty -d shell
END
    HOME=$PWD TERM=xterm timeout 120 zsh -f type.zsh "$1" "$2" \
        $'fragfx my\t--kern\temb\t--resize 9,fit\tco\t--grayscale=a\t--preset=lo\t' \
        $'fragfx comp\t--tol\t'
    diff <(tr '|' '\n' <typed) <(printf '%s\n' fragfx 'my picture.png' --kernel emboss \
        --resize 9,fit=cover --grayscale=average --preset=look.txt fragfx compare --tolerance)
}

@test "in bash" {
    completes "bash --norc" \
        ". /usr/share/bash-completion/bash_completion; . '$ROOT/src/cli/completions/fragfx.bash'"
}

@test "in zsh" {
    mkdir functions
    cp "$ROOT/src/cli/completions/fragfx.zsh" functions/_fragfx
    completes "zsh -f" "bindkey -e; fpath+=(~/functions); autoload compinit; compinit -u -D"
}

@test "in fish" {
    completes "fish --no-config" "source '$ROOT/src/cli/completions/fragfx.fish'"
}
