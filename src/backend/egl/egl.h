// The EGL backend: uploads a tile, draws one fragment for each of its pixels, and reads them back.
#pragma once

#include "backend/egl/context.h"
#include "backend/tile.h"

// The context must be entered for as long as the backend is used.
Backend egl_backend(Context *context);
