/* A whole host over the scratch folder, with a stand-in for the renderer modules. */
#ifndef TESTSUITE_FIXTURE_H
#define TESTSUITE_FIXTURE_H

#include "host/host.h"
#include "testsuite/host/scratch.h"
#include "testsuite/support/test.h"

/* A new scratch folder with a game in "game/id1", the engine's data in "share", and the fake
 * module under the names glsl, vulkan and gl in "modules". */
void fixture_begin(void);
/* Ends the last host, and makes one with these arguments after "-basedir game". NULL on failure,
 * whose message then follows the output. */
#define fixture_try(...) fixture_try_words((const char *const[]){__VA_ARGS__, NULL})
host *fixture_try_words(const char *const *words);
#define fixture_host(...) fixture_require(fixture_try(__VA_ARGS__))
host *fixture_require(host *h);
/* The most usual: a new folder and an offscreen host. */
host *fixture_plain(void);

/* What has been printed since the last call; it lasts until the next. */
const char *fixture_output(void);
/* Runs the user's commands for one frame, and gives the output. */
const char *fixture_run(host *h, const char *text);
/* Draws an empty frame, if there is anything to draw on, and gives the output. */
const char *fixture_draw(host *h);

void fixture_write_palette(const char *relative);
/* Takes pairs of a path and its text, then NULL. */
void fixture_write_pak(const char *relative, ...) __attribute__((sentinel));

#endif
