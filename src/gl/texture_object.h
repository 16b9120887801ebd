/* The inside of a texture object, for the files that specify, query, attach and sample it. */
#pragma once

#include "gl/buffer.h"
#include "gl/image.h"
#include "gl/sampler.h"

enum { CUBE_FACES = 6 };

/* Sets of the targets that a command takes: a bit for each TextureTarget, and two more. */
enum {
    TARGETS_ALL = (1 << TARGET_COUNT) - 1,
    TARGETS_FACES = 1 << TARGET_COUNT,
    TARGETS_PROXY = 2 << TARGET_COUNT, /* the proxies of the others in the set */
    TARGETS_CUBE = 1 << TARGET_CUBE,
    TARGETS_CUBES = TARGETS_CUBE | 1 << TARGET_CUBE_ARRAY,
    TARGETS_BUFFER = 1 << TARGET_BUFFER,
    TARGETS_MULTISAMPLE = 1 << TARGET_2D_MULTISAMPLE | 1 << TARGET_2D_MULTISAMPLE_ARRAY,
    /* By the dimensions of their commands, but for cube maps, which depend on the command. */
    TARGETS_1D = 1 << TARGET_1D,
    TARGETS_2D = 1 << TARGET_2D | 1 << TARGET_1D_ARRAY | 1 << TARGET_RECTANGLE,
    TARGETS_3D = 1 << TARGET_3D | 1 << TARGET_2D_ARRAY | 1 << TARGET_CUBE_ARRAY,
    TARGETS_WITH_PIXELS = TARGETS_1D | TARGETS_2D | TARGETS_3D,
    TARGETS_MIPMAPPED = (TARGETS_WITH_PIXELS | TARGETS_CUBE) & ~(1 << TARGET_RECTANGLE),
    TARGETS_LAYERED = TARGETS_3D | TARGETS_CUBE | 1 << TARGET_1D_ARRAY | 1 << TARGET_2D_MULTISAMPLE_ARRAY,
};

typedef struct TargetInfo {
    uint16_t name, proxy;
    uint8_t dimensions; /* that halve from level to level */
    bool is_array;      /* the next dimension counts layers */
    bool has_mipmaps;
    bool takes_compression;
} TargetInfo;

const TargetInfo *texture_target_info(TextureTarget target);
/* TARGET_COUNT if there is none. */
TextureTarget texture_target_find(GLenum name);
/* Whether the target can hold a format that suits its commands. */
bool texture_target_takes(TextureTarget target, const InternalFormat *format);
Extent texture_largest_size(TextureTarget target, unsigned level);
/* How many levels the largest texture has. */
unsigned texture_target_levels(TextureTarget target);

/* The levels that sampling sees. */
typedef struct TextureLevels {
    unsigned base, count; /* the count that a mipmap needs */
    bool base_complete, mipmap_complete;
} TextureLevels;

/* A part of some immutable storage. A cube map's layers are its faces. */
typedef struct ViewRange {
    unsigned first_level, levels, first_layer, layers;
} ViewRange;

struct Texture {
    Object object;
    TextureTarget target;
    TextureParameters parameters;
    TextureLevels levels;    /* kept up to date by texture_changed */
    unsigned storage_levels; /* of its immutable storage; 0 while it is mutable */
    ViewRange range;         /* the part of that storage that its images are */
    bool was_attached;       /* to a framebuffer, which its changes may then affect */

    IndexedBuffer buffer; /* of a buffer texture, whose format is in its first image */

    /* How it was last sampled. */
    bool binding_is_valid;
    SamplerParameters binding_parameters;
    TextureBinding binding;

    TextureImage images[][IMAGE_MAX_LEVELS]; /* by face */
};

static inline bool texture_is(const Texture *texture, unsigned targets)
{
    return targets >> texture->target & 1;
}

static inline const SamplerParameters *texture_sampler_of(const TextureUnit *unit, const Texture *texture)
{
    return unit->sampler ? &unit->sampler->parameters : &texture->parameters.sampler;
}

static inline bool texture_is_immutable(const Texture *texture)
{
    return texture->storage_levels > 0;
}

static inline unsigned texture_faces(const Texture *texture)
{
    return texture->target == TARGET_CUBE ? CUBE_FACES : 1;
}

/* The faces or layers of a level, or the slices of a volume. */
static inline uint32_t texture_layers(const Texture *texture, unsigned level)
{
    const TextureImage *image = &texture->images[0][level];
    return texture_faces(texture) * (image->rows_are_layers ? image->size.height : image_inside(image).depth);
}

/* NULL when memory has run out. */
Texture *texture_create(Context *ctx, TextureTarget target, GLuint name);
/* Unbinds a texture from the image units, or for NULL gives them all their initial state. */
void image_units_reset(Context *ctx, const Texture *texture);

