// Indexed triangles on the device. All calls need the context to be entered.
#pragma once

#include "backend/egl/program.h"

// The vertex shader's inputs at locations 0 and 1.
typedef struct {
    float position[3];
    float texture[2];
} Vertex;

// Starts zeroed.
typedef struct {
    unsigned vertex_array;
    unsigned buffers[2];
    int index_count;
} Mesh;

void mesh_create(Context *context, Mesh *mesh, const Vertex *vertices, int vertex_count,
                 const uint8_t *indices, int index_count);
void mesh_free(Mesh *mesh);

// Draws the mesh with a depth test, into the surface that is bound as the target.
void mesh_draw(Context *context, const Mesh *mesh);
