/* Recorded draws add to a query's counter when they run, so the first look at a result completes the work.
 * Timers complete it at once, which makes them measure the work and not its recording.
 */
#include "gl/query.h"

#include <time.h>

#include "gl/context.h"

typedef struct QueryTarget {
    GLenum name;
    unsigned place; /* in the array of active queries; past its end for one that is never active */
    bool is_by_stream, is_boolean, is_condition;
} QueryTarget;

static const QueryTarget targets[] = {
    {GL_SAMPLES_PASSED, COUNT_SAMPLES_PASSED, .is_condition = true},
    {GL_ANY_SAMPLES_PASSED, COUNT_SAMPLES_PASSED, .is_boolean = true, .is_condition = true},
    {GL_ANY_SAMPLES_PASSED_CONSERVATIVE, COUNT_SAMPLES_PASSED, .is_boolean = true, .is_condition = true},
    {GL_PRIMITIVES_GENERATED, COUNT_GENERATED, .is_by_stream = true},
    {GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, COUNT_RECORDED, .is_by_stream = true},
    {GL_TRANSFORM_FEEDBACK_STREAM_OVERFLOW, COUNT_OVERFLOWED, .is_by_stream = true, .is_boolean = true,
     .is_condition = true},
    {GL_TRANSFORM_FEEDBACK_OVERFLOW, COUNT_ANY_OVERFLOWED, .is_boolean = true, .is_condition = true},
    {GL_VERTICES_SUBMITTED, COUNT_SUBMITTED_VERTICES},
    {GL_PRIMITIVES_SUBMITTED, COUNT_SUBMITTED_PRIMITIVES},
    {GL_VERTEX_SHADER_INVOCATIONS, COUNT_INVOCATIONS + STAGE_VERTEX},
    {GL_TESS_CONTROL_SHADER_PATCHES, COUNT_INVOCATIONS + STAGE_CONTROL},
    {GL_TESS_EVALUATION_SHADER_INVOCATIONS, COUNT_INVOCATIONS + STAGE_EVALUATION},
    {GL_GEOMETRY_SHADER_INVOCATIONS, COUNT_INVOCATIONS + STAGE_GEOMETRY},
    {GL_GEOMETRY_SHADER_PRIMITIVES_EMITTED, COUNT_EMITTED_PRIMITIVES},
    {GL_CLIPPING_INPUT_PRIMITIVES, COUNT_CLIPPER_INPUTS},
    {GL_CLIPPING_OUTPUT_PRIMITIVES, COUNT_CLIPPER_OUTPUTS},
    {GL_FRAGMENT_SHADER_INVOCATIONS, COUNT_INVOCATIONS + STAGE_FRAGMENT},
    {GL_COMPUTE_SHADER_INVOCATIONS, COUNT_INVOCATIONS + STAGE_COMPUTE},
    {GL_TIME_ELAPSED, ACTIVE_TIMER},
    {GL_TIMESTAMP, ACTIVE_QUERIES},
};

struct Query {
    Object object;
    const QueryTarget *target;
    bool is_active;
    Storage *counter;     /* holds the result; NULL before the first use */
    uint64_t complete_at; /* the context's count of completions from which the result is final */
};

static const QueryTarget *require_target(Context *ctx, GLenum name, GLuint index)
{
    const QueryTarget *target = targets;
    while (target < targets + COUNT(targets) && target->name != name)
        target++;
    /* OpenGL ES has this name only as a property of programs. */
    REQUIRE_OR(NULL,
               target < targets + COUNT(targets) && !(ctx->es && name == GL_GEOMETRY_SHADER_INVOCATIONS),
               GL_INVALID_ENUM, "target %s is not a type of query", enum_name(name));
    REQUIRE_OR(NULL, index < (target->is_by_stream ? MAX_STREAMS : 1), GL_INVALID_VALUE, "%s has no index %u",
               enum_name(name), index);
    return target;
}

