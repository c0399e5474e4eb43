#include "codec/jpeg/jpeg_transform.h"

#include "codec/jpeg/jpeg_encode.h"

#include <stdlib.h>

// libjpeg lets a program keep the arrays of coefficients itself. The input's lie on huge pages, as
// faulting in small ones would take as long as decoding.
typedef struct {
    JBLOCKARRAY rows;
    JDIMENSION width, zeroed_rows;
} StoredBlocks;

static jvirt_barray_ptr request_stored(j_common_ptr codec, int pool, boolean zeroes,
                                       JDIMENSION width, JDIMENSION height, JDIMENSION at_once) {
    (void)zeroes, (void)at_once;
    StoredBlocks *blocks = codec->mem->alloc_small(codec, pool, sizeof *blocks);
    *blocks = (StoredBlocks){codec->mem->alloc_barray(codec, pool, width, height), width, 0};
    size_t size = (size_t)width * height * sizeof(JBLOCK);
    if ((uintptr_t)blocks->rows[0] + size == (uintptr_t)(blocks->rows[height - 1] + width))
        memory_advise_huge_pages(blocks->rows[0], size);
    return (jvirt_barray_ptr)blocks;
}

// Rows are zeroed only once they are reached, so a header that lies costs no memory.
static JBLOCKARRAY access_stored(j_common_ptr codec, jvirt_barray_ptr array, JDIMENSION first,
                                 JDIMENSION count, boolean writes) {
    (void)codec, (void)writes;
    StoredBlocks *blocks = (StoredBlocks *)array;
    for (; blocks->zeroed_rows < first + count; blocks->zeroed_rows++)
        memset(blocks->rows[blocks->zeroed_rows], 0, blocks->width * sizeof(JBLOCK));
    return blocks->rows + first;
}

jvirt_barray_ptr *jpeg_read_blocks(j_decompress_ptr input) {
    input->mem->request_virt_barray = request_stored;
    input->mem->access_virt_barray = access_stored;
    return jpeg_read_coefficients(input);
}

// The width of an MCU in stored pixels, or its height if `of_rows`.
static int mcu_side(const struct jpeg_decompress_struct *input, bool of_rows) {
    return DCTSIZE * (input->num_components == 1 ? 1
                      : of_rows                  ? input->max_v_samp_factor
                                                 : input->max_h_samp_factor);
}

static bool axis_fits(const struct jpeg_decompress_struct *input, ViewAxis axis, bool of_rows) {
    int side = mcu_side(input, of_rows);
    int length = (int)(of_rows ? input->image_height : input->image_width);
    return axis.stored.first % side == 0 &&
           (axis.stored.end % side == 0 || (axis.stored.end == length && !axis.is_reversed));
}

bool jpeg_view_fits_blocks(const struct jpeg_decompress_struct *input, View view) {
    return axis_fits(input, view.x, view.is_transposed) &&
           axis_fits(input, view.y, !view.is_transposed);
}

// Converts an axis from pixels to the blocks of a component that has `factor` blocks along an MCU.
static ViewAxis axis_in_blocks(ViewAxis axis, int factor, int side) {
    return (ViewAxis){
        {axis.stored.first / side * factor, divide_up(axis.stored.end * factor, side)},
        axis.is_reversed};
}

static View view_in_blocks(j_decompress_ptr input, View view, const jpeg_component_info *output) {
    return (View){
        axis_in_blocks(view.x, output->h_samp_factor, mcu_side(input, view.is_transposed)),
        axis_in_blocks(view.y, output->v_samp_factor, mcu_side(input, !view.is_transposed)),
        view.is_transposed};
}

static int stored_index(ViewAxis axis, int index) {
    return axis.is_reversed ? axis.stored.end - 1 - index : axis.stored.first + index;
}

static int transposed(int coefficient) {
    return coefficient % DCTSIZE * DCTSIZE + coefficient / DCTSIZE;
}

// The output's array is never whole: its rows are made as the encoder asks for them.
typedef struct {
    jvirt_barray_ptr stored;
    View view;        // in blocks
    JBLOCKARRAY rows; // for one row of MCUs
} MovedBlocks;

