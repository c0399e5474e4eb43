// The five filter types of PNG, with the values that a row's first byte has.
#pragma once

typedef enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH } PngFilter;
