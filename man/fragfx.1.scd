fragfx(1)

# NAME

fragfx - filter images with fragment shaders, on a GPU or without one

# SYNOPSIS

*fragfx* [_input_...] [_step_...] [_option_...] [*-o* _output_]

*fragfx compare* _golden_ _actual_ [_option_...]

*fragfx warm --* _command_...

*fragfx info* [*--json*] _file_...

*fragfx list* [_name_]

*fragfx devices* [*--check*]

*fragfx --help* | *--version*

# DESCRIPTION

*fragfx* reads an image, runs the steps from left to right, and writes the
result. With no step it converts. Inputs and options may stand anywhere.

Each step is a fragment shader. It runs on a GPU, in a headless EGL context that
needs no display, or compiled into the program, on the CPU; see *DEVICES*. Every
device gives the same pixels, on any number of threads; only scenes, shaders and
perspectives, which are drawn in floating point, may differ. The other steps are
called exact. The same command on the same machine gives the same bytes.

A command counts only as the first word, and *--* ends the options. A required
value is the next word, even *-0.1*; an optional one needs *=*. File names are
always literal. A run that succeeds prints nothing but progress on a terminal.

# EXAMPLES

```
fragfx photo.jpg --kernel box-blur,step=7 --chroma 1.2,1,0.8 --luminance 0.05 -o out.png
fragfx --grayscale < in.png | fragfx --kernel emboss -f jpeg > out.jpg
fragfx photo.jpg --kernel '1 0 -1; 2 0 -2; 1 0 -1,bias=0.5' -o edges.png
fragfx -r photos --kernel sharpen -o 'web/{dir}/{stem}.webp'
```

# COMMANDS

*compare* _golden_ _actual_
	Compares two images or two folders; see *fragfx-compare*(1).

*warm --* _command_...
	Runs _command_, and exits as it does; see *MANY CALLS*.

*info* [*--json*] _file_...
	Shows each file's size as it is seen, format, channels, depth, colour
	profile, EXIF orientation and number of frames. *--json* prints a line a
	file, with *file*, *width*, *height*, *format*, *channels*, *layout*,
	*depth*, *profile*, *orientation* and *frames*. It decodes each file, and
	warns if it is damaged.

*list* [_name_]
	Lists the steps and the named kernels. With a step or a shader file, shows its
	parameters.
	With a kernel's name or file, shows its weights as they were read.

*devices* [*--check*]
	Lists the EGL devices and *cpu*. *--check* runs every exact step on each, and
	says whether it gives the reference pixels; if one does not, the exit status
	is 4.

# INPUT AND OUTPUT

The input is a file, or standard input if it is *-* or left out. Its format
comes from its content: PNG of every colour type and depth, JPEG, WebP, or PBM,
PGM, PPM and PAM. HEIC, AVIF, TIFF, GIF, JPEG XL, 12-bit JPEG and Apple's CgBI
are refused by name. A truncated or damaged image is an error; see *--salvage*. A
JPEG has no checksum, and bytes left over after its pixels are often the only sign
of damage. Unless they are padding they get a warning, and are an error in place,
in an image that a step reads, and for *compare*. A missing end marker passes.

A PNG whose pixels are all there, with the right CRCs, is read whatever follows
them: a wrong Adler-32, or a damaged or missing IEND. A tRNS that is too long
counts as far as it fits. An APNG may leave its number of frames open, as ffmpeg's
does in a pipe. With *--salvage* wrong CRCs are ignored, the rows after the damage
are transparent or black, an interlaced image stays coarse, and an animation that
is cut short ends with its last whole frame.

EXIF orientation is applied before the first step, and the tag is reset, with the
exceptions under *WITHOUT ENCODING AGAIN* and *IN PLACE*.

Gray stays gray, alpha stays, and 16 bits stay, wherever the steps and the
format allow. Palettes and depths below 8 bits are expanded. For a format
without alpha the image is composited over *--background*, and for PGM colour becomes
Rec. 709 luma. In a PBM, luma from one half up is white. An option that no output
format of the run heeds, such as *--quality* for PNG, gets a warning.

