/* What the GLSL front end rejects, and the cause that it gives. */
#include "glsl_stage.h"

typedef struct Case {
    StageKind stage;
    const char *sources[MOST_UNITS];
    const char *cause; /* part of the log, or NULL if the shader is valid */
} Case;

#define SOURCE(version, text) "#version " #version "\n" text
#define VERTEX(version, text) \
    STAGE_VERTEX, \
    { \
        SOURCE(version, text) \
    }
#define GEOMETRY(text) \
    STAGE_GEOMETRY, \
    { \
        SOURCE(150, text) \
    }
#define FRAGMENT(version, text) \
    STAGE_FRAGMENT, \
    { \
        SOURCE(version, text) \
    }
#define STAGE(stage, text) \
    STAGE_##stage, \
    { \
        SOURCE(460, text) \
    }
#define BODY(version, text) FRAGMENT(version, "void main() { " text " }")
#define PAIR(stage, a, b) \
    STAGE_##stage, \
    { \
        SOURCE(460, a " void main() {}"), SOURCE(460, b) \
    }

static void check_cases(const Case *cases, size_t count, bool links)
{
    for (const Case *test = cases; test < cases + count; test++) {
        Text log = {0};
        ShaderModule *module = NULL;
        GlslResult result = build_stage(test->stage, test->sources, &log, links ? &module : NULL);
        if (test->cause ? result != GLSL_ERROR || !strstr(text_string(&log), test->cause) : result != GLSL_OK)
            fail_msg("%s\nshould give \"%s\", but the log is:\n%s", test->sources[0],
                     test->cause ? test->cause : "", text_string(&log));
        shader_module_free(module);
        text_free(&log);
    }
}

static void errors_show_their_place(void **state)
{
    (void)state;
    static const Case cases[] = {
        {BODY(330, "\n  float x = y;"), "0:3(13): error: 'y' is not declared\n"},
        {BODY(330, "\n  float x = y;"), "float x = y;"},
        {BODY(330, "int x = 1 int y;"), "expected ';', but found the keyword 'int'"},
        {FRAGMENT(330, "void main() {"), "but the source ends"},
    };
    check_cases(cases, COUNT(cases), false);
}

static void versions_differ(void **state)
{
    (void)state;
    static const Case cases[] = {
        {BODY(120, "int uint, flat, layout, filter, sampler2DMS;"), NULL},
        {BODY(110, "int centroid, precision, mat2x3;"), NULL},
        {BODY(130, "int filter;"), "'filter' is a reserved word"},
        {BODY(110, "goto end;"), "'goto' is a reserved word"},
        {BODY(120, "uint x;"), "'uint' needs #version 130, but this shader is version 120"},
        {BODY(120, "switch (1) {}"), "'switch' needs #version 130"},
        {BODY(120, "int x = 5 % 2;"), "needs #version 130"},
        {BODY(110, "float x = 1;"), "cannot initialise 'x', of type float, with a value of type int"},
        {BODY(110, "float a[2], b[2]; a = b;"), "a whole array as a value needs #version 120"},
        {BODY(110, "mat2(mat3(1.0));"), "a matrix from a matrix needs #version 120"},
        {BODY(110, "const float x = sin(1.0);"), "not a constant expression"},
        {BODY(120, "const float x = sin(1.0);"), NULL},
        {FRAGMENT(110, "uniform float x = 1.0;"), "initialising a uniform needs #version 120"},
        {FRAGMENT(120, "in vec4 x;"), "needs #version 130"},
        {FRAGMENT(130, "uniform B { float x; };"), "a uniform block needs #version 140"},
        {FRAGMENT(130, "#extension GL_ARB_uniform_buffer_object : enable\nuniform B { float x; };"), NULL},
        {FRAGMENT(140, "in B { float x; };"), "needs #version 150"},
        {VERTEX(150, "layout(location = 1) in vec4 x;"), "an explicit location needs #version 330"},
        {VERTEX(330, "attribute vec4 a; varying vec4 v; void f() {};"), NULL},
        {VERTEX(120, "int f() { return gl_VertexID; }"), "'gl_VertexID' is not a built-in variable"},
    };
    check_cases(cases, COUNT(cases), false);
}

