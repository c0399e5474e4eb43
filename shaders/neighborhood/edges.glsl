// --edges: the Sobel magnitude of each channel, over 4.

// sqrt(x^2 + y^2) / 4, rounded half up, for magnitudes up to 2^19. The squares may wrap around, but
// their difference from that of the midpoint between the two candidates is small.
INLINE int quarter_length(int x, int y) {
    int guess = int(sqrt(float(x) * float(x) + float(y) * float(y)) * 0.25f);
    int midpoint = 4 * guess + 2;
    return guess + int(x * x + y * y - midpoint * midpoint >= 0);
}

INLINE int sobel(int nw, int n, int ne, int w, int e, int sw, int s, int se) {
    return quarter_length(ne + 2 * e + se - nw - 2 * w - sw, sw + 2 * s + se - nw - 2 * n - ne);
}
