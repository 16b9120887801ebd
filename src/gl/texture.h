/* Texture and sampler objects, and the units that they are bound to. */
#pragma once

#include "gl/object.h"
#include "shader/limits.h"

enum {
    MAX_TEXTURE_SIZE = 16384, /* also of cube maps, rectangles and renderbuffers */
    MAX_3D_TEXTURE_SIZE = 2048,
    MAX_TEXTURE_LAYERS = 2048,
    MAX_BUFFER_TEXELS = 134217728,
    TEXTURE_BUFFER_ALIGNMENT = 16,
    MAX_TEXTURE_LOD_BIAS = SAMPLER_MAX_LOD_BIAS,
    MAX_IMAGE_SAMPLES = 8, /* of any format, in a texture or a renderbuffer */
};

typedef struct SamplerParameters {
    SamplerState state; /* the swizzle and `seamless` are not set here */
    bool skips_decode;  /* of sRGB */
} SamplerParameters;

typedef struct TextureParameters {
    SamplerParameters sampler;
    uint8_t swizzle[4]; /* Swizzle */
    unsigned base_level, max_level;
    GLenum depth_mode;
    bool reads_stencil; /* rather than depth, of a format with both */
    GLfloat priority;
    bool generates_mipmap;
} TextureParameters;

/* Both begin with an Object. */
typedef struct Texture Texture;
typedef struct Sampler Sampler;

typedef struct TextureUnit {
    Texture *textures[TARGET_COUNT]; /* never NULL: a default texture has the name 0 */
    Sampler *sampler;
} TextureUnit;

typedef struct ImageUnit {
    Texture *texture; /* may be NULL */
    GLint level, layer;
    bool layered;
    GLenum access, format;
} ImageUnit;

typedef struct TextureState {
    unsigned active_unit;
    TextureUnit units[MAX_TEXTURE_UNITS];
    ImageUnit images[MAX_IMAGE_UNITS];
    Texture *defaults[TARGET_COUNT], *proxies[TARGET_COUNT];
} TextureState;

/* False when memory has run out. texture_state_free copes with that too. */
bool texture_state_init(Context *ctx);
void texture_state_free(Context *ctx);

/* Derives PART_TEXTURES for the current program, and leaves `dirty` alone. False after recording an error.
 * The part also depends on the program's samplers and images, GL_TEXTURE_CUBE_MAP_SEAMLESS and the storage of
 * buffers. Gathering a texture's levels may move an attachment, so this comes before framebuffer_derive, and
 * may make PART_TARGETS dirty. */
bool texture_derive(Context *ctx);

/* What fixed-function texturing needs to know of a unit's texture. Any change dirties PART_TEXTURES. */
typedef struct SampledTexture {
    GLenum base_format; /* GL_NONE if it is incomplete, and the depth mode for a depth texture */
    bool compares;
    bool is_normalized; /* its values lie from 0 to 1 */
} SampledTexture;

SampledTexture texture_sampled(const Context *ctx, unsigned unit, TextureTarget target);

/* For the attribute stack. */
void texture_save(const Texture *texture, TextureParameters *parameters);
void texture_restore(Context *ctx, Texture *texture, const TextureParameters *parameters);

/* GL_TEXTURE_BUFFER_DATA_STORE_BINDING or GL_TEXTURE_BUFFER_FORMAT_ARB, as glGet gives them. */
GLint texture_get_buffer_state(const Context *ctx, GLenum pname);
/* Lists GL_COMPRESSED_TEXTURE_FORMATS, unless `list` is NULL, and counts them. */
unsigned texture_compressed_formats(const Context *ctx, GLint *list);
