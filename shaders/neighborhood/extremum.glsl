// --erode and --dilate: the least or the greatest of each channel.

INLINE int erode(int kept, int value) {
    return min(kept, value);
}

INLINE int dilate(int kept, int value) {
    return max(kept, value);
}
