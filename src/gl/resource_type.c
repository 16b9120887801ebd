/* The constants that stand for the types of the shading language. */
#include "gl/resource.h"

#define VECTORS(scalar) \
    { \
        GL_##scalar, GL_##scalar##_VEC2, GL_##scalar##_VEC3, GL_##scalar##_VEC4 \
    }
#define MATRICES(scalar) \
    { \
        {GL_##scalar##_MAT2, GL_##scalar##_MAT2x3, GL_##scalar##_MAT2x4}, \
            {GL_##scalar##_MAT3x2, GL_##scalar##_MAT3, GL_##scalar##_MAT3x4}, \
            {GL_##scalar##_MAT4x2, GL_##scalar##_MAT4x3, GL_##scalar##_MAT4}, \
    }
#define BY_TEXEL(kind) \
    { \
        [TYPE_FLOAT] = GL_##kind, [TYPE_INT] = GL_INT_##kind, [TYPE_UINT] = GL_UNSIGNED_INT_##kind \
    }
#define OPAQUE(target) BY_TEXEL(SAMPLER_##target), BY_TEXEL(IMAGE_##target)

/* By base type, and rows. */
static const uint16_t vector_types[][4] = {
    [TYPE_BOOL] = VECTORS(BOOL),   [TYPE_INT] = VECTORS(INT),       [TYPE_UINT] = VECTORS(UNSIGNED_INT),
    [TYPE_FLOAT] = VECTORS(FLOAT), [TYPE_DOUBLE] = VECTORS(DOUBLE),
};
/* By precision, columns and rows. */
static const uint16_t matrix_types[2][3][3] = {MATRICES(FLOAT), MATRICES(DOUBLE)};

static const struct {
    uint16_t samplers[TYPE_FLOAT + 1], images[TYPE_FLOAT + 1];
    uint16_t shadow;
} opaque_types[TARGET_COUNT] = {
    [TARGET_1D] = {OPAQUE(1D), GL_SAMPLER_1D_SHADOW},
    [TARGET_2D] = {OPAQUE(2D), GL_SAMPLER_2D_SHADOW},
    [TARGET_3D] = {OPAQUE(3D)},
    [TARGET_CUBE] = {OPAQUE(CUBE), GL_SAMPLER_CUBE_SHADOW},
    [TARGET_RECTANGLE] = {OPAQUE(2D_RECT), GL_SAMPLER_2D_RECT_SHADOW},
    [TARGET_1D_ARRAY] = {OPAQUE(1D_ARRAY), GL_SAMPLER_1D_ARRAY_SHADOW},
    [TARGET_2D_ARRAY] = {OPAQUE(2D_ARRAY), GL_SAMPLER_2D_ARRAY_SHADOW},
    [TARGET_BUFFER] = {OPAQUE(BUFFER)},
    [TARGET_2D_MULTISAMPLE] = {OPAQUE(2D_MULTISAMPLE)},
    [TARGET_2D_MULTISAMPLE_ARRAY] = {OPAQUE(2D_MULTISAMPLE_ARRAY)},
    [TARGET_CUBE_ARRAY] = {OPAQUE(CUBE_MAP_ARRAY), GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW},
};

GLenum resource_type(const Resource *resource)
{
    const Type *type = resource->type;
    if (!type)
        return GL_NONE;
    switch (type->base) {
    case TYPE_SAMPLER:
        return type->shadow ? opaque_types[type->target].shadow
                            : opaque_types[type->target].samplers[type->sampled];
    case TYPE_IMAGE:
        return opaque_types[type->target].images[type->sampled];
    case TYPE_COUNTER:
        return GL_UNSIGNED_INT_ATOMIC_COUNTER;
    default:
        return type->columns > 1 ? matrix_types[type->base == TYPE_DOUBLE][type->columns - 2][type->rows - 2]
                                 : vector_types[type->base][type->rows - 1];
    }
}
