// WebGL 1: a cheap lens, which parts red from blue towards the corners. Try shift=6.

precision mediump float;

uniform sampler2D u_image;
uniform vec2 u_resolution;
uniform float shift; // in pixels, at the left and right edges

varying vec2 v_coordinate;

void main() {
    vec2 offset = (v_coordinate - 0.5) * 2.0 * shift / u_resolution.x;
    gl_FragColor.r = texture2D(u_image, v_coordinate - offset).r;
    gl_FragColor.g = texture2D(u_image, v_coordinate).g;
    gl_FragColor.b = texture2D(u_image, v_coordinate + offset).b;
}
