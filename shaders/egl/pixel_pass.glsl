// The start of a pass of colour steps alone.

Pixel first_effect(ivec2 at, Pixel centre) {
    return fetch(at);
}
