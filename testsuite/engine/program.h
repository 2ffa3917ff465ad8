/* Runs quench-nq over the scratch folder, and reads what it prints. One runs at a time. */
#ifndef TESTSUITE_PROGRAM_H
#define TESTSUITE_PROGRAM_H

#include "testsuite/host/scratch.h"
#include "testsuite/support/test.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { SCREEN_WIDTH = 400, SCREEN_HEIGHT = 300 };

/* Each takes further arguments. The base folder is "game" in the scratch folder, the driver's
 * checks are on, and frames are 160 x 120. */
void program_start_offscreen(const char *const *words);
/* On an X server of its own, so that no other test takes the focus. Skips the case without one. */
void program_start_on_screen(const char *const *words, bool window_manager);

/* Waits for text, passing over what comes before it; gives the rest of its line. Ends the case if
 * it does not come. */
const char *program_expect(const char *text);
/* Waits for a module to start; skips the case if it is not built or has no driver. */
void program_expect_module(const char *name);
/* All that has been read so far. */
const char *program_output(void);
/* Checks that it ends well, by itself or when told to, and that the driver had no complaint. */
void program_finish(void);
void program_stop(void);

/* ---- On screen ---- */

/* Has it run console text, by a key that is bound to a script, and waits until it has. */
void program_command(const char *text);
/* Runs a tool on its display, and gives what that prints. Skips the case if there is no such tool.
 */
const char *program_tool(const char *const *words);

#endif
