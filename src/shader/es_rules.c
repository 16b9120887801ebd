/* What OpenGL ES and GLSL ES add to the rules for linking, and for joining separable programs: chapter 7 of
 * OpenGL ES 3.2, and chapter 9 of GLSL ES 3.20. */
#include "base/prefix.h"
#include "shader/linker.h"

void es_rules_check_stages(Linker *linker)
{
    static const StageKind partners[][2] = {
        {STAGE_VERTEX, STAGE_FRAGMENT},
        {STAGE_FRAGMENT, STAGE_VERTEX},
        {STAGE_CONTROL, STAGE_EVALUATION},
        {STAGE_EVALUATION, STAGE_CONTROL},
    };
    const LinkRequest *request = linker->request;
    for (size_t i = 0; request->is_es && !request->is_separable && i < COUNT(partners); i++)
        if (request->modules[partners[i][0]] && !request->modules[partners[i][1]])
            linker_fail(linker, "the program has a %s shader but no %s shader",
                        link_stage_name(partners[i][0]), link_stage_name(partners[i][1]));

    for (unsigned i = 1; i < linker->stage_count; i++) {
        const ShaderModule *a = linker->stages[i - 1].module, *b = linker->stages[i].module;
        if (a->is_es != b->is_es || (a->is_es && a->version != b->version))
            linker_fail(linker, "the %s and %s shaders have different versions, which GLSL ES does not allow",
                        link_stage_name(a->kind), link_stage_name(b->kind));
    }
}

static bool precisions_match(const ShaderVariable *a, const ShaderVariable *b)
{
    return a->precision == b->precision && type_precisions_match(a->type, b->type);
}

void es_rules_match_uniform(Linker *linker, const Uniform *uniform, const ShaderVariable *variable)
{
    /* Only 3.00 compares the precisions of uniforms that a stage does not use. */
    bool counts_unused = linker->stages[0].module->version == 300;
    for (StageKind kind = 0; kind < STAGE_COUNT && !variable->is_block; kind++) {
        const ShaderVariable *other = uniform->declarations[kind];
        if (!other)
            continue;
        if ((counts_unused || (variable->statically_used && other->statically_used)) &&
            !precisions_match(variable, other))
            linker_fail(linker, "the declarations of '%s' differ in precision", variable->name);
        if (variable->memory != other->memory)
            linker_fail(linker, "the declarations of '%s' differ in memory qualifiers", variable->name);
    }
}

static bool is_invariant(const LinkerStage *stage, Builtin builtin)
{
    ARRAY_EACH (symbol, stage->symbols)
        if (symbol->variable->builtin == builtin)
            return symbol->variable->invariant ||
                   (stage->kind == STAGE_VERTEX && symbol->variable->invariant_by_pragma);
    return false;
}

/* Section 4.6.4 of GLSL ES 1.00, the only version with invariant inputs. */
void es_rules_match_invariance(Linker *linker, const LinkerStage *producer, const LinkerStage *consumer)
{
    if (is_invariant(consumer, BUILTIN_FRAG_COORD) && !is_invariant(producer, BUILTIN_POSITION))
        linker_fail(linker, "gl_FragCoord is invariant, but gl_Position is not");
    if (is_invariant(consumer, BUILTIN_POINT_COORD) && !is_invariant(producer, BUILTIN_POINT_SIZE))
        linker_fail(linker, "gl_PointCoord is invariant, but gl_PointSize is not");
}

/* ---- Between separable programs ---- */

void es_rules_keep_end(LinkedProgram *program, const ShaderVariable *variable)
{
    if (begins_with(variable->name, "gl_"))
        return;
    ShaderVariable kept = *variable;
    kept.name = arena_string(&program->arena, variable->name, strlen(variable->name));
    kept.type = type_copy(&program->arena, variable->type);
    ARRAY_PUSH(&program->arena, program->ends[variable->mode], kept);
}

static bool interpolations_match(unsigned a, unsigned b)
{
    return !((a ^ b) & ~INTERPOLATE_PLACES);
}

static bool members_match(const Type *a, const Type *b)
{
    for (uint32_t i = 0; a->base == TYPE_STRUCT && i < a->length; i++) {
        const Field *x = &a->fields[i], *y = &b->fields[i];
        if (!interpolations_match(x->interpolation, y->interpolation) || x->has_location != y->has_location ||
            x->location != y->location)
            return false;
    }
    return true;
}

static const char *find_difference(const ShaderVariable *output, const ShaderVariable *input)
{
    if (output->is_patch != input->is_patch || !linker_shapes_agree(output->type, input->type, true))
        return "an input of a program differs in type from the output of the program before it";
    if (!interpolations_match(output->interpolation, input->interpolation) ||
        !members_match(type_innermost(output->type), type_innermost(input->type)))
        return "an input of a program differs in its qualifiers from the output of the program before it";
    if (!precisions_match(output, input))
        return "an input of a program differs in precision from the output of the program before it";
    return NULL;
}

static const ShaderVariable *find_output(const LinkedProgram *producer, const ShaderVariable *input)
{
    ARRAY_EACH (output, producer->ends[VARIABLE_OUTPUT])
        if (output->is_block == input->is_block && output->location == input->location &&
            (input->location >= 0 || !strcmp(output->name, input->name)))
            return output;
    return NULL;
}

const char *link_find_mismatch(const LinkedProgram *producer, const LinkedProgram *consumer)
{
    ARRAY_EACH (input, consumer->ends[VARIABLE_INPUT]) {
        const ShaderVariable *output = find_output(producer, input);
        if (!output)
            return "an input of a program is not an output of the program before it";
        const char *difference = find_difference(output, input);
        if (difference)
            return difference;
    }
    if (producer->ends[VARIABLE_OUTPUT].count != consumer->ends[VARIABLE_INPUT].count)
        return "an output of a program is not an input of the program after it";
    uint32_t written = producer->per_vertex[VARIABLE_OUTPUT], read = consumer->per_vertex[VARIABLE_INPUT];
    return written && read && written != read ? "two programs redeclare gl_PerVertex differently" : NULL;
}
