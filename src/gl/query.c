/* Recorded draws add to a query's counter when they run, so the first look at a result completes the work.
 * Timers complete it at once, which makes them measure the work and not its recording.
 */
#include "gl/query.h"

#include <time.h>

#include "gl/context.h"

struct Query {
    Object object;
    GLenum target;
    Storage *counter;     /* holds the result; NULL before the first use */
    uint64_t complete_at; /* the context's count of completions from which the result is final */
};

static QueryKind target_kind(GLenum target)
{
    switch (target) {
    case GL_SAMPLES_PASSED:
    case GL_ANY_SAMPLES_PASSED:
        return QUERY_OCCLUSION;
    case GL_PRIMITIVES_GENERATED:
        return QUERY_PRIMITIVES_GENERATED;
    case GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN:
        return QUERY_PRIMITIVES_WRITTEN;
    case GL_TIME_ELAPSED:
        return QUERY_TIME_ELAPSED;
    case GL_TIMESTAMP:
        return QUERY_TIMESTAMP;
    default:
        return QUERY_KIND_COUNT;
    }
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

static Query *create_query(Context *ctx, GLuint name, GLenum target)
{
    Query *query = names_create(&ctx->queries.names, sizeof *query, name, destroy_query);
    REQUIRE_MEMORY_OR(NULL, query);
    query->target = target;
    return query;
}

static bool is_active(const Context *ctx, const Query *query)
{
    return ctx->queries.active[target_kind(query->target)] == query;
}

void query_state_free(QueryState *queries)
{
    for (QueryKind kind = 0; kind < QUERY_KIND_COUNT; kind++)
        object_release(queries->active[kind]);
    object_release(queries->condition);
    names_free(&queries->names);
}

static Storage *active_counter(const Context *ctx, QueryKind kind)
{
    return ctx->queries.active[kind] ? ctx->queries.active[kind]->counter : NULL;
}

bool query_derive(Context *ctx)
{
    ctx->render.counters[COUNT_SAMPLES_PASSED] = active_counter(ctx, QUERY_OCCLUSION);
    ctx->render.counters[COUNT_GENERATED] = active_counter(ctx, QUERY_PRIMITIVES_GENERATED);
    ctx->render.counters[COUNT_RECORDED] = active_counter(ctx, QUERY_PRIMITIVES_WRITTEN);
    return true;
}

void gl_GenQueries(Context *ctx, GLsizei n, GLuint *ids)
{
    names_generate_checked(ctx, &ctx->queries.names, n, ids);
}

void gl_CreateQueries(Context *ctx, GLenum target, GLsizei n, GLuint *ids)
{
    REQUIRE(target_kind(target) < QUERY_KIND_COUNT, GL_INVALID_ENUM, "target %s is not a type of query",
            enum_name(target));
    bool created = names_generate_checked(ctx, &ctx->queries.names, n, ids);
    for (GLsizei i = 0; created && i < n; i++)
        created = create_query(ctx, ids[i], target);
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
static Query *restart_query(Context *ctx, GLuint id, GLenum target)
{
    REQUIRE_OR(NULL,
               (ctx->compatibility && id && target != GL_TIMESTAMP) || names_in_use(&ctx->queries.names, id),
               GL_INVALID_OPERATION, "id %u did not come from glGenQueries, or has been deleted", id);
    Query *query = names_find(&ctx->queries.names, id);
    if (!query)
        query = create_query(ctx, id, target);
    if (!query)
        return NULL;
    REQUIRE_OR(NULL, query->target == target, GL_INVALID_OPERATION, "query %u is for %s, not %s", id,
               enum_name(query->target), enum_name(target));
    REQUIRE_OR(NULL, query != ctx->queries.condition, GL_INVALID_OPERATION,
               "query %u is in use for conditional rendering", id);

    Storage *counter = counter_create();
    REQUIRE_MEMORY_OR(NULL, counter);
    storage_release(query->counter);
    query->counter = counter;
    return query;
}

void gl_BeginQuery(Context *ctx, GLenum target, GLuint id)
{
    QueryKind kind = target_kind(target);
    REQUIRE(kind < QUERY_TIMESTAMP, GL_INVALID_ENUM, "target %s is not a query that begins",
            enum_name(target));
    Query **active = &ctx->queries.active[kind];
    REQUIRE(!*active, GL_INVALID_OPERATION, "a query for %s is already active", enum_name((*active)->target));
    Query *query = restart_query(ctx, id, target);
    if (!query)
        return;

    if (kind == QUERY_TIME_ELAPSED)
        *counter_value(query->counter) = time_when_complete(ctx);
    OBJECT_BIND(*active, query);
    ctx->dirty |= PART_COUNTERS;
}

void gl_EndQuery(Context *ctx, GLenum target)
{
    QueryKind kind = target_kind(target);
    REQUIRE(kind < QUERY_TIMESTAMP, GL_INVALID_ENUM, "target %s is not a query that ends", enum_name(target));
    Query *query = ctx->queries.active[kind];
    REQUIRE(query && query->target == target, GL_INVALID_OPERATION, "no query for %s is active",
            enum_name(target));

    if (kind == QUERY_TIME_ELAPSED)
        *counter_value(query->counter) = time_when_complete(ctx) - *counter_value(query->counter);
    else
        query->complete_at = ctx->completions + 1;
    OBJECT_BIND(ctx->queries.active[kind], NULL);
    ctx->dirty |= PART_COUNTERS;
}

void gl_QueryCounter(Context *ctx, GLuint id, GLenum target)
{
    REQUIRE(target == GL_TIMESTAMP, GL_INVALID_ENUM, "target is %s, not GL_TIMESTAMP", enum_name(target));
    Query *query = restart_query(ctx, id, target);
    if (query)
        *counter_value(query->counter) = time_when_complete(ctx);
}

void gl_GetQueryiv(Context *ctx, GLenum target, GLenum pname, GLint *params)
{
    QueryKind kind = target_kind(target);
    REQUIRE(kind < QUERY_KIND_COUNT, GL_INVALID_ENUM, "target %s is not a type of query", enum_name(target));
    REQUIRE(pname == GL_CURRENT_QUERY || pname == GL_QUERY_COUNTER_BITS, GL_INVALID_ENUM,
            "pname is %s, not GL_CURRENT_QUERY or GL_QUERY_COUNTER_BITS", enum_name(pname));

    const Query *active = ctx->queries.active[kind];
    if (pname == GL_CURRENT_QUERY)
        *params = active && active->target == target ? (GLint)object_name(active) : 0;
    else
        *params = target == GL_ANY_SAMPLES_PASSED ? 1 : 64;
}

static uint64_t query_result(Context *ctx, const Query *query)
{
    if (ctx->completions < query->complete_at)
        context_complete(ctx);
    uint64_t count = query->counter ? *counter_value(query->counter) : 0;
    return query->target == GL_ANY_SAMPLES_PASSED ? count > 0 : count;
}

static bool get_query_object(Context *ctx, GLuint id, GLenum pname, uint64_t *value)
{
    const Query *query = names_find(&ctx->queries.names, id);
    REQUIRE_OR(false, query, GL_INVALID_OPERATION, "id %u is not an existing query object", id);
    REQUIRE_OR(false, !is_active(ctx, query), GL_INVALID_OPERATION, "query %u is still active", id);
    REQUIRE_OR(false,
               pname == GL_QUERY_RESULT || pname == GL_QUERY_RESULT_AVAILABLE || pname == GL_QUERY_TARGET,
               GL_INVALID_ENUM, "pname %s is not a property of a query object", enum_name(pname));

    *value = pname == GL_QUERY_TARGET ? query->target : query_result(ctx, query);
    if (pname == GL_QUERY_RESULT_AVAILABLE)
        *value = GL_TRUE;
    return true;
}

void gl_GetQueryObjectiv(Context *ctx, GLuint id, GLenum pname, GLint *params)
{
    uint64_t value;
    if (get_query_object(ctx, id, pname, &value))
        *params = (GLint)MIN(value, INT32_MAX);
}

void gl_GetQueryObjectuiv(Context *ctx, GLuint id, GLenum pname, GLuint *params)
{
    uint64_t value;
    if (get_query_object(ctx, id, pname, &value))
        *params = (GLuint)MIN(value, UINT32_MAX);
}

void gl_GetQueryObjecti64v(Context *ctx, GLuint id, GLenum pname, GLint64 *params)
{
    uint64_t value;
    if (get_query_object(ctx, id, pname, &value))
        *params = (GLint64)MIN(value, INT64_MAX);
}

void gl_GetQueryObjectui64v(Context *ctx, GLuint id, GLenum pname, GLuint64 *params)
{
    get_query_object(ctx, id, pname, params);
}

/* Every mode waits, so that the picture never depends on timing. */
void gl_BeginConditionalRender(Context *ctx, GLuint id, GLenum mode)
{
    Query *query = names_find(&ctx->queries.names, id);
    REQUIRE(!ctx->queries.condition, GL_INVALID_OPERATION, "conditional rendering is already in progress");
    REQUIRE(query, GL_INVALID_VALUE, "id %u is not an existing query object", id);
    REQUIRE(mode >= GL_QUERY_WAIT && mode <= GL_QUERY_BY_REGION_NO_WAIT, GL_INVALID_ENUM,
            "mode %s is not a mode of conditional rendering", enum_name(mode));
    REQUIRE(target_kind(query->target) == QUERY_OCCLUSION, GL_INVALID_OPERATION,
            "query %u is for %s, not for occlusion", id, enum_name(query->target));
    REQUIRE(!is_active(ctx, query), GL_INVALID_OPERATION, "query %u is still active", id);

    ctx->queries.condition_fails = query_result(ctx, query) == 0;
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
