/* The shader and pipeline files that are built into the renderer. */
#ifndef RENDERER_EMBEDDED_H
#define RENDERER_EMBEDDED_H

/* The text of the file NAME.EXTENSION, or NULL. */
const char *embedded_text(const char *name, const char *extension);

#endif
