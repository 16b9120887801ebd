/* An attribute joins the waiting mesh the first time that it is set, and the vertices before get the value
 * that it had. From then on, setting it is one store, and a vertex is a copy of the current values.
 */
#include "gl/legacy/immediate.h"

#include "gl/context.h"
#include "gl/draw.h"
#include "gl/legacy/state.h"
#include "gl/state_value.h"

/* A mesh of more words is drawn at its next glEnd, while it is still in the cache. */
enum { MAX_WAITING_WORDS = 1 << 16 };

bool immediate_is_open(const Context *ctx)
{
    return ctx->immediate.is_open;
}

void immediate_flush(Context *ctx)
{
    Mesh *mesh = &ctx->immediate.mesh;
    if (ctx->immediate.is_open || !mesh->layout.attributes)
        return;
    /* A copy, because an error may reach a debug callback that calls OpenGL, and so comes back here. */
    Mesh waiting = *mesh;
    *mesh = (Mesh){0};
    BufferRange range = waiting.vertex_count ? upload_reserve(ctx, mesh_size(&waiting)) : (BufferRange){0};
    if (range.storage) {
        mesh_write(&waiting, upload_bytes(range));
        mesh_draw(ctx, &waiting, range);
    }
    mesh_free(mesh);
    mesh_clear(&waiting);
    *mesh = waiting;
    ctx->dirty |= PART_ATTRIBUTES;
}

bool immediate_admits(Context *ctx, unsigned traits)
{
    REQUIRE_OR(false, !ctx->immediate.is_open || traits & COMMAND_IN_PRIMITIVE, GL_INVALID_OPERATION,
               "the command may not come between glBegin and glEnd");
    if (!(traits & COMMAND_KEEPS_VERTICES))
        immediate_flush(ctx);
    return true;
}

void immediate_set(Context *ctx, unsigned attribute, unsigned components, AttributeValue value)
{
    Immediate *immediate = &ctx->immediate;
    if (ctx->lists.is_recording) {
        list_add_step(ctx, (Step){STEP_VALUE, (uint8_t)attribute, (uint8_t)components, .value = value});
        return;
    }
    if (immediate->is_open || immediate->mesh.layout.attributes)
        REQUIRE_MEMORY(mesh_widen(&immediate->mesh, ctx->vertices.values, attribute, components));
    ctx->vertices.values[attribute] = value;
    ctx->dirty |= PART_ATTRIBUTES;
    if (attribute == LEGACY_VERTEX && immediate->is_open)
        REQUIRE_MEMORY(mesh_add_vertex(&immediate->mesh, ctx->vertices.values));
}

static AttributeValue from_floats(const GLfloat value[4])
{
    return (AttributeValue)(FloatValue){value[0], value[1], value[2], value[3]};
}

void immediate_value(Context *ctx, unsigned attribute, const GLfloat value[4])
{
    immediate_set(ctx, attribute, 4, from_floats(value));
}

/* Shaders see materials as uniforms, so a change reaches them only after glEnd, as the specification allows.
 */
static void hold_material(Immediate *immediate, unsigned material, const GLfloat old[4])
{
    if (!(immediate->changed_materials >> material & 1))
        memcpy(immediate->earlier_materials[material], old, sizeof *immediate->earlier_materials);
    immediate->changed_materials |= 1U << material;
}

static void swap_materials(Context *ctx, unsigned materials)
{
    FOR_EACH_BIT (i, materials) {
        GLfloat *stored = ctx->legacy->lighting.materials[i], *held = ctx->immediate.earlier_materials[i];
        GLfloat spare[4];
        memcpy(spare, stored, sizeof spare);
        memcpy(stored, held, sizeof spare);
        memcpy(held, spare, sizeof spare);
    }
    ctx->legacy->changes |= CHANGED_MATERIALS;
}

static void flush_with_earlier_materials(Context *ctx)
{
    unsigned materials = ctx->immediate.changed_materials;
    ctx->immediate.changed_materials = 0;
    swap_materials(ctx, materials);
    immediate_flush(ctx);
    swap_materials(ctx, materials);
}