static void profiles_differ(void **state)
{
    (void)state;
    static const Case cases[] = {
        {VERTEX(110, "vec4 v = ftransform() + gl_LightSource[gl_MaxLights - 1].position;"), NULL},
        {VERTEX(140, "#extension all : disable\nvec4 v = gl_Vertex;"), NULL},
        {VERTEX(150, "vec4 v = gl_Vertex;"), "'gl_Vertex' is not a built-in variable"},
        {VERTEX(330 core, "vec4 v = ftransform();"), "'ftransform' is neither"},
        {VERTEX(330 compatibility, "gl_FogParameters fog = gl_Fog; int i = GL_compatibility_profile;"), NULL},
        {VERTEX(120, "varying vec4 gl_TexCoord[9];"), "the limit is 8"},
        {VERTEX(120, "varying vec4 gl_FrontColor;"), "needs #version 130"},
        {VERTEX(130, "flat out vec4 gl_FrontColor;"), NULL},
        {BODY(110, "gl_TexCoord[8];"), "can have only 8 elements"},
        {BODY(110, "gl_Color = vec4(1.0);"), "which is an input"},
        {FRAGMENT(110, "uniform sampler2D s; vec4 c = texture2DLod(s, vec2(0.0), 1.0);"),
         "'texture2DLod' is neither"},
        {FRAGMENT(110,
                  "#extension GL_ARB_shader_texture_lod : enable\n#extension GL_EXT_texture_array : enable\n"
                  "uniform sampler2DArray s; vec4 c = texture2DArrayLod(s, vec3(0.0), 1.0);"),
         NULL},
    };
    check_cases(cases, COUNT(cases), false);
}

static void expressions_are_typed(void **state)
{
    (void)state;
    static const Case cases[] = {
        {BODY(330, "vec2(1) + vec3(1);"), "'+' cannot take vec2 and vec3"},
        {BODY(330, "mat2x3(1) * vec3(1);"), "'*' cannot take mat2x3 and vec3"},
        {BODY(330, "1 + 1u;"), "'+' cannot take int and uint"},
        {BODY(330, "1 << ivec2(1);"), "'<<' cannot take int and ivec2"},
        {BODY(330, "vec2(1) < vec2(1);"), "'<' cannot take"},
        {BODY(330, "!1;"), "'!' cannot take int"},
        {BODY(330, "bool b; b++;"), "'++' cannot take bool"},
        {BODY(330, "int i; i += 1.0;"), "cannot assign float to int"},
        {BODY(330, "true ? 1 : vec2(1);"), "the two sides of '?:' are int and vec2"},
        {BODY(330, "vec2(1).z;"), "vec2 has no component 'z'"},
        {BODY(330, "vec2(1).xg;"), "mixes the sets"},
        {BODY(330, "vec2 v; v.xx = v;"), "repeats a component"},
        {BODY(330, "vec2 v; v[2];"), "the index 2 is outside vec2"},
        {BODY(330, "float a[2]; a[1.0];"), "an index must be an int or a uint"},
        {BODY(330, "float a[]; int i; a[i];"), "only be indexed by a constant"},
        {BODY(330, "float a[]; a.length();"), "no size yet"},
        {BODY(330, "int i; i + 1 = 2;"), "not an l-value"},
        {BODY(330, "const int i = 1; i = 2;"), "cannot write to 'i', which is const"},
        {BODY(330, "gl_FragCoord.x = 2;"), "which is an input"},
        {BODY(330, "vec3(1, 2);"), "needs 3 components, but has 2"},
        {BODY(330, "vec2(1, 2, 3);"), "too many arguments"},
        {BODY(330, "struct S { int i; }; S(1.0);"), "argument 1 of the constructor of S must be int"},
        {BODY(330, "struct S { int i; } a; { struct S { int i; } b = a; }"), "cannot initialise 'b'"},
        {FRAGMENT(330, "uniform sampler2D s; bool b = s == s;"), "can only be passed"},
        {FRAGMENT(130, "uniform sampler2D s[2]; void f(int i) { s[i]; }"), "array of samplers"},
        {FRAGMENT(330, "uniform sampler2D s; ivec2 o; vec4 c = textureOffset(s, vec2(0), o);"),
         "must be a constant"},
    };
    check_cases(cases, COUNT(cases), false);
}

