/* The SPIR-V front end (ARB_gl_spirv). Each call may run on any thread, and takes any bytes at all. */
#pragma once

#include "base/text.h"
#include "shader/module.h"

typedef enum SpirvResult {
    SPIRV_OK,
    SPIRV_ERROR,
    SPIRV_NO_ENTRY_POINT, /* none has that name */
    SPIRV_WRONG_STAGE,    /* one has, but it is for another stage */
    SPIRV_NO_CONSTANT,    /* the module lacks one of the specialisation constants */
    SPIRV_OUT_OF_MEMORY,
} SpirvResult;

/* The arguments of glShaderBinary and glSpecializeShader. */
typedef struct SpirvSource {
    const void *binary; /* in either byte order, and at any alignment */
    size_t size;
    StageKind kind;
    const char *entry_point;
    const uint32_t *constant_ids, *constant_values;
    size_t constant_count;
} SpirvSource;

/* Whether the bytes are whole words that begin with a SPIR-V header. */
bool spirv_has_header(const void *binary, size_t size);

/* Makes a module that is independent of the source, or appends the reason why not to the log. */
SpirvResult spirv_translate(const SpirvSource *source, Text *log, ShaderModule **module);

/* The SPIR-V extensions that a module may declare, for ARB_spirv_extensions. NULL past the last. */
const char *spirv_extension(unsigned index);
unsigned spirv_extension_count(void);