void immediate_material(Context *ctx, unsigned attribute, const GLfloat old[4], const GLfloat new[4])
{
    const Mesh *mesh = &ctx->immediate.mesh;
    bool has_program = ctx->programs.current || ctx->programs.pipeline;
    if (has_program)
        hold_material(&ctx->immediate, attribute - LEGACY_MATERIAL, old);
    if (!mesh->layout.sizes[attribute]) {
        if (!mesh->vertex_count && !has_program)
            return;
        ctx->vertices.values[attribute] = from_floats(old);
    }
    immediate_value(ctx, attribute, new);
}

static __attribute__((noinline)) void call_set(const char *name, unsigned attribute, unsigned components,
                                               AttributeValue value)
{
    Call call;
    Context *ctx = call_begin(&call, name, COMMAND_OLD | COMMAND_IN_PRIMITIVE | COMMAND_KEEPS_VERTICES);
    if (!ctx)
        return;
    immediate_set(ctx, attribute, components, value);
    call_end(ctx, &call);
}

/* The quick way does no arithmetic and touches nothing that is shared. A core context never takes it, as no
 * mesh waits there. */
void immediate_call(const char *name, unsigned attribute, unsigned components, FloatValue value)
{
    Context *ctx = call_context();
    if (ctx && components <= ctx->immediate.mesh.layout.sizes[attribute] && !ctx->lists.is_recording) {
        ctx->vertices.values[attribute] = (AttributeValue)value;
        if (attribute != LEGACY_VERTEX)
            return;
        if (ctx->immediate.is_open && mesh_has_room(&ctx->immediate.mesh)) {
            mesh_append_vertex(&ctx->immediate.mesh, ctx->vertices.values);
            return;
        }
    }
    call_set(name, attribute, components, (AttributeValue)value);
}

void immediate_call_converting(const char *name, unsigned attribute, GLenum type, unsigned components,
                               bool normalized, const void *values)
{
    FloatState callers = float_state_enter();
    AttributeValue value = vertex_value_convert(type, components, normalized, values);
    float_state_leave(callers);
    immediate_call(name, attribute, components, (FloatValue)value);
}

static bool check_unit(Context *ctx, GLenum target)
{
    REQUIRE_OR(false, target - GL_TEXTURE0 < LEGACY_TEXTURE_UNITS, GL_INVALID_ENUM,
               "%s is not one of the GL_MAX_TEXTURE_COORDS units, %d", enum_name(target),
               LEGACY_TEXTURE_UNITS);
    return true;
}

void immediate_call_unit(const char *name, GLenum target, GLenum type, unsigned components,
                         const void *values)
{
    unsigned unit = target - GL_TEXTURE0;
    if (unit < LEGACY_TEXTURE_UNITS) {
        immediate_call_converting(name, LEGACY_TEXTURE_COORDINATES + unit, type, components, false, values);
        return;
    }
    Call call;
    Context *ctx = call_begin(&call, name, COMMAND_OLD | COMMAND_IN_PRIMITIVE | COMMAND_KEEPS_VERTICES);
    if (!ctx)
        return;
    check_unit(ctx, target);
    call_end(ctx, &call);
}

void gl_ValueP(Context *ctx, unsigned attribute, GLenum type, unsigned components, bool normalized,
               GLuint value)
{
    if (vertex_check_packed(ctx, type))
        immediate_set(ctx, attribute, components, vertex_value_unpack(type, components, normalized, value));
}

void gl_MultiTexCoordP(Context *ctx, GLenum texture, GLenum type, unsigned components, GLuint value)
{
    if (check_unit(ctx, texture))
        gl_ValueP(ctx, LEGACY_TEXTURE_COORDINATES + texture - GL_TEXTURE0, type, components, false, value);
}

void gl_ClientActiveTexture(Context *ctx, GLenum texture)
{
    if (check_unit(ctx, texture))
        ctx->vertices.client_unit = texture - GL_TEXTURE0;
}

void gl_Index(Context *ctx, GLfloat index)
{
    ctx->vertices.current_index = index;
}

