#include "rasterizer/texels.h"
