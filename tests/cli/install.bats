#!/usr/bin/env bats
# The program as it is installed, and in odd surroundings.
load common

job=(--kernel "box-blur,step=7" --chroma "1.2,1,0.8" --luminance 0.05)

# complete_in PREFIX: everything is there, and the program gives this build's bytes.
complete_in() {
    local share=$1/share
    "$1/bin/fragfx" "$PHOTO.jpg" "${job[@]}" -o out.png
    fragfx "$PHOTO.jpg" "${job[@]}" -f png | cmp - out.png
    diff -r "$ROOT/kernels" "$share/fragfx/kernels"
    diff -r "$ROOT/shaders/examples" "$share/fragfx/shaders"
    cmp "$FRAGFX_BUILD/fragfx.1" "$share/man/man1/fragfx.1"
    cmp "$FRAGFX_BUILD/fragfx-compare.1" "$share/man/man1/fragfx-compare.1"
    cmp "$ROOT/src/cli/completions/fragfx.bash" "$share/bash-completion/completions/fragfx"
    cmp "$ROOT/src/cli/completions/fragfx.fish" "$share/fish/vendor_completions.d/fragfx.fish"
    cmp "$ROOT/src/cli/completions/fragfx.zsh" "$share/zsh/site-functions/_fragfx"
    cmp "$ROOT/src/cli/completions/fragfx.zsh" "$share/zsh/vendor-completions/_fragfx"
}

# Left to itself, CPack would run make in a folder that the other tests are using.
pack() {
    need_plain_build
    cpack --config "$FRAGFX_BUILD/CPackConfig.cmake" -B . -G "$1" \
        -D CPACK_CMAKE_GENERATOR=Ninja -D CPACK_PACKAGE_CONTACT=test
}

@test "cmake --install" {
    cmake --install "$FRAGFX_BUILD" --prefix "$PWD/prefix"
    complete_in prefix
}

@test "the tarball" {
    pack TGZ
    mkdir prefix
    tar -xf fragfx-*.tar.gz -C prefix --strip-components 1
    complete_in prefix
}

@test "the .deb depends on what is linked, and on what is loaded later" {
    [[ -e /etc/debian_version ]] || skip "this is not Debian"
    pack DEB
    dpkg-deb --extract fragfx_*.deb root
    complete_in root/usr
    for package in libegl1 libegl-mesa0 libgl1-mesa-dri libisal2 liblcms2-2; do
        dpkg-deb --field fragfx_*.deb Depends | grep -qw -e "$package"
    done
}

@test "a user with no name, home folder, display or environment" {
    need_plain_build
    local as_stranger=()
    ((EUID != 0)) || as_stranger=(setpriv --reuid 54321 --regid 54321 --clear-groups)
    cp "$FRAGFX_BUILD/fragfx" "$PHOTO.jpg" .
    chmod -R a+rX .
    fragfx photo.jpg "${job[@]}" -o expected.jpg
    for home in NO_HOME= HOME=/nonexistent; do
        "${as_stranger[@]}" env -i "$home" ./fragfx photo.jpg "${job[@]}" 2>messages |
            cmp - expected.jpg
        diff /dev/null messages
    done
}

@test "a locale with decimal commas changes nothing" {
    localedef -i de_DE -f ISO-8859-1 ./de_DE
    local german=(env LOCPATH="$PWD" LC_ALL=de_DE)
    [[ $("${german[@]}" locale decimal_point) == , ]]
    echo '0.25 0.5 0.25' >row.txt
    cat >numbers <<'END'
fragfx "$PHOTO.png" --kernel row.txt --blur 1.5 --chroma 1.2,1,0.8 --rotate 2.5 --crop 320x240 |
    fragfx --shader "$ROOT/shaders/examples/halftone.fs,cell=4.5" |
    fragfx compare "$PHOTO.png" - --min-psnr 0.5 --metrics --json
fragfx "$PHOTO.png" --frames 3 --fps 12.5 --gamma 0.5..1.5 | cksum
fragfx list row.txt
END
    LC_ALL=C bash -eo pipefail numbers >expected
    grep -E '"ssim":0\.[0-9]' expected
    "${german[@]}" bash -eo pipefail numbers | diff expected -
}
