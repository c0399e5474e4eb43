// The colour of a surface at the coordinate that the vertex shader gives.

precision highp float;

uniform highp sampler2D image;

in vec2 coordinate;
out vec4 result;

void main() {
    result = texture(image, coordinate);
}
