/* What each version of GLSL ES takes and refuses in one shader. */
#include <stdio.h>

#include "programs.h"

/* `versions` has a digit or a dot for each of 1.00, 3.00, 3.10 and 3.20: 1 where the shader is valid, 0 where
 * it is not, and a dot where the row says nothing. */
typedef struct Rule {
    const char *versions;
    GLenum stage;
    const char *source;
    const char *cause; /* part of Smalti's log, where it is not valid */
} Rule;

#define VERTEX GL_VERTEX_SHADER
#define CONTROL GL_TESS_CONTROL_SHADER
#define EVALUATION GL_TESS_EVALUATION_SHADER
#define GEOMETRY GL_GEOMETRY_SHADER
#define FRAGMENT GL_FRAGMENT_SHADER
#define COMPUTE GL_COMPUTE_SHADER
#define BODY(text) "void main() { " text " }"
#define WITH(extension) "#extension GL_" #extension " : require\n"
#define FLOATS "precision mediump float; "

static const char *const directives[] = {"100", "300 es", "310 es", "320 es"};

/* The log lasts until the next call. */
static bool compiles(GLenum stage, const char *const *strings, GLsizei count, const char **log)
{
    static char text[1024];
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, strings, NULL);
    glCompileShader(shader);
    GLint status = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &status);
    glGetShaderInfoLog(shader, sizeof text, NULL, text);
    glDeleteShader(shader);
    *log = text;
    return status;
}

static void check_rules(const Rule *rules, size_t count)
{
    unsigned faults = 0;
    for (const Rule *rule = rules; rule < rules + count; rule++) {
        for (size_t i = 0; i < COUNT(directives); i++) {
            const char *strings[] = {"#version ", directives[i], "\n", rule->source}, *log;
            if (rule->versions[i] == '.')
                continue;
            bool is_valid = compiles(rule->stage, strings, COUNT(strings), &log);
            if (is_valid == (rule->versions[i] == '1') &&
                (is_valid || !running_on_smalti() || strstr(log, rule->cause)))
                continue;
            print_error("#version %s: %s\nshould %s, but the log is: %s\n", directives[i], rule->source,
                        rule->versions[i] == '1' ? "compile" : rule->cause, log);
            faults++;
        }
    }
    assert_int_equal(faults, 0);
}

static void only_es_versions_compile(void **state)
{
    (void)state;
    static const struct {
        const char *source;
        bool is_valid;
    } rows[] = {
        {"#if __VERSION__ != 100 || GL_ES != 1\n#error\n#endif\nvoid main() {}", true},
        {"\xef\xbb\xbf#version 320 es\r\n// \xff\r\nvoid main() {}\r\n", true},
        {"#version 110\nvoid main() {}"},
        {"#version 330\nvoid main() {}"},
        {"#version 100 es\nvoid main() {}"},
        {"#version 300\nvoid main() {}"},
        {"#version 310 core\nvoid main() {}"},
        {"#version 330 es\nvoid main() {}"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        const char *log;
        if (compiles(VERTEX, &rows[i].source, 1, &log) != rows[i].is_valid)
            fail_msg("%s\n%s", rows[i].source, log);
    }
}

static void long_names_are_refused(void **state)
{
    (void)state;
    enum { LONGEST = 1024 };
    static char name[LONGEST + 2];
    memset(name, 'a', LONGEST + 1);
    const char *log;
    for (int spare = 0; spare < 2; spare++) {
        const char *variable[] = {"#version 300 es\nfloat ", name + spare, ";"};
        const char *macro[] = {"#version 300 es\nfloat f;\n#define ", name + spare, " 1\n"};
        assert_int_equal(compiles(VERTEX, variable, 3, &log), spare);
        assert_int_equal(compiles(VERTEX, macro, 3, &log), spare);
    }
}

/* clang-format off */
static void preprocessing(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"0000", VERTEX, "#if UNKNOWN\n#endif\nint i;", "UNKNOWN, which is not a defined macro"},
        {"0000", VERTEX, "#if 0\n#elif !UNKNOWN\n#endif\nint i;", "not a defined macro"},
        {"1111", VERTEX, "#if (1 || UNKNOWN) && !(defined UNKNOWN && UNKNOWN > 1)\nint i;\n#endif"},
        {"0000", VERTEX, "#define JOIN(a, b) a ## b\nint JOIN(a, b);", "no ## operator"},
        {"0000", VERTEX, "#undef GL_ES\nint i;", "reserved name"},
        {"0000", VERTEX, "int i;\n#extension all : warn\n", "after code"},
        {"0000", VERTEX, WITH(ARB_gpu_shader5) "int i;", "not supported"},
        {"0011", VERTEX, WITH(OES_gpu_shader5) "int i;", "not supported"},
        {"1111", FRAGMENT, "#line 7\n#if __LINE__ == 7 && GL_FRAGMENT_PRECISION_HIGH && !defined GL_core_profile\nint i;\n#else\n#error\n#endif"},
        {"1111", VERTEX, BODY("\n#pragma debug(on)\n")},
        {"1011", FRAGMENT, "#pragma STDGL invariant(all)\nint i;", "cannot have #pragma"},
        {"0111", VERTEX, "float f = 1.0f;", "needs #version 300 es"},
        {"0111", VERTEX, "int i = int(1u);", "needs #version 300 es"},
        {"0000", VERTEX, "float f = float(1.0lf);", "not part of GLSL ES"},
        {".000", VERTEX, "int i = 0x100000000;", "32 bits"},
    };
    check_rules(rules, COUNT(rules));
}

