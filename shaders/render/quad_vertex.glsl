// The vertex shader for two triangles over the whole viewport.

out vec2 coordinate;

void main() {
    coordinate = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4(2.0 * coordinate - 1.0, 0.0, 1.0);
}