GLint64 query_time(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static uint64_t time_when_complete(Context *ctx)
{
    context_complete(ctx);
    return (uint64_t)query_time();
}

static void destroy_query(Object *object)
{
    storage_release(((Query *)object)->counter);
}

static Query *create_query(Context *ctx, GLuint name, const QueryTarget *target)
{
    Query *query = names_create(&ctx->queries.names, sizeof *query, name, destroy_query);
    REQUIRE_MEMORY_OR(NULL, query);
    query->target = target;
    return query;
}

void query_state_free(QueryState *queries)
{
    for (unsigned i = 0; i < ACTIVE_QUERIES; i++)
        object_release(queries->active[i]);
    object_release(queries->condition);
    names_free(&queries->names);
}

bool query_derive(Context *ctx)
{
    for (unsigned i = 0; i < COUNT_KINDS; i++)
        ctx->render.counters[i] = ctx->queries.active[i] ? ctx->queries.active[i]->counter : NULL;
    return true;
}

void gl_GenQueries(Context *ctx, GLsizei n, GLuint *ids)
{
    names_generate_checked(ctx, &ctx->queries.names, n, ids);
}

void gl_CreateQueries(Context *ctx, GLenum target, GLsizei n, GLuint *ids)
{
    const QueryTarget *found = require_target(ctx, target, 0);
    bool created = found && names_generate_checked(ctx, &ctx->queries.names, n, ids);
    for (GLsizei i = 0; created && i < n; i++)
        created = create_query(ctx, ids[i], found);
}

void gl_DeleteQueries(Context *ctx, GLsizei n, const GLuint *ids)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    for (GLsizei i = 0; i < n; i++)
        names_remove(&ctx->queries.names, ids[i]);
}

GLboolean gl_IsQuery(Context *ctx, GLuint id)
{
    return names_find(&ctx->queries.names, id) != NULL;
}

/* Finds or creates a query, and gives it a new counter, as recorded work may still add to the old one. */
static Query *restart_query(Context *ctx, GLuint id, const QueryTarget *target)
{
    REQUIRE_OR(NULL,
               (ctx->compatibility && id && target->name != GL_TIMESTAMP) ||
                   names_in_use(&ctx->queries.names, id),
               GL_INVALID_OPERATION, "id %u did not come from glGenQueries, or has been deleted", id);
    Query *query = names_find(&ctx->queries.names, id);
    if (!query)
        query = create_query(ctx, id, target);
    if (!query)
        return NULL;
    /* In OpenGL ES, a query may change between the two targets of occlusion. */
    REQUIRE_OR(NULL, query->target == target || (ctx->es && query->target->place == target->place),
               GL_INVALID_OPERATION, "query %u is for %s, not %s", id, enum_name(query->target->name),
               enum_name(target->name));
    REQUIRE_OR(NULL, !query->is_active, GL_INVALID_OPERATION, "query %u is already active", id);
    REQUIRE_OR(NULL, query != ctx->queries.condition, GL_INVALID_OPERATION,
               "query %u is in use for conditional rendering", id);

    Storage *counter = counter_create();
    REQUIRE_MEMORY_OR(NULL, counter);
    storage_release(query->counter);
    query->counter = counter;
    query->target = target;
    return query;
}

void gl_BeginQueryIndexed(Context *ctx, GLenum target, GLuint index, GLuint id)
{
    REQUIRE(target != GL_TIMESTAMP, GL_INVALID_ENUM, "a GL_TIMESTAMP query does not begin");
    const QueryTarget *found = require_target(ctx, target, index);
    if (!found)
        return;
    Query **active = &ctx->queries.active[found->place + index];
    REQUIRE(!*active, GL_INVALID_OPERATION, "a query for %s is already active",
            enum_name((*active)->target->name));
    Query *query = restart_query(ctx, id, found);
    if (!query)
        return;

    if (target == GL_TIME_ELAPSED)
        *counter_value(query->counter) = time_when_complete(ctx);
    query->is_active = true;
    OBJECT_BIND(*active, query);
    ctx->dirty |= PART_COUNTERS;
}