static void words(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"1000", VERTEX, "attribute vec4 a; varying vec4 v;", "not part of GLSL ES"},
        {"0111", VERTEX, "in vec4 a; flat out uvec2 v; centroid out mat2x3 m;", ""},
        {"1000", VERTEX, "int uint, layout, smooth, mat2x2, patch, sample, filter, image2D, coherent;", ""},
        {"0111", VERTEX, "int packed;", "reserved"},
        {"1100", VERTEX, "int buffer, shared;", "keyword"},
        {"1100", VERTEX, "int precise;", ""},
        {"1100", VERTEX, "int dmat2, samplerCubeArray;", ""},
        {"1111", VERTEX, "int row_major, sampler, texture2DRect;"},
        {"0000", VERTEX, "int flat;", ""},
        {"0000", VERTEX, "int superp;", "reserved"},
        {"0000", VERTEX, "double d;", "not part of GLSL ES"},
        {"0000", VERTEX, "uniform highp sampler1D s;", "not part of GLSL ES"},
        {"0000", VERTEX, "uniform highp sampler2DRect s;", "not part of GLSL ES"},
        {"0111", VERTEX, "uniform highp sampler3D s;", "needs #version 300 es"},
        {"0111", VERTEX, "uniform highp sampler2DShadow s;", "needs #version 300 es"},
        {"0111", VERTEX, WITH(OES_texture_3D) "uniform highp isampler3D s;", "needs #version 300 es"},
        {"0011", VERTEX, "uniform highp usampler2DMS s;", "needs #version 310 es"},
        {"0001", VERTEX, "uniform highp sampler2DMSArray s;", "needs #version 320 es"},
        {"0001", VERTEX, "uniform highp isamplerBuffer s;", "needs #version 320 es"},
        {"0001", VERTEX, "uniform highp samplerCubeArrayShadow s;", "needs #version 320 es"},
        {"..11", VERTEX, WITH(EXT_texture_buffer) "layout(r32i) uniform highp iimageBuffer i;"},
        {"..11", VERTEX, WITH(OES_texture_cube_map_array) "uniform highp usamplerCubeArray s;"},
        {"..00", VERTEX, "layout(r32f) uniform highp image2DMS i;", "not part of GLSL ES"},
        {".000", VERTEX, "noperspective out float f;", "GL_NV_shader_noperspective_interpolation"},
        {".111", VERTEX, WITH(NV_shader_noperspective_interpolation) "noperspective out float f;"},
        {".001", VERTEX, "sample out float f;", "needs #version 320 es"},
        {".111", VERTEX, WITH(OES_shader_multisample_interpolation) "sample out float f;"},
    };
    check_rules(rules, COUNT(rules));
}

