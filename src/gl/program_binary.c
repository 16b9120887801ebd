/* Program binaries.
 *
 * Compiling and linking take about a millisecond, so a binary is a recipe: the shaders and settings of the
 * link, which loading does again. Thus no bytes in one can do what a shader could not. A header holds the
 * build's identity and a hash of the recipe. Numbers are words in the machine's order, and anything longer
 * has its size in front.
 */
#include <link.h>

#include "gl/program_object.h"

typedef struct BinaryHeader {
    uint64_t build, hash;
} BinaryHeader;

/* The linker's name for the start of this library. It has no size, since more than the header is read. */
extern const char library_start[] __asm__("__ehdr_start") __attribute__((visibility("hidden")));

/* A hash of the library's notes, among which is the linker's hash of all its code. */
static uint64_t build_identity(void)
{
    const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)library_start;
    const ElfW(Phdr) *segments = (const ElfW(Phdr) *)(library_start + header->e_phoff);
    uint64_t identity = 0;
    for (unsigned i = 0; i < header->e_phnum; i++)
        if (segments[i].p_type == PT_NOTE)
            identity ^= hash_bytes(library_start + segments[i].p_offset, segments[i].p_filesz);
    return identity;
}

/* ---- Saving ---- */

static void write_number(Text *recipe, size_t number)
{
    text_append(recipe, (const char *)&(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static void write_bytes(Text *recipe, const void *bytes, size_t size)
{
    write_number(recipe, size);
    if (size)
        text_append(recipe, bytes, size);
}

static void write_bindings(Text *recipe, const Map *bindings)
{
    write_number(recipe, bindings->count);
    for (uint32_t i = 0; i < bindings->capacity; i++) {
        const MapEntry *entry = &bindings->entries[i];
        if (!entry->key)
            continue;
        const LocationBinding *binding = entry->value;
        write_bytes(recipe, entry->key, entry->size);
        write_number(recipe, (size_t)binding->location);
        write_number(recipe, (size_t)binding->index);
    }
}

static void write_code(Text *recipe, const ShaderCode *code)
{
    const SpirvSource *spirv = &code->spirv;
    write_number(recipe, code->kind);
    write_number(recipe, !code->unit);
    if (code->unit) {
        write_bytes(recipe, code->glsl.text, code->glsl_length);
        write_bytes(recipe, code->glsl.lengths, code->glsl.count * sizeof(size_t));
        return;
    }
    write_bytes(recipe, spirv->binary, spirv->size);
    write_bytes(recipe, spirv->entry_point, strlen(spirv->entry_point));
    write_bytes(recipe, spirv->constant_ids, spirv->constant_count * sizeof(uint32_t));
    write_bytes(recipe, spirv->constant_values, spirv->constant_count * sizeof(uint32_t));
}

void program_binary_write_recipe(Text *recipe, const ShaderCodes *codes, const LinkSettings *link_settings)
{
    write_number(recipe, link_settings->is_separable);
    write_number(recipe, link_settings->feedback_is_separate);
    write_number(recipe, link_settings->feedback_count);
    for (uint32_t i = 0; i < link_settings->feedback_count; i++)
        write_bytes(recipe, link_settings->feedback_names[i], strlen(link_settings->feedback_names[i]));
    write_bindings(recipe, &link_settings->attributes);
    write_bindings(recipe, &link_settings->outputs);
    write_number(recipe, codes->count);
    ARRAY_EACH (code, *codes)
        write_code(recipe, *code);
}

GLint program_binary_length(const Program *program)
{
    return program->executable
               ? (GLint)MIN(sizeof(BinaryHeader) + program->executable->recipe.length, INT32_MAX)
               : 0;
}

void gl_GetProgramBinary(Context *ctx, GLuint name, GLsizei bufSize, GLsizei *length, GLenum *binaryFormat,
                         void *binary)
{
    if (!program_require(ctx, name))
        return;
    REQUIRE(bufSize >= 0, GL_INVALID_VALUE, "bufSize is %d, which is negative", bufSize);
    const Executable *executable = program_require_linked(ctx, name);
    if (!executable)
        return;
    const Text *recipe = &executable->recipe;
    BinaryHeader header = {build_identity(), hash_bytes(recipe->data, recipe->length)};
    size_t size = sizeof header + recipe->length;
    REQUIRE((size_t)bufSize >= size, GL_INVALID_OPERATION, "bufSize is %d, and the binary has %zu bytes",
            bufSize, size);

    memcpy(binary, &header, sizeof header);
    memcpy((char *)binary + sizeof header, recipe->data, recipe->length);
    *binaryFormat = PROGRAM_BINARY_FORMAT;
    if (length)
        *length = (GLsizei)size;
}

/* ---- Loading ---- */

enum { ESCAPE_DAMAGED = ARENA_OVER_LIMIT + 1 };

typedef struct Reader {
    const char *next, *end;
    jmp_buf escape;
    LinkSettings settings; /* its first arena holds all that is read */
    ShaderCodes codes;
    Text *log;
    bool compatibility, es;
} Reader;

static void expect(Reader *reader, bool condition)
{
    if (!condition)
        longjmp(reader->escape, ESCAPE_DAMAGED);
}

static const char *take(Reader *reader, size_t size)
{
    expect(reader, size <= (size_t)(reader->end - reader->next));
    reader->next += size;
    return reader->next - size;
}

static uint32_t read_number(Reader *reader, size_t limit)
{
    uint32_t number;
    memcpy(&number, take(reader, sizeof number), sizeof number);
    expect(reader, number < limit);
    return number;
}

/* Of bytes, or of things that take at least one each. */
static uint32_t read_count(Reader *reader)
{
    return read_number(reader, (size_t)(reader->end - reader->next));
}

/* An aligned and terminated copy. `size` may be NULL. */
static void *read_bytes(Reader *reader, size_t *size)
{
    uint32_t count = read_count(reader);
    if (size)
        *size = count;
    return arena_string(&reader->settings.arena, take(reader, count), count);
}

static void read_bindings(Reader *reader, Map *bindings)
{
    for (uint32_t left = read_count(reader); left > 0; left--) {
        const char *name = read_bytes(reader, NULL);
        int location = (int)read_number(reader, MAX_ATTRIBUTES);
        int index = (int)read_number(reader, 2);
        link_settings_bind(&reader->settings, bindings, name, (LocationBinding){location, index});
    }
}

static void read_glsl(Reader *reader, StageKind kind, ShaderCode *code)
{
    size_t left, size;
    GlslSource source = {read_bytes(reader, &left), .compatibility = reader->compatibility, .es = reader->es};
    source.lengths = read_bytes(reader, &size);
    for (; source.count < size / sizeof(size_t); left -= source.lengths[source.count++])
        expect(reader, source.lengths[source.count] <= left);
    if (shader_code_compile(code, kind, &source, reader->log) == GLSL_OUT_OF_MEMORY)
        longjmp(reader->escape, ARENA_OUT_OF_MEMORY);
}

static void read_spirv(Reader *reader, StageKind kind, ShaderCode *code)
{
    size_t ids_size, values_size;
    SpirvSource source = {.kind = kind};
    source.binary = read_bytes(reader, &source.size);
    source.entry_point = read_bytes(reader, NULL);
    source.constant_ids = read_bytes(reader, &ids_size);
    source.constant_values = read_bytes(reader, &values_size);
    source.constant_count = MIN(ids_size, values_size) / sizeof(uint32_t);
    if (shader_code_specialise(code, &source, reader->log) == SPIRV_OUT_OF_MEMORY)
        longjmp(reader->escape, ARENA_OUT_OF_MEMORY);
}

static void read_recipe(Reader *reader)
{
    LinkSettings *link_settings = &reader->settings;
    Arena *arena = &link_settings->arena;
    link_settings->is_separable = read_number(reader, 2);
    link_settings->feedback_is_separate = read_number(reader, 2);
    link_settings->feedback_count = read_count(reader);
    link_settings->feedback_names = ARENA_ARRAY(arena, const char *, link_settings->feedback_count);
    for (uint32_t i = 0; i < link_settings->feedback_count; i++)
        link_settings->feedback_names[i] = read_bytes(reader, NULL);
    read_bindings(reader, &link_settings->attributes);
    read_bindings(reader, &link_settings->outputs);

    for (uint32_t left = read_count(reader); left > 0; left--) {
        ShaderCode *code = ARENA_NEW(arena, ShaderCode);
        ARRAY_PUSH(arena, reader->codes, code);
        StageKind kind = read_number(reader, STAGE_COUNT);
        (read_number(reader, 2) ? read_spirv : read_glsl)(reader, kind, code);
        expect(reader, shader_code_exists(code));
    }
}

static LinkResult read_binary(Reader *reader)
{
    reader->settings.arena.escape = &reader->escape;
    switch (setjmp(reader->escape)) {
    case 0:
        break;
    case ESCAPE_DAMAGED:
        text_printf(reader->log, "error: the binary is damaged, or is from another build or profile\n");
        return LINK_ERROR;
    default:
        return LINK_OUT_OF_MEMORY;
    }
    BinaryHeader header;
    memcpy(&header, take(reader, sizeof header), sizeof header);
    expect(reader, header.build == build_identity() &&
                       header.hash == hash_bytes(reader->next, (size_t)(reader->end - reader->next)));
    read_recipe(reader);
    return LINK_OK;
}

void gl_ProgramBinary(Context *ctx, GLuint name, GLenum binaryFormat, const void *binary, GLsizei length)
{
    if (!program_require(ctx, name))
        return;
    REQUIRE(length >= 0, GL_INVALID_VALUE, "length is %d, which is negative", length);
    Program *program = program_begin_link(ctx, name);
    if (!program)
        return;
    if (binaryFormat != PROGRAM_BINARY_FORMAT) {
        text_printf(&program->log, "error: the binary has an unknown format\n");
        program_fail_link(ctx, program, LINK_ERROR);
        context_error(ctx, GL_INVALID_ENUM, "binaryFormat 0x%x is not in GL_PROGRAM_BINARY_FORMATS",
                      binaryFormat);
        return;
    }

    const char *bytes = binary ? binary : "";
    Reader reader = {bytes, bytes + (binary ? length : 0), .log = &program->log,
                     .compatibility = ctx->compatibility, .es = ctx->es};
    LinkResult result = read_binary(&reader);
    if (result == LINK_OK) {
        program->settings.is_separable = reader.settings.is_separable;
        program_link(ctx, program, &reader.codes, &reader.settings);
    } else {
        program_fail_link(ctx, program, result);
    }
    ARRAY_EACH (code, reader.codes)
        shader_code_free((ShaderCode *)*code);
    arena_free(&reader.settings.arena);
}
