# The rows for single jobs.
# shellcheck disable=SC2034,SC2154 # shared with run

section Headline
job 3x3 photo.png png
job convert photo.jpg png
for key in 3x3 --grayscale=rec709 "--resize 1024" "--blur 5" "--blur 40" "--median 1" "--sharpen 1" "--rotate 30"; do
    job "$key" photo.jpg jpg
done
[[ ! -f rows ]] || printf '\nGeometric mean: %s.\n' "$(mean_ratio rows)"

section "Other settings"
PEERS=libvips NOTE="libvips at its fastest" VIPS_OPTIONS='[compression=1,filter=up]' job 3x3 photo.png png
PEERS=libvips NOTE="libvips at its fastest" VIPS_OPTIONS='[compression=1,filter=up]' job convert photo.jpg png
name="\`--resize 1024 --sharpen 1 --overlay mark.png\`, 12 MP JPEG to JPEG"
is_wanted "$name" && LEVELS=3 race "$name" 1.jpg "fragfx photo.jpg --resize 1024 --sharpen 1 --overlay mark.png -o out/1.jpg" libvips \
    "sh -c '$vips thumbnail photo.jpg out/a.v 1024 && $vips sharpen out/a.v out/b.v $unsharp_mask && $vips composite2 out/b.v mark.png out/1.jpg$jpeg over'"
if is_wanted "Five colour steps"; then
    medians "fragfx photo.jpg --hue 9 -o ours.jpg" \
        "fragfx photo.jpg --hue 9 --saturation 1.1 --contrast 1.1 --sepia=0.1 --luminance 0.01 -o ours.jpg" \
        "fragfx photo.jpg --gamma 1.1 --saturation 1.1 --levels 0.01,0.99 --contrast 1.1 --vignette 0.3 -o ours.jpg" \
        "fragfx photo.jpg --gamma 1.1 --saturation 1.1 --levels 0.01,0.99 --lut look.cube --vignette 0.3 -o ours.jpg" |
        awk '{ printf "\nOne colour step: %.0f ms. Five linear ones: %.0f ms. Gamma, saturation, levels, contrast and a vignette: %.0f ms; with a LUT for the contrast: %.0f ms.\n", $1, $2, $3, $4 }'
fi

# There are many more of the rest.
rounds=$(((rounds + 2) / 3 | 1))

section Steps
for key in "${keys[@]:1}"; do
    for size in photo small; do
        [[ $size != small || $key != "--resize 1024" ]] || continue
        job "$key" "$size$([[ $key == --flatten ]] && echo -alpha.png || echo .jpg)" jpg
    done
done

section Formats
for size in photo small; do
    for from in jpg png webp ppm; do
        for kind in jpg png webp ppm; do
            PEERS="libvips$([[ $size == photo ]] || echo " gm")" LEVELS=2 job 3x3 $size.$from $kind
        done
    done
done

section "Alpha, 16 bits and screenshots"
for key in 3x3 "--blur 5" "--median 1" "--resize 256"; do
    for input in photo-alpha.png photo-16.png small-alpha.png small-16.png screenshot.png; do
        # libvips' thumbnails have 8 bits.
        [[ $input != *-16.png || $key != --resize* ]] || continue
        PEERS=libvips job "$key" $input png
    done
done
PEERS=libvips job "3x3 edges" photo.png png

section "Pipes and batches"
for key in 3x3 --grayscale=rec709 "--blur 5" "--median 1" "--sharpen 1" "--rotate 30"; do
    job "$key" photo.jpg jpg pipe
    job "$key" small.jpg jpg pipe
    COPIES=4 job "$key" photo.jpg jpg batch
    COPIES=20 job "$key" small.jpg jpg batch
done
PEERS=libvips job 3x3 photo.png png pipe
