#!/usr/bin/env bats
# Nothing private by default, and never a copy of the unfiltered picture.
load common

# A JPEG with every kind of metadata, and a thumbnail in each place that can hold one.
make_tagged() {
    pamscale -width 40 "$PHOTO.ppm" | cjpeg >thumbnail.jpg
    cp "$PHOTO.jpg" in.jpg
    tag -Make=Acme -Model=One -Artist=Studio -Copyright=Free -ExposureTime=1/50 \
        -DateTimeOriginal='2020:01:02 03:04:05' -JFIF:ResolutionUnit=inches -JFIF:XResolution=300 \
        -JFIF:YResolution=300 -GPSLatitude=12.5 -GPSLatitudeRef=N -SerialNumber=SECRET1 \
        -LensSerialNumber=SECRET2 -ImageUniqueID=SECRET3 -UserComment=SECRET4 -OwnerName=SECRET5 \
        '-XMP-dc:Title=SECRET6 <&"é>' -XMP-exif:GPSLongitude=3 -IPTC:City=SECRET7 -Comment=SECRET8 \
        '-ThumbnailImage<=thumbnail.jpg' '-XMP-xmp:ThumbnailImage<=thumbnail.jpg' \
        '-XMP-GImage:ImageData<=thumbnail.jpg' '-PhotoshopThumbnail<=thumbnail.jpg' \
        '-IPTC:ObjectPreviewData<=thumbnail.jpg' '-XMP-dc:Source='"$(base64 thumbnail.jpg)" in.jpg
    cat thumbnail.jpg >>in.jpg
}

holds_no_thumbnail() {
    run ! env LC_ALL=C grep -aP '.\xff\xd8\xff|/9j/|ffd8ff' "$1"
    [[ $(exiftool -s -a "$1") != *@(Thumbnail|Preview|ImageData)* ]]
}

@test "safe keeps dates, camera, exposure, artist, copyright and density, and nothing else" {
    make_tagged
    for out in out.{jpg,png,webp}; do
        fragfx in.jpg -o "$out"
        [[ $(tags "$out" -Make -Model -Artist -Copyright -ExposureTime -DateTimeOriginal -EXIF:XResolution) == \
            "Acme One Studio Free 0.02 2020:01:02 03:04:05 300" ]]
        [[ -z $(tags "$out" -GPS:all -XMP:all -IPTC:all) ]]
        run ! grep -a SECRET "$out"
        holds_no_thumbnail "$out"
    done
    [[ $(tags out.png -PixelsPerUnitX) == 11811 && $(tags out.jpg -JFIF:XResolution) == 300 ]]
    valid out.*
}

@test "all keeps EXIF, XMP, IPTC and text through each format, but no preview" {
    make_tagged
    fragfx in.jpg --metadata all -o a.png
    fragfx a.png --metadata all -o b.jpg
    fragfx b.jpg --metadata all -o c.webp
    for out in a.png b.jpg c.webp; do
        [[ $(tags $out -GPS:GPSLatitude -SerialNumber -XMP:GPSLongitude -Title) == '12.5 SECRET1 3 SECRET6 <&"é>' ]]
        [[ $out == c.webp || $(tags $out -IPTC:City -Comment) == "SECRET7 SECRET8" ]]
        holds_no_thumbnail $out
    done
    fragfx a.png -o safe.png
    run ! grep -a SECRET safe.png
}

@test "XMP that is too long for one segment survives from JPEG to JPEG" {
    cp "$PHOTO.jpg" in.jpg
    seq -s ' ' 30000 | tr -d '\n' >long.txt
    tag '-XMP-dc:Description<=long.txt' in.jpg
    fragfx in.jpg --metadata all -o out.jpg
    exiftool -b -Description out.jpg | cmp - long.txt
    # The same with its first two parts swapped.
    perl -0777 -pe 's/(\xff\xe1..http:..ns.adobe.com.xmp.extension.{41}[^\xff]*)((?1))/$2$1/s or die' in.jpg >swapped.jpg
    fragfx swapped.jpg --metadata all | cmp - out.jpg
    fragfx in.jpg --metadata all -o out.png
    run ! grep -a HasExtendedXMP out.png
}

@test "all keeps rare tags, both densities and paths, and moves nothing that a maker note points to" {
    make_tagged
    tag -IFD0:Rating=4 -HostComputer=Box -IFD0:{X,Y}Resolution=150 -IFD0:ResolutionUnit=inches -CopyrightFlag=True -URL=example in.jpg
    fragfx in.jpg --metadata all -o out.jpg
    wanted=(-IFD0:Rating -HostComputer -IFD0:XResolution -JFIF:XResolution -CopyrightFlag -URL)
    [[ $(tags out.jpg "${wanted[@]}") == "4 Box 150 300 1 example" ]]
    place() { echo $(($(grep -abo SECRET4 "$1" | cut -d: -f1) - $(grep -abo Exif "$1" | sed -n 's/:.*//p;q'))); }
    [[ $(place in.jpg) == "$(place out.jpg)" ]]
    fragfx in.jpg -o safe.jpg
    [[ $(tags safe.jpg -IFD0:XResolution -JFIF:XResolution) == "150 300" ]]
    { head -c 20 "$PHOTO.jpg"; printf '\xff\xed\0\x22Photoshop 3.0\x008BIM\x0b\xb7\0\0\0\0\0\6\5Shape'; tail -c +21 "$PHOTO.jpg"; } >path.jpg
    fragfx path.jpg --in-place
    [[ $(tags path.jpg -ClippingPathName) == Shape ]]
}

