#include "codec/jpeg/jpeg_coding.h"

#include <math.h>

// The inverse of jpeg_quality_scaling(), which gives the standard's table at quality 50.
static int estimate_quality(const uint16_t *luma_table) {
    enum { STANDARD_SUM = 3688 };
    int sum = 0;
    for (int i = 0; i < DCTSIZE2; i++)
        sum += luma_table[i];
    double percent = 100.0 * sum / STANDARD_SUM;
    return (int)CLAMP(lround(percent <= 100 ? 100 - percent / 2 : 5000 / percent), 1, 100);
}

static const JQUANT_TBL *table_of(const struct jpeg_decompress_struct *codec, int component) {
    int number = codec->comp_info[MIN(component, codec->num_components - 1)].quant_tbl_no;
    return number < NUM_QUANT_TBLS ? codec->quant_tbl_ptrs[number] : NULL;
}

Coding jpeg_coding_of(const struct jpeg_decompress_struct *codec) {
    Coding coding = {.is_progressive = codec->progressive_mode,
                     .is_arithmetic = codec->arith_code,
                     .is_rgb = codec->jpeg_color_space == JCS_RGB};
    // Only a lossless JPEG has no table.
    if (!table_of(codec, 0)) {
        coding.quality = 100;
        return coding;
    }
    coding.has_tables = true;
    for (int c = 0; c < COUNT(coding.tables); c++) {
        // A later scan may bring its own table, which is not known yet.
        const JQUANT_TBL *table = table_of(codec, c) ? table_of(codec, c) : table_of(codec, 0);
        memcpy(coding.tables[c], table->quantval, sizeof coding.tables[c]);
    }
    coding.quality = estimate_quality(coding.tables[0]);
    return coding;
}

void jpeg_use_tables(j_compress_ptr codec, const Coding *coding) {
    for (int c = 0; c < codec->num_components; c++) {
        int slot = 0;
        while (memcmp(coding->tables[slot], coding->tables[c], sizeof coding->tables[c]) != 0)
            slot++;
        unsigned table[DCTSIZE2];
        for (int i = 0; i < DCTSIZE2; i++)
            table[i] = coding->tables[c][i];
        jpeg_add_quant_table(codec, slot, table, 100, FALSE);
        codec->comp_info[c].quant_tbl_no = slot;
    }
}
