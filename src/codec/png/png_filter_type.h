// PNG's five row filters, numbered as in the byte that starts each stored row.
#pragma once

typedef enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH } PngFilter;

// How many rows are best undone together.
enum { UNFILTER_ROWS = 8 };
