/* Splits a module into instructions, and finds its entry point, decorations, functions and blocks. */
#include "spirv/translator.h"

enum { MAX_BOUND = 4194303, MAJOR_VERSION_SHIFT = 16 }; /* the bound is SPIR-V's universal limit */

typedef struct Decoration {
    uint32_t key[3], value;
} Decoration;

uint32_t spirv_word(Translator *t, uint32_t index)
{
    SPIRV_REQUIRE(t, index < spirv_length(t->instruction), "the instruction has too few operands");
    return t->instruction[index];
}

Entity *spirv_entity(Translator *t, uint32_t id)
{
    SPIRV_REQUIRE(t, id && id < t->bound, "the id %u is not within the module's bound", id);
    if (!t->entities[id])
        t->entities[id] = ARENA_NEW(&t->arena, Entity);
    return t->entities[id];
}

/* Moves `index` past the string. Its bytes are in the order of a little-endian host's. */
static const char *read_string(Translator *t, uint32_t *index)
{
    const char *text = (const char *)(t->instruction + *index);
    while (spirv_word(t, (*index)++) >> 24)
        continue;
    return text;
}

/* ---- Decorations ---- */

void spirv_decorate(Translator *t, uint32_t id, uint32_t member, uint32_t decoration, uint32_t value)
{
    Decoration *entry = arena_copy(&t->arena, &(Decoration){{id, member, decoration}, value}, sizeof *entry);
    map_put(&t->arena, &t->decorations, entry->key, sizeof entry->key, entry);
}

static const Decoration *find_decoration(const Translator *t, uint32_t id, uint32_t member,
                                         uint32_t decoration)
{
    uint32_t key[] = {id, member, decoration};
    return map_get(&t->decorations, key, sizeof key);
}

bool spirv_has(const Translator *t, uint32_t id, uint32_t member, uint32_t decoration)
{
    return find_decoration(t, id, member, decoration);
}

uint32_t spirv_decoration(const Translator *t, uint32_t id, uint32_t member, uint32_t decoration,
                          uint32_t absent)
{
    const Decoration *entry = find_decoration(t, id, member, decoration);
    return entry ? entry->value : absent;
}

/* Those that came after SPIR-V 1.0 mean nothing here. */
static void read_decoration(Translator *t, uint32_t member, uint32_t index)
{
    uint32_t decoration = spirv_word(t, index);
    uint32_t value = index + 1 < spirv_length(t->instruction) ? t->instruction[index + 1] : 0;
    if (decoration <= SpvDecorationAlignment)
        spirv_decorate(t, spirv_word(t, 1), member, decoration, value);
}

static void read_group(Translator *t, bool has_members)
{
    for (uint32_t i = 2; i < spirv_length(t->instruction); i += 1 + has_members) {
        spirv_spend(t, SpvDecorationAlignment);
        for (uint32_t decoration = 0; decoration <= SpvDecorationAlignment; decoration++) {
            const Decoration *entry = find_decoration(t, spirv_word(t, 1), WHOLE, decoration);
            if (entry)
                spirv_decorate(t, spirv_word(t, i), has_members ? spirv_word(t, i + 1) : WHOLE, decoration,
                               entry->value);
        }
    }
}

/* ---- Before the functions ---- */

static void read_entry_point(Translator *t, bool *has_name)
{
    static const SpvExecutionModel models[STAGE_COUNT] = {SpvExecutionModelVertex,
                                                          SpvExecutionModelTessellationControl,
                                                          SpvExecutionModelTessellationEvaluation,
                                                          SpvExecutionModelGeometry,
                                                          SpvExecutionModelFragment,
                                                          SpvExecutionModelGLCompute};
    t->entry_point_count++;
    uint32_t index = 3;
    if (strcmp(read_string(t, &index), t->source->entry_point) != 0)
        return;
    *has_name = true;
    if (spirv_word(t, 1) != (uint32_t)models[t->source->kind])
        return;
    t->entry_point = spirv_word(t, 2);
    for (; index < spirv_length(t->instruction); index++)
        spirv_entity(t, t->instruction[index])->is_in_interface = true;
}

static void read_preamble(Translator *t, bool *has_name)
{
    uint32_t index = 2;
    switch (spirv_opcode(t->instruction)) {
    case SpvOpExtension:
        index = 1;
        read_string(t, &index);
        spirv_check_environment(t);
        break;
    case SpvOpCapability:
    case SpvOpMemoryModel:
        spirv_check_environment(t);
        break;
    case SpvOpExtInstImport:
        spirv_entity(t, spirv_word(t, 1))->is_glsl_library = !strcmp(read_string(t, &index), "GLSL.std.450");
        break;
    case SpvOpEntryPoint:
        read_entry_point(t, has_name);
        break;
    case SpvOpDecorate:
        read_decoration(t, WHOLE, 2);
        break;
    case SpvOpMemberDecorate:
        read_decoration(t, spirv_word(t, 2), 3);
        break;
    case SpvOpGroupDecorate:
    case SpvOpGroupMemberDecorate:
        read_group(t, spirv_opcode(t->instruction) == SpvOpGroupMemberDecorate);
        break;
    default:
        break;
    }
}

/* ---- Functions ---- */

/* Any mention of a pointer may be a write, unless it defines it, loads from it or leads further into it. */
static void note_write(Translator *t, Entity *entity, uint32_t index)
{
    SpvOp opcode = spirv_opcode(t->instruction);
    Entity *origin = entity->origin ? entity->origin : entity;
    if (opcode == SpvOpAccessChain && index == 3) {
        spirv_entity(t, t->instruction[2])->origin = origin;
    } else if (opcode != SpvOpAccessChain && opcode != SpvOpLoad && opcode != SpvOpVariable) {
        bool stores_whole = opcode == SpvOpStore && index == 1 && origin == entity;
        origin->only_store = stores_whole && !origin->may_be_written ? t->instruction : NULL;
        origin->may_be_written = true;
    }
}