static void precisions(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"1111", VERTEX, "float f; int i; uniform sampler2D s; uniform samplerCube c;"},
        {"1111", FRAGMENT, "int i; bool b; lowp vec2 v; uniform sampler2D s;"},
        {"0000", FRAGMENT, "vec2 v;", "vec2 has no default precision"},
        {"0000", FRAGMENT, "float f();", "no default precision"},
        {"0000", FRAGMENT, "void f(mat2 m) {}", "no default precision"},
        {"0000", FRAGMENT, "struct S { float f; };", "no default precision"},
        {".000", FRAGMENT, "uniform B { float f; };", "no default precision"},
        {"1111", FRAGMENT, BODY("precision lowp float; { precision highp float; } float f;")},
        {"0000", FRAGMENT, BODY("{ precision lowp float; } float f;"), "no default precision"},
        {".000", VERTEX, "uniform sampler3D s;", "no default precision"},
        {".000", VERTEX, "precision lowp sampler2DArray; uniform isampler2DArray s;", "no default precision"},
        {".111", VERTEX, "precision lowp sampler2DArray; uniform sampler2DArray s;"},
        {"..00", COMPUTE, "layout(r32f) uniform image2D i;", "no default precision"},
        {"..11", COMPUTE, "layout(binding = 0) uniform atomic_uint a;"},
        {"..00", COMPUTE, "layout(binding = 0) uniform mediump atomic_uint a;", "only be highp"},
        {"..00", COMPUTE, "precision lowp atomic_uint;", "only be highp"},
        {"0000", VERTEX, "precision highp vec4;", "a default precision is for"},
        {".000", VERTEX, "precision highp uint;", "a default precision is for"},
        {"0000", VERTEX, "lowp bool b;", "does not apply"},
        {"0000", VERTEX, "struct S { int i; }; lowp S s;", "does not apply"},
        {"0000", VERTEX, "lowp int f(); highp int f() { return 1; }", "another precision"},
        {"0000", VERTEX, "void f(lowp int i); void f(highp int i) {}", "other qualifiers"},
    };
    check_rules(rules, COUNT(rules));
}

