#include "shader/module.h"

#include <stdlib.h>

void shader_module_free(ShaderModule *module)
{
    if (!module)
        return;
    if (module->body)
        ir_function_free(module->body);
    arena_free(&module->arena);
    free(module);
}
