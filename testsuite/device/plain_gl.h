/* Makes a driver look like an old one. Mesa's own override cannot remove every extension. */
#ifndef TESTSUITE_DEVICE_PLAIN_GL_H
#define TESTSUITE_DEVICE_PLAIN_GL_H

#include "quench/plugin.h"

/* From now on the host's GL lists KHR_debug at most. For one host at a time. */
void hide_gl_extensions(q_host *host);
/* Then it also claims this version, until extensions are next hidden. */
void claim_gl_version(const char *version);

#endif