// Mirroring a block negates its odd frequencies along that axis.
static void move_row(const MovedBlocks *moved, int y, JBLOCKROW row) {
    View view = moved->view;
    JCOEF signs[DCTSIZE2];
    for (int i = 0; i < DCTSIZE2; i++)
        signs[i] =
            (view.x.is_reversed && i % 2) != (view.y.is_reversed && i / DCTSIZE % 2) ? -1 : 1;
    for (int x = 0; x < span_length(view.x.stored); x++) {
        int at[2] = {stored_index(view.x, x), stored_index(view.y, y)};
        const JCOEF *block = (*access_stored(NULL, moved->stored, at[!view.is_transposed], 1,
                                             FALSE))[at[view.is_transposed]];
        for (int i = 0; i < DCTSIZE2; i++)
            row[x][i] = (JCOEF)(signs[i] * block[view.is_transposed ? transposed(i) : i]);
    }
}

// The encoder fills the last MCUs up by itself, and reads no block beyond the picture.
static JBLOCKARRAY access_moved(j_common_ptr codec, jvirt_barray_ptr array, JDIMENSION first,
                                JDIMENSION count, boolean writes) {
    (void)codec, (void)writes;
    const MovedBlocks *moved = (const MovedBlocks *)array;
    for (int i = 0; i < (int)count && (int)first + i < span_length(moved->view.y.stored); i++)
        move_row(moved, (int)first + i, moved->rows[i]);
    return moved->rows;
}

static void transpose_parameters(j_compress_ptr output) {
    for (int c = 0; c < output->num_components; c++) {
        jpeg_component_info *component = &output->comp_info[c];
        int horizontal = component->h_samp_factor;
        component->h_samp_factor = component->v_samp_factor;
        component->v_samp_factor = horizontal;
    }
    for (int t = 0; t < NUM_QUANT_TBLS; t++) {
        if (!output->quant_tbl_ptrs[t])
            continue;
        JQUANT_TBL table = *output->quant_tbl_ptrs[t];
        for (int i = 0; i < DCTSIZE2; i++)
            output->quant_tbl_ptrs[t]->quantval[i] = table.quantval[transposed(i)];
    }
}

static void set_parameters(j_decompress_ptr input, View view, j_compress_ptr output) {
    jpeg_copy_critical_parameters(input, output);
    output->image_width = span_length(view.x.stored);
    output->image_height = span_length(view.y.stored);
#if JPEG_LIB_VERSION >= 70
    output->jpeg_width = output->image_width;
    output->jpeg_height = output->image_height;
#endif
    if (output->num_components == 1)
        output->comp_info[0].h_samp_factor = output->comp_info[0].v_samp_factor = 1;
    if (view.is_transposed)
        transpose_parameters(output);
    // Readers take inks to be inverted if Adobe's segment is there.
    if (output->num_components == CMYK)
        output->write_Adobe_marker = input->saw_Adobe_marker;
    output->arith_code = input->arith_code;
    // Fitting the Huffman codes takes another pass, which is spent only if the input had it too.
    const JHUFF_TBL *codes = input->ac_huff_tbl_ptrs[0];
    output->optimize_coding =
        !input->arith_code && codes &&
        memcmp(codes->bits + 1, output->ac_huff_tbl_ptrs[0]->bits + 1, sizeof codes->bits - 1) != 0;
    if (input->progressive_mode)
        jpeg_simple_progression(output);
}

static bool write_blocks(JpegEncoder *encoder, j_decompress_ptr input, jvirt_barray_ptr *blocks,
                         View view, Error *error) {
    j_compress_ptr output = &encoder->codec;
    JPEG_CATCH(encoder->failure, error);
    jpeg_encoder_create(encoder);
    set_parameters(input, view, output);
    MovedBlocks moved[MAX_COMPONENTS];
    jvirt_barray_ptr arrays[MAX_COMPONENTS];
    for (int c = 0; c < output->num_components; c++) {
        const jpeg_component_info *component = &output->comp_info[c];
        View part = view_in_blocks(input, view, component);
        int width = round_up(span_length(part.x.stored), component->h_samp_factor);
        moved[c] = (MovedBlocks){blocks[c], part,
                                 output->mem->alloc_barray((j_common_ptr)output, JPOOL_IMAGE, width,
                                                           component->v_samp_factor)};
        arrays[c] = (jvirt_barray_ptr)&moved[c];
    }
    output->mem->access_virt_barray = access_moved;
    jpeg_write_coefficients(output, arrays);
    jpeg_finish_compress(output);
    return true;
}

bool jpeg_transform(j_decompress_ptr input, jvirt_barray_ptr *blocks, View view, Blob *output,
                    Error *error) {
    JpegEncoder *encoder = allocate(1, sizeof *encoder, error);
    if (!encoder)
        return false;
    encoder->blob = output;
    bool ok = write_blocks(encoder, input, blocks, view, error);
    jpeg_encoder_free(encoder);
    free(encoder);
    return ok;
}
