/*{
    "ISFVSN": "2",
    "DESCRIPTION": "Prints the picture in dots of one ink",
    "INPUTS": [
        {"NAME": "inputImage", "TYPE": "image"},
        {"NAME": "cell", "LABEL": "Pixels from dot to dot", "TYPE": "float", "DEFAULT": 8, "MIN": 2, "MAX": 200},
        {"NAME": "angle", "LABEL": "Of the screen, in degrees", "TYPE": "float", "DEFAULT": 45, "MIN": 0, "MAX": 90},
        {"NAME": "ink", "TYPE": "color", "DEFAULT": [0, 0, 0, 1]},
        {"NAME": "paper", "TYPE": "color", "DEFAULT": [1, 1, 1, 1]}
    ]
}*/

void main() {
    float turn = radians(angle);
    mat2 to_screen = mat2(cos(turn), sin(turn), -sin(turn), cos(turn));
    vec2 place = to_screen * gl_FragCoord.xy / cell;
    vec2 middle = floor(place) + 0.5;
    vec3 color = IMG_PIXEL(inputImage, middle * cell * to_screen).rgb;
    float dark = 1.0 - dot(color, vec3(0.2126, 0.7152, 0.0722));

    // A dot's area is the darkness until it touches its neighbours; then it grows into the corners.
    float radius = sqrt(dark / 3.1416) + 0.25 * smoothstep(0.75, 1.0, dark);
    float covered = clamp((radius - distance(place, middle)) * cell + 0.5, 0.0, min(radius * cell, 1.0));
    gl_FragColor.rgb = mix(paper.rgb, ink.rgb, covered); // no alpha, so the input's stays
}
