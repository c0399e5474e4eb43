// --erode and --dilate: the least or the greatest of each channel.

#define Gathered ivec3
#define NOTHING_GATHERED ivec3(STEP_GREATEST == 1 ? 0 : ONE)

void step_tap(inout Gathered gathered, ivec2 tap) {
    ivec3 color = neighbour(tap).rgb;
    gathered = STEP_GREATEST == 1 ? max(gathered, color) : min(gathered, color);
}

ivec4 step_result(Gathered gathered) {
    return ivec4(gathered, centre().a);
}
