/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Makes the highlights glow, by blurring them in two small buffers",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "threshold", "LABEL": "What is brighter glows", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1},
        {"NAME": "amount", "TYPE": "float", "DEFAULT": 1.5, "MIN": 0, "MAX": 10},
        {"NAME": "spread", "LABEL": "In pixels", "TYPE": "float", "DEFAULT": 16, "MIN": 4, "MAX": 400}
    ],
    "PASSES": [
        {"TARGET": "across", "WIDTH": "$WIDTH * 4 / $spread", "FLOAT": true},
        {"TARGET": "blurred", "WIDTH": "$WIDTH * 4 / $spread", "HEIGHT": "$HEIGHT * 4 / $spread", "FLOAT": true},
        {}
    ]
}*/

vec3 light_at(vec2 offset) {
    if (PASSINDEX == 1)
        return IMG_NORM_PIXEL(across, isf_FragNormCoord + offset.yx / IMG_SIZE(inputImage)).rgb;
    vec4 color = IMG_NORM_PIXEL(inputImage, isf_FragNormCoord + offset / IMG_SIZE(inputImage));
    return max(color.rgb - threshold, 0.0) * color.a;
}

void main() {
    if (PASSINDEX == 2) {
        vec3 glow = amount * IMG_THIS_PIXEL(blurred).rgb;
        gl_FragColor.rgb = 1.0 - (1.0 - IMG_THIS_PIXEL(inputImage).rgb) * (1.0 - min(glow, 1.0));
        return;
    }
    vec4 sum = vec4(0.0);
    for (float x = -2.5; x <= 2.5; x += 0.25)
        sum += exp(-x * x / 2.0) * vec4(light_at(vec2(x * spread, 0.0)), 1.0);
    gl_FragColor.rgb = sum.rgb / sum.a;
}