static void declarations_and_statements(void **state)
{
    (void)state;
    static const Case cases[] = {
        {BODY(330, "int x; float x;"), "'x' is already declared in this scope"},
        {BODY(330, "int gl_x;"), "names that begin with gl_ are reserved"},
        {BODY(330, "const int x;"), "needs an initialiser"},
        {BODY(330, "float a[0];"), "must be above zero"},
        {BODY(330, "int n = 2; float a[n];"), "must be a constant expression"},
        {BODY(330, "float a[2][2];"), "an array of arrays needs #version 430"},
        {BODY(330, "float a[]; a[4]; float a[3];"), "index 4 is already used"},
        {BODY(330, "uniform float x;"), "a local variable cannot be 'uniform'"},
        {BODY(330, "sampler2D s;"), "must be a uniform or a parameter"},
        {BODY(330, "if (1) {}"), "the condition of 'if' must be a bool, not int"},
        {BODY(330, "for (int i = 0;;) { int i; }"), "'i' is already declared"},
        {BODY(330, "\n#pragma debug(on)\n"), "only be used outside functions"},
        {BODY(330, "break;"), "outside any loop"},
        {BODY(330, "switch (1) { case 1: continue; }"), "outside any loop"},
        {BODY(330, "switch (1) { case 1: case 1: break; }"), "already has this label"},
        {BODY(330, "switch (1) { case 1u: break; }"), "the case label is uint, but the switch is on int"},
        {BODY(330, "switch (1) { case 1: { case 2: break; } }"), "directly inside a switch"},
        {BODY(330, "return 1;"), "takes no value"},
        {VERTEX(330, "void main() { discard; }"), "only a fragment shader"},
        {VERTEX(330, "int main() { return 0; }"), "main must return void"},
        {VERTEX(330, "int f() {}"), "has no return statement"},
        {VERTEX(330, "void f() {} void f() {}"), "already defined"},
        {VERTEX(330, "void f(); int f();"), "the return type void"},
        {VERTEX(330, "void f(out int i); void g() { f(1); }"), "not an l-value"},
        {VERTEX(330, "void f(int, float); void f(float, int); void g() { f(1, 1); }"), "ambiguous"},
        {VERTEX(330, "float x = dot(vec2(1), vec3(1));"), "no overload of 'dot' takes (vec2, vec3)"},
        {VERTEX(330, "float exp(float, float); float x = exp(1.0);"),
         "no overload that this shader declares"},
        {VERTEX(330, "float x = dFdx(1.0);"), "'dFdx' is neither"},
    };
    check_cases(cases, COUNT(cases), false);
}

static void interfaces(void **state)
{
    (void)state;
    static const Case cases[] = {
        {FRAGMENT(330, "in int i;"), "must be 'flat'"},
        {FRAGMENT(330, "in flat int i;"), "out of order"},
        {FRAGMENT(330, "out mat2 m;"), "cannot be a struct or a matrix"},
        {FRAGMENT(330, "attribute vec4 a;"), "only a vertex shader"},
        {FRAGMENT(330, "layout(index = 1) out vec4 c;"), "needs a 'location'"},
        {FRAGMENT(330, "layout(location = 1) in vec4 c;"), "a location between stages needs #version 410"},
        {FRAGMENT(330, "vec4 v = gl_FragCoord; in vec4 gl_FragCoord;"), "before it is used"},
        {BODY(330, "gl_FragColor = gl_FragData[0] = vec4(1);"), "only one of gl_FragColor"},
        {VERTEX(330, "out bool b;"), "cannot hold a bool"},
        {VERTEX(330, "flat in vec4 a;"), "cannot have an interpolation qualifier"},
        {VERTEX(330, "invariant in vec4 a;"), "cannot be invariant"},
        {VERTEX(330, "in B { vec4 a; };"), "cannot have an input block"},
        {VERTEX(330, "uniform B { sampler2D s; };"), "cannot hold a sampler"},
        {VERTEX(330, "uniform B { int i; } b[2]; int j = b[gl_VertexID].i;"),
         "uniform blocks by what is not constant"},
        {VERTEX(330, "out float gl_ClipDistance[9];"), "the limit is 8"},
        {VERTEX(330, "out gl_PerVertex { vec4 gl_Position; }; float f = gl_PointSize;"), "not a built-in"},
        {GEOMETRY("in vec4 v;"), "must be an array"},
        {GEOMETRY("in vec4 v[2]; layout(triangles) in;"), "an earlier declaration gave them 2"},
        {GEOMETRY("layout(points) in; vec4 v = gl_in[1].gl_Position;"), "the index 1 is outside"},
        {GEOMETRY("layout(line_strip) in;"), "not an input primitive"},
        {GEOMETRY("layout(max_vertices = 5000) out;"), "gl_MaxGeometryOutputVertices"},
    };
    check_cases(cases, COUNT(cases), false);
}

