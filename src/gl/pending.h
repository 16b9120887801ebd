/* Stand-ins, until the real functions land. */
#pragma once

#include "gl/context.h"
#include "gl/internal_format.h"
#include "spirv/spirv.h"

Program *program_feedback_source(const Context *ctx);