/* What a command's target or texture argument refers to. */
typedef struct TextureSelection {
    Texture *texture; /* NULL after an error, for which any function that takes a selection does nothing */
    unsigned face;
    bool is_whole_cube; /* whose faces the command counts as layers */
    bool is_proxy, is_named;
} TextureSelection;

TextureSelection texture_select_bound(Context *ctx, GLenum target, unsigned targets);
TextureSelection texture_select_named(Context *ctx, GLuint name, unsigned targets);
/* False after recording an error, for a level that the target cannot have. */
bool texture_check_level(Context *ctx, TextureSelection selection, GLint level);
/* Announces a change to a texture's images or its range of levels. */
void texture_changed(Context *ctx, Texture *texture);
/* The size of an image, or of a buffer texture's texels. */
Extent texture_image_size(const Texture *texture, unsigned face, unsigned level);

/* texture_levels.c. False means that memory ran out, and no error is recorded. */

/* The description of an image `steps` levels below another, without pixels. */
TextureImage texture_reduced(const Texture *texture, const TextureImage *image, unsigned steps);
/* How many levels there are from this size down to one texel. */
unsigned texture_chain_length(const Texture *texture, Extent size);
/* Whether all faces have the same image, which is not empty, and all levels follow from the first. */
bool texture_is_consistent(const Texture *texture, unsigned first, unsigned count);
TextureLevels texture_levels(const Texture *texture);
/* Whether it is complete, leaving aside the filters that its format rules out. */
bool texture_has_levels(const Texture *texture, const SamplerState *state);
/* Gives a level the description of `model` and pixels, which are zero unless the caller `will_fill` them. */
bool texture_define(Context *ctx, Texture *texture, unsigned face, unsigned level, const TextureImage *model,
                    bool will_fill);
/* Replaces all images with one chain of levels. */
bool texture_define_chain(Context *ctx, Texture *texture, unsigned levels, const TextureImage *model);
/* Releases all images. */
void texture_clear(Texture *texture);
/* Moves consistent levels, with all their faces, into one Image, unless they are there already. */
bool texture_gather(Context *ctx, Texture *texture, unsigned first, unsigned count);

/* Follows a change to the pixels of a level, for GL_GENERATE_MIPMAP. */
void texture_pixels_changed(Context *ctx, TextureSelection selection, GLint level);

/* texture_check.c. False or NULL means that an error was recorded. */

/* A command's sizes and offsets, before they are checked. */
typedef struct Region {
    GLint x, y, z;
    GLsizei width, height, depth;
    GLint border; /* of a new image */
} Region;

/* Checks the size of a new image, and that the target takes its format, and fills in the rest of the model.
 * For a proxy that is too large, it leaves the model without a format. */
bool texture_check_model(Context *ctx, TextureSelection selection, GLint level, Region size,
                         TextureImage *model);
/* Checks that a level may be given a new image. */
bool texture_check_mutable(Context *ctx, TextureSelection selection, GLint level);
/* Checks that a level has an image. A whole cube's faces make up one. */
bool texture_check_image(Context *ctx, TextureSelection selection, GLint level);
/* Finds a region of a checked level, or for NULL all of it. One that sticks out is the given error. */
bool texture_check_bounds(Context *ctx, TextureSelection selection, GLint level, const Region *region,
                          GLenum error, Box *box);
/* Checks that a box of an image is made of whole blocks, if it is compressed. */
bool texture_check_blocks(Context *ctx, const TextureImage *image, Box box, GLenum error);
/* All three, for a command that writes to part of an image. */
bool texture_check_region(Context *ctx, TextureSelection selection, GLint level, Region region, Box *box);
/* Checks that an image may be made from pixels. For a new one, this is "Copyable" in table 8.14 of
 * OpenGL 4.6. */
bool texture_check_encodable(Context *ctx, const InternalFormat *format, bool is_new);
/* Checks that client pixels of this kind can be unpacked into a format. */
bool texture_check_kind(Context *ctx, const InternalFormat *format, PixelKind kind);

/* Of the client's pixels, which says whether whole images are skipped. */
static inline unsigned texture_client_dimensions(TextureSelection selection)
{
    return selection.is_whole_cube || texture_is(selection.texture, TARGETS_3D) ? 3 : 2;
}

/* A run of a box's layers that lies in one image. */
typedef struct TexturePart {
    const TextureImage *image;
    Box box;
} TexturePart;

/* A box of a whole cube has a part for each face. An empty box has none, and any other has one. */
unsigned texture_split(TextureSelection selection, GLint level, Box box, TexturePart parts[CUBE_FACES]);
/* Specifies an image from a checked model, and records the error if that fails. NULL also when there are no
 * pixels to fill, as with a proxy. */
const TextureImage *texture_specify(Context *ctx, TextureSelection selection, GLint level,
                                    const TextureImage *model, bool will_fill);
