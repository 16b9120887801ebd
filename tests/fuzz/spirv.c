/* SPIR-V through to machine code. An input is the modules of a program, one after another.
 *
 * A module's first entry point says which shader it is. Its generator's word, which means nothing to a
 * driver, is the value of its first specialisation constant, and its lowest bit makes the program separable.
 */
#include <spirv/unified1/spirv.h>
#include <stdlib.h>

#include "target.h"

enum { GENERATOR = 2, BOUND = 3, HEADER_WORDS = 5, NAME_WORDS = 4, LAST_CORE_OPCODE = 403 };

static size_t length_of(uint32_t word)
{
    return MAX(word >> SpvWordCountShift, 1);
}

/* The first whole instruction of at least that length, with that opcode and, unless it is 0, that second
 * operand. */
static const uint32_t *find(const uint32_t *words, size_t count, SpvOp opcode, size_t length, uint32_t second)
{
    for (size_t at = HEADER_WORDS; at + length <= count; at += length_of(words[at]))
        if ((words[at] & SpvOpCodeMask) == opcode && (!second || words[at + 2] == second))
            return words + at;
    return NULL;
}

static void add_module(GLuint program, const uint32_t *words, size_t count)
{
    static const GLenum kinds[] = {GL_VERTEX_SHADER,   GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                                   GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,     GL_COMPUTE_SHADER};
    const uint32_t *entry = find(words, count, SpvOpEntryPoint, 3 + NAME_WORDS, 0);
    const uint32_t *constant = find(words, count, SpvOpDecorate, 4, SpvDecorationSpecId);
    uint32_t name[NAME_WORDS + 1] = {0};
    if (entry)
        memcpy(name, entry + 3, NAME_WORDS * sizeof *name);

    GLuint shader = GL(CreateShader)(kinds[entry ? entry[1] % COUNT(kinds) : 0]);
    GL(ShaderBinary)(1, &shader, GL_SHADER_BINARY_FORMAT_SPIR_V, words, (GLsizei)(count * sizeof *words));
    GL(SpecializeShader)
    (shader, entry ? (const char *)name : "main", constant != NULL, constant ? constant + 3 : NULL,
     constant ? words + GENERATOR : NULL);
    GL(AttachShader)(program, shader);
    GL(DeleteShader)(shader);
}

bool fuzz_run(const uint8_t *data, size_t size)
{
    size_t count = size / sizeof(uint32_t);
    if (count < HEADER_WORDS)
        return false;
    uint32_t *words = malloc(size);
    EXPECT(words);
    memcpy(words, data, size);

    programs_enter(PROFILE_CORE);
    GLuint program = GL(CreateProgram)();
    for (size_t start = 0, end = 1; end <= count; end++) {
        if (end == count || words[end] == SpvMagicNumber) {
            add_module(program, words + start, end - start);
            start = end;
        }
    }
    GL(ProgramParameteri)(program, GL_PROGRAM_SEPARABLE, words[GENERATOR] & 1);
    GL(LinkProgram)(program);
    bool has_run = programs_run(program);
    programs_leave(program);
    free(words);
    return has_run;
}

/* ---- Mutations that keep the instructions' lengths right, and so reach past the reader ---- */

typedef struct Mutant {
    uint32_t *words;
    size_t count, capacity;
    uint64_t seed;
} Mutant;

static size_t pick_instruction(Mutant *mutant)
{
    size_t goal = random_below(&mutant->seed, mutant->count), at = 0;
    for (;;) {
        size_t length = mutant->words[at] == SpvMagicNumber ? HEADER_WORDS : length_of(mutant->words[at]);
        if (at + length > goal)
            return at;
        at += length;
    }
}

static size_t whole_length(const Mutant *mutant, size_t at)
{
    return MIN(length_of(mutant->words[at]), mutant->count - at);
}

/* Opens a gap at a word, or closes one if `change` is negative. */
static bool resize(Mutant *mutant, size_t at, ptrdiff_t change)
{
    size_t count = mutant->count + (size_t)change, from = change < 0 ? at - (size_t)change : at;
    if (count > mutant->capacity || count <= HEADER_WORDS)
        return false;
    memmove(mutant->words + from + change, mutant->words + from, (mutant->count - from) * sizeof(uint32_t));
    mutant->count = count;
    return true;
}

static uint32_t pick_operand(Mutant *mutant, uint32_t old)
{
    static const uint32_t extremes[] = {0, 1, 2, 3, 4, 64, 0xffff, 1 << 20, INT32_MAX, 1U << 31, UINT32_MAX};
    switch (random_below(&mutant->seed, 5)) {
    case 0:
        return extremes[random_below(&mutant->seed, COUNT(extremes))];
    case 1:
        return old + random_below(&mutant->seed, 9) - 4;
    case 2:
        return old ^ 1U << random_below(&mutant->seed, 8);
    default:
        return random_below(&mutant->seed, MAX(mutant->words[BOUND], 1));
    }
}

static void copy_instruction(Mutant *mutant, size_t from)
{
    size_t length = whole_length(mutant, from),
           to = random_below(&mutant->seed, 2) ? from : pick_instruction(mutant);
    if (!resize(mutant, to, (ptrdiff_t)length))
        return;
    uint32_t *copy = mutant->words + to;
    memmove(copy, mutant->words + from + (from >= to ? length : 0), length * sizeof *copy);
    /* A new id in the place of a type's or a value's result, or else another operand. */
    size_t operand = 1 + random_below(&mutant->seed, 3);
    if (operand < length)
        copy[operand] = operand < 3 ? mutant->words[BOUND]++ : pick_operand(mutant, copy[operand]);
}

static void mutate_instruction(Mutant *mutant)
{
    size_t at = pick_instruction(mutant), length = whole_length(mutant, at);
    uint32_t *words = mutant->words + at, one_word = 1 << SpvWordCountShift;
    switch (words[0] == SpvMagicNumber ? 0 : random_below(&mutant->seed, 12)) {
    case 1:
        words[0] += random_below(&mutant->seed, 17) - 8;
        break;
    case 2:
        words[0] = (words[0] & ~SpvOpCodeMask) | random_below(&mutant->seed, LAST_CORE_OPCODE);
        break;
    case 3:
        resize(mutant, at, -(ptrdiff_t)length);
        break;
    case 4:
        copy_instruction(mutant, at);
        break;
    case 5:
        if (resize(mutant, at + length, 1)) {
            words[length] = pick_operand(mutant, 0);
            words[0] += one_word;
        }
        break;
    case 6:
        if (length > 1 && resize(mutant, at + length - 1, -1))
            words[0] -= one_word;
        break;
    default:
        if (length > 1) {
            uint32_t *operand =
                &words[1 + random_below(&mutant->seed,
                                        words[0] == SpvMagicNumber ? MIN(length - 1, BOUND) : length - 1)];
            *operand = pick_operand(mutant, *operand);
        }
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    Mutant mutant = {(uint32_t *)data, size / sizeof(uint32_t), max_size / sizeof(uint32_t), seed};
    if (mutant.count <= HEADER_WORDS || random_below(&mutant.seed, 8) == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    mutate_instruction(&mutant);
    return mutant.count * sizeof(uint32_t);
}
