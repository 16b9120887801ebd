#include "gl/pending.h"

__attribute__((weak)) Program *program_feedback_source(const Context *ctx)
{
    return ctx->programs.current;
}
__attribute__((weak)) const char *spirv_extension(unsigned index)
{
    (void)index;
    return NULL;
}
__attribute__((weak)) unsigned spirv_extension_count(void)
{
    return 0;
}