void gl_BeginQuery(Context *ctx, GLenum target, GLuint id)
{
    gl_BeginQueryIndexed(ctx, target, 0, id);
}

static Query *active_query(const Context *ctx, const QueryTarget *target, GLuint index)
{
    Query *query = target->place < ACTIVE_QUERIES ? ctx->queries.active[target->place + index] : NULL;
    return query && query->target == target ? query : NULL;
}

void gl_EndQueryIndexed(Context *ctx, GLenum target, GLuint index)
{
    REQUIRE(target != GL_TIMESTAMP, GL_INVALID_ENUM, "a GL_TIMESTAMP query does not end");
    const QueryTarget *found = require_target(ctx, target, index);
    if (!found)
        return;
    Query *query = active_query(ctx, found, index);
    REQUIRE(query, GL_INVALID_OPERATION, "no query for %s is active", enum_name(target));

    if (target == GL_TIME_ELAPSED)
        *counter_value(query->counter) = time_when_complete(ctx) - *counter_value(query->counter);
    else
        query->complete_at = ctx->completions + 1;
    query->is_active = false;
    OBJECT_BIND(ctx->queries.active[found->place + index], NULL);
    ctx->dirty |= PART_COUNTERS;
}

void gl_EndQuery(Context *ctx, GLenum target)
{
    gl_EndQueryIndexed(ctx, target, 0);
}

void gl_QueryCounter(Context *ctx, GLuint id, GLenum target)
{
    REQUIRE(target == GL_TIMESTAMP, GL_INVALID_ENUM, "target is %s, not GL_TIMESTAMP", enum_name(target));
    Query *query = restart_query(ctx, id, require_target(ctx, target, 0));
    if (query)
        *counter_value(query->counter) = time_when_complete(ctx);
}

void gl_GetQueryIndexediv(Context *ctx, GLenum target, GLuint index, GLenum pname, GLint *params)
{
    const QueryTarget *found = require_target(ctx, target, index);
    if (!found)
        return;
    REQUIRE(pname == GL_CURRENT_QUERY || pname == GL_QUERY_COUNTER_BITS, GL_INVALID_ENUM,
            "pname is %s, not GL_CURRENT_QUERY or GL_QUERY_COUNTER_BITS", enum_name(pname));
    REQUIRE(pname == GL_CURRENT_QUERY || !ctx->es || found->place >= ACTIVE_TIMER, GL_INVALID_ENUM,
            "in OpenGL ES, only timers have GL_QUERY_COUNTER_BITS");
    if (pname == GL_CURRENT_QUERY)
        *params = (GLint)object_name(active_query(ctx, found, index));
    else
        *params = found->is_boolean ? 1 : 64;
}

void gl_GetQueryiv(Context *ctx, GLenum target, GLenum pname, GLint *params)
{
    gl_GetQueryIndexediv(ctx, target, 0, pname, params);
}

static uint64_t query_result(Context *ctx, const Query *query)
{
    if (ctx->completions < query->complete_at)
        context_complete(ctx);
    uint64_t count = query->counter ? *counter_value(query->counter) : 0;
    return query->target->is_boolean ? count > 0 : count;
}

static bool get_property(Context *ctx, GLuint id, GLenum pname, uint64_t *value)
{
    if (ctx->reset.is_lost) {
        *value = GL_TRUE;
        return pname == GL_QUERY_RESULT_AVAILABLE;
    }
    static const GLenum pnames[] = {GL_QUERY_RESULT, GL_QUERY_RESULT_NO_WAIT, GL_QUERY_RESULT_AVAILABLE,
                                    GL_QUERY_TARGET};
    const Query *query = names_find(&ctx->queries.names, id);
    REQUIRE_OR(false, query, GL_INVALID_OPERATION, "id %u is not an existing query object", id);
    REQUIRE_OR(false, !query->is_active, GL_INVALID_OPERATION, "query %u is still active", id);
    REQUIRE_OR(false, ENUM_INDEX(pnames, pname) >= 0, GL_INVALID_ENUM,
               "pname %s is not a property of a query object", enum_name(pname));

    *value = pname == GL_QUERY_TARGET ? query->target->name : query_result(ctx, query);
    if (pname == GL_QUERY_RESULT_AVAILABLE)
        *value = GL_TRUE;
    return true;
}

