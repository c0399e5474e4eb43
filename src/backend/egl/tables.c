// A context keeps the tables that it was last given, as a LUT is too large to send for every tile.
#include "backend/egl/internal.h"

#include "base/util.h"

enum { TABLE_WIDTH = 2048 }; // as in shaders/egl/dialect.glsl

static void upload(const int32_t *values, int count) {
    int entries = count / 4;
    int rows = entries / TABLE_WIDTH;
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32I, MIN(entries, TABLE_WIDTH),
                 divide_up(entries, TABLE_WIDTH), 0, GL_RGBA_INTEGER, GL_INT, NULL);
    if (rows > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, TABLE_WIDTH, rows, GL_RGBA_INTEGER, GL_INT, values);
    if (entries % TABLE_WIDTH > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, rows, entries % TABLE_WIDTH, 1, GL_RGBA_INTEGER,
                        GL_INT, values + (size_t)4 * TABLE_WIDTH * rows);
}

void tables_bind(Context *context, int unit, const Table *wanted) {
    int count = wanted->count;
    uint64_t checksum = wanted->checksum;
    CachedTable *tables = context->tables;
    int found = 0;
    while (found < CACHED_TABLES - 1 &&
           (tables[found].count != count || tables[found].checksum != checksum))
        found++;
    CachedTable table = tables[found];
    texture_bind(&table.id, unit);
    if (table.count != count || table.checksum != checksum)
        upload(wanted->values, count);
    memmove(tables + 1, tables, found * sizeof *tables);
    tables[0] = (CachedTable){table.id, count, checksum};
}

void tables_destroy(Context *context) {
    for (int i = 0; i < CACHED_TABLES; i++)
        glDeleteTextures(1, &context->tables[i].id);
}