static void declarations(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"0000", VERTEX, "uniform float u = 1.0;", "initialising a uniform"},
        {"0000", VERTEX, "uniform float u; float g = u;", "not a constant expression"},
        {"0000", VERTEX, "uniform float u;" BODY("const float c = u;"), "not a constant expression"},
        {"1111", VERTEX, "const float c = sin(1.0) * length(vec2(1));"},
        {"0000", VERTEX, "vec2 v = {1.0, 2.0};", "initialiser list"},
        {"0000", VERTEX, "float a[];", "an array with no size"},
        {"0000", VERTEX, BODY("float a[];"), "an array with no size"},
        {".000", VERTEX, "uniform B { float a[]; };", "an array with no size"},
        {"..11", COMPUTE, "buffer B { int i; float a[]; };" BODY("i = a.length();")},
        {"..00", COMPUTE, "buffer B { float a[]; int i; };", "an array with no size"},
        {"0111", VERTEX, "float a[] = float[](1.0, 2.0);", "needs #version 300 es"},
        {"0011", VERTEX, "float a[2][2];", "needs #version 310 es"},
        {"..00", VERTEX, "uniform B { float f; } b[2][2];", "an array of arrays of blocks"},
        {"1000", VERTEX, "float a[(1, 2)];", "constant expression"},
        {"0000", VERTEX, "struct S { struct T { int i; } t; };", "inside another"},
        {"0000", VERTEX, "int f; void f() {}", "already declared"},
        {".011", VERTEX, "out flat int i;", "out of order"},
        {"0011", VERTEX, "highp uniform int i;", "out of order"},
        {"...0", VERTEX, "struct S { precise float f; };", "cannot be 'precise'"},
        {".000", VERTEX, "layout(STD140) uniform;", "not a layout qualifier"},
        {".000", VERTEX, "layout(location = 1 + 1) in float f;", "expected"},
        {".011", VERTEX, "layout(location = 1) layout(location = 2) in float f;", "another qualifier of its kind"},
        {".011", VERTEX, "layout(location = 1) uniform float f;", "needs #version 310 es"},
        {".011", VERTEX, "layout(binding = 1) uniform sampler2D s;", "needs #version 310 es"},
        {"..00", VERTEX, "layout(std140) uniform B { layout(offset = 16) float f; };", "not part of GLSL ES"},
        {"..00", COMPUTE, "uniform atomic_uint a;", "needs a 'binding'"},
        {"..00", COMPUTE, "writeonly uniform highp image2D i;", "an image with no format"},
        {"..00", COMPUTE, "layout(rgba8) uniform highp image2D i;", "neither 'readonly' nor 'writeonly'"},
        {"..11", COMPUTE, "layout(rgba8) readonly uniform highp image2D i; layout(r32ui) uniform highp uimage3D u;"},
        {"..00", COMPUTE, "layout(rg8) readonly uniform highp image2D i;", "GL_NV_image_formats"},
        {"..11", COMPUTE, WITH(NV_image_formats) "layout(rg8) readonly uniform highp image2D i;"},
        {"..00", COMPUTE, "layout(rgba8, r32f) readonly uniform highp image2D i;", "cannot follow"},
        {"..00", COMPUTE, "struct S { highp image2D i; };", "an image in a struct"},
    };
    check_rules(rules, COUNT(rules));
}

static void expressions(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"0000", VERTEX, "float f = 1;", "cannot initialise"},
        {"0000", VERTEX, BODY("float f = 1.0 + 1;"), "cannot take"},
        {".000", VERTEX, "uint u = 1;", "cannot initialise"},
        {"0000", VERTEX, BODY("sin(1);"), "no overload"},
        {"0000", VERTEX, "float f() { return 1; }", "but this value is int"},
        {".000", VERTEX, BODY("switch (1u) { case 1: break; }"), "the case label is int"},
        {"0111", VERTEX, "int i = 5 % 2 << 1;", "needs #version 300 es"},
        {"1111", VERTEX, "mat2 m = mat2(mat3(1));"},
        {"0000", VERTEX, BODY("float f = 1.0; f.x;"), "a swizzle of a scalar"},
        {"0000", VERTEX, BODY("vec2 v; v.length();"), "the length() of a vector"},
        {"0111", VERTEX, BODY("int a[2]; a.length();"), "needs #version 300 es"},
        {"0111", VERTEX, BODY("int a[2], b[2]; a = b;"), "needs #version 300 es"},
        {"0111", VERTEX, "void f(int a[1]) {}" BODY("f(int[1](1));"), "needs #version 300 es"},
        {"0111", VERTEX, "struct S { int a[2]; } s, t;" BODY("s == t;"), "a struct that holds an array"},
        {"1000", VERTEX, "const int i = (1, 2);", "not a constant expression"},
        {"1001", VERTEX, "uniform sampler2D s[2]; void f(sampler2D t) {}" BODY("for (int i = 0; i < 2; i++) f(s[i]);"), "needs #version 320 es"},
        {".001", VERTEX, "uniform B { int i; } b[2]; uniform int n;" BODY("b[n].i;"), "needs #version 320 es"},
        {"..11", VERTEX, WITH(EXT_gpu_shader5) "uniform B { int i; } b[2]; uniform int n;" BODY("b[n].i;")},
        {"..00", COMPUTE, "buffer B { int i; } b[2]; uniform int n;" BODY("b[n].i;"), "buffer blocks"},
        {"..00", COMPUTE, "layout(r32f) uniform highp image2D a[2]; uniform int n;" BODY("imageSize(a[n]);"), "array of images"},
        {".000", FRAGMENT, "out int c[2]; uniform int n;" BODY("c[n] = 1;"), "fragment outputs"},
        {".111", FRAGMENT, "out ivec4 c[2]; uniform int n;" BODY("c[1][n] = 1;")},
        {"...1", FRAGMENT, FLOATS "in B { vec2 v[2]; };" BODY("interpolateAtCentroid(v[1]);")},
        {"...0", FRAGMENT, FLOATS "in vec2 v;" BODY("interpolateAtCentroid(v.x);"), "a swizzle"},
        {"...0", FRAGMENT, FLOATS "struct S { float f; }; in S s;" BODY("interpolateAtCentroid(s.f);"), "a selected member"},
    };
    check_rules(rules, COUNT(rules));
}

