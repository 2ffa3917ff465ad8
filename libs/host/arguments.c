#include "host/arguments.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/maths.h"

static bool starts_group(const char *word)
{
    return (word[0] == '+' || word[0] == '-') && word[1] && word[1] != '.' &&
           !isdigit((unsigned char)word[1]);
}

bool arguments_next(arguments *rest, arguments *group)
{
    if (!rest->count)
        return false;
    size_t count = strcasecmp(rest->words[0], "+set") == 0 ? MIN(3, rest->count) : 1;
    while (count < rest->count && !starts_group(rest->words[count]))
        count++;
    *group = (arguments){rest->words, count};
    *rest = (arguments){rest->words + count, rest->count - count};
    return true;
}

static arguments last_use(arguments line, const char *flag)
{
    arguments found = {0};
    for (arguments group; arguments_next(&line, &group);)
        if (strcmp(group.words[0], flag) == 0)
            found = group;
    return found;
}

bool arguments_has(arguments line, const char *flag)
{
    return last_use(line, flag).count > 0;
}

const char *arguments_value(arguments line, const char *flag)
{
    const arguments group = last_use(line, flag);
    return group.count > 1 ? group.words[1] : NULL;
}
