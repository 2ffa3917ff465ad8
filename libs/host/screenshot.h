/* Pictures of the screen, as PNG files in the user's folder. */
#ifndef HOST_SCREENSHOT_H
#define HOST_SCREENSHOT_H

#include "host/files.h"
#include "quench/assets.h"

/* `name` is a plain name, with or without ".png"; "" takes the first free number. Logs the path,
 * or why there is none. */
void screenshot_save(files *fs, logger *log, const char *name, const q_image *image);

#endif
