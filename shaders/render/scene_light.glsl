// Between a scene's stored colours and the light of which it takes means, which is multiplied by
// alpha. Going back, the model is put over the background. TO_LIGHT says which way.

precision highp float;

uniform highp sampler2D image;
uniform vec4 background;

out vec4 result;

vec4 light_of(vec4 color) {
#if IN_LINEAR_LIGHT
    color.rgb = mix(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92,
                    lessThanEqual(color.rgb, vec3(0.04045)));
#endif
    return vec4(color.rgb * color.a, color.a);
}

vec4 color_of(vec4 light) {
    vec3 color = light.rgb / light.a;
#if IN_LINEAR_LIGHT
    color = mix(1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, color * 12.92,
                lessThanEqual(color, vec3(0.0031308)));
#endif
    return light.a > 0.0 ? vec4(color, light.a) : background;
}

void main() {
    vec4 texel = texelFetch(image, ivec2(gl_FragCoord.xy), 0);
    result = TO_LIGHT == 1 ? light_of(texel) : color_of(texel + (1.0 - texel.a) * light_of(background));
}
