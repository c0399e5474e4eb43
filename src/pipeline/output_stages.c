#include "pipeline/output_stages.h"

static Span rows_of_piece(const OutputStages *output, int piece) {
    int rows = output->writer->piece_rows;
    return (Span){piece * rows, MIN((piece + 1) * rows, output->source->height)};
}

// A writer may predict the first row of a piece from the row above it.
static Span rows_for_piece(const void *self, Span pieces) {
    Span rows = rows_of_piece(self, pieces.first);
    return (Span){MAX(rows.first - 1, 0), rows.end};
}

static bool compress_piece(void *self, const Strip *strip, Error *error) {
    const Writer *writer = ((const OutputStages *)self)->writer;
    return writer->compress(writer, strip->input, rows_of_piece(self, strip->rows.first),
                            strip->output, error);
}

static bool write_strip(void *self, const Strip *strip, Error *error) {
    Writer *writer = ((const OutputStages *)self)->writer;
    return writer->write(writer, strip->input, strip->rows, error);
}

int output_stages_make(OutputStages *output, Stage *stages) {
    const Writer *writer = output->writer;
    const Stage *source = output->source;
    int count = 0;
    // Each "row" of this stage is one compressed piece.
    if (writer->compress) {
        stages[count++] = (Stage){.name = "encode",
                                  .file = output->name,
                                  .concurrency = STAGE_PARALLEL,
                                  .height = divide_up(source->height, writer->piece_rows),
                                  .strip_rows = 1,
                                  .row_bytes = writer->piece_bytes,
                                  .self = output,
                                  .inputs = {source},
                                  .needs = {rows_for_piece},
                                  .run = compress_piece};
        source = &stages[0];
    }
    stages[count++] = (Stage){.name = "encode",
                              .file = output->name,
                              .height = source->height,
                              .strip_rows = source->strip_rows,
                              .self = output,
                              .inputs = {source},
                              .run = write_strip};
    return count;
}
