/* The directives that choose the language: #version, #extension and #pragma. */
#include "glsl/preprocessor/state.h"

typedef struct Version {
    const char *spelling;
    unsigned number;
    bool is_es;
} Version;

static const Version versions[] = {
    {"110", 110},       {"120", 120},       {"130", 130}, {"140", 140},       {"150", 150},
    {"330", 330},       {"400", 400},       {"410", 410}, {"420", 420},       {"430", 430},
    {"440", 440},       {"450", 450},       {"460", 460}, {"100", 100, true}, {"300", 300, true},
    {"310", 310, true}, {"320", 320, true},
};

typedef struct Extension {
    const char *name;
    unsigned es_version; /* the first that may enable it */
} Extension;

#define DESKTOP_ROW(name) {"GL_" #name},
#define ES_ROW(name, version) {"GL_" #name, version},
static const Extension desktop_extensions[] = {GLSL_EXTENSIONS(DESKTOP_ROW)};
static const Extension es_extensions[] = {GLSL_ES_EXTENSIONS(ES_ROW)};

static const struct {
    const char *name;
    Availability availability;
} feature_macros[] = {
    {"GL_ES", {NO_VERSION, ES(100)}},
    {"GL_FRAGMENT_PRECISION_HIGH", {130, ES(100)}},
    {"GL_core_profile", {150}},
};

static const char *extension_name(const Preprocessor *pp, unsigned index)
{
    return (pp->dialect.is_es ? es_extensions : desktop_extensions)[index].name;
}

static uint64_t supported_extensions(const Preprocessor *pp)
{
    if (!pp->dialect.is_es) {
        uint64_t all = UINT64_MAX >> (64 - GLSL_EXTENSION_COUNT);
        return pp->allows_compatibility ? all : all & ~EXTENSION(ARB_compatibility);
    }
    uint64_t bits = 0;
    for (size_t i = 0; i < COUNT(es_extensions); i++)
        if (pp->dialect.version >= es_extensions[i].es_version)
            bits |= UINT64_C(1) << i;
    /* OpenGL reports only one of them. */
    return pp->in_es_context ? bits : bits & ES_EXTENSION(EXT_shader_integer_mix);
}

void dialect_settle(Preprocessor *pp)
{
    if (pp->has_version)
        return;
    pp->has_version = true;
    macro_predefine(pp, "__LINE__", MACRO_LINE, NULL);
    macro_predefine(pp, "__FILE__", MACRO_FILE, NULL);
    macro_predefine(pp, "__VERSION__", MACRO_OBJECT, arena_printf(pp->arena, "%u", pp->dialect.version));
    for (size_t i = 0; i < COUNT(feature_macros); i++)
        if (dialect_has(&pp->dialect, feature_macros[i].availability))
            macro_predefine(pp, feature_macros[i].name, MACRO_OBJECT, "1");
    FOR_EACH_BIT (i, supported_extensions(pp))
        macro_predefine(pp, extension_name(pp, i), MACRO_OBJECT, "1");
    if (pp->dialect.is_es)
        return;

    if (pp->profile_extensions)
        macro_predefine(pp, "GL_compatibility_profile", MACRO_OBJECT, "1");
    /* A version that cannot name a profile has the context's. */
    if (pp->dialect.version < 150 && pp->allows_compatibility)
        pp->profile_extensions = EXTENSION(ARB_compatibility);
    /* Rectangle textures are older than #extension, and shaders use them without it. */
    pp->dialect.extensions = EXTENSION(ARB_texture_rectangle) | pp->profile_extensions;
}

static void choose_continuation(Preprocessor *pp)
{
    if (dialect_has(&pp->dialect, (Availability){420, EXTENSION(ARB_shading_language_420pack), ES(300)}))
        lexer_continue_comments(pp);
}

static void check_profile(Preprocessor *pp, Lexeme profile)
{
    if (pp->dialect.version < 150)
        glsl_error(pp, profile.location, "#version takes no profile before 150: remove '%.*s'",
                   SPELLING(profile));
    if (lexeme_is(profile, "core"))
        return;
    if (!lexeme_is(profile, "compatibility"))
        glsl_error(pp, profile.location,
                   "#version asks for the profile '%.*s': use 'core' or 'compatibility'", SPELLING(profile));
    if (!pp->allows_compatibility)
        glsl_error(pp, profile.location, "#version asks for the profile 'compatibility' in a core context");
    pp->profile_extensions = EXTENSION(ARB_compatibility);
}

static const Version *find_version(Preprocessor *pp, Lexeme number)
{
    for (const Version *version = versions; version < versions + COUNT(versions); version++)
        if (lexeme_is(number, version->spelling) &&
            (pp->in_es_context ? version->is_es : version->number != 320))
            return version;
    glsl_error(pp, number.location, "#version %.*s is not supported: use %s", SPELLING(number),
               pp->in_es_context ? "100, 300 es, 310 es or 320 es in OpenGL ES"
                                 : "110 to 150, 330, 400 to 460, 100, 300 es or 310 es");
}