@test "XMP that only just fits its segment still fits" {
    { echo '<x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        printf '<r:li/>\n%.0s' {1..8100}; echo '</r:RDF></x:xmpmeta>'; } >packet
    { head -c 20 "$PHOTO.jpg"; perl -0777 -pe '$_ = pack "n n Z* a*", 0xFFE1, 31 + length(), "http://ns.adobe.com/xap/1.0/", $_' packet
        tail -c +21 "$PHOTO.jpg"; } >in.jpg
    fragfx in.jpg --in-place
    [[ $(grep -ac '^<r:li/>$' in.jpg) == 8100 ]]
}

@test "none keeps nothing" {
    make_tagged
    for out in out.{jpg,png,webp}; do
        fragfx in.jpg --metadata none -o "$out"
        [[ -z $(tags "$out" -EXIF:all -XMP:all -IPTC:all -Comment -PixelsPerUnitX) ]]
    done
    [[ $(tags out.jpg -JFIF:XResolution) == 1 ]]
}

@test "metadata past the limit is refused, but only if it is wanted" {
    { printf 'Comment '; head -c 70000000 /dev/zero | tr '\0' .; echo; } >text
    pnmtopng -ztxt text "$PHOTO.ppm" >bomb.png
    fails 3 "larger than 64 MiB" fragfx bomb.png --metadata all -o out.png
    fragfx bomb.png -f ppm | cmp - "$PHOTO.ppm"
}

@test "--in-place keeps the name, the format, the permissions and the metadata" {
    make_tagged
    fragfx in.jpg --grayscale --metadata all -o want.jpg
    chmod 640 in.jpg
    ln -s in.jpg link.png
    fragfx link.png --grayscale --in-place
    cmp in.jpg want.jpg
    [[ -L link.png && $(stat -c %a in.jpg) == 640 && $(tags in.jpg -SerialNumber) == SECRET1 ]]
    fragfx in.jpg --in-place --metadata safe
    run ! grep -a SECRET in.jpg
    cp "$PHOTO.ppm" color.ppm
    fragfx color.ppm --grayscale --in-place
    [[ $(pamfile color.ppm) == *"PPM raw"* ]]
    fails 2 "takes no -o or -f" fragfx in.jpg --in-place -o other.jpg
    fails 2 "must be a file" fragfx --in-place <in.jpg
}

@test "an in-place edit that fails leaves the file as it was" {
    head -c 9000 "$PHOTO.jpg" >short.jpg
    cp "$PHOTO.png" whole.png
    fails 3 truncated fragfx short.jpg --grayscale --in-place
    fails 3 "File too large" bash -c 'ulimit -f 8; fragfx whole.png --in-place'
    cmp short.jpg <(head -c 9000 "$PHOTO.jpg")
    cmp whole.png "$PHOTO.png"
    for file in "$PHOTO".{ppm,png,jpg}; do
        cat "$file" "$file" >two
        fails 3 "further images" fragfx two --in-place
        cmp two <(cat "$file" "$file")
    done
    only short.jpg two whole.png
}

@test "safe keeps a creator and a copyright that only XMP, IPTC or a PNG's text has" {
    cp "$PHOTO.jpg" xmp.jpg
    tag -XMP-dc:Creator={'Zoë <&">',Bo} -XMP-dc:Rights='© Free' -XMP-dc:Rights-de=Frei -XMP-dc:Title=SECRET xmp.jpg
    cp "$PHOTO.jpg" iptc.jpg
    tag -IPTC:By-line={'Zoë <&">',Bo} -IPTC:CopyrightNotice='© Free' -IPTC:City=SECRET iptc.jpg
    fragfx xmp.jpg --metadata all -o xmp.png
    fragfx xmp.jpg --metadata all -o xmp.webp
    fragfx iptc.jpg --metadata all -o iptc.png
    for file in xmp.{jpg,png,webp} iptc.{jpg,png}; do
        for out in out.{jpg,png,webp}; do
            fragfx "$file" -o "$out"
            [[ $(tags "$out" -XMP:Creator -XMP:Rights) == 'Zoë <&">, Bo © Free' ]]
            [[ $file == iptc.* || $(tags "$out" -Rights-de) == Frei ]]
            [[ $(exiftool -a "$out") != *SECRET* ]]
        done
    done
    [[ $(tags out.jpg -IPTC:By-line -IPTC:CopyrightNotice) == 'Zoë <&">, Bo © Free' ]]
    valid out.jpg out.webp
    cp "$PHOTO.png" text.png
    tag -PNG:Author=Bo -PNG:Copyright=Free -PNG:Comment=SECRET text.png
    fragfx text.png -o out.webp
    [[ $(tags out.webp -XMP-dc:all) == "Bo Free" ]]
}

@test "a WebP keeps the density, with or without other EXIF" {
    cp "$PHOTO.png" bare.png
    tag -PixelsPerUnitX=11811 -PixelsPerUnitY=5906 -PixelUnits=meters bare.png
    cp bare.png tagged.png
    tag -Make=Acme -Artist=Bo -ExposureTime=1/50 tagged.png
    tag -IFD0:{XResolution,YResolution,ResolutionUnit}= tagged.png
    for policy in safe all; do
        for file in bare.png tagged.png; do
            fragfx $file --metadata $policy -o out.webp
            [[ $(tags out.webp -XResolution -YResolution -ResolutionUnit) == "300 150.01 2" ]]
        done
        [[ $(tags out.webp -Make -Artist -ExposureTime) == "Acme Bo 0.02" ]]
        valid out.webp
    done
    fragfx out.webp -o back.png
    [[ $(tags back.png -PixelsPerUnitX -PixelsPerUnitY) == "11811 5906" ]]
}
