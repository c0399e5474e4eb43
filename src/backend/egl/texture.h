// Textures of unsigned integers, with a tile's pixels as they are stored. All calls need the
// context to be entered.
#pragma once

#include "backend/tile.h"

#include <glad/gl.h>

// Starts zeroed, and always holds pixels of one format.
typedef struct {
    GLuint id;
    int width, height;
} Texture;

// Returns GL's pixel format for so many channels of integers.
GLenum texture_layout(int channels);

// Binds a texture of integers to `unit`, and creates it if `id` is 0.
void texture_bind(GLuint *id, int unit);

// Binds the texture to `unit`, and grows it to the size of `image`. Returns whether its storage is
// new.
bool texture_fit(Texture *texture, int unit, const TileImage *image);

// Binds and grows the texture likewise, and fills it with `pixels`, whose rows have no gaps.
void texture_upload(Texture *texture, int unit, const TileImage *image, const void *pixels);
