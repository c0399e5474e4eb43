#include "codec/jpeg_transform.h"

#include "codec/jpeg_encode.h"

#include <stdlib.h>

// The pixels that a block of every component covers, along the stored columns or rows.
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

// The same axis in the blocks of a component that has `factor` of them in an MCU.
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

// Mirroring a block negates its odd frequencies along that axis.
static void move_blocks(j_decompress_ptr input, jvirt_barray_ptr from, j_compress_ptr output,
                        jvirt_barray_ptr to, View view) {
    JCOEF signs[DCTSIZE2];
    for (int i = 0; i < DCTSIZE2; i++)
        signs[i] =
            (view.x.is_reversed && i % 2) != (view.y.is_reversed && i / DCTSIZE % 2) ? -1 : 1;
    for (int y = 0; y < span_length(view.y.stored); y++) {
        JBLOCKROW row = *output->mem->access_virt_barray((j_common_ptr)output, to, y, 1, TRUE);
        for (int x = 0; x < span_length(view.x.stored); x++) {
            int at[2] = {stored_index(view.x, x), stored_index(view.y, y)};
            const JCOEF *block =
                (*input->mem->access_virt_barray((j_common_ptr)input, from, at[!view.is_transposed],
                                                 1, FALSE))[at[view.is_transposed]];
            for (int i = 0; i < DCTSIZE2; i++)
                row[x][i] = (JCOEF)(signs[i] * block[view.is_transposed ? transposed(i) : i]);
        }
    }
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
    int count = output->num_components;
    View views[MAX_COMPONENTS];
    jvirt_barray_ptr moved[MAX_COMPONENTS];
    for (int c = 0; c < count; c++) {
        const jpeg_component_info *component = &output->comp_info[c];
        views[c] = view_in_blocks(input, view, component);
        moved[c] = output->mem->request_virt_barray(
            (j_common_ptr)output, JPOOL_IMAGE, TRUE,
            round_up(span_length(views[c].x.stored), component->h_samp_factor),
            round_up(span_length(views[c].y.stored), component->v_samp_factor),
            component->v_samp_factor);
    }
    jpeg_write_coefficients(output, moved);
    for (int c = 0; c < count; c++)
        move_blocks(input, blocks[c], output, moved[c], views[c]);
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