A file appears whole or not at all, and a failed run leaves the old one as it
was. A file that is replaced keeps its permissions and extended attributes, and a
link is followed. An
output that is also the input is refused. A device or a named pipe is written
to, not replaced. On standard output a failed image is left cut short.

A file that is a mount point, as with *docker run -v*, cannot be replaced. It is
overwritten once the result is complete and room for it is reserved. Only SIGKILL, a
crash or a failing disk during that copy can leave it damaged; the result then
stays beside it as _.fragfx-\*_, if its folder can be written.

# WITHOUT ENCODING AGAIN

From JPEG to JPEG and from WebP to WebP, the coded picture is copied if no pixel
changes; only the metadata is written anew. Steps that cancel out, or a *--resize*
that leaves the size, change none; a conversion to sRGB does. *--quality* _n_,
*--subsampling*, *--progressive*, *--compression* and *--lossless* encode again, in
a format that heeds them, and so does *--salvage*.

With *--in-place* a PNG's picture is copied in the same way, unless *--depth* is
given. It keeps its palette, its depth and an animation's hidden still.

A JPEG's flips, right angles and crops are lossless too where they fit its blocks,
which have a side of 8 or 16 pixels as a rule. Each edge of the result must lie
between blocks; only the picture's own right and bottom edge need not, and only if
it ends up at the right or the bottom. Any other move is drawn and encoded.

An EXIF orientation is such a move. If it does not fit, or the file is no JPEG, an
unchanged picture is copied as it is stored, and keeps the tag. Encoding it again
sets it upright instead, as does *--metadata none* without *--in-place*.

# IN PLACE

*--in-place* works on the only copy, so it keeps what it can, and refuses a file of
which it would lose or leak a part. That file stays as it was, and the exit status
is 3.

Coding
	A JPEG keeps its quantization tables, subsampling and progression. A WebP stays
	lossless, or keeps about its quality. A PNM keeps its kind, its maximum value
	and its plain or raw notation. Options override these. A PNG stays interlaced;
	if it is encoded again, its palette or its depth below 8 bits is expanded.

Extras
	These are a motion photo's video, an MPO's other pictures, gain maps, depth
	maps, sound, and other data after the picture. A JPEG keeps them, with its XMP
	and its orientation tag, while no pixel changes and the metadata is *all*; an
	encoder option is allowed. CMYK and lossless JPEG stay wherever the picture is
	copied. Otherwise the file is refused, with the names of what would go, unless
	*--drop-extras* is given. Previews are no extras, and are dropped. In other
	formats, data after the picture stays on the same terms.

Chunks
	Other programs' chunks in a PNG or WebP, a PNG's texts of encoded data, and an
	APNG's hidden still are extras too. While the metadata is *all*, a PNG chunk
	that is marked as safe to copy and holds no picture stays through any step, and
	the other chunks stay where the picture is copied. Hints such as bKGD, sBIT and
	tIME stay on those terms, but their loss refuses no file.

Redaction
	With *--fill*, *--kernel* or a step that obscures (see *Alpha*) in a
	*--region*, a file that holds a location, serial numbers, a maker note,
	comments or other programs' chunks is refused until *--metadata* is stated.
	If another hard link still holds the original, a warning says so.

Damage
	A file that would get a warning of damage is refused.

# BATCHES

Several inputs, a folder or a list run side by side in one process. Each file gets
the same bytes as it would alone. They need *--in-place*, or
one of these as *-o*; missing folders are made.