static void functions(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"1000", VERTEX, "int sin(int i) { return i; }" BODY("sin(1); sin(1.0);"), "overloading a built-in"},
        {"0000", VERTEX, "float sin(float f) { return f; }", "built-in function"},
        {"1000", VERTEX, "float round(float f) { return f; }", "built-in function"},
        {"0111", VERTEX, "void f(); void f();", "a second prototype"},
        {"0000", VERTEX, BODY("void f();"), "global scope"},
        {"1000", VERTEX, "void f(int i) { int i; }", "already declared"},
        {"1111", VERTEX, "void f(int, float[2]) {} void g(out int a[2]) {}"},
        {"0111", VERTEX, "struct S { int a[2]; }; S f();", "returning an array"},
        {"0000", VERTEX, "struct S { int i; } f();", "defining a struct"},
        {"0000", VERTEX, "void f(struct S { int i; } s);", "defining a struct"},
        {"0000", VERTEX, "void f(const void);", "void"},

        {"1000", VERTEX, "uniform sampler2D s;" BODY("texture2DLod(s, vec2(0), 0.0);"), "built-in"},
        {"0000", FRAGMENT, "uniform sampler2D s;" BODY("texture2DLod(s, vec2(0), 0.0);"), "built-in"},
        {"1000", FRAGMENT, WITH(EXT_shader_texture_lod) "uniform sampler2D s;" BODY("texture2DProjLodEXT(s, vec3(1), 0.0);"), "built-in"},
        {"0111", VERTEX, "uniform sampler2D s;" BODY("texture(s, vec2(0));"), "built-in"},
        {"0111", FRAGMENT, BODY("fwidth(1.0);"), "built-in"},
        {"1111", FRAGMENT, WITH(OES_standard_derivatives) BODY("fwidth(1.0);")},
        {"0000", FRAGMENT, BODY("dFdxFine(1.0);"), "built-in"},
        {"0000", VERTEX, BODY("noise1(1.0);"), "built-in"},
        {"0000", VERTEX, BODY("ftransform();"), "built-in"},
        {"0111", VERTEX, BODY("abs(1);"), "no overload"},
        {"0111", VERTEX, BODY("inverse(transpose(mat2(1))); packHalf2x16(vec2(floatBitsToInt(1.0)));"), "built-in"},
        {"0011", VERTEX, BODY("bitCount(1); ldexp(1.0, 1); packUnorm4x8(vec4(1));"), "built-in"},
        {"0011", VERTEX, BODY("mix(1, 2, true);"), "no overload"},
        {".111", VERTEX, WITH(EXT_shader_integer_mix) BODY("mix(1, 2, true);")},
        {".111", VERTEX, WITH(EXT_shader_group_vote) BODY("anyInvocationEXT(true);")},
        {".111", FRAGMENT, WITH(EXT_texture_query_lod) "uniform sampler2D s;" BODY("textureQueryLOD(s, vec2(0));")},
        {"0001", VERTEX, BODY("fma(1.0, 1.0, 1.0);"), "built-in"},
        {"0011", VERTEX, "uniform sampler2D s;" BODY("textureGatherOffset(s, vec2(0), ivec2(1), 2);"), "built-in"},
        {"..01", VERTEX, "uniform sampler2D s; uniform ivec2 o;" BODY("textureGatherOffset(s, vec2(0), o);"), "constant"},
        {"..01", VERTEX, "uniform sampler2D s; const ivec2 o = ivec2(1);" BODY("textureGatherOffsets(s, vec2(0), ivec2[](o, o, o, o));"), "built-in"},
        {".000", VERTEX, "uniform highp sampler2DArrayShadow s;" BODY("textureOffset(s, vec4(0), ivec2(0));"), "no overload"},
        {"..00", VERTEX, "uniform sampler2D s;" BODY("textureQueryLevels(s);"), "built-in"},
        {"..01", COMPUTE, "layout(r32i) uniform highp iimage2D i;" BODY("imageAtomicAdd(i, ivec2(0), 1);"), "built-in"},
        {"..11", COMPUTE, WITH(OES_shader_image_atomic) "layout(r32f) uniform highp image2D i;" BODY("imageAtomicExchange(i, ivec2(0), 1.0);")},
        {"..11", COMPUTE, "shared int i;" BODY("atomicAdd(i, 1); memoryBarrier(); groupMemoryBarrier(); barrier();")},
        {"...0", GEOMETRY, BODY("EmitStreamVertex(0);"), "built-in"},
    };
    check_rules(rules, COUNT(rules));
}

