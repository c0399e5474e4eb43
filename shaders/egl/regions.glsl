// Whether any rectangle of a --region holds a pixel.

bool region_holds(Sampler rectangles, int count, int x, int y) {
    bool holds = false;
    for (int i = 0; i < count; i++)
        holds = holds || rectangle_holds(table_entry(rectangles, i), x, y);
    return holds;
}
