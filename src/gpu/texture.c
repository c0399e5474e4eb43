#include "base/util.h"
#include "gpu/internal.h"

GLenum grid_layout(Grid grid) {
    return grid.words == 1 ? GL_RED_INTEGER : grid.words == 2 ? GL_RG_INTEGER : GL_RGBA_INTEGER;
}

bool texture_bind(const Context *context, Texture *texture, int unit, Grid grid) {
    context_bind_texture(context, &texture->id, unit);
    if (grid.width <= texture->grid.width && grid.height <= texture->grid.height &&
        grid.words == texture->grid.words)
        return false;
    grid.width = MAX(grid.width, texture->grid.width);
    grid.height = MAX(grid.height, texture->grid.height);
    texture->grid = grid;
    GLint storage = grid.words == 1 ? GL_R32UI : grid.words == 2 ? GL_RG32UI : GL_RGBA32UI;
    glTexImage2D(context_texture_kind(context), 0, storage, grid.width, grid.height, 0,
                 grid_layout(grid), GL_UNSIGNED_INT, NULL);
    return true;
}

void texture_write(const Context *context, int y, Grid grid, const void *texels) {
    glTexSubImage2D(context_texture_kind(context), 0, 0, y, grid.width, grid.height,
                    grid_layout(grid), GL_UNSIGNED_INT, texels);
}

void texture_free(Texture *texture) {
    glDeleteTextures(1, &texture->id);
}