static void version_4_expressions(void **state)
{
    (void)state;
    static const Case cases[] = {
        {BODY(400, "uint u = 1; dmat2 m = mat2(1) * 2.0lf; float x = sqrt(u);"), NULL},
        {BODY(400, "float x = 1.0lf;"), "with a value of type double"},
        {BODY(400, "int i = 1u;"), "with a value of type uint"},
        {BODY(410, "vec2 v = {1, 2};"), "an initialiser list needs #version 420"},
        {BODY(420, "vec2 v = {1, 2, 3};"), "too many values for vec2"},
        {BODY(420, "mat2 m = {1, 2};"), "of type vec2, with a value of type int"},
        {BODY(430, "int a[][] = {{1, 2}, {3}};"), "the list has 1 values, but int[2] needs 2"},
        {BODY(430, "int a[2][];"), "only the outermost array"},
        {BODY(430, "const int i = (1, 2); int a[i];"), "must be a constant expression"},
        {BODY(420, "gl_FragColor = vec4(1);"), "'gl_FragColor' is not a built-in variable"},
        {BODY(400, "float x; x = 1; precise x;"), "after it is used"},
        {BODY(400, "float x; interpolateAtCentroid(x);"), "takes an interpolated input"},
        {BODY(430, "int i; atomicAdd(i, 1);"), "takes a buffer variable or a shared one"},
        {STAGE(VERTEX, "void f(uint); void f(float); void g() { f(1); }"), "ambiguous"},
        {STAGE(VERTEX, "readonly buffer B { int i; }; void f() { i++; }"), "'readonly'"},
        {STAGE(VERTEX, "writeonly buffer B { int a[]; }; int f() { a[0] = 1; return a.length(); }"), NULL},
        {STAGE(VERTEX, "writeonly buffer B { int a[]; }; void f() { a[0] += 1; }"), "'writeonly'"},
        {STAGE(VERTEX, "writeonly uniform image2D i; vec4 v = imageLoad(i, ivec2(0));"), "'writeonly'"},
        {STAGE(VERTEX, "writeonly uniform image2D i; void f(image2D); void g() { f(i); }"),
         "lacks a memory qualifier"},
        {STAGE(VERTEX, "subroutine void T(int); subroutine(T) void f(float x) {}"),
         "does not have the parameters"},
        {STAGE(CONTROL, "void main() { gl_out[0].gl_Position = vec4(1); }"), "must be gl_InvocationID"},
        {STAGE(CONTROL, "void main() { if (true) barrier(); }"), "outside all control flow"},
        {STAGE(COMPUTE, "uvec3 size = gl_WorkGroupSize;"), "'gl_WorkGroupSize' is not"},
    };
    check_cases(cases, COUNT(cases), false);
}

static void version_4_layouts(void **state)
{
    (void)state;
    static const Case cases[] = {
        {FRAGMENT(420, "in layout(location = 2) flat layout(location = 1) int i;"), NULL},
        {FRAGMENT(430, "layout(location = 1 + 1) in vec4 v;"), "expected ')'"},
        {FRAGMENT(410, "layout(binding = 1) uniform sampler2D s;"), "binding needs #version 420"},
        {STAGE(FRAGMENT, "in double d;"), "must be 'flat'"},
        {STAGE(FRAGMENT, "centroid sample in vec4 v;"), "another qualifier of its kind"},
        {STAGE(VERTEX, "layout(location = 0, component = 2) out vec3 v;"), "does not fit"},
        {STAGE(VERTEX, "layout(location = 0, component = 1) out double d;"), "cannot start at component 1"},
        {STAGE(VERTEX, "out B { layout(location = 1) vec4 a; vec4 b; };"), "on all its members, or on none"},
        {STAGE(VERTEX, "layout(xfb_offset = 4) out double d;"), "a multiple of 8"},
        {STAGE(VERTEX, "layout(xfb_stride = 8) out; layout(xfb_stride = 4) out float f;"), "contradicts"},
        {STAGE(VERTEX, "patch out vec4 v;"), "can be 'patch'"},
        {STAGE(VERTEX, "layout(std430) uniform B { int i; };"), "only a buffer block can be std430"},
        {STAGE(VERTEX, "layout(std140) uniform B { layout(offset = 4) vec2 v; };"), "a multiple of 8"},
        {STAGE(VERTEX, "layout(std140) uniform B { vec4 a; layout(offset = 8) int i; };"), "ends at 16"},
        {STAGE(VERTEX, "layout(binding = 190) uniform sampler2D s[2][2];"), "there are only 192"},
        {STAGE(VERTEX, "uniform image2D i;"), "needs a format qualifier"},
        {STAGE(VERTEX, "layout(r32i) uniform image2D i;"), "does not suit image2D"},
        {STAGE(VERTEX, "uniform atomic_uint c;"), "needs a 'binding'"},
        {VERTEX(140, "#extension GL_ARB_shader_atomic_counters : enable\nlayout(binding = 7, binding = 2) "
                     "uniform; uniform atomic_uint c;"),
         NULL},
        {STAGE(VERTEX, "coherent uniform int i;"), "only an image or a member of a buffer block"},
        {STAGE(VERTEX, "shared int i;"), "cannot be 'shared' in this stage"},
        {STAGE(CONTROL, "in vec4 v[3];"), "must be gl_MaxPatchVertices"},
        {STAGE(GEOMETRY, "layout(stream = 1) out B { layout(stream = 2) vec4 v; };"), "of its block"},
        {STAGE(COMPUTE, "layout(local_size_x = 64, local_size_y = 32) in;"), "2048 invocations"},
    };
    check_cases(cases, COUNT(cases), false);
}