static void interfaces(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"0...", VERTEX, "attribute int i;", "an integer input"},
        {"0...", VERTEX, "attribute float a[2];", "an array as a vertex input"},
        {"0...", VERTEX, "struct S { float f; }; varying S s;", "a struct as an input"},
        {".000", VERTEX, "in float a[2];", "an array as a vertex input"},
        {".011", VERTEX, "out int i;", "must be 'flat'"},
        {".000", FRAGMENT, "in int i;", "must be 'flat'"},
        {".111", VERTEX, "struct S { float f; }; out S s; out float a[2];"},
        {".000", VERTEX, "struct S { float f; }; out S s[2];", "inside each other"},
        {".000", VERTEX, "struct S { float a[2]; }; out S s;", "inside each other"},
        {"..00", FRAGMENT, "out int a[2][2];", "inside each other"},
        {"...1", CONTROL, "struct S { float f; }; in S s[]; in float a[][2];"},
        {"...0", CONTROL, "struct S { float f; }; patch out S s[2];", "inside each other"},
        {"...0", CONTROL, "flat patch out float f;", "with 'patch'"},
        {".011", VERTEX, "layout(location = 1) out float f;", "needs #version 310 es"},
        {"1...", VERTEX, WITH(EXT_separate_shader_objects) "layout(location = 1) attribute float a; layout(location = 1) varying float v;"},
        {".001", VERTEX, "out B { float f; };", "needs #version 320 es"},
        {"..11", VERTEX, WITH(EXT_shader_io_blocks) "out B { layout(location = 1) float f; }; out gl_PerVertex { vec4 gl_Position; };"},
        {"...0", VERTEX, "layout(location = 0, component = 1) out float f;", "not part of GLSL ES"},
        {"...0", VERTEX, "layout(xfb_offset = 0) out float f;", "not part of GLSL ES"},
        {"...0", GEOMETRY, "layout(stream = 0) out;", "not part of GLSL ES"},
        {".000", FRAGMENT, "layout(location = 0, index = 1) out int i;", "GL_EXT_blend_func_extended"},
        {".111", FRAGMENT, WITH(EXT_blend_func_extended) "layout(location = 0, index = 1) out int i;"},
        {".001", FRAGMENT, "layout(blend_support_screen, blend_support_hsl_hue) out;", "needs #version 320 es"},
        {".111", FRAGMENT, WITH(KHR_blend_equation_advanced) "layout(blend_support_all_equations) out;"},
        {"...0", FRAGMENT, "layout(blend_support_screen) out int i;", "does not apply"},
        {"...0", VERTEX, "layout(blend_support_screen) out;", "does not apply"},
        {"1...", FRAGMENT, "invariant varying lowp float f; invariant gl_FragCoord, gl_FragColor;"},
        {"0...", FRAGMENT, "invariant gl_FrontFacing;", "an invariant gl_FrontFacing"},
        {".000", FRAGMENT, "invariant in lowp float f;", "an invariant input"},
        {".000", FRAGMENT, "invariant in lowp float;", "an invariant input"},
        {"0000", VERTEX, BODY("invariant gl_Position;"), "scope"},
        {"0000", VERTEX, "invariant uniform float f;", "invariant"},
        {"0001", GEOMETRY, "int i;", "needs #version 320 es"},
        {"0001", EVALUATION, "int i;", "needs #version 320 es"},
        {"0011", COMPUTE, "int i;", "needs #version 310 es"},
        {"..11", GEOMETRY, WITH(EXT_geometry_shader) "layout(points, invocations = 2) in; in B { float f; } b[];" BODY("gl_Layer = gl_InvocationID; EmitVertex();")},
        {"..11", CONTROL, WITH(OES_tessellation_shader) "layout(vertices = 1) out; precise patch out float f;" BODY("barrier();")},
    };
    check_rules(rules, COUNT(rules));
}

