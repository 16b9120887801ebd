/* Changes GLSL by whole tokens and statements, so that many mutants compile and reach the back end. */
#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "target.h"

/* A word gives way to another of its row. */
static const char *const kinships[] = {
    " float vec2 vec3 vec4 int ivec2 ivec3 ivec4 uint uvec2 uvec4 bool bvec3 double dvec2 dvec4 mat2 mat4 "
    "mat3x2 dmat3 ",
    " in out inout uniform buffer shared const patch flat centroid sample noperspective invariant precise "
    "attribute "
    "varying highp mediump lowp coherent readonly writeonly ",
    " sampler1D sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow samplerCubeArrayShadow "
    "isampler2D "
    "usampler3D sampler2DRect samplerBuffer sampler2DMS image2D uimage2D iimage3D imageBuffer atomic_uint ",
    " location component binding offset index align xfb_offset xfb_stride xfb_buffer stream vertices "
    "max_vertices "
    "invocations local_size_x ",
    " std140 std430 packed row_major column_major triangles quads isolines points lines triangle_strip "
    "point_mode ",
    " abs sign floor fract sqrt sin exp2 log normalize length dFdx fwidth transpose inverse bitCount "
    "findMSB ",
    " min max mod pow dot step atan distance reflect cross lessThan equal ldexp outerProduct ",
    " break continue return discard ",
    " if while switch ",
    " + - * / % << >> & | ^ && || ^^ == != < >= , ",
    " = += -= *= /= %= <<= >>= &= |= ",
    " x y z w xy zw xx xyz wzyx rgba ",
    " 100 110 120 130 140 150 300 310 320 330 400 420 430 460 ",
};

static const char numbers[] = " 0 1 2 3 4 5 8 16 31 32 33 64 255 1024 65536 2147483647 0x80000000 "
                              "4294967295u -1 1u 0.0 1.0 1e38 1e-40 1.0lf ";

typedef struct Span {
    size_t start, length;
} Span;

static int class_of(uint8_t character)
{
    return isalnum(character) || character == '_'           ? 1
           : character && strchr("+-*/%<>&|^=!", character) ? 2
                                                            : 0;
}

static Span pick_token(const uint8_t *text, size_t size, uint64_t *seed)
{
    size_t start = random_below(seed, size);
    while (start + 1 < size && !class_of(text[start]))
        start++;
    size_t end = start + 1;
    while (start && class_of(text[start - 1]) == class_of(text[start]))
        start--;
    while (end < size && class_of(text[end]) == class_of(text[start]))
        end++;
    return (Span){start, end - start};
}

static Span pick_statement(const uint8_t *text, size_t size, uint64_t *seed)
{
    size_t start = random_below(seed, size), end = start;
    while (start && !strchr(";{}\n", text[start - 1]))
        start--;
    while (end < size && !strchr(";\n", text[end++])) {
    }
    return (Span){start, end - start};
}

static void append_word_of(Text *text, const char *row, uint64_t *seed)
{
    const char *word = row + random_below(seed, strlen(row) - 1);
    while (*word != ' ')
        word--;
    text_append(text, word + 1, strcspn(word + 1, " "));
}

static void append_kin(Text *text, const uint8_t *data, size_t size, Span old, uint64_t *seed)
{
    Text word = {0};
    text_printf(&word, " %.*s ", (int)old.length, data + old.start);
    const char *row = isdigit(data[old.start]) ? numbers : NULL;
    for (size_t i = 0; i < COUNT(kinships); i++)
        if (strstr(kinships[i], text_string(&word)))
            row = kinships[i];
    text_free(&word);

    Span other = pick_token(data, size, seed);
    if (row && random_below(seed, 8))
        append_word_of(text, row, seed);
    else
        text_append(text, (const char *)data + other.start, other.length);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static const char *const wrappers[] = {"for (int i_ = 0; i_ < 3; i_++) {", "if (gl_MaxDrawBuffers > 1) {",
                                           "switch (1) { default:", "while (true) {"};
    uint64_t state = seed;
    uint32_t choice = random_below(&state, 16);
    if (!size || choice < 5)
        return LLVMFuzzerMutate(data, size, max_size);

    Span old = (choice < 12 ? pick_token : pick_statement)(data, size, &state);
    Text text = {0};
    text_append(&text, (const char *)data, old.start);
    if (choice < 12) {
        append_kin(&text, data, size, old, &state);
    } else if (choice == 12) {
        text_printf(&text, "%s %.*s }", wrappers[random_below(&state, COUNT(wrappers))], (int)old.length,
                    data + old.start);
    } else if (choice < 15) {
        Span copied = pick_statement(data, size, &state);
        text_append(&text, (const char *)data + copied.start, copied.length);
        old.length = 0;
    }
    text_append(&text, (const char *)data + old.start + old.length, size - old.start - old.length);
    size = MIN(text.length, max_size);
    memcpy(data, text_string(&text), size);
    text_free(&text);
    return size;
}
