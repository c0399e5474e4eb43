# For the tests of what happens to files: their warnings and refusals, and JPEGs made without fragfx.
# shellcheck disable=SC2154 # bats sets output and stderr

# warns TEXT COMMAND...: it succeeds, and says TEXT in one line.
warns() {
    run -0 --separate-stderr "${@:2}"
    echo "$stderr"
    [[ $stderr == "fragfx: "*"warning: "*"$1"* && $stderr != *$'\n'* ]]
}

# quiet COMMAND...: it succeeds, and says nothing.
quiet() {
    run -0 --separate-stderr "$@"
    echo "$stderr"
    [[ -z $stderr ]]
}

# refused TEXT FILE OPTION...: --in-place fails with TEXT, and leaves the file as it was.
refused() {
    local before
    before=$(cksum <"$2")
    fails 3 "$1" fragfx "${@:2}" --in-place
    [[ $(cksum <"$2") == "$before" ]]
}

# The tables and scans of a JPEG: all but its metadata.
coded() {
    exiftool -q -m -all= -o - "$1"
}

# with_segment MARKER FILE <JPEG: the JPEG with FILE as a segment after its JFIF.
with_segment() {
    perl -0777 -e '$_ = <STDIN>; open F, "<", $ARGV[1]; $s = <F>;
        substr($_, 20, 0) = pack("C C n", 0xFF, hex $ARGV[0], 2 + length $s) . $s; print' "$@"
}

# multi_picture TYPE FIRST SECOND: both JPEGs under a CIPA DC-007 index, with that type for the second.
multi_picture() {
    perl -e 'print "MPF\0MM\0*", pack("N n (n n N a4)3 N", 8, 3, 0xB000, 7, 4, "0100", 0xB001, 4, 1, pack("N", 2),
        0xB002, 7, 32, pack("N", 50), 0), pack("(N N N N)2", 0x030000, 90 + -s $ARGV[1], 0, 0,
        hex $ARGV[0], -s $ARGV[2], 62 + -s $ARGV[1], 0)' "$@" >"$BATS_TEST_TMPDIR/index"
    with_segment E2 "$BATS_TEST_TMPDIR/index" <"$2"
    cat "$3"
}

# A 64x48 CMYK JPEG whose blocks are all zero: one code of one bit for DC, and one for the end of block.
cmyk_jpeg() {
    perl -e 'print "\xFF\xD8\xFF\xEE\0\x0EAdobe\0\x64\0\0\0\0\0\xFF\xDB\0\x43\0", "\1" x 64,
        "\xFF\xC0\0\x14\x08\0\x30\0\x40\4", map(chr($_) . "\x11\0", 1 .. 4),
        map("\xFF\xC4\0\x14$_\1" . "\0" x 16, "\0", "\x10"),
        "\xFF\xDA\0\x0E\4", map(chr($_) . "\0", 1 .. 4), "\0\x3F\0", "\0" x 48, "\xFF\xD9"'
}