static void built_in_variables(void **state)
{
    (void)state;
    static const Rule rules[] = {
        {"1000", FRAGMENT, BODY("gl_FragColor = gl_FragData[0];"), "not a built-in variable"},
        {"0111", FRAGMENT, BODY("gl_FragDepth = 1.0;"), "not a built-in variable"},
        {"1000", FRAGMENT, WITH(EXT_frag_depth) BODY("gl_FragDepthEXT = 1.0;"), "not a built-in variable"},
        {"0...", FRAGMENT, WITH(EXT_blend_func_extended) BODY("gl_FragColor = gl_SecondaryFragDataEXT[0] = vec4(1);"), "only one of"},
        {"..00", FRAGMENT, "layout(early_fragment_tests) in;" BODY("gl_FragDepth = 1.0;"), "early_fragment_tests"},
        {".000", FRAGMENT, "layout(depth_less) out highp float gl_FragDepth;", "GL_EXT_conservative_depth"},
        {".111", FRAGMENT, WITH(EXT_conservative_depth) "layout(depth_less) out highp float gl_FragDepth;"},
        {".000", FRAGMENT, "in highp vec4 gl_FragCoord;", "redeclaring gl_FragCoord"},
        {"0111", VERTEX, BODY("gl_VertexID + gl_InstanceID;"), "not a built-in variable"},
        {"0000", VERTEX, BODY("gl_ClipDistance[0] = 1.0;"), "not a built-in variable"},
        {".111", VERTEX, WITH(EXT_clip_cull_distance) "out highp float gl_CullDistance[2];" BODY("gl_ClipDistance[0] = float(gl_MaxCullDistances);")},
        {"0000", VERTEX, BODY("gl_Vertex;"), "not a built-in variable"},
        {"0011", FRAGMENT, BODY("gl_HelperInvocation;"), "not a built-in variable"},
        {"0001", FRAGMENT, BODY("gl_PrimitiveID + gl_Layer;"), "not a built-in variable"},
        {"0001", FRAGMENT, BODY("gl_SampleID;"), "not a built-in variable"},
        {".111", FRAGMENT, WITH(OES_sample_variables) BODY("gl_SampleMask[0] = gl_SampleMaskIn[0] + gl_NumSamples + gl_MaxSamples;")},
        {"...0", GEOMETRY, BODY("gl_PointSize = 1.0;"), "not a built-in variable"},
        {"...1", GEOMETRY, WITH(OES_geometry_point_size) "layout(points) in;" BODY("gl_PointSize = gl_in[0].gl_PointSize;")},
        {"...0", EVALUATION, BODY("gl_in[0].gl_PointSize;"), "no member named"},
        {"...1", EVALUATION, WITH(EXT_tessellation_point_size) BODY("gl_PointSize = gl_in[0].gl_PointSize;")},
        {"...0", GEOMETRY, BODY("gl_ViewportIndex = 1;"), "not a built-in variable"},
        {"...1", GEOMETRY, WITH(OES_viewport_array) BODY("gl_ViewportIndex = gl_MaxViewports - 1;")},
        {"...1", CONTROL, WITH(EXT_primitive_bounding_box) BODY("gl_BoundingBox[0] = gl_BoundingBoxEXT[1];")},
        {"1000", VERTEX, "int i = gl_MaxVaryingVectors;", "not a built-in variable"},
        {"0111", VERTEX, "int i = gl_MaxVertexOutputVectors + gl_MinProgramTexelOffset;", "not a built-in variable"},
        {"0011", VERTEX, "int i = gl_MaxImageUnits + gl_MaxComputeWorkGroupSize.x + gl_MaxVertexAtomicCounters;", "not a built-in variable"},
        {"0001", VERTEX, "int i = gl_MaxTessGenLevel + gl_MaxGeometryImageUniforms;", "not a built-in variable"},
        {"0000", VERTEX, "int i = gl_MaxVertexUniformComponents;", "not a built-in variable"},
    };
    check_rules(rules, COUNT(rules));
}
/* clang-format on */

