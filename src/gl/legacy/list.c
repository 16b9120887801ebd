/* The life of display lists, and calling them (section 21.4 of OpenGL 4.6). A name that glGenLists has given
 * and no list has taken is only reserved, which serves as an empty list. */
#include "gl/legacy/list_object.h"

#include <math.h>
#include <stdlib.h>

#include "base/settings.h"
#include "gl/context.h"
#include "gl/state_value.h"

enum { MAX_LIST_NESTING = 64, COMMAND_COST = 16 };

static void destroy_list(Object *object)
{
    DisplayList *list = (DisplayList *)object;
    ARRAY_EACH (copy, list->copies)
        free(*copy);
    ARRAY_EACH (mesh, list->meshes) {
        mesh_free(&(*mesh)->mesh);
        storage_release((*mesh)->storage);
        free(*mesh);
    }
    free(list->commands.items);
    free(list->copies.items);
    free(list->meshes.items);
}

Object *list_find_object(Context *ctx, GLuint name)
{
    NameTable *names = &ctx->shared->lists;
    Object *list = names_find(names, name);
    if (list || !names_in_use(names, name))
        return list;
    list = names_create(names, sizeof(DisplayList), name, destroy_list);
    REQUIRE_MEMORY_OR(NULL, list);
    return list;
}

void list_state_destroy(Context *ctx)
{
    object_release(ctx->lists.compiling);
    free(ctx->lists.steps.items);
}

GLuint gl_GenLists(Context *ctx, GLsizei range)
{
    REQUIRE_OR(0, range >= 0, GL_INVALID_VALUE, "range %d is negative", range);
    GLuint first = 0;
    REQUIRE_MEMORY_OR(0, !range || names_generate_range(&ctx->shared->lists, (GLuint)range, &first));
    return first;
}

void gl_DeleteLists(Context *ctx, GLuint list, GLsizei range)
{
    REQUIRE(range >= 0, GL_INVALID_VALUE, "range %d is negative", range);
    names_remove_range(&ctx->shared->lists, list, (GLuint)range);
}

GLboolean gl_IsList(Context *ctx, GLuint list)
{
    return names_in_use(&ctx->shared->lists, list);
}

void gl_NewList(Context *ctx, GLuint list, GLenum mode)
{
    ListState *lists = &ctx->lists;
    REQUIRE(list, GL_INVALID_VALUE, "list is 0");
    REQUIRE(mode == GL_COMPILE || mode == GL_COMPILE_AND_EXECUTE, GL_INVALID_ENUM,
            "mode is %s, not GL_COMPILE or GL_COMPILE_AND_EXECUTE", enum_name(mode));
    REQUIRE(!lists->compiling, GL_INVALID_OPERATION, "list %u is being compiled",
            object_name(lists->compiling));
    lists->compiling = object_create(sizeof(DisplayList), list, destroy_list);
    REQUIRE_MEMORY(lists->compiling);
    lists->mode = mode;
    lists->is_recording = true;
}

void gl_EndList(Context *ctx)
{
    ListState *lists = &ctx->lists;
    DisplayList *list = lists->compiling;
    REQUIRE(lists->is_recording, GL_INVALID_OPERATION, "no list is being compiled");
    list_compile_steps(ctx);
    free(lists->steps.items);
    *lists = (ListState){.base = lists->base, .depth = lists->depth, .spent = lists->spent};

    DisplayList *replaced = names_find(&ctx->shared->lists, list->object.name);
    bool is_stored = !list->is_incomplete && names_insert(&ctx->shared->lists, &list->object);
    if (is_stored && replaced) {
        list->object.label = replaced->object.label;
        replaced->object.label = NULL;
    }
    object_release(is_stored ? replaced : list);
    REQUIRE_MEMORY(is_stored);
}

static void replay_unpacking(Context *ctx, const ListCommand *command)
{
    PixelStore unpack = ctx->unpack;
    Buffer *buffer = ctx->buffers.pixel_unpack;
    ctx->unpack = *command->unpack;
    ctx->buffers.pixel_unpack = NULL;
    command->replay(ctx, command->arguments);
    ctx->unpack = unpack;
    ctx->buffers.pixel_unpack = buffer;
}

static void execute_command(Context *ctx, const ListCommand *command)
{
    const char *caller = ctx->call->name;
    ctx->call->name = command->name;
    if (immediate_admits(ctx, command->traits)) {
        if (command->unpack)
            replay_unpacking(ctx, command);
        else
            command->replay(ctx, command->arguments);
    }
    ctx->call->name = caller;
}

void list_execute_step(Context *ctx, const Step *step)
{
    if (step->kind == STEP_VALUE)
        immediate_set(ctx, step->attribute, step->components, step->value);
    else if (step->kind == STEP_BEGIN)
        gl_Begin(ctx, step->mode);
    else
        gl_End(ctx);
}

