#!/usr/bin/env bats
# Each fault ends with its exit code and message, the old output intact, and no stray file.
# shellcheck disable=SC2154 # bats sets stderr
load common

make_inputs() {
    pamscale -width 48 "$PHOTO.ppm" >small.ppm
    make-profile p3 >p3.icc
    cjpeg small.ppm >in.jpg
    pnmtopng small.ppm >in.png
    cwebp -quiet small.ppm -o in.webp
    tag '-ICC_Profile<=p3.icc' -Orientation#=6 -Make=Acme -XMP:Title=x -Comment=y in.jpg in.png in.webp
    rm p3.icc small.ppm
}

@test "cut short, an image is refused; with a byte flipped, it is refused or comes out whole" {
    make_inputs
    for file in in.*; do
        size=$(wc -c <"$file")
        for ((at = 13; at < size - 2; at += size / 40)); do
            echo old >out.png
            head -c $at "$file" >bad
            if [[ $file == *.png ]] && ((at >= size - 12)); then
                fragfx bad -f pam | cmp - <(fragfx "$file" -f pam) # only IEND is cut
            else
                fails 3 "bad: the file is truncated" fragfx bad -o out.png
                [[ $(<out.png) == old ]]
            fi
            { printf '\xa5'; tail -c +$((at + 2)) "$file"; } >>bad
            if fragfx bad --metadata all -o out.png; then pngcheck -q out.png; else [[ $? == 3 && $(<out.png) == old ]]; fi
        done
    done
    only bad in.{jpg,png,webp} out.png
}

@test "a header that claims a huge image is refused at once, under a memory cap" {
    need_plain_build
    printf '\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\x01\x86\xa0\0\x01\x86\xa0\x08\x02\0\0\0\x27\x30\x9c\x9f' >huge.png
    LC_ALL=C sed 's/\xff\xc0\x00\x11\x08..../\xff\xc2\x00\x11\x08\xff\x00\xff\x00/' "$PHOTO.jpg" >huge.jpg
    printf 'RIFF\xf0\xff\xff\x7fWEBPVP8X\x0a\0\0\0\x02\0\0\0\xff\xef\0\xff\xef\0' >huge.webp
    echo 'P6 99999 99999 255' >huge.ppm
    for file in huge.*; do
        fails 3 "--max-pixels raises" prlimit --as=100000000 --cpu=1 fragfx "$file" --grayscale -o out.png
    done
    fails 3 "320x240 is more than 76799 pixels" fragfx "$PHOTO.png" --max-pixels 76799 -o out.png
    fragfx "$PHOTO.png" --max-pixels 76800 -o out.png
}

@test "a read-only folder or file" {
    # Root gets past permissions unless it gives up that right.
    as_user() { if ((EUID == 0)); then setpriv --bounding-set=-dac_override --inh-caps=-all "$@"; else "$@"; fi; }
    mkdir locked
    cp "$PHOTO.png" locked/in.png
    cp "$PHOTO.png" protected.png
    chmod a-w locked protected.png
    fails 3 "Permission denied" as_user fragfx locked/in.png --in-place
    fails 3 "Permission denied" as_user fragfx "$PHOTO.jpg" -o protected.png
    chmod u+w locked
    cmp locked/in.png "$PHOTO.png"
    cmp protected.png "$PHOTO.png"
    [[ $(ls -A locked) == in.png ]]
}

# each_allocation_fails VARIABLE OUTPUT COMMAND...: the result is right, or the failure is clean.
each_allocation_fails() {
    "${@:3}"
    mv "$2" want
    local failures=0 n
    for ((n = 1; ; n++)); do
        echo old >"$2"
        if with_fault "$1=$n" "${@:3}" &>log; then
            cmp "$2" want || { echo "allocation $n changed the result"; false; }
        else
            [[ $? == 3 && $(<log) == *fragfx:*memory* && $(<"$2") == old ]] || { echo "allocation $n: $(<log)"; false; }
            ((++failures))
        fi
        [[ $(<log) == *"fault injected"* ]] || break
    done
    ((failures > 5))
}

@test "any one allocation fails, in our code or in a library" {
    need_plain_build
    make_inputs
    each_allocation_fails FAIL_ALLOCATION out.png fragfx in.jpg -j 1 --metadata all -o out.png
    each_allocation_fails FAIL_ALLOCATION out.webp fragfx in.png -j 1 --metadata all -o out.webp
    each_allocation_fails FAIL_ALLOCATION out.jpg fragfx in.webp -j 1 --srgb -o out.jpg
    only in.* out.* want log
}

@test "one of our allocations fails in a job that draws" {
    need_plain_build
    each_allocation_fails FAIL_OWN_ALLOCATION out.png fragfx "$PHOTO.jpg" -j 1 --kernel emboss --grayscale -o out.png
    only out.png want log
}

@test "a GL error, an incomplete framebuffer or a reset never yields a blank image" {
    export FRAGFX_DEVICE=software
    need_plain_build
    echo old >out.png
    fails 4 "GL error 0x505 (out of memory)" with_fault FAIL_GL=glGetError fragfx "$PHOTO.png" --grayscale -o out.png
    fails 4 "framebuffer is incomplete" with_fault FAIL_GL=glCheckFramebufferStatus fragfx "$PHOTO.png" --grayscale -o out.png
    fails 4 "was reset" with_fault FAIL_GL=glGetGraphicsResetStatus fragfx "$PHOTO.png" --grayscale -o out.png
    [[ $(<out.png) == old ]]
    only out.png
}

@test "on a file system without unnamed files, a failure or a signal still leaves nothing" {
    need_plain_build
    with_fault NO_TMPFILE=1 fragfx "$PHOTO.png" -o out.ppm
    fails 3 truncated with_fault NO_TMPFILE=1 fragfx <(head -c 9999 "$PHOTO.jpg") -o out.ppm
    mkfifo in
    env LD_PRELOAD="$FRAGFX_BUILD/tests/libfaults.so" NO_TMPFILE=1 fragfx in -o out.ppm &
    exec {feed}>in
    { echo 'P5 1000 90000 255'; head -c 20000000 /dev/zero; } >&"$feed"
    ls .fragfx-*
    kill $!
    wait $! || true
    cmp out.ppm "$PHOTO.ppm"
    only in out.ppm
}
