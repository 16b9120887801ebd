/* Inlines calls. All arguments are evaluated first, from left to right; then they are copied in, the body
 * runs, and `out` parameters are copied back to the places that their arguments had before it. */
#include "glsl/lower/lowering.h"

const IrValue *lower_function(Lowering *l, const Definition *definition)
{
    const Function *function = definition->function;
    Frame *caller = l->frame, *frame = ARENA_NEW(l->arena, Frame);
    frame->unit = definition->unit;
    if (function->returns_early) {
        frame->result = place_create(l, function->result, NULL, NULL);
        frame->end = ir_block(l->b);
    }
    l->frame = frame;
    lower_statements(l, function->body);
    l->frame = caller;

    if (function->returns_early) {
        ir_end_block(l->b);
        return place_load(l, frame->result);
    }
    return frame->value ? frame->value : place_load(l, place_of_constant(l, function->result, NULL, NULL));
}

typedef struct Argument {
    const Place *source; /* what is copied in; nothing can change it */
    const Place *target; /* where it is copied out */
} Argument;

static Argument evaluate_argument(Lowering *l, const Place *place, Binding *parameter)
{
    const Variable *variable = parameter->variable;
    if (variable->storage == STORAGE_OUT)
        return (Argument){place_of_constant(l, variable->declared.type, NULL, parameter), place};
    return (Argument){place_snapshot(l, place, parameter), variable->storage == STORAGE_INOUT ? place : NULL};
}

static Binding *parameter_binding(const Definition *definition, uint32_t index)
{
    return definition->unit->bindings[definition->function->parameters.items[index]->number];
}

static void copy_out(Lowering *l, const Place *target, const Type *type, const IrValue *values)
{
    place_store(l, target, lower_conversion(l, values, type, target->type));
}

const IrValue *lower_call(Lowering *l, const Expression *call)
{
    const Definition *definition = l->frame->unit->definitions[call->function->number];
    if (!definition) {
        l->stage->undefined = call->function->name;
        longjmp(*l->arena->escape, LOWER_ESCAPE_UNDEFINED);
    }
    Argument *arguments = ARENA_ARRAY(l->arena, Argument, call->count);
    for (uint32_t i = 0; i < call->count; i++)
        arguments[i] =
            evaluate_argument(l, lower_place(l, call->operands[i]), parameter_binding(definition, i));
    for (uint32_t i = 0; i < call->count; i++)
        place_declare_parameter(l, parameter_binding(definition, i), arguments[i].source);

    const IrValue *result = lower_function(l, definition);
    for (uint32_t i = 0; i < call->count; i++) {
        const Place *parameter = parameter_binding(definition, i)->place;
        if (arguments[i].target)
            copy_out(l, arguments[i].target, parameter->type, place_load(l, parameter));
    }
    return result;
}

/* A sampler whose index does not fold is read under an `if` for each one that it could be. */
static const IrValue *emit_texture_call(Lowering *l, BuiltinCall *call, const Place *argument)
{
    const Place *sampler = place_of_sampler(l, argument);
    call->sampler_variable = sampler->backing->owner->index;
    call->sampler_word = sampler->start;
    if (!sampler->choices) {
        builtin_emit(l->b, call);
        return call->result;
    }
    const Place *result = place_create(l, call->overload->result, NULL, NULL);
    for (uint32_t choice = 0; choice < place_choice_count(sampler); choice++) {
        uint32_t offset = place_choice_offset(sampler, choice);
        call->sampler_word = sampler->start + offset;
        ir_if(l->b, ir_eq(l->b, sampler->offset, ir_int(l->b, offset)));
        builtin_emit(l->b, call);
        place_store(l, result, call->result);
        ir_end_if(l->b);
    }
    return place_load(l, result);
}

typedef struct PendingBuiltin {
    BuiltinCall call;
    const Place *places[BUILTIN_MAX_PARAMETERS]; /* of samplers and `out` arguments */
} PendingBuiltin;

static const IrValue *emit_builtin(Lowering *l, PendingBuiltin *pending)
{
    BuiltinCall *call = &pending->call;
    const BuiltinOverload *overload = call->overload;
    call->result = lower_new_values(l, overload->result);
    if (overload->parameter_count && overload->parameters[0]->base == TYPE_SAMPLER)
        return emit_texture_call(l, call, pending->places[0]);

    /* EmitVertex and EndPrimitive are the only ones with no result. */
    if (overload->result->base == TYPE_VOID)
        lower_outputs(l);
    FOR_EACH_BIT (i, overload->outputs)
        call->arguments[i] = lower_new_values(l, overload->parameters[i]);
    builtin_emit(l->b, call);
    FOR_EACH_BIT (i, overload->outputs)
        copy_out(l, pending->places[i], overload->parameters[i], call->arguments[i]);
    return call->result;
}

const IrValue *lower_builtin(Lowering *l, const Expression *call)
{
    PendingBuiltin *pending = ARENA_NEW(l->arena, PendingBuiltin);
    pending->call.overload = call->overload;
    pending->call.stage = l->kind;
    for (uint32_t i = 0; i < call->count; i++) {
        const Expression *argument = call->operands[i];
        if (argument->type->base == TYPE_SAMPLER || call->overload->outputs >> i & 1)
            pending->places[i] = lower_place(l, argument);
        else
            pending->call.arguments[i] = (IrValue *)lower_value(l, argument);
    }
    return emit_builtin(l, pending);
}
