/* Links a module for each stage into a program, and separable programs into one that runs them all. */
#pragma once

#include "base/text.h"
#include "render/render.h"
#include "shader/module.h"
#include "shader/resource.h"

/* Where the application asked for an attribute or a fragment output to be. */
typedef struct LocationBinding {
    int location, index;
} LocationBinding;

typedef struct LinkRequest {
    ShaderModule *modules[STAGE_COUNT];              /* any may be NULL; linking may simplify their bodies */
    const Map *attribute_bindings, *output_bindings; /* from names to LocationBindings */
    const char *const *feedback_names;
    uint32_t feedback_count;
    bool feedback_is_separate; /* in either mode the names lead to at most MAX_FEEDBACK_BUFFERS buffers */
    bool is_separable, may_be_empty;
    bool is_es; /* the context is OpenGL ES, which has rules for the stages that a program needs */
} LinkRequest;

/* A uniform of the default block or a subroutine uniform, or one element of it. */
typedef struct UniformLocation {
    const Type *type; /* NULL if no active uniform is here */
    const Resource *resource;
    uint32_t word;
    uint32_t elements_left; /* this one included */
    bool is_taken;          /* perhaps by a uniform that is not active */
} UniformLocation;

typedef ARRAY(UniformLocation) UniformLocations;

/* A sampler or an image that some stage uses. */
typedef struct LinkedTexture {
    const Type *type;
    uint32_t word; /* that holds its unit */
    bool is_written;
} LinkedTexture;

/* A block or a buffer of counters that some stage uses. */
typedef struct LinkedBuffer {
    Interface interface;
    uint32_t word; /* that holds its binding */
    bool is_written;
} LinkedBuffer;

/* A word of a varying at either end of a separable program. */
typedef struct Port {
    const char *name; /* of the variable or block */
    uint32_t word;
    int place; /* 4 * location + component, or -1 */
    unsigned slot;
} Port;

/* Immutable, and independent of the request. */
typedef struct LinkedProgram {
    Arena arena;
    Stage *stages[STAGE_COUNT];
    ResourceList resources[INTERFACE_COUNT];
    UniformLocations locations, subroutine_locations[STAGE_COUNT];
    /* What the application may change, as it starts: the default block, and then the buffers' bindings. */
    uint32_t *initial_values;
    uint32_t uniform_words, value_words;
    LinkedTexture textures[MAX_PROGRAM_TEXTURES]; /* by the index in holes, as is the next */
    LinkedBuffer buffers[MAX_PROGRAM_BUFFERS];
    unsigned texture_count, buffer_count;
    FeedbackLayout feedback;
    unsigned legacy_uniform_stages; /* a bit for each StageKind whose body has HOLE_LEGACY_UNIFORM */
    SlotSet follows_shade_model;    /* the fragment stage's inputs that glShadeModel may make flat */
    bool is_separable, has_subroutine_uniforms;
    ARRAY(Port) ports[2]; /* by VariableMode */
    /* In GLSL ES, likewise: what is declared at the ends of a separable program, and its
     * ShaderModule.per_vertex. */
    ARRAY(ShaderVariable) ends[2];
    uint32_t per_vertex[2];
    /* A bit for each advanced blend equation that the fragment stage supports, from multiply to
     * hsl_luminosity in the order of section 4.4.2 of GLSL ES 3.20. */
    uint16_t blend_support;
    uint32_t
        first_words[STAGE_COUNT]; /* from link_pipeline: where the values of each stage's program begin */
} LinkedProgram;

typedef enum LinkResult { LINK_OK, LINK_ERROR, LINK_OUT_OF_MEMORY } LinkResult;

/* Appends the reason for an error to the log. */
LinkResult link_modules(const LinkRequest *request, Text *log, LinkedProgram **program);
/* Takes each stage from its program, or leaves it out for NULL. A program's stages must all be there, with no
 * other between them. The result has no resources or locations, and is NULL when memory has run out. */
LinkedProgram *link_pipeline(const LinkedProgram *const programs[STAGE_COUNT]);
/* Why OpenGL ES does not let one separable program feed another, or NULL if it does. */
const char *link_find_mismatch(const LinkedProgram *producer, const LinkedProgram *consumer);
/* Takes NULL. */
void linked_program_free(LinkedProgram *program);

const char *link_stage_name(StageKind kind);

/* The number in gl_SkipComponents1 to 4, 0 for gl_NextBuffer, and -1 for any other name. */
int link_feedback_skip(const char *name);
