/* Who asks for a command to run or a cvar to change. */
#ifndef HOST_ORIGIN_H
#define HOST_ORIGIN_H

/* From most to least trusted. A command or cvar names the least trusted origin that may use it. */
typedef enum command_origin {
    ORIGIN_USER,   /* the keyboard, the command line and the configs that they run */
    ORIGIN_GAME,   /* QuakeC on the local server */
    ORIGIN_SERVER, /* text stuffed by a server or a demo */
} command_origin;

enum { ORIGIN_COUNT = ORIGIN_SERVER + 1 };

#endif