static void units_of_a_stage_agree(void **state)
{
    (void)state;
    static const Case cases[] = {
        {BODY(330, "discard; for (; bool b = true; b = !b) {}"), NULL},
        {VERTEX(330, "void f(); void main() { if (false) f(); }"), NULL},
        {VERTEX(130, "void main() { gl_ClipVertex.x = gl_ClipDistance[0] = 1; }"), "both gl_ClipVertex and"},
        {VERTEX(330, "void f() {}"), "in the vertex stage, no shader defines main"},
        {VERTEX(330, "void f(); void main() { f(); }"), "'f' is called, but no shader defines it"},
        {VERTEX(330, "void f(); void unused() { f(); } void main() {}"), NULL},
        {PAIR(VERTEX, "void g(); void f() { g(); }", "void f(); void g() { f(); }"), "is recursive"},
        {PAIR(VERTEX, "", "void main() {}"), "more than one shader defines the function 'main'"},
        {PAIR(VERTEX, "int f();", "void f() {}"), "different return types"},
        {PAIR(VERTEX, "int x;", "float x;"), "'x' with different types"},
        {PAIR(VERTEX, "int x;", "uniform int x;"), "different qualifiers"},
        {PAIR(VERTEX, "int x = 1;", "int x = 2;"), "different initialisers"},
        {PAIR(VERTEX, "int x[2];", "int x[]; int y = x[2];"), "the size 2, but another uses index 2"},
        {PAIR(VERTEX, "layout(location = 1) in int x;", "layout(location = 2) in int x;"),
         "different locations"},
        {PAIR(VERTEX, "out B { int x; } a;", "out B { int x; } b;"), NULL},
        {PAIR(VERTEX, "uniform B { int x; };", "uniform int x;"), "and something else too"},
        {PAIR(VERTEX, "layout(binding = 1) uniform sampler2D s;", "uniform sampler2D s;"), NULL},
        {PAIR(VERTEX, "layout(binding = 1) uniform sampler2D s;", "layout(binding = 2) uniform sampler2D s;"),
         "different bindings"},
        {PAIR(VERTEX, "subroutine void T(); subroutine uniform T t;", ""), "no subroutine has the type"},
        {PAIR(VERTEX, "subroutine void T(); subroutine uniform T t; subroutine(T) void f() { t(); }", ""),
         "is recursive"},
        {PAIR(VERTEX, "subroutine void T(); subroutine(T) void f() {}", "void f(int i) {}"), "is overloaded"},
        {PAIR(CONTROL, "", ""), "declares the number of output vertices"},
        {PAIR(EVALUATION, "layout(quads, cw) in;", "layout(ccw) in;"), "disagree on the order of vertices"},
        {PAIR(COMPUTE, "layout(local_size_x = 1) in;", "shared float a[9000]; float b = a[0];"),
         "more than 32768 bytes"},
        {PAIR(FRAGMENT, "layout(depth_less) out float gl_FragDepth;", "void f() { gl_FragDepth = 1; }"),
         "gl_FragDepth"},
        {PAIR(VERTEX, "out B { int x; };", "out B { int y; };"), "different members"},
        {PAIR(FRAGMENT, "layout(origin_upper_left) in vec4 gl_FragCoord;", "vec4 v = gl_FragCoord;"),
         "gl_FragCoord"},
        {PAIR(GEOMETRY, "layout(points) in;", "layout(points, max_vertices = 1) out;"), NULL},
        {PAIR(GEOMETRY, "layout(points) in;", "layout(points) out;"),
         "declares the number of output vertices"},
        {PAIR(GEOMETRY, "layout(points) in;", "layout(lines) in;"), "disagree on the input primitive"},
    };
    check_cases(cases, COUNT(cases), true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_show_their_place),
        cmocka_unit_test(versions_differ),
        cmocka_unit_test(profiles_differ),
        cmocka_unit_test(expressions_are_typed),
        cmocka_unit_test(declarations_and_statements),
        cmocka_unit_test(interfaces),
        cmocka_unit_test(version_4_expressions),
        cmocka_unit_test(version_4_layouts),
        cmocka_unit_test(units_of_a_stage_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
