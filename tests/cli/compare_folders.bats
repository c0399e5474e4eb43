#!/usr/bin/env bats
# `fragfx compare` on folders: matching, updating, and the reports.
# shellcheck disable=SC2154 # bats sets output and stderr
load common
load compare

# A pair of each status but error and profile.
make_folders() {
    mkdir -p {golden,actual}/deep/er
    ppmmake white 10 10 >white.ppm
    pnmtopng white.ppm | tee golden/{same,gone,size,deep/er/much}.png actual/same.png >actual/deep/new.png
    spot 5x5+0+0 red <white.ppm | pnmtopng >actual/deep/er/much.png
    ppmmake white 10 11 | pnmtopng >actual/size.png
    cp white.ppm golden/a-little.ppm
    spot 1x1+2+3 rgb:ff/ff/f0 <white.ppm >actual/a-little.ppm
    echo notes | tee golden/README actual/.hidden.png >actual/log.txt
}

results_in() {
    sed -n '/id="results"/,/<\/script>/p' "$1" | sed '1s/.*>//; $s/<.*//' | jq -r "$2" | xargs -d '\n'
}

# image_in REPORT ID
image_in() {
    sed -n "s/.*id=\"$2\">data:image\/[a-z]*;base64,\(.*\)<\/script>/\1/p" "$1" | base64 -d
}

@test "each failure gets a line, in order, and each differing pair a picture" {
    make_folders
    run -1 --separate-stderr fragfx compare golden/ actual --diff diff
    diff - <(echo "$output") <<<'actual/a-little.ppm: 1 pixel differs (1.00%) within 1x1+2+3, by up to 15 of 255
actual/deep/er/much.png: 25 pixels differ (25.00%) within 5x5+0+0, by up to 255 of 255
actual/deep/new.png: new: it has no golden
actual/gone.png: missing: only its golden exists
actual/size.png: the size is 10x11, not 10x10'
    [[ $stderr == "fragfx: 5 of 6 images failed" ]]
    [[ $(tree diff) == "a-little.ppm.png deep/er/much.png size.png" ]]
    [[ $(field .status golden actual) == "different different new missing same size" ]]
    [[ $(field 'select(.max_error == 15) | del(.reason)' golden actual) == \
        '{"golden":"golden/a-little.ppm","actual":"actual/a-little.ppm","status":"different","width":10,"height":10,"different_pixels":1,"max_error":15,"bounds":{"x":2,"y":3,"width":1,"height":1}}' ]]
}

@test "a missing image, a new one, or none at all fails by itself" {
    mkdir golden actual
    echo notes | tee golden/README >actual/README
    differs "golden: there is no image here or in actual" golden actual --junit junit.xml
    [[ $(xmllint --xpath 'count(//failure)' junit.xml) == 1 ]]
    differs "there is no image" golden actual --update --report report.html
    cp "$PHOTO.png" golden/no-extension
    differs "actual/no-extension: missing" golden actual
    differs "golden/no-extension: new" actual golden
    fails 3 "nowhere: there is no such folder" fragfx compare golden nowhere
    fails 3 "--update makes it" fragfx compare nowhere golden
}

@test "an error outranks a difference, and stops no other pair" {
    make_folders
    echo junk | tee golden/junk.png actual/junk.png >actual/only.png
    ln -s nowhere actual/gone.png
    cp golden/same.png golden/pipe.png
    mkfifo actual/pipe.png
    run -3 fragfx compare golden actual
    [[ $output == *"fragfx: golden/junk.png: not a PNG"* && $output == *"25 pixels differ"* ]]
    [[ $(field 'select(.status == "error") | .actual' golden actual) == "$(echo actual/{gone,junk,only,pipe}.png)" ]]
}

@test "a folder that cannot be listed is an error" {
    mkdir -p {golden,actual}/locked
    tee {golden,actual}/a.png <"$PHOTO.png" >actual/locked/new.png
    chmod 0 actual/locked
    ((EUID != 0)) || as_user=(setpriv "--bounding-set=-dac_override,-dac_read_search" --inh-caps=-all)
    run "${as_user[@]}" fragfx compare golden actual
    chmod 755 actual/locked
    [[ $status == 3 && $output == *"actual/locked/: cannot open: Permission denied"* ]]
}

@test "masks go by relative path, and what is kept inside a folder is not compared" {
    mkdir -p golden/{masks/sub,sub,actual/sub}
    ppmmake white 9 9 | tee golden/a.ppm golden/sub/a.ppm | spot 1x1+4+4 red | tee golden/actual/a.ppm >golden/actual/sub/a.ppm
    ppmmake black 9 9 | spot 1x1+4+4 white >golden/masks/sub/a.ppm
    for _ in first again; do
        differs "golden/actual/a.ppm: 1 pixel" golden golden/actual --mask golden/masks --diff golden/actual/diff/
    done
    mv golden/masks/sub/a.ppm golden/mask.ppm
    matches golden golden/actual --mask golden/mask.ppm --diff golden/actual/diff/
}

@test "no picture replaces an input or another picture" {
    make_folders
    fails 2 "it is the actual too" fragfx compare golden actual --diff actual/
    fails 2 "folders need a folder" fragfx compare golden actual --diff diff.png
    fails 2 "golden/same.png: it is an input" fragfx compare golden actual --report golden/same.png
    cp golden/same.png golden/a-little.ppm.png
    fails 2 "both a-little.ppm and a-little.ppm.png" fragfx compare golden actual --diff diff/
    only actual golden white.ppm
}

