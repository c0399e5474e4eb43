// The vertex shader of a scene: from the model's space to the world, the camera's and clip space.

uniform mat4 model, inverse_camera, projection;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 texture_coordinate;

out vec2 coordinate;

void main() {
    coordinate = texture_coordinate;
    gl_Position = projection * inverse_camera * model * vec4(position, 1.0);
}
