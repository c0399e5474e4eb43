// Shadertoy: twists the middle of the picture, and goes on twisting as the clock runs.

void mainImage(out vec4 color, in vec2 position) {
    vec2 centre = iResolution.xy / 2.0;
    vec2 offset = position - centre;
    float inside = max(1.0 - length(offset) / min(centre.x, centre.y), 0.0);
    float angle = 3.0 * cos(iTime) * inside * inside;
    offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * offset;
    color = texture(iChannel0, (centre + offset) / iResolution.xy);
}