@test "--update copies failing and new files whole, and deletes nothing" {
    make_folders
    cp -r golden before
    run -1 fragfx compare golden actual --update --tolerance 15 --report report.html --junit junit.xml
    [[ $output == *"new: it has no golden; updated"* && $output == *"1 of 6 images failed" ]]
    for file in deep/er/much.png deep/new.png size.png; do
        cmp golden/$file actual/$file
    done
    cmp golden/a-little.ppm before/a-little.ppm
    cmp golden/gone.png before/gone.png
    image_in report.html golden-2 | cmp - before/deep/er/much.png
    [[ $(xmllint --xpath 'concat(count(//skipped), count(//failure))' junit.xml) == 31 ]]
    rm golden/gone.png
    [[ $(field 'select(.updated) | .golden' golden actual --update) == golden/a-little.ppm ]]
    matches golden actual
    run -0 fragfx compare first/run actual --update
    matches first/run actual
}

@test "--update takes a pipe, and neither takes nor replaces what cannot be read" {
    for file in "$PHOTO.png" "$PHOTO.jpg"; do
        run -0 fragfx compare new/golden - --update --report report.html < <(cat "$file")
        cmp new/golden "$file"
        image_in report.html actual-0 | cmp - "$file"
    done
    fails 3 "standard input: the file is truncated" fragfx compare new/golden - --update < <(head -c 999 "$PHOTO.png")
    run -3 fragfx compare new/golden "$PHOTO.png" --update --report /dev/full
    cmp new/golden "$PHOTO.jpg"
    echo notes >notes.txt
    fails 3 "notes.txt: not a PNG" fragfx compare notes.txt "$PHOTO.png" --update
    [[ $(<notes.txt) == notes ]]
}

@test "the report holds the failures worst first, with their images, whatever the threads" {
    make_folders
    run -1 fragfx compare golden actual --report report.html --diff diff/ -j 1
    [[ $(results_in report.html '.[].name') == "gone.png size.png deep/er/much.png a-little.ppm deep/new.png same.png" ]]
    image_in report.html golden-0 | cmp - golden/gone.png
    image_in report.html actual-1 | cmp - actual/size.png
    image_in report.html difference-2 | cmp - diff/deep/er/much.png
    image_in report.html actual-3 | pngtopam | cmp - actual/a-little.ppm # browsers show no PPM
    [[ $(grep -c 'type="text/plain"' report.html) == 11 ]]
    run -1 grep -E 'https?:|src=' report.html
    run -1 fragfx compare golden actual --report again.html --diff diff/ -j 5
    cmp report.html again.html
}

@test "the report shows a turned image upright, and an animation's worst frame" {
    pnmtile 900 700 "$PHOTO.ppm" | tee large.ppm | pnmtopng >turned.png
    tag -Orientation#=6 turned.png
    run -1 fragfx compare large.ppm turned.png --report report.html
    image_in report.html actual-0 | pngtopam | cmp - <(upright 6 <large.ppm)
    pnminvert "$PHOTO.ppm" >second.ppm
    pamflip -lr "$PHOTO.ppm" >other.ppm
    img2webp "$PHOTO.ppm" second.ppm -o a.webp
    img2webp "$PHOTO.ppm" other.ppm -o b.webp
    run -1 fragfx compare a.webp b.webp --report report.html
    image_in report.html golden-0 | pngtopam | cmp - second.ppm
}

@test "names stay text on a terminal, in JSON, in XML and in HTML" {
    name=$'<!--<script>"\'&amp;]]>\\ é\e[0m\n\xff\xef\xbf\xbf.png'
    mkdir golden actual
    cp "$PHOTO.png" "golden/$name"
    cp "$PHOTO.jpg" "actual/$name"
    shown='<!--<script>"'\''&amp;]]>\ é\x1b[0m\x0a\xff\xef\xbf\xbf.png'
    differs "actual/$shown: " golden actual --report report.html --junit junit.xml --diff diff/
    [[ $(xmllint --xpath 'string(//testcase/@name)' junit.xml) == "$shown" ]]
    [[ $(xmllint --xpath 'string(//system-out)' junit.xml) == "[[ATTACHMENT|diff/$shown]]" ]]
    decoded=$'<!--<script>"\'&amp;]]>\\ é\e[0m \xef\xbf\xbd\xef\xbf\xbf.png'
    [[ $(field .golden golden actual) == "golden/$decoded" ]]
    [[ $(results_in report.html '.[0].name') == "$decoded" ]]
    run -1 grep -F '<!--' report.html
}

@test "whichever allocation fails, a difference does not pass and the golden stays whole" {
    need_plain_build
    mkdir golden actual
    pamscale -width 40 "$PHOTO.ppm" >old.ppm
    spot 1x1+5+5 red <old.ppm | pnmtopng >actual/a
    for ((n = 1, errors = 0; n <= 150; n++)); do
        cp old.ppm golden/a
        run with_fault FAIL_OWN_ALLOCATION=$n fragfx compare golden actual -j 1 --update --diff diff/ --report r.html
        echo "$n: $status $output"
        if ((status == 0)); then cmp golden/a actual/a; else [[ $status == 3 ]]; cmp golden/a old.ppm; fi
        errors=$((errors + (status != 0)))
    done
    ((errors > 20 && status == 0))
}

@test "images behind a link to a folder do not pass unseen" {
    mkdir -p old new far
    cp "$PHOTO.png" old/a.png
    cp "$PHOTO.png" new/a.png
    ln -s . old/same
    fragfx compare old new
    ln -s ../far new/more
    run -3 fragfx compare old new
    [[ $output == *"a link to a folder is not followed"* ]]
}

@test "a loop count is part of an animation" {
    fragfx "$PHOTO.png" --crop 9x9 --frames 2 --lossless -o a.webp
    webpmux -set loop 3 a.webp -o b.webp
    run -1 fragfx compare a.webp b.webp
    [[ $output == *"loop count is 3, not 0"* ]]
}
