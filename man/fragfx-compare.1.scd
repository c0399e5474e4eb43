fragfx-compare(1)

# NAME

fragfx-compare - check images against golden ones

# SYNOPSIS

*fragfx compare* _golden_ _actual_ [_option_...]

*fragfx compare --help*

# DESCRIPTION

Compares two images, or two folders of them, and prints a line for each pair
that fails. It reads what *fragfx*(1) reads, and needs no GL driver. One of two
images may be *-* for standard input.

With no option the comparison is exact. Any sample that differs is a difference,
at full depth and in alpha too; only colour under alpha 0 in both is ignored.
How the pixels are stored does not matter: an opaque RGBA PNG can match a PPM.
EXIF orientation is applied first. Other metadata is not compared.

A different size always fails. So does a different colour space, without
*--ignore-profile*. Spaces go by what they do: no description, an sRGB chunk and
an sRGB profile all match, as do two makers' profiles for Display P3.

Every frame of an animation counts. Their number and the loop count must be the same, and their
delays within a millisecond. A still image that an APNG keeps apart from its
frames is not compared. A file of several images in a row is an error, and so is
one that *fragfx*(1) reads only with a warning of damage.

# EXAMPLES

```
fragfx compare golden.png actual.png --diff diff.png
render | fragfx compare golden.png - --tolerance 2 --ignore 200x40+1080+0
fragfx compare golden actual --threshold 0.1 --report report.html --junit junit.xml
fragfx compare golden actual --threshold 0.1 --update
```

# FOLDERS

Images are matched by relative path, at any depth. A missing or a new image
fails, and so does finding none at all. A file is an image if its extension or
its content says so. One that cannot be read is an error, even if both sides
have the same bytes, and stops no other pair.

A link to a folder elsewhere is not followed, and is an error. Names that start
with a dot are left out. So are the other
side, the masks and the pictures, where they are kept inside a folder.

# LIMITS ON THE DIFFERENCE

Every limit that is given must hold.

*--tolerance* _n_
	A sample may be off by _n_ levels of 255. For 16 bits, _n_ may be a fraction:
	1/257 is one step.

*--threshold* _t_
	A pixel may be off by _t_, from 0 to 1, in the perceptual measure of
	pixelmatch 7.2, and anti-aliased pixels are excused. For 8-bit images the
	counts are pixelmatch's own, so its thresholds carry over. Its default, 0.1,
	lets a shift of 26 gray levels pass. With *--tolerance* too, a pixel differs
	if it is beyond either.

*--include-aa*
	With *--threshold*, does not excuse anti-aliased pixels.

*--max-diff* _n_|_p_%
	So many pixels may differ; the default is 0. A percentage is of the pixels
	that are not left out. In an animation, _n_ is for all frames together and _p_
	for each.

*--min-psnr* _db_, *--min-ssim* _s_
	Passes or fails by these instead of by count. The count still holds if
	*--tolerance*, *--threshold* or *--max-diff* is given.

*--ignore* _WxH+X+Y_
	Leaves out a rectangle, counted from the top left. It may be repeated.

*--mask* _file_|_dir_/
	Leaves out what is pure, opaque white in the mask, which must have the
	image's size. In a folder, a pair's mask has the pair's relative path, and a
	pair without one is compared whole. To leave out every pixel is an error.

*--ignore-profile*
	Compares the stored values whatever their colour spaces. CMYK is converted to
	sRGB when the other image is not CMYK, and for *--threshold*.

# METRICS

*--metrics* prints PSNR and SSIM for every pair, without changing the verdict.

PSNR is over all colour samples together, and is infinite for equal images.

SSIM is that of Wang and others (2004) on the stored values: a window of 11 by
11 with Gaussian weights of sigma 1.5, K1 0.01, K2 0.03, population variances,
and no downsampling. It is the mean over the colour channels and over the
windows that fit in the image. This is scikit-image's *structural_similarity*
with *gaussian_weights=True* and *use_sample_covariance=False*. The window
shrinks for an image that is smaller than it.

With alpha, each metric is the lower of two: that of colour times alpha, and
that of alpha. An opaque alpha channel therefore changes nothing. Pixels that
are left out do not count in PSNR. SSIM takes them as equal, and skips the
windows that hold nothing else. An animation has the value of its worst frame.

# OUTPUT

Files appear whole or not at all, and their missing folders are made. One that
would replace an input is refused before anything is written.

*--diff* _file_|_dir_/
	Writes a PNG of the faded golden, or of an animation's worst frame. Pixels
	that differ are red, on pink squares; a stripe across the picture leads to
	lone ones. Excused pixels are yellow, those left out blue, and those outside
	one of the images purple.

	A _file_ is written whatever the verdict. A _dir_ gets pictures only for the
	pairs that fail, at their relative paths, with *.png* added to any other
	name. Those of earlier runs are not removed.

*--report* _file_.html
	Writes one page that works offline; see *THE REPORT*.

*--junit* _file_.xml
	Writes a test case for each pair. One that was updated is marked as skipped.

*--json*
	Prints a line for every pair instead:

[[ *golden*, *actual*
:[ The paths. Invalid UTF-8 becomes U+FFFD.
|  *status*
:  same (it passes), different, size (or number of frames), profile, missing, new or error
|  *width*, *height*
:  The golden's, or a new image's
|  *different_pixels*
:  Those that are not excused or left out
|  *max_error*
:  In levels of 255, excused pixels included
|  *bounds*
:  *x*, *y*, *width* and *height* of the pixels that differ
|  *psnr*, *ssim*
:  If they were computed. An infinite PSNR is null.
|  *reason*, *diff*, *updated*
:  If it failed, has a picture, or was updated

What is not known, such as the count for different sizes, is null.

*--update*
	Copies failing and new images over the goldens, byte for byte, after the
	report and the pictures are made. The golden file or folder need not exist.
	Nothing is deleted, so a missing image still fails. A pair with a file that
	cannot be read is left alone.

*-j*, *--jobs* _n_
	Threads; all allowed cores by default. They never change a result.

*--max-pixels* _n_
	Refuses larger images and pictures; 1000000000 by default.

# THE REPORT

It lists errors, then missing images, sizes, colour spaces, differences from the
largest share down, and new images. It holds the images of the failures, with
their metadata. Once goldens and actuals come to 320 MiB, later pairs have only
their picture. It needs JavaScript, and can be used while it is still loading.

[[ Down, Up, *j*, *k*
:[ Next and previous; also Page Down, Page Up, Home and End
|  *1* *2* *3* *4*
:  Side by side, slider, blink, difference
|  Left, Right
:  Move the slider, or flip a blink by hand
|  *+* *-* *0*
:  Zoom in, out and to fit; enlarged pixels are not smoothed
|  *z*
:  Zoom to the pixels that differ
|  Shift and arrows
:  Pan, as do dragging and the wheel
|  */*
:  Filter by name

# MEMORY

Both images decode at once, in strips, so memory follows their width. A WebP, an
interlaced PNG, a progressive JPEG, an animation's canvas and an image that EXIF
turns are held whole, and a mask takes a bit a pixel. A pipe that must be read
again is kept in an unnamed temporary file.

# EXIT STATUS

[[ 0
:[ Everything matches, or was updated
|  1
:  An image differs, is missing or is new, or there are none
|  2
:  Bad command line; nothing was written
|  3
:  A file could not be read or written, or a mask does not fit; this outranks 1

Errors, and the number of failures in a folder, go to standard error.

# SEE ALSO

*fragfx*(1)
