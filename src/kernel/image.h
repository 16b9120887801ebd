/* Builds the code that loads from and stores to an image unit. */
#pragma once

#include "kernel/sampler.h"

typedef enum ImageOperation {
    IMAGE_LOAD,
    IMAGE_STORE,
    IMAGE_ATOMIC,
    IMAGE_SIZE,
    IMAGE_SAMPLES
} ImageOperation;

/* Indices of the operands. Those that do not apply are 0 (none). */
enum {
    IMAGE_COORDINATES = 0, /* up to 3 ints; a layer or face follows the others */
    IMAGE_SAMPLE = 3,
    IMAGE_VALUE = 4, /* 4 for a store, and 1 for an atomic operation */
    IMAGE_EXPECTED = 8,
    IMAGE_OPERAND_COUNT
};

/* An image unit is described as a texture of one level. One without a layout reads as zero. */
void image_describe(TextureTarget target, const TextureSource *source, SamplerKey *key,
                    TextureDescriptor *descriptor);

typedef struct ImageAccess {
    ImageOperation operation;
    TextureTarget target;
    IrAtomic atomic;
    IrType result_type;
    const IrValue *operands;
    IrValue may_write; /* a bool */
} ImageAccess;

/* `descriptor` is the constant address of a TextureDescriptor. Outside the image, nothing is written and
 * zero is read. */
void image_build(IrBuilder *b, const SamplerKey *key, IrAddress descriptor, const ImageAccess *access,
                 IrValue results[4]);
