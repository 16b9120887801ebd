/* glGet and glGetString. */
#include "gl/context.h"
#include "gl/framebuffer_bits.h"
#include "gl/legacy/state.h"
#include "gl/legacy/topics.h"
#include "gl/names.h"
#include "gl/state_table.h"
#include "spirv/spirv.h"

#define RENDERER "Smalti " SMALTI_VERSION

enum { MAX_COMPRESSED_FORMATS = 96 };

/* What may follow #version. The empty one is for a shader without that directive. */
static const char language_versions[][sizeof "460 compatibility"] = {
    "460 core",
    "450 core",
    "440 core",
    "430 core",
    "420 core",
    "410 core",
    "400 core",
    "330 core",
    "150 core",
    "140",
    "130",
    "120",
    "110",
    "310 es",
    "300 es",
    "100",
    "",
    /* Only a context of that profile has these. */
    "460 compatibility",
    "450 compatibility",
    "440 compatibility",
    "430 compatibility",
    "420 compatibility",
    "410 compatibility",
    "400 compatibility",
    "330 compatibility",
    "150 compatibility",
};
enum { CORE_LANGUAGE_VERSIONS = 17 };

static const void *stored_state(const Context *ctx, const StateEntry *entry, GLuint index)
{
    size_t offset = entry->offset + (size_t)index * entry->stride;
    switch (entry->source) {
    case STATE_CONTEXT:
    case STATE_TEXTURE_UNIT:
        return (const char *)ctx + offset;
    case STATE_FEEDBACK:
        return (const char *)ctx->feedback + offset;
    case STATE_VERTEX_ARRAY:
        return (const char *)ctx->vertices.bound + offset;
    default:
        return entry->limit;
    }
}

static unsigned extension_count(const Context *ctx)
{
    if (ctx->es)
        return es_extension_names.count;
    return ctx->compatibility ? extension_names.count : core_extension_count;
}

static unsigned language_version_count(const Context *ctx)
{
    return ctx->compatibility ? COUNT(language_versions) : CORE_LANGUAGE_VERSIONS;
}

static GLint64 computed_state(const Context *ctx, GLenum pname)
{
    switch (pname) {
    case GL_ACTIVE_TEXTURE:
        return GL_TEXTURE0 + ctx->textures.active_unit;
    case GL_TEXTURE_BUFFER_DATA_STORE_BINDING:
    case GL_TEXTURE_BUFFER_FORMAT_ARB:
        return texture_get_buffer_state(ctx, pname);
    case GL_DEBUG_NEXT_LOGGED_MESSAGE_LENGTH:
        return ctx->debug.log_count ? ctx->debug.log[0].length + 1 : 0;
    case GL_MAJOR_VERSION:
        return ctx->version / 10;
    case GL_MINOR_VERSION:
        return ctx->version % 10;
    case GL_NUM_EXTENSIONS:
        return extension_count(ctx);
    case GL_NUM_SHADING_LANGUAGE_VERSIONS:
        return language_version_count(ctx);
    case GL_NUM_SPIR_V_EXTENSIONS:
        return spirv_extension_count();
    case GL_MAX_ELEMENT_INDEX:
        return UINT32_MAX;
    case GL_CONTEXT_ROBUST_ACCESS:
        return (ctx->flags & GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT) != 0;
    case GL_CONTEXT_PROFILE_MASK:
        return ctx->compatibility ? GL_CONTEXT_COMPATIBILITY_PROFILE_BIT : GL_CONTEXT_CORE_PROFILE_BIT;
    case GL_NUM_COMPRESSED_TEXTURE_FORMATS:
        return texture_compressed_formats(ctx, NULL);
    case GL_TIMESTAMP:
        return query_time();
    default: /* GL_MAX_SERVER_WAIT_TIMEOUT */
        return INT64_MAX;
    }
}

/* False unless it is state that the core profile has dropped, and this context keeps. */
static bool get_old_state(Context *ctx, GLenum pname, GLenum type, void *data)
{
    if (ctx->es)
        return framebuffer_bits_get(ctx, pname, type, data);
    return ctx->compatibility && legacy_get(ctx, pname, type, data);
}

/* For the state that is not in the table. */
static void get_unlisted(Context *ctx, GLenum pname, GLenum type, void *data)
{
    const GLenum *hint = hint_find(ctx, pname);
    if (hint) {
        state_value_convert(VALUE_UNSIGNED, hint, 1, type, data);
    } else if (!get_old_state(ctx, pname, type, data)) {
        bool enabled;
        REQUIRE(capability_get(ctx, pname, &enabled), GL_INVALID_ENUM,
                "pname %s is not state of this context", enum_name(pname));
        state_value_convert(VALUE_BOOL, &enabled, 1, type, data);
    }
}

static bool reports_clamped(const Context *ctx, GLenum pname)
{
    return (pname == GL_BLEND_COLOR || pname == GL_COLOR_CLEAR_VALUE) && ctx->legacy &&
           framebuffer_clamps(ctx, ctx->legacy->colour.clamp_fragment_colour);
}

