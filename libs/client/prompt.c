#include "client/prompt.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/maths.h"

void prompt_free(prompt *line)
{
    for (size_t i = 0; i < PROMPT_HISTORY; i++)
        free(line->history[i]);
}

void prompt_type(prompt *line, char letter)
{
    const size_t length = strlen(line->text);
    if (length + 1 == PROMPT_SIZE)
        return;
    memmove(line->text + line->cursor + 1, line->text + line->cursor, length - line->cursor + 1);
    line->text[line->cursor++] = letter;
}

static void erase(prompt *line, size_t from, size_t to)
{
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
}

static size_t step_left(const prompt *line, bool by_word)
{
    size_t at = line->cursor - (line->cursor > 0);
    while (by_word && at > 0 && (line->text[at] == ' ' || line->text[at - 1] != ' '))
        at--;
    return at;
}

static size_t step_right(const prompt *line, bool by_word)
{
    size_t at = line->cursor + (line->text[line->cursor] != '\0');
    while (by_word && line->text[at] && (line->text[at] == ' ' || line->text[at - 1] != ' '))
        at++;
    return at;
}

/* ---- History ---- */

static char **history_slot(prompt *line, size_t back)
{
    return &line->history[(line->entered - back) % PROMPT_HISTORY];
}

static void recall(prompt *line, size_t back)
{
    if (back > MIN(line->entered, PROMPT_HISTORY))
        return;
    if (line->recalled == 0)
        memcpy(line->draft, line->text, PROMPT_SIZE);
    snprintf(line->text, PROMPT_SIZE, "%s", back ? *history_slot(line, back) : line->draft);
    line->cursor = strlen(line->text);
    line->recalled = back;
}

static void submit(prompt *line, host *h)
{
    log_info(h->log, "]%s", line->text);
    shell_add(h->shell, line->text, ORIGIN_USER);
    if (*line->text && (!line->entered || strcmp(line->text, *history_slot(line, 1)) != 0)) {
        free(*history_slot(line, 0));
        *history_slot(line, 0) = mem_string(line->text);
        line->entered++;
    }
    line->text[0] = '\0';
    line->cursor = line->recalled = 0;
}

/* ---- Completion ---- */

static size_t shared_length(const char *one, const char *other)
{
    size_t length = 0;
    while (one[length] && tolower((uint8_t)one[length]) == tolower((uint8_t)other[length]))
        length++;
    return length;
}

/* The names that may follow the start of a command, in alphabetical order. */
static name_list candidates(host *h, const char *before, arena *pool)
{
    static const struct {
        const char *command, *folder, *extension;
    } takers[] = {
        {"map", "maps", ".bsp"},
        {"changelevel", "maps", ".bsp"},
        {"playdemo", "", ".dem"},
        {"timedemo", "", ".dem"},
    };
    const command start = command_parse(&before, ORIGIN_USER, pool);
    for (size_t i = 0; start.count == 1 && i < COUNT_OF(takers); i++)
        if (strcasecmp(start.words[0], takers[i].command) == 0)
            return files_list(h->files, takers[i].folder, takers[i].extension, pool);
    return shell_names(h->shell, pool);
}

/* Types what all matches share, or lists them if that is nothing new. */
static void complete(prompt *line, host *h)
{
    size_t word = line->cursor;
    while (word > 0 && !strchr(" ;\"", line->text[word - 1]))
        word--;
    size_t statement = word;
    while (statement > 0 && line->text[statement - 1] != ';')
        statement--;

    arena pool = {0};
    const size_t typed = line->cursor - word;
    const name_list all =
        candidates(h, arena_string(&pool, line->text + statement, word - statement), &pool);
    name_list matches = {all.names, 0};
    for (size_t i = 0; i < all.count; i++)
        if (strncasecmp(all.names[i], line->text + word, typed) == 0)
            matches.names[matches.count++] = all.names[i];

    const size_t shared =
        matches.count ? shared_length(matches.names[0], matches.names[matches.count - 1]) : 0;
    if (matches.count == 1 || shared > typed) {
        erase(line, word, line->cursor);
        for (size_t i = 0; i < shared; i++)
            prompt_type(line, matches.names[0][i]);
        if (matches.count == 1)
            prompt_type(line, ' ');
    } else if (matches.count > 1) {
        log_info(h->log, "]%s", line->text);
        for (size_t i = 0; i < matches.count; i++)
            log_info(h->log, "  %s", matches.names[i]);
    }
    arena_free(&pool);
}

/* ---- Keys ---- */

static void control_key(prompt *line, key_code key)
{
    switch ((int)key) {
    case 'a':
        line->cursor = 0;
        break;
    case 'e':
        line->cursor = strlen(line->text);
        break;
    case 'u':
        erase(line, 0, line->cursor);
        break;
    case 'w':
        erase(line, step_left(line, true), line->cursor);
        break;
    default:
        break;
    }
}

void prompt_key(prompt *line, host *h, key_code key, bool control)
{
    switch (key) {
    case KEY_ENTER:
    case KEY_PAD_ENTER:
        submit(line, h);
        break;
    case KEY_TAB:
        complete(line, h);
        break;
    case KEY_BACKSPACE:
        erase(line, step_left(line, control), line->cursor);
        break;
    case KEY_DELETE:
        erase(line, line->cursor, step_right(line, control));
        break;
    case KEY_LEFT:
        line->cursor = step_left(line, control);
        break;
    case KEY_RIGHT:
        line->cursor = step_right(line, control);
        break;
    case KEY_HOME:
        line->cursor = 0;
        break;
    case KEY_END:
        line->cursor = strlen(line->text);
        break;
    case KEY_UP:
        recall(line, line->recalled + 1);
        break;
    case KEY_DOWN:
        recall(line, line->recalled - (line->recalled > 0));
        break;
    default:
        if (control)
            control_key(line, key);
    }
}
