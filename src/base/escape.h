// Writes text that anyone may have chosen, such as a file's name, so that it stays text.
#pragma once

#include <stdio.h>

// Writes control characters and invalid UTF-8 as \xNN, so that the text can neither break the line
// nor drive the terminal.
void escape_for_terminal(FILE *out, const char *text);

// Escapes as escape_for_terminal() does, and also what has a meaning in an element or an attribute
// of XML or HTML.
void escape_for_markup(FILE *out, const char *text);
