// --median

INLINE int least_of(int a, int b, int c) {
    return min(min(a, b), c);
}

INLINE int middle_of(int a, int b, int c) {
    return max(min(a, b), min(max(a, b), c));
}

INLINE int greatest_of(int a, int b, int c) {
    return max(max(a, b), c);
}

// With each column sorted, the median lies on the diagonal.
INLINE int median_of_nine(int nw, int n, int ne, int w, int c, int e, int sw, int s, int se) {
    return middle_of(
        greatest_of(least_of(nw, w, sw), least_of(n, c, s), least_of(ne, e, se)),
        middle_of(middle_of(nw, w, sw), middle_of(n, c, s), middle_of(ne, e, se)),
        least_of(greatest_of(nw, w, sw), greatest_of(n, c, s), greatest_of(ne, e, se)));
}

// In a larger window the median is found bit by bit, as the highest level that at most half of the
// taps are below.
INLINE bool median_reaches(int below, int taps) {
    return below <= taps / 2;
}
