// Reads a kernel as it is typed, pasted from an array in code, or saved by a spreadsheet.
#include "base/memory.h"
#include "base/number.h"
#include "steps/neighborhood/kernel.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OPENERS "[{("
#define CLOSERS "]})"
#define DIGITS "0123456789"

typedef struct {
    int line;
    int length;
    int indent; // empty cells before its first number
    int group;  // how many brackets had been opened by then; 0 outside of them
    int depth;
    int last_line;
} Row;

typedef struct {
    Kernel *kernel;
    Error *error;
    bool is_file;
    int line;
    bool semicolons_end_rows;
    int depth, groups; // of brackets
    bool in_call;      // inside np.array( and the like, whose bracket does not count
    bool has_commas;
    bool is_spaced; // spaces part the cells of this line
    int count;      // of numbers
    int row_count;
    bool in_row;
    int commas; // or semicolons, since the last number
    int tabs;
    bool saw_row_semicolon;
    Row rows[MAX_KERNEL_TAPS];
} KernelParser;

#define REFUSE_TEXT(parser, ...) FAIL((parser)->error, ERROR_USAGE, __VA_ARGS__)

static bool is_one_of(char c, const char *set) {
    return c && strchr(set, c);
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_spreadsheet_error(const char *text) {
    size_t length = strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return starts_with(text, "#N/A") || (length >= 3 && is_one_of(text[1 + length], "!?"));
}

// Blanks the suffixes of C's floats, as in 1.0f/9.0f.
static void drop_float_suffixes(char *text) {
    char *kept = text;
    char before = 0;
    for (; *text; before = *text++)
        if (!is_one_of(*text, "fF") || !is_one_of(before, DIGITS ".") ||
            isalnum((unsigned char)text[1]))
            *kept++ = *text;
    *kept = '\0';
}

// The length of the comment, no-break space or carriage return that `text` starts with, or 0.
static size_t ignorable_length(const char *text) {
    if ((*text == '#' && !is_spreadsheet_error(text)) || starts_with(text, "//"))
        return strcspn(text, "\n");
    if (starts_with(text, "/*")) {
        const char *end = strstr(text + 2, "*/");
        return end ? (size_t)(end + 2 - text) : strlen(text);
    }
    return starts_with(text, "\u00A0") ? 2 : *text == '\r';
}

static void blank_ignorable(char *text) {
    for (size_t left = 0; *text; text++) {
        left = left ? left : ignorable_length(text);
        if (left > 0 && *text != '\n')
            *text = ' ';
        left -= left > 0;
    }
}

// Blanks what code has before the array, such as "float k[3][3] =" and "np.array".
static void blank_declaration(char *text) {
    text += strspn(text, " \t\n");
    size_t length = strcspn(text, "=(\n");
    if (text[length] == '=' && (isalpha((unsigned char)*text) || *text == '_'))
        memset(text, ' ', length + 1);
    text += strspn(text, " \t\n");
    if (!isalpha((unsigned char)*text))
        return;
    length = 0;
    while (isalnum((unsigned char)text[length]) || is_one_of(text[length], "_.: "))
        length++;
    // GLSL's float[9](...) and Java's new int[][] {...}
    while (text[length] == '[' && text[length + 1 + strspn(text + length + 1, DIGITS)] == ']')
        length += strcspn(text + length, "]") + 1;
    length += strspn(text + length, " ");
    if (is_one_of(text[length], OPENERS))
        memset(text, ' ', length);
}

static int count_lines_with_digits(const char *text) {
    int count = 0;
    for (text += strcspn(text, DIGITS); *text; text += strcspn(text, DIGITS)) {
        count++;
        text += strcspn(text, "\n");
    }
    return count;
}

// Whether something other than commas stands between two numbers of the line.
static bool parts_cells_with(const char *line, const char *separators) {
    for (const char *c = line; *c; c++) {
        if (!isdigit((unsigned char)*c) || !is_one_of(c[1], separators))
            continue;
        const char *next = c + 1 + strspn(c + 1, " \t;\"");
        if (isdigit((unsigned char)*next) || is_one_of(*next, "+-.\xE2"))
            return true;
    }
    return false;
}

// A comma inside a cell is a decimal mark where tabs, semicolons or quotes set the cells apart.
static bool resolve_commas(KernelParser *parser, char *line) {
    bool parted = parser->depth == 0 && !strpbrk(line, OPENERS) &&
                  parts_cells_with(line, parser->semicolons_end_rows ? "\t" : ";\t");
    bool quoted = false;
    for (char *c = line; *c; c++) {
        quoted ^= *c == '"';
        if (*c != ',' || c == line || !isdigit((unsigned char)c[-1]) ||
            !isdigit((unsigned char)c[1]))
            continue;
        const char *start = c;
        while (start > line && isdigit((unsigned char)start[-1]))
            start--;
        int decimals = (int)strspn(c + 1, DIGITS);
        bool may_be_thousands = decimals == 3 && *start != '0';
        if ((parted || quoted) ? may_be_thousands : parser->is_spaced)
            return REFUSE_TEXT(
                parser,
                "the comma in '%.*s' is ambiguous; write decimals with a point, and no "
                "thousands separator",
                (int)(c + 1 - start) + decimals, start);
        if (parted || quoted)
            *c = '.';
    }
    return true;
}

static void end_row(KernelParser *parser) {
    parser->in_row = false;
    parser->commas = parser->tabs = 0;
}

static bool add_number(KernelParser *parser, double value) {
    if (parser->count == MAX_KERNEL_TAPS)
        return REFUSE_TEXT(parser, "too many numbers; a side may have at most %d", MAX_KERNEL_SIDE);
    if (parser->in_row && parser->commas > 1)
        return REFUSE_TEXT(parser, "a cell is empty; write 0 in it");
    if (!parser->in_row) {
        bool in_code = parser->depth > 0;
        parser->rows[parser->row_count++] = (Row){
            .line = parser->line,
            .depth = parser->depth,
            .indent = in_code ? 0 : parser->commas + parser->tabs,
            .group = in_code ? parser->groups : 0,
        };
    }
    parser->in_row = true;
    parser->commas = 0;
    parser->rows[parser->row_count - 1].length++;
    parser->rows[parser->row_count - 1].last_line = parser->line;
    parser->kernel->weights[parser->count++] = value;
    return true;
}

// Reads a number, or the "/ 16" after an array. Returns what follows it, or NULL.
static const char *parse_number(KernelParser *parser, const char *text) {
    static const char separators[] = " \t,;\"" OPENERS CLOSERS;
    bool divides = *text == '/' && parser->groups > 0 && !parser->in_row;
    double value = 0;
    const char *end = number_scan(divides ? text + 1 + strspn(text + 1, " ") : text, &value);
    if (end && parser->is_spaced && !divides && memchr(text, ' ', end - text)) {
        (void)REFUSE_TEXT(parser,
                          "'%.*s' is ambiguous; part rows with ; and write fractions as 1/16",
                          (int)MIN(end - text, 40), text);
        return NULL;
    }
    if (!end || (*end && !is_one_of(*end, separators)) || (divides && value == 0)) {
        int length = (int)strcspn(text, separators);
        (void)REFUSE_TEXT(parser, "'%.*s' is not a number%s", MIN(length, 40), text,
                          parser->is_file && parser->count == 0 && isalpha((unsigned char)*text)
                              ? "; put # before a title"
                              : "");
        return NULL;
    }
    for (int i = 0; divides && i < parser->count; i++)
        parser->kernel->weights[i] /= value;
    return divides || add_number(parser, value) ? end : NULL;
}

// Returns false for a number in brackets of its own, outside an array.
static bool open_bracket(KernelParser *parser, char *bracket) {
    double value = 0;
    char *inside = bracket + 1 + strspn(bracket + 1, " ");
    char *end = *bracket == '(' ? (char *)number_scan(inside, &value) : NULL;
    if (end && *end == ')') {
        *end = ' ';
        return parser->depth > 0 ||
               REFUSE_TEXT(parser,
                           "a number in brackets is ambiguous; write a negative one with -");
    }
    if (*bracket == '(' && parser->groups == 0 && is_one_of(*inside, "[{")) {
        parser->in_call = true;
        return true;
    }
    end_row(parser);
    parser->depth++;
    parser->groups++;
    return true;
}

static bool parse_line(KernelParser *parser, char *line) {
    parser->is_spaced = parts_cells_with(line, " ");
    if (!resolve_commas(parser, line))
        return false;
    for (char *c = line; *c;) {
        if (is_one_of(*c, OPENERS)) {
            if (!open_bracket(parser, c))
                return false;
        } else if (is_one_of(*c, CLOSERS)) {
            end_row(parser);
            parser->in_call &= parser->depth > 0;
            parser->depth = MAX(parser->depth - 1, 0);
        } else if (parser->in_call && parser->depth == 0 && isalpha((unsigned char)*c)) {
            c += strcspn(c, ")") - 1; // a further argument, such as dtype=float
        } else if (*c == ';' && (parser->semicolons_end_rows || parser->depth > 0)) {
            parser->saw_row_semicolon |= parser->in_row;
            end_row(parser);
        } else if (is_one_of(*c, ",; \t\"")) {
            parser->commas += is_one_of(*c, ",;");
            parser->tabs += *c == '\t';
        } else {
            c = (char *)parse_number(parser, c);
            if (!c)
                return false;
            continue;
        }
        c++;
    }
    // An inner bracket holds one row, however it is wrapped.
    if (parser->depth < 2)
        end_row(parser);
    return true;
}

// The first row that differs from the top one, or NULL.
static const Row *find_ragged_row(const KernelParser *parser) {
    for (const Row *row = parser->rows; row < parser->rows + parser->row_count; row++)
        if (row->length != parser->rows[0].length || row->indent != parser->rows[0].indent)
            return row;
    return NULL;
}

static bool decide_shape(KernelParser *parser) {
    Kernel *kernel = parser->kernel;
    const Row *top = &parser->rows[0];
    const Row *ragged = find_ragged_row(parser);
    int side = (int)lround(sqrt(parser->count));
    bool may_be_square = side > 1 && side * side == parser->count && !parser->saw_row_semicolon;
    bool is_flat_array = top->group > 0 && top->group == parser->rows[parser->row_count - 1].group;
    bool is_bare_line = parser->is_file && parser->row_count == 1 && !is_flat_array;
    parser->line = top->line;
    kernel->width = top->length;
    kernel->height = parser->row_count;

    if (may_be_square && is_bare_line && side % 2 == 1 && parser->count <= MAX_KERNEL_SIDE)
        return REFUSE_TEXT(
            parser,
            "%d numbers on one line may be a row or a square; put %d on each line for a "
            "square, or end the line with ; for a row",
            parser->count, side);
    if (parser->is_file && parser->row_count > 1 && top->length == 1 && top->group == 0 &&
        parser->semicolons_end_rows)
        return REFUSE_TEXT(parser,
                           "these semicolons may part rows or cells; put each row on a line");
    if (may_be_square && top->depth >= 2 && parser->row_count == 1 && top->last_line > top->line)
        return REFUSE_TEXT(
            parser,
            "%d numbers in double brackets may be a row or a square; give each row its "
            "own brackets",
            parser->count);
    // How a flat array is wrapped says nothing, unless its lines are rows.
    bool is_wrapped = is_flat_array && (ragged || (top->length == 1 && parser->has_commas));
    if (may_be_square && top->depth < 2 && (parser->row_count == 1 || is_wrapped)) {
        kernel->width = kernel->height = side;
    } else if (ragged) {
        parser->line = ragged->line;
        return ragged->length == top->length
                   ? REFUSE_TEXT(parser,
                                 "a cell is empty, or the rows are indented unevenly; write 0 "
                                 "in empty cells")
                   : REFUSE_TEXT(parser, "row %d has %d number%s, but the first has %d",
                                 (int)(ragged - top) + 1, ragged->length,
                                 ragged->length == 1 ? "" : "s", top->length);
    }
    if (kernel->width % 2 == 0 || kernel->height % 2 == 0 ||
        MAX(kernel->width, kernel->height) > MAX_KERNEL_SIDE)
        return REFUSE_TEXT(
            parser, "the kernel is %d wide and %d high; each side must be odd and at most %d",
            kernel->width, kernel->height, MAX_KERNEL_SIDE);
    return true;
}

static bool parse_text(KernelParser *parser, char *text) {
    blank_ignorable(text);
    blank_declaration(text);
    drop_float_suffixes(text);
    parser->has_commas = strchr(text, ',') != NULL;
    // In a table of several lines semicolons part the cells, as in much of Europe's CSV.
    parser->semicolons_end_rows = count_lines_with_digits(text) == 1;
    while (text) {
        parser->line++;
        if (!parse_line(parser, strsep(&text, "\n")))
            return false;
    }
    if (parser->count > 0)
        return decide_shape(parser);
    parser->line = 1;
    return REFUSE_TEXT(parser, "there are no numbers");
}

bool kernel_parse(const char *text, const char *file, Kernel *kernel, Error *error) {
    char *copy = format_text(error, "%s", text);
    if (!copy)
        return false;
    KernelParser parser = {.kernel = kernel, .error = error, .is_file = file != NULL};
    bool ok = parse_text(&parser, copy);
    free(copy);
    return ok || (file ? FAIL_IN(error, "%s:%d", file, parser.line) : FAIL_IN(error, "--kernel"));
}
