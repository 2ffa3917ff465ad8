#include <string.h>

#include "base/memory.h"
#include "formats/tokens.h"
#include "renderer/graph/graph.h"

#define QUEUE_NAME(id, name) name,
static const char *const queue_names[] = {QUEUES(QUEUE_NAME)};

typedef struct parser {
    tokenizer in;
    token word;
    graph *out;
    uint32_t used_queues;  /* a bit for each */
    uint32_t done_targets; /* those that later passes may read, and no longer write */
    q_error *error;
} parser;

static bool advance(parser *self)
{
    return token_next(&self->in, &self->word);
}

static bool expected(const parser *self, const char *what)
{
    return error_set(self->error, "expected %s, not \"%.*s\"", what, (int)self->word.length,
                     self->word.text);
}

static bool parse_name(parser *self, char name[GRAPH_NAME_SIZE])
{
    if (!advance(self) || self->word.length >= GRAPH_NAME_SIZE || token_is(self->word, "{"))
        return expected(self, "a short name");
    memcpy(name, self->word.text, self->word.length);
    return true;
}

static bool parse_target_use(parser *self, int *target)
{
    advance(self);
    for (*target = 0; *target < (int)self->out->target_count; ++*target)
        if (token_is(self->word, self->out->targets[*target]))
            return true;
    return expected(self, "a target");
}

static queue find_queue(token word)
{
    queue found = 0;
    while (found < QUEUE_COUNT && !token_is(word, queue_names[found]))
        found++;
    return found;
}

static bool parse_queues(parser *self, graph_pass *pass)
{
    for (tokenizer ahead = self->in; token_next(&ahead, &self->word); self->in = ahead) {
        const queue found = find_queue(self->word);
        if (found == QUEUE_COUNT)
            break;
        if (self->used_queues >> found & 1)
            return error_set(self->error, "the queue \"%s\" is drawn twice", queue_names[found]);
        self->used_queues |= 1u << found;
        pass->queues[pass->queue_count++] = found;
    }
    return pass->queue_count || expected(self, "a queue");
}

static bool parse_pass_keyword(parser *self, graph_pass *pass)
{
    if (token_is(self->word, "draws"))
        return parse_queues(self, pass);
    if (token_is(self->word, "reads"))
        return parse_target_use(self, &pass->reads);
    if (token_is(self->word, "writes"))
        return parse_target_use(self, &pass->writes);
    if (token_is(self->word, "if")) {
        pass->needs |= GRAPH_COLOR_CORRECTION;
        return (advance(self) && token_is(self->word, "colorCorrection")) ||
               expected(self, "a condition");
    }
    if (token_is(self->word, "depthTest"))
        pass->state.depth_test = true;
    else if (token_is(self->word, "depthWrite"))
        pass->state.depth_write = true;
    else if (token_is(self->word, "cull"))
        pass->state.cull = true;
    else if (token_is(self->word, "blend"))
        pass->state.blend = GPU_BLEND_ALPHA;
    else
        return expected(self, "a pass's keyword or \"}\"");
    return true;
}

static bool check_order(parser *self, const graph_pass *pass)
{
    if (pass > self->out->passes && pass[-1].writes != pass->writes)
        self->done_targets |= 1u << pass[-1].writes;
    if (self->done_targets >> pass->writes & 1)
        return error_set(self->error, "the passes that write \"%s\" must stand together",
                         self->out->targets[pass->writes]);
    if (pass->reads == GRAPH_NO_TARGET)
        return true;
    if (pass->reads == GRAPH_WINDOW || !(self->done_targets >> pass->reads & 1))
        return error_set(self->error, "\"%s\" cannot be read here",
                         self->out->targets[pass->reads]);
    return true;
}

static bool parse_pass(parser *self)
{
    if (self->out->pass_count == GRAPH_MAX_PASSES)
        return error_set(self->error, "more than %d passes", GRAPH_MAX_PASSES);
    graph_pass *pass = &self->out->passes[self->out->pass_count++];
    pass->reads = GRAPH_NO_TARGET;
    if (!parse_name(self, pass->name))
        return false;
    if (!advance(self) || !token_is(self->word, "{"))
        return expected(self, "\"{\"");
    while (!advance(self) || !token_is(self->word, "}"))
        if (!parse_pass_keyword(self, pass))
            return false;
    return check_order(self, pass);
}

static bool parse_declaration(parser *self)
{
    if (token_is(self->word, "pass"))
        return parse_pass(self);
    if (!token_is(self->word, "target"))
        return expected(self, "\"pass\" or \"target\"");
    if (self->out->target_count == GRAPH_MAX_TARGETS)
        return error_set(self->error, "more than %d targets", GRAPH_MAX_TARGETS);
    return parse_name(self, self->out->targets[self->out->target_count++]);
}

bool graph_parse(const char *file, const char *text, graph *parsed, q_error *error)
{
    *parsed = (graph){.targets[GRAPH_WINDOW] = "window", .target_count = 1};
    parser self = {.in = tokenizer_of(text, strlen(text), "{}"), .out = parsed, .error = error};
    while (advance(&self))
        if (!parse_declaration(&self))
            return error_prefix(error, "%s:%d", file, self.in.line);
    if (!parsed->pass_count || parsed->passes[parsed->pass_count - 1].writes != GRAPH_WINDOW)
        return error_set(error, "%s:%d: the last pass must write the window", file, self.in.line);
    return true;
}
