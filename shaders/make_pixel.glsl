// A pass of colour steps alone.

#define MAKE(x, y) current = ivec2(x, y); finish(centre());
void make_pixels() {
    EACH_PIXEL(MAKE)
}
