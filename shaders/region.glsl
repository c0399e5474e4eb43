// --region: whether the effect that follows applies to the current pixel.

uniform Table step_region; // left, top, right and bottom of each rectangle

bool step_covers() {
    ivec2 at = position();
    bool covers = false;
    for (int i = 0; i < STEP_RECTANGLES; i++) {
        ivec4 rectangle = entry_at(step_region, i);
        covers = covers || (all(greaterThanEqual(at, rectangle.xy)) && all(lessThan(at, rectangle.zw)));
    }
    return covers;
}