/* `largest` is that of the type to write. `to` is an offset if there is a buffer. */
static void get_object(Context *ctx, GLuint id, GLenum pname, uint64_t largest, Buffer *buffer, GLintptr to)
{
    uint64_t value;
    if (!get_property(ctx, id, pname, &value))
        return;
    value = MIN(value, largest);
    GLsizeiptr size = largest > UINT32_MAX ? 8 : 4;
    if (buffer) {
        REQUIRE(to >= 0, GL_INVALID_VALUE, "offset %td is negative", to);
        REQUIRE(size <= buffer->size - to, GL_INVALID_OPERATION, "the value would pass the end of buffer %u",
                buffer->object.name);
        REQUIRE(!buffer_is_busy(buffer), GL_INVALID_OPERATION, "buffer %u is mapped", buffer->object.name);
        if (!buffer_prepare_write(ctx, buffer, true))
            return;
    }
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    memcpy(buffer ? buffer->storage->data + to : (void *)to, &value, (size_t)size);
}

/* clang-format off */
#define QUERY_OBJECT_COMMANDS(suffix, Type, largest) \
    void gl_GetQueryObject##suffix(Context *ctx, GLuint id, GLenum pname, Type params[]) \
    { \
        get_object(ctx, id, pname, largest, ctx->buffers.query, (GLintptr)params); \
    } \
    void gl_GetQueryBufferObject##suffix(Context *ctx, GLuint id, GLuint buffer, GLenum pname, GLintptr offset) \
    { \
        Buffer *object = buffer_named(ctx, buffer); \
        if (object) \
            get_object(ctx, id, pname, largest, object, offset); \
    }

QUERY_OBJECT_COMMANDS(iv, GLint, INT32_MAX)
QUERY_OBJECT_COMMANDS(uiv, GLuint, UINT32_MAX)
QUERY_OBJECT_COMMANDS(i64v, GLint64, INT64_MAX)
QUERY_OBJECT_COMMANDS(ui64v, GLuint64, UINT64_MAX)
/* clang-format on */

/* Every mode waits, so that the picture never depends on timing. */
void gl_BeginConditionalRender(Context *ctx, GLuint id, GLenum mode)
{
    Query *query = names_find(&ctx->queries.names, id);
    bool is_inverted = mode >= GL_QUERY_WAIT_INVERTED;
    REQUIRE(!ctx->queries.condition, GL_INVALID_OPERATION, "conditional rendering is already in progress");
    REQUIRE(query, GL_INVALID_VALUE, "id %u is not an existing query object", id);
    REQUIRE(mode >= GL_QUERY_WAIT && mode <= GL_QUERY_BY_REGION_NO_WAIT_INVERTED, GL_INVALID_ENUM,
            "mode %s is not a mode of conditional rendering", enum_name(mode));
    REQUIRE(query->target->is_condition, GL_INVALID_OPERATION,
            "query %u is for %s, not for occlusion or overflow", id, enum_name(query->target->name));
    REQUIRE(!query->is_active, GL_INVALID_OPERATION, "query %u is still active", id);

    ctx->queries.condition_fails = (query_result(ctx, query) != 0) == is_inverted;
    OBJECT_BIND(ctx->queries.condition, query);
}

void gl_EndConditionalRender(Context *ctx)
{
    REQUIRE(ctx->queries.condition, GL_INVALID_OPERATION, "conditional rendering is not in progress");

    ctx->queries.condition_fails = false;
    OBJECT_BIND(ctx->queries.condition, NULL);
}

bool context_condition_passes(Context *ctx)
{
    return !ctx->queries.condition_fails;
}
