#include "testsuite/renderer/pixels.h"

const char *const tested_module = "gl";