_DIR_*/*
	Keeps each input's name and format; *-f* changes both format and extension.
	A file from a folder keeps its path below that folder. A file from
	*--files-from* keeps its relative path, less any root and all up to the last
	"..", so that nothing lands outside _DIR_. A link that leads out of it is
	refused.

A template
	*{dir}* is that path's folder, or "."; *{stem}* and *{ext}* are the name's
	parts; *{frame}* counts an animation's frames from 1, and *{frame:04}* pads it.
	At the template's start, *{dir}* is the input's own folder, so the output lands
	beside the input. Any other word in braces, of up to 31 bytes, is an error in
	every *-o*; write *{{word}}* for a name that has one.

A scan skips dot files, the output folder, links to folders, and files that
neither start nor are named as images. An image of a kind that cannot be read is
an error, and so is finding no image in any of the folders.

Two inputs with one output, and an output that is also an input, are refused
before anything is written. A bad file is named and the rest go on; the run then
exits 3 with a count. An interrupted run leaves only whole files, and
*--skip-done* resumes it, provided that the outputs have a folder of their own:
beside the inputs, they would be inputs the next time.

Files that must be held whole share 96 MiB a thread; a larger one runs alone.

# DEVICES

[[ *--device*
:[ Exact steps run on
:[ Scenes and shaders run on
|  *auto*
:  the CPU, or a GPU if the work repays it
:  the first GPU that can do the job, else Mesa's software renderer
|  *cpu*
:  the CPU; EGL is never loaded
:  nothing; they are refused
|  *gpu*, *software*, an index
:  that EGL device
:  the same

The CPU needs no EGL library and no driver. An EGL device needs OpenGL 3.3 core or
OpenGL ES 3.0. A job that only converts, crops, flips, turns by right angles or
shifts by whole pixels uses no device.

*auto* starts a GPU for exact steps once it would have saved 1.5 seconds, by an
estimate, and the CPU draws meanwhile. A perspective stays on the CPU. If the GPU
fails, or its watchdog ends a draw, *auto* warns and finishes the exact steps on the
CPU. For a scene or a shader, and under any other *--device*, that exits 4.

# MANY CALLS

Starting EGL takes longer than filtering a small image. Under *fragfx warm*, each
*fragfx* that the command starts and that may need EGL hands its job to a pool of
processes that are already started: one for each core, from 2 to 8.

```
fragfx warm -- sh -c 'for cell in 6 12 24; do fragfx photo.jpg --shader shaders/examples/halftone.fs,cell=$cell -o dots-$cell.png; done'
```

A call behaves as it would alone: it has the same bytes, messages, exit status,
working folder, umask and open files, and a signal that ends it ends its job.
Ctrl-Z stops the call but not its job. A process of the pool runs one job at a
time, is replaced if it crashes, and serves only the same user. The pool ends with
the command, and so does any job that is still running in the background.

A call does the work itself if it needs no EGL, if the pool is busy or gone, if it
gives *--device* or /dev/tty, or if its rights, limits, cores or drivers' settings
are not the pool's.

# STREAMS

*--stream* reads image after image from one input, and writes each as soon as it
is done, to standard output, to one file, or to a template with *{frame}*. Frames
may differ in size and format. The previews after a phone's JPEG are not frames.
The first bad frame ends the run. An animation in a stream stays one if the format
can hold it. A stream has no _FROM_*..*_TO_, as its length is not known.

One PNG or WebP file becomes one animation, at *--fps*. Its first image settles
the size, the colour space, the metadata and the loop count, and in a PNG the
channels and the depth; a later one that does not fit them is an error. Standard
output, a device and a named pipe get one image after another in every format.

```
ffmpeg -i in.mp4 -f image2pipe -c:v ppm - | fragfx --stream --kernel emboss |
    ffmpeg -f image2pipe -c:v ppm -framerate 30 -i - out.mp4
```

# ANIMATION

An animated PNG or WebP is filtered frame by frame, and keeps its timing and its
loop count. Steps see each frame whole, as a viewer shows it. A picture that a
PNG holds only for viewers without animation is dropped, except as under *IN PLACE*.

*--frames* _n_ makes an animation from a still, which is decoded once. It repeats
for ever. Where the frames go depends on the output:

A PNG or WebP
	One animation. Each frame stores the rectangle that changed, and equal frames
	stay frames. WebP counts whole milliseconds, so at 30 frames a second they
	last 33, 34 and 33; the clock does not drift.

A name with *{frame}*
	A still for each frame, in any format.

Standard output, a device or a named pipe, in another format
	One image after another.

One file in another format cannot hold them, and is refused; *--first-frame* takes
an animation's first frame alone.

## Animated parameters

With *--frames* or an animated input, any number in a step may be
_FROM_*..*_TO_, in a preset too. It moves evenly from the first frame to the last.
*--loop* stops one frame short of _TO_, so that a full turn repeats smoothly.

Each number moves by itself: *--crop 100..200x50..100+0..40+0*. Whole numbers
and sizes round to the nearest. A file's name never moves.

The canvas is as wide as the widest frame and as high as the highest, and smaller
frames are centred on *--background*. If one frame has colour or alpha, all have.
Every frame's numbers and size are checked before the first is written.

A pan and zoom over a photograph; a spinning cube; and a cube that stays in place,
yet seems to come and go as the camera flies past:

```
fragfx photo.jpg --frames 60 --camera 0..200,0..100,0.5..1.5,size=480x320 -o pan.webp
fragfx photo.jpg --frames 60 --loop --scene cube,rotate=0..360:1:1:1,fov=40,size=400x400 -o spin.webp
fragfx photo.jpg --frames 60 --scene cube,eye=-6..6:1:2,look=0:0:0,fov=45,size=400x400 -o pass.png
```

Frames for a video:

```
fragfx photo.jpg --frames 90 --camera 0..200,0,1..2,size=640x360 -f ppm |
    ffmpeg -f image2pipe -c:v ppm -framerate 30 -i - pan.mp4
```

# COLOUR

Steps work on the stored values, and the colour description travels with them.
PNG holds ICC profiles, cICP, gAMA and cHRM; JPEG and WebP hold ICC profiles; PNM
holds nothing. Where the output cannot hold the description, for CMYK, and with
*--srgb*, the pixels are first converted to sRGB, with the perceptual intent. HDR
(PQ and HLG) is not converted, and can only be written as PNG.

No description, an sRGB chunk or profile, and gAMA 0.45455 with sRGB's or no
primaries all mean sRGB, and are never converted.

A profile always fits its file. A gray result stays in an RGB file if an RGB
profile other than sRGB must travel with it, and a gray profile is converted when
the result has colour. A profile that is damaged or does not fit the input is
ignored, as viewers do.

# METADATA

*safe*
	Keeps colour, density, and EXIF's dates, camera and lens model, exposure,
	artist and copyright. A creator and a copyright in XMP, IPTC or a PNG's text
	are kept as XMP, and IPTC's as IPTC too. It drops the rest, so no location or
	serial number.

*all*
	Keeps EXIF, XMP, IPTC, text, and Photoshop's paths unless the picture is
	turned, as far as the format holds them: WebP has no
	place for IPTC or text, and a JPEG's extended XMP goes only to a JPEG.

*none*
	Converts to sRGB and keeps nothing.

Thumbnails, gain maps, depth maps and other copies of the unfiltered picture never
survive, except as under *IN PLACE*. To that end *all* also drops a maker note that holds a preview, any value
that is a long run of Base64, and XMP that is not well-formed.

# OPTIONS

*-o*, *--output* _file_
	A file, or as under *BATCHES*. The extension, in any case, gives the format
	(.apng is PNG).
	Without it, or with *-*, the image goes to standard output in the input's
	format, unless that is a terminal.

*--in-place*
	Replaces each input instead, in its own format; see *IN PLACE*. The new file is on the disk
	before it takes the old one's name.

*--drop-extras*
	Has *--in-place* drop a file's extras, and convert CMYK to sRGB.

*-n*, *--no-clobber*
	Leaves each output that exists as it is, even one that appears during the run.
	That is no error. With *{frame}* the missing frames are written. It overrules
	*--skip-done*, so even a stale output stays. Not with *--in-place*.

*-f*, *--format* png|jpeg|webp|ppm|pgm|pbm|pnm|pam
	Overrides the extension. *pnm* is PGM for a gray result and PPM otherwise.

*-q*, *--quality* _n_|keep
	JPEG and WebP quality from 1 to 100. The default is 90, or *keep* with
	*--in-place*. From JPEG to JPEG, *keep* takes the input's own tables; otherwise
	it estimates a lossy input's quality from its quantizers.

*--subsampling* 444|422|420
	JPEG chroma subsampling. The default is a JPEG input's own, else 420.

*--progressive*
	Writes a progressive JPEG.

*--compression* fast|small
	For PNG and WebP. *small* saves up to a fifth, and takes several times as
	long. The default is *fast*.

*--lossless*
	Writes a lossless WebP, which keeps even the colour under alpha 0. It is the
	default for a lossless WebP input, unless *--quality* is given.

*--depth* 8|16
	Bits a sample. The default is the input's. JPEG and WebP always have 8.

*--background* _color_
	What shows where geometry leaves no image, and through alpha in a format that
	has none: a CSS name, #rgb, #rrggbb or #rrggbbaa, in sRGB. The default is
	transparent, or white in such a format.

*--srgb*
	Converts the pixels to sRGB before the first step.

*--metadata* safe|all|none
	See *METADATA*. The default is *safe*, or *all* with *--in-place*.

*--frames* _n_
	Makes an animation of _n_ frames from a still; see *ANIMATION*. Not with
	*--stream*.

*--fps* _n_
	Frames a second, from 0.001 to 1000; it may be a fraction such as 30000/1001.
	The default is an animated input's own timing, else 30.

*--loop*
	_FROM_*..*_TO_ stops one frame short of _TO_.

*--time* _seconds_
	Where the clock of shaders starts. Each frame moves it on by its delay. The
	default is 0.

*--size* _w_*x*_h_
	A canvas in the colour of *--background* instead of an input. On standard output
	it is a PNG, unless *-f* is given.

*--first-frame*
	Takes only the first frame of an animated PNG or WebP. Not with *--in-place*.

*--salvage*
	Reads what a viewer would show of a damaged or truncated file, with a warning.
	What a JPEG, WebP or PNM lacks is gray, or transparent if it has alpha; an
	animated WebP keeps its whole frames. Not with *--in-place*.

*--max-pixels* _n_
	Refuses a larger image, going in, between steps or coming out. The default is 1000000000.

*--preset* _file_
	Reads steps from a UTF-8 file, one a line as they are typed, with *#*
	comments. Paths in it are relative to the file.

*-r*, *--recursive*
	Descends into folders.

*--files-from* _file_
	Reads the names of input files from _file_, or from standard input for *-*,
	one a line. Lines end with LF, CR or both.

*-0*, *--null*
	Those names are parted by NULs, as *find -print0* writes them.

*--shard* _k_/_n_
	Takes only part _k_, from 1, of _n_. The part of a file depends only on its
	relative path, so machines agree without talking: it is 1 plus
	(_h_ xor _h_ >> 32) mod _n_, where _h_ is the path's 64-bit FNV-1a hash.

*--skip-done*
	Skips a file only if a batch made its output from this very input, with the
	same release, steps and options and the same preset, kernel, LUT, shader and
	overlay files, and the output has not been written since. Options that only pick
	inputs, place outputs or report, *-j* and *--device* do not count. Batches
	record this in the extended attribute _user.fragfx.stamp_; on a file system
	without such, every file is done again, with a warning. Not with *--in-place*.

*--dry-run*
	Prints each input and its output, and writes nothing.

*--json*
	Prints a line for each file as it ends, with *input*, *output*, *status*
	(*ok*, *skipped*, *planned* or *error*) and *error* (a message, or null).

*--stream*
	See *STREAMS*.

*-j*, *--jobs* _n_
	Threads, from 1 to 256. The default is every core that the affinity mask
	and the cgroup's quota allow. With more than two, a JPEG of over 4 megapixels
	is compressed in pieces, with restart markers; its pixels are the same.

*--device* auto|cpu|gpu|software|_index_
	Where the steps run; see *DEVICES*. The default is *auto*, and the others never
	fall back.

*-v*, *--verbose*
	Says which device was chosen and why, and times each stage, on standard error.
	Stages overlap, and the time for drawing includes waiting for EGL to start.

# STEPS

A step's value is its positional parameters, then _name_*=*_value_ pairs,
separated by commas. A file's name runs to the first *,*_name_*=*. A number may
be a fraction such as 1/3. Samples are numbers from 0 to 1.

## Precision

Nothing is rounded to 8 bits between steps. The linear steps, from *--chroma* to
*--color-matrix* below, take the unclamped result of a kernel or of each other.
Every other step, a change of region, and the output clamp first. So *--kernel*
_K_ *--chroma* _C_ *--luminance* _L_ is clamp(sum / divisor \* _C_ + _L_).

A step is within 1 level of its formula computed in double precision for 8-bit
output, and within 8 of 65535 for 16-bit, times its gain if it amplifies. That
holds for each step by itself; between steps, samples have 16 bits. Steps
that change nothing, or only move pixels, are lossless at both depths.

## Alpha

Colour steps but *--fill* and *--flatten* leave alpha alone. The colour hidden under alpha 0 never reaches a
visible pixel, so there are no dark fringes.

Blurs, *--pixelate*, resampling and kernels with no negative weight filter alpha
too (a kernel by its weights' own sum, without bias), and count each colour by its
alpha; an opaque image stays opaque. Where alpha is nearly 0, dividing by it
amplifies the colour's error. The other neighbourhood steps keep alpha, and read a
neighbour _n_ of the centre _c_ as
_c_ + min(1, alpha(_n_) / alpha(_c_)) \* (_n_ - _c_). Where a neighbourhood step
leaves alpha 0, the colour is the centre's. Steps that obscure erase it instead:
*--blur*, *--box-blur*, *--pixelate*, *--median*, *--erode*, *--dilate*, *--bilateral*,
and kernels with several weights and no negative one.

## Colour

@list chroma@

@list luminance@

@list grayscale@

*rec601* weighs red, green and blue by 0.299, 0.587 and 0.114, and *rec709* by
0.2126, 0.7152 and 0.0722. The file is gray unless a later step colours it, or a
profile needs RGB.

The next five are as CSS Filter Effects defines them.

@list contrast@

@list saturation@

@list hue@

@list sepia@

@list invert@

@list color-matrix@

@list gamma@

@list levels@

@list threshold@

The file is gray, as after *--grayscale*.

@list lut@

A .cube file may be in Adobe's dialect or in Resolve's, with a 1D table, a 3D
table, or both. Its values run from -7 to 7. A 3D table is interpolated
tetrahedrally. A file with an extension other than .cube or .txt is read as a Hald
image of level 2 to 12.

@list vignette@

Each channel is multiplied by 1 - _S_ \* _d_², where _d_ is the distance of the
pixel's middle from the image's: 0 at the centre and 1 in a corner.

@list fill@

@list flatten@

Like all steps, these two take their colour as stored values.

@rest color@
## Regions

@list region@

A region confines the colour, neighbourhood and shader steps after it until the
next *--region*; *all* is the whole image again. A step still reads the pixels
around it, and takes the rectangle in the image as that reaches it. So that a
redaction never passes silently undone, it is an error if a region misses the
image, or if no step uses it before one that moves the pixels. Only *--fill* leaves
nothing of the original: blurred or pixelated text can be recovered.

```
fragfx scan.jpg --region 400x60+120+80 --region 200x60+120+300 --fill black -o redacted.jpg
```

## Kernels

@list kernel@

The result is sum(_k_[_j_][_i_] \* pixel(_x_ + _i_ \* step, _y_ + _j_ \* step)) /
divisor + bias, with _i_ and _j_ counted from the centre. The first number is the
top left; the kernel is not flipped. Beyond the border, *repeat* reads aaa|abc,
*mirror* cba|abc, and *wrap* xyz|abc.

_K_ is a name, else a file, else numbers. Names match without regard to case or
hyphens; *fragfx list* shows them. Numbers are rows parted by semicolons, or one
list: a square if their count is one (1,2,1,2,4,2,1,2,1), else a row (1,2,1).
End a row of 9 or 25 with a semicolon. Sides are odd.

A kernel file is UTF-8 text with a row a line and *#* comments. It reads the same
when typed, pasted from an array in code, or saved by a spreadsheet: spaces,
tabs, commas, semicolons, quotes, brackets, a declaration before the array and
"/ 16" after it, C comments, fractions, CRLF, a byte-order mark and blank rows
are all understood. A comma is a decimal mark where semicolons, tabs or quotes
set the cells apart. Where a file is ambiguous, such as an empty cell, 1,000, or
nine bare numbers on one line, the message names the line and the cause.

## Neighbourhood

These take *edge=* as a kernel does.

@list blur@

It reaches 3 sigma, rounded up. From sigma 4 on it is within 2 levels of 255 of
that Gaussian, and costs the same for any sigma.

@list box-blur@

@list sharpen@

The result is _c_ + amount \* (_c_ - blur(_c_)), with the precision of *--blur*.

@list median@

@list erode@

@list dilate@

The time for *--box-blur* grows with the root of the radius, and for *--erode* and
*--dilate* with its logarithm. Near a change in alpha, though, *--erode*, *--dilate*
and *--sharpen* must read their whole square, as *--median* and *--bilateral* always do.

@list edges@

@list bilateral@

It weighs a square that reaches 2 sigma, rounded up. Gray counts as three equal
channels.

@list pixelate@

@list linear@

It holds for *--blur*, *--box-blur*, *--pixelate*, *--resize*, the transforms and the
sampling of an overlay. It takes the samples to follow sRGB's curve, which near
black amplifies errors up to 13 times.

@rest neighborhood@
## Geometry

Positions are pixels from the top left, and angles are degrees clockwise. Where
no image is, *--background* shows.

@list crop@

@list resize@

The aspect is kept unless *fit=fill*, and sizes round to nearest. The filter widens
as the image shrinks, so nothing aliases but with *nearest*; *box* takes the mean of
each pixel's area. As the first step, and without *--linear* or *nearest*, it has a
JPEG decoded at a half, a quarter or an eighth, to no less than 1.5 times the target.

@list flip@

@list rotate@

@list translate@

@list scale@

@list camera@

@list matrix@

These five multiply into one matrix where they follow each other: the canvas is
sized step by step, and the image is resampled and clipped once. Sampling is
bilinear, widened along each of the source's axes as far as the image shrinks
there. Beyond 32 times the image is first scaled down; in perspective the
widening ends there. Edges are smoothed over one pixel of the result. Right
angles, mirrors and whole-pixel shifts are lossless. A perspective is drawn in
floating point, so its pixels may differ between devices.

```
fragfx scan.png --rotate -1.5 --crop 2400x3400 --background white -o straight.png
```

@list overlay@

It is converted to the colour space of the image under it, sampled as a transform
is, and composited source-over. Regions do not confine it. Of an animation it
takes the first frame.

```
fragfx photo.jpg --resize 1600 --sharpen 0.7 --overlay logo.png,at=se,x=24,y=24,opacity=0.6 -o web.jpg
```

@rest geometry@
## Scene

@list scene@

The image is the texture of a model, which is drawn with _projection_ \*
inverse(_camera_) \* _model_ and a depth test. The plane is 1 high and has the image's
aspect. The cube has side 1 and the whole image on each face, unmirrored, and
upright on the four sides. The model is scaled, then turned, then moved. Edges are
multisampled and the texture has mipmaps; both heed *--linear*. Translucent pixels
show the background, never the faces behind them. A scene is drawn in floating
point, so its pixels may differ between devices.

```
fragfx photo.jpg --scene cube,rotate=30:0:1:0,rotate=25:1:0:0,fov=35 -o cube.png
```

## Shaders

@list shader@

It runs, unmodified, an ISF 2 file, a Shadertoy shader with *mainImage*, or a
WebGL 1 or 2 fragment shader, in floating point. _name_=_value_ sets an input or a
uniform: *:* separates the numbers of a vector, an array or a matrix, and a
sampler takes an image file. A uniform that is used and not set gets a warning.

[[ *Dialect*
:[ *The image is*
:[ *Origin*
|  ISF
:  *inputImage*, else *startImage*
:  bottom left
|  Shadertoy
:  *iChannel0*
:  bottom left
|  WebGL
:  the first sampler that is used and not set
:  top left; bottom left without a varying

In a WebGL shader a *vec2* varying is the image's coordinate, and a *vec2* uniform
whose name ends in "size" or "resolution" is its size. Precision is highp, and
samplers are linear and clamp to the edge. A shader that writes no alpha keeps
the input's, as a Shadertoy shader always does; one that does not read the input
is opaque on the canvas of *--size*. As in WebGL, variables start at zero and
GL_ES is defined. The date is 1 January 2000. Persistent buffers
last through one animation or stream. An ISF file can import only images at or
below its own folder. docs/shaders.md in the source tells how to write a shader.

```
fragfx photo.jpg --shader halftone.fs,cell=12,ink=navy -o dots.png
```

# LIMITS

[[ Side of an image
:[ 16777216 pixels; 65500 in JPEG, 16383 in WebP
|  Steps
:  256
|  Side of a kernel
:  31
|  Kernel or preset file
:  1 MiB
|  Side of a 3D LUT
:  160
|  Gain of a kernel (its magnitudes over its divisor)
:  10000
|  Gain of colour steps that follow each other
:  1000000
|  Metadata and profile that are read
:  64 MiB
|  Scale of transforms that follow each other
:  1/1000000 to 1000000
|  Frames of an animation
:  100000
|  Animated WebP
:  4 GiB, and 16777 seconds a frame
|  Image of a scene or a shader
:  one texture: 16384 pixels a side on llvmpipe, and 1.5 GiB
|  Shader file
:  1 MiB, 256 uniforms, 64 passes, 16 imports, 4 GiB of buffers
|  Scans in a JPEG
:  500

Memory follows an image's width, not its area. A step also holds as many rows as
it reaches. An interlaced PNG, a progressive JPEG, a WebP, an EXIF orientation
that turns the picture, *--flip v*, a rotation and *edge=wrap* hold the whole image. A picture that is
copied is held as its file, and a JPEG whose blocks are moved takes up to 12 bytes a pixel. A PNG from a pipe
waits in an unnamed temporary file until its end has come, because its
orientation may follow its pixels. An animation holds a few whole frames, and while
it is written one more for each thread, up to 128 MiB. *--max-pixels* bounds each frame.
A scene and a shader hold the whole image on the device.

# ENVIRONMENT

*FRAGFX_DEVICE*
	The default for *--device*.

*FRAGFX_VECTORS*
	*avx2* or *sse2* keeps the steps on an x86-64 CPU from using wider instructions.
	The pixels are the same.

*FRAGFX_WARM*
	Set by *fragfx warm* to name its pool. Unset it to keep a call out.

*EGL_LOG_LEVEL*
	If set, for instance to *debug*, the drivers' own messages are shown.

# FILES

_share/fragfx/_, under the installation's prefix, holds the named kernels and
example shaders, to start your own from. The program does not need them.

# EXIT STATUS

[[ 0
:[ Done
|  1
:  *compare* only: the images differ
|  2
:  Bad command line, kernel, preset, LUT or shader; nothing was written
|  3
:  An image could not be read or written
|  4
:  No usable device, or the device failed, cut a shader short or has no texture large enough

An error is one line on standard error: *fragfx:* _file_*:* _cause_.

# SEE ALSO

*fragfx-compare*(1)
