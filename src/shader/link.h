/* Links a module for each stage into a program. */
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
    bool feedback_is_separate; /* then there are at most MAX_FEEDBACK_BUFFERS names */
    bool may_be_empty;
} LinkRequest;

/* A uniform of the default block, or one element of it. */
typedef struct UniformLocation {
    const Type *type;
    uint32_t word;
    uint32_t elements_left; /* this one included */
    bool is_array;
} UniformLocation;

/* A sampler that some stage reads. Its word of the default block holds a texture unit. */
typedef struct LinkedSampler {
    const Type *type;
    uint32_t word;
} LinkedSampler;

/* Immutable, and independent of the request. */
typedef struct LinkedProgram {
    Arena arena;
    Stage *stages[STAGE_COUNT];
    ResourceList resources[INTERFACE_COUNT]; /* HOLE_BLOCK uses the indices of INTERFACE_UNIFORM_BLOCK */
    ARRAY(UniformLocation) locations;
    uint32_t *initial_values; /* of the default block */
    uint32_t uniform_words;
    LinkedSampler samplers[MAX_PROGRAM_TEXTURES]; /* by the index in HOLE_TEXTURE */
    unsigned sampler_count;
    FeedbackLayout feedback;
    unsigned legacy_uniform_stages; /* a bit for each StageKind whose body has HOLE_LEGACY_UNIFORM */
    SlotSet follows_shade_model;    /* the fragment stage's inputs that glShadeModel may make flat */
} LinkedProgram;

typedef enum LinkResult { LINK_OK, LINK_ERROR, LINK_OUT_OF_MEMORY } LinkResult;

/* Appends the reason for an error to the log. */
LinkResult link_modules(const LinkRequest *request, Text *log, LinkedProgram **program);
/* Takes NULL. */
void linked_program_free(LinkedProgram *program);

const char *link_stage_name(StageKind kind);
