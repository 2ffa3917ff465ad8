#include "testsuite/device/plain_gl.h"

#include <string.h>

enum { GL_VERSION = 0x1F02, GL_EXTENSIONS = 0x1F03 };

static const char KEPT[] = "GL_KHR_debug";
static q_host real;
static const char *claimed_version;

static const char *keep_one(unsigned name, const char *text)
{
    if (name != GL_EXTENSIONS || !text)
        return text;
    return strstr(text, KEPT) ? KEPT : "";
}

static const char *get_string(unsigned name)
{
    if (name == GL_VERSION && claimed_version)
        return claimed_version;
    if (name == GL_EXTENSIONS && claimed_version) /* a core profile cannot be asked this way */
        return "";
    const q_gl_function get = real.gl_function(real.context, "glGetString");
    return keep_one(name, ((__typeof__(&get_string))get)(name));
}

static const char *get_indexed_string(unsigned name, unsigned index)
{
    const q_gl_function get = real.gl_function(real.context, "glGetStringi");
    return keep_one(name, ((__typeof__(&get_indexed_string))get)(name, index));
}

static q_gl_function plain_function(q_host_context *context, const char *name)
{
    if (strcmp(name, "glGetString") == 0)
        return (q_gl_function)get_string;
    if (strcmp(name, "glGetStringi") == 0)
        return (q_gl_function)get_indexed_string;
    return real.gl_function(context, name);
}

void hide_gl_extensions(q_host *host)
{
    real = *host;
    host->gl_function = plain_function;
    claimed_version = NULL;
}

void claim_gl_version(const char *version)
{
    claimed_version = version;
}