static void get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    const StateEntry *entry = state_table_find(ctx, pname);
    if (!entry) {
        get_unlisted(ctx, pname, type, data);
    } else if (pname == GL_COMPRESSED_TEXTURE_FORMATS) {
        GLint formats[MAX_COMPRESSED_FORMATS];
        state_value_convert(VALUE_INT, formats, texture_compressed_formats(ctx, formats), type, data);
    } else if (entry->source == STATE_COMPUTED) {
        state_value_convert(VALUE_INT64, &(GLint64){computed_state(ctx, pname)}, 1, type, data);
    } else if (entry->source == STATE_FRAMEBUFFER) {
        GLint value;
        if (framebuffer_get(ctx, pname, &value))
            state_value_convert(VALUE_INT, &value, 1, type, data);
    } else if (reports_clamped(ctx, pname)) {
        GLfloat colour[4];
        for (unsigned i = 0; i < COUNT(colour); i++)
            colour[i] = clamp_to_unit(((const GLfloat *)stored_state(ctx, entry, 0))[i]);
        state_value_convert(entry->type, colour, COUNT(colour), type, data);
    } else {
        GLuint index = entry->source == STATE_TEXTURE_UNIT ? ctx->textures.active_unit : 0;
        state_value_convert(entry->type, stored_state(ctx, entry, index), entry->count, type, data);
    }
}

void gl_GetBooleanv(Context *ctx, GLenum pname, GLboolean *data)
{
    get(ctx, pname, GL_BOOL, data);
}

void gl_GetIntegerv(Context *ctx, GLenum pname, GLint *data)
{
    get(ctx, pname, GL_INT, data);
}

void gl_GetInteger64v(Context *ctx, GLenum pname, GLint64 *data)
{
    get(ctx, pname, GL_INT64_ARB, data);
}

void gl_GetFloatv(Context *ctx, GLenum pname, GLfloat *data)
{
    get(ctx, pname, GL_FLOAT, data);
}

void gl_GetDoublev(Context *ctx, GLenum pname, GLdouble *data)
{
    get(ctx, pname, GL_DOUBLE, data);
}

static void get_indexed(Context *ctx, GLenum target, GLuint index, GLenum type, void *data)
{
    const StateEntry *entry = state_table_find_indexed(target);
    REQUIRE(entry && !(ctx->es && entry->source == STATE_TEXTURE_UNIT), GL_INVALID_ENUM,
            "target %s is not indexed state", enum_name(target));
    REQUIRE(index < entry->indices, GL_INVALID_VALUE, "index %u is past the %d values of %s", index,
            entry->indices, enum_name(target));

    state_value_convert(entry->type, stored_state(ctx, entry, index), entry->count, type, data);
}

void gl_GetBooleani_v(Context *ctx, GLenum target, GLuint index, GLboolean *data)
{
    get_indexed(ctx, target, index, GL_BOOL, data);
}

void gl_GetIntegeri_v(Context *ctx, GLenum target, GLuint index, GLint *data)
{
    get_indexed(ctx, target, index, GL_INT, data);
}

void gl_GetInteger64i_v(Context *ctx, GLenum target, GLuint index, GLint64 *data)
{
    get_indexed(ctx, target, index, GL_INT64_ARB, data);
}

void gl_GetFloati_v(Context *ctx, GLenum target, GLuint index, GLfloat *data)
{
    get_indexed(ctx, target, index, GL_FLOAT, data);
}

void gl_GetDoublei_v(Context *ctx, GLenum target, GLuint index, GLdouble *data)
{
    get_indexed(ctx, target, index, GL_DOUBLE, data);
}

const GLubyte *gl_GetString(Context *ctx, GLenum name)
{
    static const GLenum names[] = {GL_VENDOR, GL_RENDERER, GL_VERSION, GL_SHADING_LANGUAGE_VERSION,
                                   GL_EXTENSIONS};
    static const char *const strings[][COUNT(names)] = {
        {"Smalti", RENDERER, "4.6 (Core Profile) " RENDERER, "4.60"},
        {"Smalti", RENDERER, "4.6 (Compatibility Profile) " RENDERER, "4.60", extension_string},
        {"Smalti", RENDERER, "OpenGL ES 3.2 " RENDERER, "OpenGL ES GLSL ES 3.20", es_extension_string},
    };
    int index = ENUM_INDEX(names, name);
    REQUIRE_OR(NULL, index >= 0, GL_INVALID_ENUM, "name %s is not a string", enum_name(name));
    const char *string = strings[ctx->es ? 2 : ctx->compatibility][index];
    REQUIRE_OR(NULL, string, GL_INVALID_ENUM, "the core profile lists extensions with glGetStringi");
    return (const GLubyte *)string;
}

const GLubyte *gl_GetStringi(Context *ctx, GLenum name, GLuint index)
{
    static const GLenum names[] = {GL_EXTENSIONS, GL_SHADING_LANGUAGE_VERSION, GL_SPIR_V_EXTENSIONS};
    const unsigned counts[] = {extension_count(ctx), language_version_count(ctx), spirv_extension_count()};
    int list = enum_index(names, ctx->es ? 1 : COUNT(names), name);
    REQUIRE_OR(NULL, list >= 0, GL_INVALID_ENUM, "name %s is not a list of strings", enum_name(name));
    REQUIRE_OR(NULL, index < counts[list], GL_INVALID_VALUE, "index %u is past the %u strings of %s", index,
               counts[list], enum_name(name));
    if (name == GL_EXTENSIONS)
        return (const GLubyte *)name_at(ctx->es ? &es_extension_names : &extension_names, index);
    return (const GLubyte *)(name == GL_SPIR_V_EXTENSIONS ? spirv_extension(index)
                                                          : language_versions[index]);
}
