#include "backend/egl/texture.h"

GLenum texture_layout(int channels) {
    static const GLenum layouts[] = {GL_RED_INTEGER, GL_RG_INTEGER, GL_RGB_INTEGER,
                                     GL_RGBA_INTEGER};
    return layouts[channels - 1];
}

static GLenum type_of(PixelFormat format) {
    return format.depth == 8    ? GL_UNSIGNED_BYTE
           : format.depth == 16 ? GL_UNSIGNED_SHORT
                                : GL_UNSIGNED_INT;
}

void texture_bind(GLuint *id, int unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    bool is_new = *id == 0;
    if (is_new)
        glGenTextures(1, id);
    glBindTexture(GL_TEXTURE_2D, *id);
    // With any other filter an integer texture is incomplete, and reads as black.
    if (is_new) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
}

bool texture_fit(Texture *texture, int unit, const TileImage *image) {
    static const GLint storages[3][4] = {{GL_R8UI, GL_RG8UI, GL_RGB8UI, GL_RGBA8UI},
                                         {GL_R16UI, GL_RG16UI, GL_RGB16UI, GL_RGBA16UI},
                                         {GL_R32UI, GL_RG32UI, GL_RGB32UI, GL_RGBA32UI}};
    texture_bind(&texture->id, unit);
    if (image->width <= texture->width && image->height <= texture->height)
        return false;
    texture->width = MAX(image->width, texture->width);
    texture->height = MAX(image->height, texture->height);
    int channels = pixel_channels(image->format);
    glTexImage2D(GL_TEXTURE_2D, 0, storages[image->format.depth / 16][channels - 1], texture->width,
                 texture->height, 0, texture_layout(channels), type_of(image->format), NULL);
    return true;
}

void texture_upload(Texture *texture, int unit, const TileImage *image, const void *pixels) {
    texture_fit(texture, unit, image);
    if (image->width > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image->width, image->height,
                        texture_layout(pixel_channels(image->format)), type_of(image->format),
                        pixels);
}