void list_append(DisplayList *list, ListCommand command)
{
    list->is_incomplete |= !command.arguments || !ARRAY_PUSH(NULL, list->commands, command);
}

void list_add_command(Context *ctx, Replay *replay, unsigned traits, const void *arguments, size_t size)
{
    ListState *lists = &ctx->lists;
    ListCommand command = {replay, list_copy(ctx, arguments, (int64_t)size), ctx->call->name, traits};
    if (lists->copy_unpacks)
        command.unpack = list_copy(ctx, &ctx->unpack, sizeof ctx->unpack);
    bool is_whole = !lists->copy_failed;
    lists->copy_failed = lists->copy_unpacks = false;
    if (!is_whole)
        return;

    list_compile_steps(ctx);
    list_append(lists->compiling, command);
    if (lists->mode == GL_COMPILE_AND_EXECUTE) {
        lists->is_recording = false;
        execute_command(ctx, &command);
        lists->is_recording = true;
    }
}

void list_add_step(Context *ctx, Step step)
{
    ListState *lists = &ctx->lists;
    lists->compiling->is_incomplete |= !ARRAY_PUSH(NULL, lists->steps, step);
    if (lists->mode == GL_COMPILE_AND_EXECUTE) {
        lists->is_recording = false;
        list_execute_step(ctx, &step);
        lists->is_recording = true;
    }
}

/* The limit on nesting is not enough: a list that calls itself twice makes 2^64 calls. */
static bool pay_for_call(Context *ctx, const DisplayList *list)
{
    uint64_t budget = settings()->loop_budget, *spent = &ctx->lists.spent;
    if (!ctx->lists.depth || !budget) {
        *spent = 0;
        return true;
    }
    if (*spent > budget)
        return false;
    *spent += (uint64_t)COMMAND_COST * list->commands.count;
    if (*spent <= budget)
        return true;
    debug_report(ctx, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, 0,
                 "a display list calls no more lists, since those have spent their budget of %u commands",
                 (unsigned)(budget / COMMAND_COST));
    return false;
}

static void call_list(Context *ctx, GLuint name)
{
    if (ctx->lists.depth == MAX_LIST_NESTING)
        return;
    /* A debug callback could delete it. */
    DisplayList *list = object_retain(names_find(&ctx->shared->lists, name));
    if (!list)
        return;
    if (pay_for_call(ctx, list)) {
        ctx->lists.depth++;
        ARRAY_EACH (command, list->commands)
            execute_command(ctx, command);
        ctx->lists.depth--;
    }
    object_release(list);
}

void gl_CallList(Context *ctx, GLuint list)
{
    REQUIRE(list, GL_INVALID_VALUE, "list is 0");
    call_list(ctx, list);
}

unsigned list_offset_size(GLenum type)
{
    /* From GL_BYTE to GL_FLOAT, and then GL_2_BYTES to GL_4_BYTES. */
    static const uint8_t sizes[] = {1, 1, 2, 2, 4, 4, 4, 2, 3, 4};
    return type - GL_BYTE < COUNT(sizes) ? sizes[type - GL_BYTE] : 0;
}

static GLuint read_offset(GLenum type, const uint8_t *bytes)
{
    if (type < GL_FLOAT)
        return vertex_value_integers(type, 1, bytes)[0];
    if (type == GL_FLOAT) {
        float offset = floorf(*(const GLfloat *)(const void *)bytes);
        return fabsf(offset) < 0x1p32F ? (GLuint)(int64_t)offset : 0;
    }
    GLuint offset = 0;
    for (unsigned i = 0; i < list_offset_size(type); i++)
        offset = offset << 8 | bytes[i];
    return offset;
}

void gl_CallLists(Context *ctx, GLsizei n, GLenum type, const void *lists)
{
    size_t size = list_offset_size(type);
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    REQUIRE(size, GL_INVALID_ENUM, "type %s is not a type of offset", enum_name(type));
    for (size_t i = 0; lists && i < (size_t)n; i++)
        call_list(ctx, ctx->lists.base + read_offset(type, (const uint8_t *)lists + i * size));
}

void gl_ListBase(Context *ctx, GLuint base)
{
    ctx->lists.base = base;
}

bool list_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    const Property properties[] = {
        {GL_LIST_BASE, ctx->lists.base},
        {GL_LIST_INDEX, object_name(ctx->lists.compiling)},
        {GL_LIST_MODE, ctx->lists.mode},
        {GL_MAX_LIST_NESTING, MAX_LIST_NESTING},
    };
    return state_value_of_property(properties, COUNT(properties), pname, type, data);
}
