/* The directives that choose the language: #version, #extension and #pragma. */
#include "glsl/preprocessor/state.h"

typedef struct Version {
    const char *spelling;
    unsigned number, es_number;
} Version;

static const Version versions[] = {
    {"110", 110}, {"120", 120},      {"130", 130},      {"140", 140},      {"150", 150}, {"330", 330},
    {"400", 400}, {"410", 410},      {"420", 420},      {"430", 430},      {"440", 440}, {"450", 450},
    {"460", 460}, {"100", 120, 100}, {"300", 330, 300}, {"310", 430, 310},
};

#define EXTENSION_NAME(name) "GL_" #name,
static const char *const extension_names[] = {GLSL_EXTENSIONS(EXTENSION_NAME)};

static const struct {
    const char *name;
    Availability availability;
} feature_macros[] = {
    {"GL_ES", {NO_VERSION, .es_version = 100}},
    {"GL_FRAGMENT_PRECISION_HIGH", {130, .es_version = 100}},
    {"GL_core_profile", {150, .es_version = NO_VERSION}},
};

static uint64_t supported_extensions(const Preprocessor *pp)
{
    if (pp->dialect.es_version)
        return pp->dialect.es_version >= 300 ? EXTENSION(EXT_shader_integer_mix) : 0;
    uint64_t all = UINT64_MAX >> (64 - GLSL_EXTENSION_COUNT);
    return pp->allows_compatibility ? all : all & ~EXTENSION(ARB_compatibility);
}

void dialect_settle(Preprocessor *pp)
{
    if (pp->has_version)
        return;
    pp->has_version = true;
    macro_predefine(pp, "__LINE__", MACRO_LINE, NULL);
    macro_predefine(pp, "__FILE__", MACRO_FILE, NULL);
    for (size_t i = 0; i < COUNT(versions); i++)
        if (versions[i].number == pp->dialect.version && versions[i].es_number == pp->dialect.es_version)
            macro_predefine(pp, "__VERSION__", MACRO_OBJECT, versions[i].spelling);
    for (size_t i = 0; i < COUNT(feature_macros); i++)
        if (dialect_has(&pp->dialect, feature_macros[i].availability))
            macro_predefine(pp, feature_macros[i].name, MACRO_OBJECT, "1");
    FOR_EACH_BIT (i, supported_extensions(pp))
        macro_predefine(pp, extension_names[i], MACRO_OBJECT, "1");

    if (pp->profile_extensions)
        macro_predefine(pp, "GL_compatibility_profile", MACRO_OBJECT, "1");
    /* A version that cannot name a profile has the context's. */
    if (pp->dialect.version < 150 && !pp->dialect.es_version && pp->allows_compatibility)
        pp->profile_extensions = EXTENSION(ARB_compatibility);
    pp->dialect.extensions = pp->dialect.es_version ? 0 : pp->dialect.extensions | pp->profile_extensions;
}

static void choose_continuation(Preprocessor *pp)
{
    if (dialect_has(&pp->dialect,
                    (Availability){420, EXTENSION(ARB_shading_language_420pack), .es_version = 300}))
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

void dialect_version(Preprocessor *pp, Location location)
{
    if (pp->has_version)
        glsl_error(pp, location, "#version must come once, before everything but comments and white space");
    Lexeme number = lexer_next(pp);
    size_t index = 0;
    while (index < COUNT(versions) && !lexeme_is(number, versions[index].spelling))
        index++;
    if (index == COUNT(versions))
        glsl_error(pp, number.location,
                   "#version %.*s is not supported: use 110 to 150, 330, 400 to 460, 100, 300 es or 310 es",
                   SPELLING(number));
    pp->dialect.version = versions[index].number;
    pp->dialect.es_version = versions[index].es_number;

    Lexeme profile = lexer_next(pp);
    if (pp->dialect.es_version >= 300 && !lexeme_is(profile, "es"))
        glsl_error(pp, profile.location, "#version %.*s needs the profile 'es'", SPELLING(number));
    if (pp->dialect.es_version < 300 && profile.kind != TOKEN_END)
        check_profile(pp, profile);
    directive_expect_end(pp, "version");
    dialect_settle(pp);
    choose_continuation(pp);
}

/* The bits that a name stands for, or 0. */
static uint64_t extensions_named(Lexeme name)
{
    if (lexeme_is(name, "all"))
        return UINT64_MAX;
    for (size_t i = 0; i < COUNT(extension_names); i++)
        if (lexeme_is(name, extension_names[i]))
            return UINT64_C(1) << i;
    return 0;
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

    uint64_t bits = extensions_named(name) & supported_extensions(pp);
    if (!bits && is_required)
        glsl_error(pp, name.location, "the extension %.*s is not supported", SPELLING(name));
    if (!bits)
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
    uint64_t warned =
        preprocessor->warned_extensions & availability.extensions & ~preprocessor->profile_extensions;
    Dialect without = preprocessor->dialect;
    without.extensions &= ~warned;
    if (warned && !dialect_has(&without, availability))
        glsl_warning(preprocessor, location, "%s uses the extension %s", what,
                     extension_names[__builtin_ctzll(warned)]);
}

/* All but invariant(all) are hints that may be ignored. */
void dialect_pragma(Preprocessor *pp, Location location)
{
    static const char *const invariant_all[] = {"STDGL", "invariant", "(", "all", ")"};
    Lexeme lexeme = lexer_next(pp);
    if (pp->open_braces && (lexeme_is(lexeme, "debug") || lexeme_is(lexeme, "optimize")))
        glsl_error(pp, location, "#pragma %.*s can only be used outside functions", SPELLING(lexeme));
    for (size_t i = 0; i < COUNT(invariant_all); i++, lexeme = lexer_next(pp))
        if (!lexeme_is(lexeme, invariant_all[i]))
            return;
    pp->dialect.invariant_all = true;
}