void dialect_version(Preprocessor *pp, Location location)
{
    if (pp->has_version)
        glsl_error(pp, location, "#version must come once, before everything but comments and white space");
    const Version *version = find_version(pp, lexer_next(pp));
    pp->dialect.version = version->number;
    pp->dialect.is_es = version->is_es;

    Lexeme profile = lexer_next(pp);
    bool needs_es = version->is_es && version->number >= 300;
    if (needs_es && !lexeme_is(profile, "es"))
        glsl_error(pp, profile.location, "#version %s needs the profile 'es'", version->spelling);
    if (!needs_es && profile.kind != TOKEN_END)
        check_profile(pp, profile);
    directive_expect_end(pp, "version");
    dialect_settle(pp);
    choose_continuation(pp);
}

/* The bits of the supported extensions that a name stands for. */
static uint64_t extensions_named(const Preprocessor *pp, Lexeme name)
{
    uint64_t supported = supported_extensions(pp);
    FOR_EACH_BIT (i, supported)
        if (lexeme_is(name, extension_name(pp, i)))
            return UINT64_C(1) << i;
    return lexeme_is(name, "all") ? supported : 0;
}

void dialect_extension(Preprocessor *pp, Location location)
{
    if (pp->has_code)
        glsl_error(pp, location,
                   "#extension comes after code: move it above the first declaration, just below #version");
    Lexeme name = directive_expect_name(pp, "extension", "an extension's name");
    Lexeme colon = lexer_next(pp);
    if (colon.kind != ':')
        glsl_error(pp, colon.location, "#extension needs a ':' after the name");
    Lexeme behaviour = lexer_next(pp);
    bool is_required = lexeme_is(behaviour, "require"), is_enabled = lexeme_is(behaviour, "enable");
    bool is_disabled = lexeme_is(behaviour, "disable");
    if (!is_required && !is_enabled && !is_disabled && !lexeme_is(behaviour, "warn"))
        glsl_error(pp, behaviour.location, "#extension needs require, enable, warn or disable here");
    if (lexeme_is(name, "all") && (is_required || is_enabled))
        glsl_error(pp, behaviour.location, "#extension all takes only warn or disable");
    directive_expect_end(pp, "extension");

    uint64_t bits = extensions_named(pp, name);
    if (!bits && is_required)
        glsl_error(pp, name.location, "the extension %.*s is not supported", SPELLING(name));
    if (!bits && !lexeme_is(name, "all"))
        glsl_warning(pp, name.location, "the extension %.*s is not supported", SPELLING(name));
    pp->dialect.extensions = is_disabled ? pp->dialect.extensions & ~bits : pp->dialect.extensions | bits;
    pp->dialect.extensions |= pp->profile_extensions;
    pp->warned_extensions =
        lexeme_is(behaviour, "warn") ? pp->warned_extensions | bits : pp->warned_extensions & ~bits;
    choose_continuation(pp);
}

void preprocessor_note_use(Preprocessor *preprocessor, Location location, Availability availability,
                           const char *what)
{
    uint64_t warned = preprocessor->warned_extensions &
                      dialect_extensions_giving(&preprocessor->dialect, availability) &
                      ~preprocessor->profile_extensions;
    Dialect without = preprocessor->dialect;
    without.extensions &= ~warned;
    if (warned && !dialect_has(&without, availability))
        glsl_warning(preprocessor, location, "%s uses the extension %s", what,
                     extension_name(preprocessor, (unsigned)__builtin_ctzll(warned)));
}

const char *preprocessor_needs(Preprocessor *preprocessor, Availability availability)
{
    const Dialect *dialect = &preprocessor->dialect;
    unsigned version = dialect_first_version(dialect, availability);
    uint64_t extensions =
        dialect_extensions_giving(dialect, availability) & supported_extensions(preprocessor);
    const char *suffix = dialect->is_es ? " es" : "";
    if (version != NO_VERSION && version > dialect->version)
        return arena_printf(preprocessor->arena, "needs #version %u%s, but this shader is version %u",
                            version, suffix, dialect->version);
    if (extensions && !(dialect->extensions & extensions))
        return arena_printf(preprocessor->arena, "needs the extension %s",
                            extension_name(preprocessor, (unsigned)__builtin_ctzll(extensions)));
    return arena_printf(preprocessor->arena, "is not part of GLSL%s %u.%02u", dialect->is_es ? " ES" : "",
                        dialect->version / 100, dialect->version % 100);
}

/* All but invariant(all) are hints that may be ignored. */
void dialect_pragma(Preprocessor *pp, Location location)
{
    static const char *const invariant_all[] = {"STDGL", "invariant", "(", "all", ")"};
    Lexeme lexeme = lexer_next(pp);
    if (pp->open_braces && !pp->dialect.is_es &&
        (lexeme_is(lexeme, "debug") || lexeme_is(lexeme, "optimize")))
        glsl_error(pp, location, "#pragma %.*s can only be used outside functions", SPELLING(lexeme));
    for (size_t i = 0; i < COUNT(invariant_all); i++, lexeme = lexer_next(pp))
        if (!lexeme_is(lexeme, invariant_all[i]))
            return;
    if (pp->dialect.is_es && pp->dialect.version == 300 && pp->dialect.stage == STAGE_FRAGMENT)
        glsl_error(pp, location,
                   "a fragment shader of GLSL ES 3.00 cannot have #pragma STDGL invariant(all)");
    pp->dialect.invariant_all = true;
}
