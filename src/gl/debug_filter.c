#include "gl/debug_filter.h"

#include <stdlib.h>

#include "gl/context.h"

static const GLenum sources[DEBUG_SOURCE_COUNT] = {
    GL_DEBUG_SOURCE_API,         GL_DEBUG_SOURCE_WINDOW_SYSTEM, GL_DEBUG_SOURCE_SHADER_COMPILER,
    GL_DEBUG_SOURCE_THIRD_PARTY, GL_DEBUG_SOURCE_APPLICATION,   GL_DEBUG_SOURCE_OTHER,
};
static const GLenum types[DEBUG_TYPE_COUNT] = {
    GL_DEBUG_TYPE_ERROR,       GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR,
    GL_DEBUG_TYPE_PORTABILITY, GL_DEBUG_TYPE_PERFORMANCE,         GL_DEBUG_TYPE_OTHER,
    GL_DEBUG_TYPE_MARKER,      GL_DEBUG_TYPE_PUSH_GROUP,          GL_DEBUG_TYPE_POP_GROUP,
};
static const GLenum severities[DEBUG_SEVERITY_COUNT] = {
    GL_DEBUG_SEVERITY_HIGH,
    GL_DEBUG_SEVERITY_MEDIUM,
    GL_DEBUG_SEVERITY_LOW,
    GL_DEBUG_SEVERITY_NOTIFICATION,
};

/* A bit for each of the list's values that `value` stands for. */
static unsigned selection(const GLenum *list, size_t count, GLenum value)
{
    int index = enum_index(list, count, value);
    return value == GL_DONT_CARE ? (1U << count) - 1 : index < 0 ? 0 : 1U << index;
}
#define SELECTION(list, value) selection(list, COUNT(list), value)

bool debug_is_type(GLenum type)
{
    return ENUM_INDEX(types, type) >= 0;
}

bool debug_is_severity(GLenum severity)
{
    return ENUM_INDEX(severities, severity) >= 0;
}

void debug_filter_init(DebugFilter *filter)
{
    *filter = (DebugFilter){0};
    unsigned enabled = SELECTION(severities, GL_DONT_CARE) & ~SELECTION(severities, GL_DEBUG_SEVERITY_LOW);
    memset(filter->severities, (int)enabled, sizeof filter->severities);
}

bool debug_filter_copy(DebugFilter *to, const DebugFilter *from)
{
    *to = (DebugFilter){0};
    if (!ARRAY_RESERVE(NULL, to->rules, from->rules.count))
        return false;
    memcpy(to->severities, from->severities, sizeof to->severities);
    for (; to->rules.count < from->rules.count; to->rules.count++)
        to->rules.items[to->rules.count] = from->rules.items[to->rules.count];
    return true;
}

void debug_filter_free(DebugFilter *filter)
{
    free(filter->rules.items);
}

static uint64_t rule_key(GLenum source, GLenum type, GLuint id)
{
    return (uint64_t)source << 48 | (uint64_t)type << 32 | id;
}

/* Finds where the rule is, or else where it belongs. */
static bool find_rule(const DebugFilter *filter, uint64_t key, uint32_t *place)
{
    uint32_t low = 0, high = filter->rules.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (filter->rules.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return low < filter->rules.count && filter->rules.items[low].key == key;
}

bool debug_filter_passes(const DebugFilter *filter, const DebugMessage *message)
{
    unsigned severity = SELECTION(severities, message->severity);
    uint32_t place;
    if (find_rule(filter, rule_key(message->source, message->type, message->id), &place))
        return filter->rules.items[place].severities & severity;
    return filter->severities[ENUM_INDEX(sources, message->source)][ENUM_INDEX(types, message->type)] &
           severity;
}

static bool set_rule(DebugFilter *filter, DebugRule rule)
{
    uint32_t place;
    if (!find_rule(filter, rule.key, &place)) {
        if (!ARRAY_PUSH(NULL, filter->rules, rule))
            return false;
        DebugRule *gap = &filter->rules.items[place];
        memmove(gap + 1, gap, (filter->rules.count - 1 - place) * sizeof *gap);
    }
    filter->rules.items[place] = rule;
    return true;
}

static void set_severities(DebugFilter *filter, size_t source, size_t type, unsigned which, bool enabled)
{
    unsigned raised = enabled ? which : 0;
    filter->severities[source][type] = (uint8_t)((filter->severities[source][type] & ~which) | raised);
    ARRAY_EACH (rule, filter->rules)
        if (rule->key == rule_key(sources[source], types[type], (GLuint)rule->key))
            rule->severities = (uint8_t)((rule->severities & ~which) | raised);
}

void gl_DebugMessageControl(Context *ctx, GLenum source, GLenum type, GLenum severity, GLsizei count,
                            const GLuint *ids, GLboolean enabled)
{
    unsigned chosen_sources = SELECTION(sources, source), chosen_types = SELECTION(types, type);
    unsigned chosen_severities = SELECTION(severities, severity);
    REQUIRE(chosen_sources, GL_INVALID_ENUM, "source %s is not a source of messages", enum_name(source));
    REQUIRE(chosen_types, GL_INVALID_ENUM, "type %s is not a type of message", enum_name(type));
    REQUIRE(chosen_severities, GL_INVALID_ENUM, "severity %s is not a severity", enum_name(severity));
    REQUIRE(count >= 0, GL_INVALID_VALUE, "count %d is negative", count);
    REQUIRE(!count || (source != GL_DONT_CARE && type != GL_DONT_CARE && severity == GL_DONT_CARE),
            GL_INVALID_OPERATION, "a list of IDs needs one source, one type, and GL_DONT_CARE as severity");

    DebugFilter *filter = &ctx->debug.filter;
    for (GLsizei i = 0; i < count; i++) {
        DebugRule rule = {rule_key(source, type, ids[i]), (uint8_t)(enabled ? chosen_severities : 0)};
        REQUIRE_MEMORY(set_rule(filter, rule));
    }
    if (count)
        return;
    FOR_EACH_BIT (source_index, chosen_sources)
        FOR_EACH_BIT (type_index, chosen_types)
            set_severities(filter, source_index, type_index, chosen_severities, enabled);
}
