#include "effect/curve.h"

#include "effect/weights.h"

#include <math.h>

Table *curve_tabulate(double (*function)(const void *self, int channel, double value),
                      const void *self, int channels, Error *error) {
    Table *table = table_create(4 * (SAMPLE_ONE + 1), error);
    if (!table)
        return NULL;
    for (int sample = 0; sample <= SAMPLE_ONE; sample++) {
        int32_t *entry = &table->values[4 * sample];
        for (int c = 0; c < 3; c++)
            entry[c] = c >= channels
                           ? entry[0]
                           : (int32_t)lround(
                                 fmin(fmax(function(self, c, (double)sample / SAMPLE_ONE), 0), 1) *
                                 SAMPLE_ONE);
    }
    table_seal(table);
    return table;
}

Effect curve_effect(const Table *curve) {
    return (Effect){.shader = SHADER_curve, .table = curve};
}
