#include "effect/resample.h"

#include "effect/separable.h"

#include <math.h>

typedef struct {
    Filter filter;
    Scaling scaling;
} Resampling;

static double lanczos3(double x) {
    return x == 0 ? 1 : 3 * sin(M_PI * x) * sin(M_PI * x / 3) / (M_PI * M_PI * x * x);
}

// The Mitchell-Netravali cubic, with B = C = 1/3.
static double mitchell(double x) {
    return x < 1 ? (21 * x * x * x - 36 * x * x + 16) / 18
                 : (((-7 * x + 36) * x - 60) * x + 32) / 18;
}

// Returns the weight of the input pixel whose centre is `away` from the output pixel's.
static double weight_of(Filter filter, double away, double pitch) {
    double x = away / fmax(pitch, 1);
    switch (filter) {
    case FILTER_LANCZOS3: return x < 3 ? lanczos3(x) : 0;
    case FILTER_MITCHELL: return x < 2 ? mitchell(x) : 0;
    case FILTER_BILINEAR: return fmax(1 - x, 0);
    default: return fmax(fmin(away + 0.5, pitch / 2) - fmax(away - 0.5, -pitch / 2), 0);
    }
}

static void weigh(const void *self, int at, TapList *tap_list) {
    static const double reaches[] = {3, 2, 1, 1};
    const Resampling *resampling = self;
    double pitch = resampling->scaling.pitch;
    double middle = resampling->scaling.start + (at + 0.5) * pitch;
    if (resampling->filter == FILTER_NEAREST) {
        // A centre that lies exactly on a border may fall just short of it in binary.
        tap_list_add(tap_list, (int)(middle * (1 + 1e-14)), 1);
        return;
    }
    double reach = reaches[resampling->filter] * fmax(pitch, 1);
    for (int i = (int)ceil(middle - reach - 0.5); i + 0.5 <= middle + reach; i++)
        tap_list_add(tap_list, i, weight_of(resampling->filter, fabs(i + 0.5 - middle), pitch));
}

static bool only_moves(Scaling scaling) {
    return scaling.pitch == 1 && scaling.start == floor(scaling.start);
}

static bool add_axis(EffectBuilder *builder, bool of_columns, Filter filter, Scaling scaling,
                     Error *error) {
    if (only_moves(scaling) && scaling.length == builder_length(builder, of_columns))
        return true;
    Resampling resampling = {only_moves(scaling) ? FILTER_NEAREST : filter, scaling};
    return builder_add_separable(
        builder, (SeparableRule){of_columns, scaling.length, .weigh = weigh, .self = &resampling},
        error);
}

bool builder_add_scaling(EffectBuilder *builder, Filter filter, Scaling x, Scaling y,
                         Error *error) {
    if (filter == FILTER_NEAREST || (only_moves(x) && only_moves(y)))
        builder->blending = BLEND_STRAIGHT;
    // The pass that weighs columns costs more, so it runs where the image has fewer rows.
    bool rows_first = y.length < builder->shape.height;
    Effect *first = builder->next;
    bool is_plain = builder->shape.format.depth == 8 && !builder->shape.format.alpha &&
                    builder->blending == BLEND_PREMULTIPLIED;
    if (!add_axis(builder, !rows_first, filter, rows_first ? y : x, error) ||
        !add_axis(builder, rows_first, filter, rows_first ? x : y, error))
        return false;
    // Half as many bytes between the two passes make both twice as fast.
    if (is_plain && builder->next == first + 2 &&
        first[0].separable.of_columns != first[1].separable.of_columns &&
        first->output.format.depth == 32) {
        first[0].output.format.depth = 16;
        first[0].headroom = HEADROOM_ADDED;
        first[1].headroom = HEADROOM_REMOVED;
    }
    return true;
}
