// The vertex shader: one triangle over the first half of the viewport. The tile lies inside it.

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 1.0 : -1.0, gl_VertexID == 2 ? 1.0 : -1.0, 0.0, 1.0);
}