/* Of the extensions that have a part in the language, the context reports those whose macros are defined. */
static void macros_are_reported_extensions(void **state)
{
    (void)state;
    static const char names[] =
        "EXT_blend_func_extended EXT_clip_cull_distance EXT_conservative_depth EXT_draw_buffers "
        "EXT_draw_instanced "
        "EXT_frag_depth EXT_geometry_point_size EXT_geometry_shader EXT_gpu_shader5 "
        "EXT_primitive_bounding_box "
        "EXT_separate_shader_objects EXT_shader_group_vote EXT_shader_integer_mix EXT_shader_io_blocks "
        "EXT_shader_texture_lod EXT_shadow_samplers EXT_tessellation_point_size EXT_tessellation_shader "
        "EXT_texture_buffer EXT_texture_cube_map_array EXT_texture_query_lod KHR_blend_equation_advanced "
        "NV_image_formats NV_shader_noperspective_interpolation OES_geometry_point_size OES_geometry_shader "
        "OES_gpu_shader5 OES_primitive_bounding_box OES_sample_variables OES_shader_image_atomic "
        "OES_shader_io_blocks OES_shader_multisample_interpolation OES_standard_derivatives "
        "OES_tessellation_point_size OES_tessellation_shader OES_texture_3D OES_texture_buffer "
        "OES_texture_cube_map_array OES_texture_storage_multisample_2d_array OES_viewport_array ";
    const char *reported = (const char *)glGetString(GL_EXTENSIONS), *log;
    for (const char *next = names; *next; next = strchr(next, ' ') + 1) {
        char name[64];
        snprintf(name, sizeof name, "GL_%.*s", (int)strcspn(next, " "), next);
        const char *strings[] = {"#version 320 es\nint i = ", name, ";"};
        if (compiles(VERTEX, strings, COUNT(strings), &log) != (strstr(reported, name) != NULL))
            fail_msg("%s is only one of defined and reported", name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(only_es_versions_compile),
        ES_TEST(long_names_are_refused),
        ES_TEST(preprocessing),
        ES_TEST(words),
        ES_TEST(precisions),
        ES_TEST(declarations),
        ES_TEST(expressions),
        ES_TEST(functions),
        ES_TEST(interfaces),
        ES_TEST(built_in_variables),
        ES_TEST(macros_are_reported_extensions),
    };
    return RUN_API_TESTS(tests);
}