/* A literal that looks like an id costs a little speed at most. */
static void note_mentions(Translator *t, const Block *block)
{
    for (uint32_t i = 1; i < spirv_length(t->instruction); i++) {
        uint32_t word = t->instruction[i];
        if (!word || word >= t->bound)
            continue;
        Entity *entity = spirv_entity(t, word);
        /* A phi's operand is used in the block that it comes from. */
        entity->leaves_home |=
            (entity->home && entity->home != block) || (spirv_opcode(t->instruction) == SpvOpPhi && i > 2);
        entity->home = block;
        note_write(t, entity, i);
    }
}

/* False once the block has ended. */
static bool read_in_block(Translator *t, Block *block)
{
    SpvOp opcode = spirv_opcode(t->instruction);
    note_mentions(t, block);
    if (opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge)
        block->merge = t->instruction;
    if (opcode < SpvOpBranch || opcode > SpvOpUnreachable)
        return true;
    block->terminator = t->instruction;
    return false;
}

static Block *begin_block(Translator *t, Function *function)
{
    SPIRV_REQUIRE(t, function, "a block is outside any function");
    Block *block = ARENA_NEW(&t->arena, Block);
    block->id = spirv_word(t, 1);
    block->first = t->instruction + spirv_length(t->instruction);
    spirv_entity(t, block->id)->block = block;
    if (!function->entry)
        function->entry = block;
    return block;
}

static void read_functions(Translator *t)
{
    Function *function = NULL;
    Block *block = NULL;
    for (const uint32_t *next = t->functions; next < t->end; next += spirv_length(next)) {
        t->instruction = next;
        if (block) {
            block = read_in_block(t, block) ? block : NULL;
        } else if (spirv_opcode(next) == SpvOpLabel) {
            block = begin_block(t, function);
        } else if (spirv_opcode(next) == SpvOpFunction) {
            function = spirv_entity(t, spirv_word(t, 2))->function = ARENA_NEW(&t->arena, Function);
            function->definition = next;
        } else if (spirv_opcode(next) == SpvOpFunctionEnd) {
            function = NULL;
        }
    }
    SPIRV_REQUIRE(t, !function, "the module ends inside a function");
}

/* ---- The whole ---- */

bool spirv_has_header(const void *binary, size_t size)
{
    uint32_t magic;
    if (size % sizeof magic || size < SPIRV_HEADER_WORDS * sizeof magic)
        return false;
    memcpy(&magic, binary, sizeof magic);
    return magic == SpvMagicNumber || __builtin_bswap32(magic) == SpvMagicNumber;
}

static void read_words(Translator *t)
{
    const SpirvSource *source = t->source;
    SPIRV_REQUIRE(t, spirv_has_header(source->binary, source->size), "the binary is not a SPIR-V module");
    uint32_t *words = arena_copy(&t->arena, source->binary, source->size);
    size_t count = source->size / sizeof *words;
    for (size_t i = words[0] == SpvMagicNumber ? count : 0; i < count; i++)
        words[i] = __builtin_bswap32(words[i]);
    SPIRV_REQUIRE(t, words[1] >> MAJOR_VERSION_SHIFT == 1, "the version %#x is not supported", words[1]);
    SPIRV_REQUIRE(t, words[3] <= MAX_BOUND, "the bound on ids is %u, more than %d", words[3], MAX_BOUND);

    t->words = words;
    t->functions = t->end = words + count;
    t->bound = words[3];
    t->entities = ARENA_ARRAY(&t->arena, Entity *, t->bound);
    for (const uint32_t *next = words + SPIRV_HEADER_WORDS; next < t->end; next += spirv_length(next)) {
        t->instruction = next;
        SPIRV_REQUIRE(t, spirv_length(next) && spirv_length(next) <= t->end - next,
                      "the instruction's word count is %u", spirv_length(next));
        if (spirv_opcode(next) == SpvOpFunction)
            t->functions = MIN(t->functions, next);
    }
}

static void read_specialisation(Translator *t)
{
    Map ids = {0};
    for (uint32_t i = 0; i < t->decorations.capacity; i++) {
        Decoration *entry = t->decorations.entries[i].value;
        if (t->decorations.entries[i].key && entry->key[2] == SpvDecorationSpecId)
            map_put(&t->arena, &ids, &entry->value, sizeof entry->value, entry);
    }
    for (size_t i = 0; i < t->source->constant_count; i++) {
        const uint32_t *id = &t->source->constant_ids[i];
        if (!map_get(&ids, id, sizeof *id))
            spirv_refuse(t, SPIRV_NO_CONSTANT, "the module has no specialisation constant %u", *id);
        map_put(&t->arena, &t->constants, id, sizeof *id, (void *)&t->source->constant_values[i]);
    }
}

void spirv_read(Translator *t)
{
    read_words(t);
    bool has_name = false;
    for (const uint32_t *next = t->words + SPIRV_HEADER_WORDS; next < t->functions;
         next += spirv_length(next)) {
        t->instruction = next;
        read_preamble(t, &has_name);
    }
    t->instruction = NULL;
    if (!t->entry_point && has_name)
        spirv_refuse(t, SPIRV_WRONG_STAGE, "the entry point '%s' is for another stage",
                     t->source->entry_point);
    if (!t->entry_point)
        spirv_refuse(t, SPIRV_NO_ENTRY_POINT, "the module has no entry point '%s'", t->source->entry_point);
    read_specialisation(t);
    read_functions(t);
}