void gl_Begin(Context *ctx, GLenum mode)
{
    Immediate *immediate = &ctx->immediate;
    if (ctx->lists.is_recording) {
        list_add_step(ctx, (Step){STEP_BEGIN, .mode = mode});
        return;
    }
    REQUIRE(!immediate->is_open, GL_INVALID_OPERATION, "glBegin has been called, and glEnd has not");
    /* Vertices wait only while the state is that which an earlier glBegin checked. */
    bool is_checked = immediate->mesh.vertex_count;
    if (!is_checked || mode != immediate->mode) {
        Topology topology;
        if (!draw_find_topology(ctx, mode, &topology) ||
            (!is_checked && !context_derive_without_arrays(ctx)) || !draw_check_topology(ctx, topology))
            return;
        immediate->mode = mode;
        immediate->topology = topology;
    }
    immediate->is_open = true;
}

void gl_End(Context *ctx)
{
    Immediate *immediate = &ctx->immediate;
    if (ctx->lists.is_recording) {
        list_add_step(ctx, (Step){STEP_END});
        return;
    }
    REQUIRE(immediate->is_open, GL_INVALID_OPERATION, "glBegin has not been called");
    immediate->is_open = false;
    bool is_whole = mesh_end_primitive(&immediate->mesh, immediate->topology);
    if (immediate->changed_materials)
        flush_with_earlier_materials(ctx);
    else if (immediate->mesh.words.count > MAX_WAITING_WORDS)
        immediate_flush(ctx);
    REQUIRE_MEMORY(is_whole);
}

void gl_PrimitiveRestartNV(Context *ctx)
{
    REQUIRE(ctx->immediate.is_open, GL_INVALID_OPERATION, "glBegin has not been called");
    REQUIRE_MEMORY(mesh_end_primitive(&ctx->immediate.mesh, ctx->immediate.topology));
}

void gl_Rect(Context *ctx, GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2)
{
    const FloatValue corners[] = {{x1, y1, 0, 1}, {x2, y1, 0, 1}, {x2, y2, 0, 1}, {x1, y2, 0, 1}};
    gl_Begin(ctx, GL_POLYGON);
    if (!ctx->immediate.is_open && !ctx->lists.is_recording)
        return;
    for (unsigned i = 0; i < COUNT(corners); i++)
        immediate_set(ctx, LEGACY_VERTEX, 2, (AttributeValue)corners[i]);
    gl_End(ctx);
}

void immediate_destroy(Context *ctx)
{
    mesh_free(&ctx->immediate.mesh);
}

bool immediate_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    static const struct {
        GLenum pname;
        unsigned attribute, count;
        ValueType type;
    } values[] = {
        {GL_CURRENT_COLOR, LEGACY_COLOUR, 4, VALUE_NORMALIZED},
        {GL_CURRENT_SECONDARY_COLOR, LEGACY_SECONDARY_COLOUR, 4, VALUE_NORMALIZED},
        {GL_CURRENT_NORMAL, LEGACY_NORMAL, 3, VALUE_NORMALIZED},
        {GL_CURRENT_FOG_COORD, LEGACY_FOG_COORDINATE, 1, VALUE_FLOAT},
        {GL_EDGE_FLAG, LEGACY_EDGE_FLAG, 1, VALUE_FLOAT},
    };
    const AttributeValue *current = ctx->vertices.values;
    for (size_t i = 0; i < COUNT(values); i++) {
        if (values[i].pname == pname) {
            state_value_convert(values[i].type, &current[values[i].attribute], values[i].count, type, data);
            return true;
        }
    }
    unsigned unit = ctx->textures.active_unit;
    if (pname == GL_CURRENT_TEXTURE_COORDS) {
        REQUIRE_OR(true, unit < LEGACY_TEXTURE_UNITS, GL_INVALID_OPERATION,
                   "the active texture unit, %u, has no texture coordinates", unit);
        state_value_convert(VALUE_FLOAT, &current[LEGACY_TEXTURE_COORDINATES + unit], 4, type, data);
    } else if (pname == GL_CURRENT_INDEX) {
        state_value_convert(VALUE_FLOAT, &ctx->vertices.current_index, 1, type, data);
    } else {
        return false;
    }
    return true;
}
