#include "backend/egl/mesh.h"

#include "backend/egl/internal.h"
#include "base/util.h"

void mesh_create(Context *context, Mesh *mesh, const Vertex *vertices, int vertex_count,
                 const uint8_t *indices, int index_count) {
    mesh->index_count = index_count;
    glGenVertexArrays(1, &mesh->vertex_array);
    glGenBuffers(COUNT(mesh->buffers), mesh->buffers);
    glBindVertexArray(mesh->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, mesh->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, vertex_count * sizeof *vertices, vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, mesh->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, index_count, indices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof *vertices, NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset for a pointer
    const void *offset = (const void *)offsetof(Vertex, texture);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof *vertices, offset);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glBindVertexArray(context->vertex_array);
}

void mesh_free(Mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(COUNT(mesh->buffers), mesh->buffers);
    *mesh = (Mesh){0};
}

void mesh_draw(Context *context, const Mesh *mesh) {
    glBindVertexArray(mesh->vertex_array);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    // Front faces are drawn first, so that what they hide is never shaded.
    for (int pass = 0; pass < 2; pass++) {
        glCullFace(pass == 0 ? GL_BACK : GL_FRONT);
        glDrawElements(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_BYTE, NULL);
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
    glBindVertexArray(context->vertex_array);
}
