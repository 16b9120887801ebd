/* Inlines calls. All arguments are evaluated first, from left to right; then they are copied in, the body
 * runs, and `out` parameters are copied back to the places that their arguments had before it. */
#include "glsl/lower/lowering.h"

const IrValue *lower_function(Lowering *l, const Definition *definition)
{
    const Function *function = definition->function;
    Frame *caller = l->frame, *frame = ARENA_NEW(l->arena, Frame);
    frame->unit = definition->unit;
    frame->is_precise = function->is_precise;
    if (function->returns_early) {
        frame->result = place_create(l, function->result, NULL, NULL);
        frame->end = ir_block(l->b);
    }
    Exits exits = exits_begin(&l->stores, frame->end);
    l->frame = frame;
    lower_statements(l, function->body);
    l->frame = caller;

    if (function->returns_early) {
        ir_end_block(l->b);
        exits_end(l->b, &l->stores, exits);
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

static const IrValue *invoke(Lowering *l, const Definition *definition, const Argument *arguments)
{
    uint32_t count = definition->function->parameters.count;
    for (uint32_t i = 0; i < count; i++)
        place_declare_parameter(l, parameter_binding(definition, i), arguments[i].source);
    const IrValue *result = lower_function(l, definition);
    for (uint32_t i = 0; i < count; i++) {
        const Place *parameter = parameter_binding(definition, i)->place;
        if (arguments[i].target)
            copy_out(l, arguments[i].target, parameter->type, place_load(l, parameter));
    }
    return result;
}

static const IrValue *invoke_subroutine(Lowering *l, const Definition *type, IrValue index,
                                        const Argument *arguments)
{
    const Place *result = place_create(l, type->function->result, NULL, NULL);
    ARRAY_EACH (subroutine, type->subroutines) {
        ir_if(l->b, ir_eq(l->b, index, ir_int(l->b, (*subroutine)->index)));
        place_store(l, result, invoke(l, *subroutine, arguments));
        ir_end_if(l->b);
    }
    return place_load(l, result);
}

const IrValue *lower_call(Lowering *l, const Expression *call)
{
    const Definition *definition = l->frame->unit->definitions[call->function->number];
    if (!definition) {
        l->stage->undefined = call->function->name;
        longjmp(*l->arena->escape, LOWER_ESCAPE_UNDEFINED);
    }
    uint32_t count = call->function->parameters.count;
    IrValue index = count < call->count ? *lower_value(l, call->operands[count]) : 0;
    Argument *arguments = ARENA_ARRAY(l->arena, Argument, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] =
            evaluate_argument(l, lower_place(l, call->operands[i]), parameter_binding(definition, i));
    return index ? invoke_subroutine(l, definition, index, arguments) : invoke(l, definition, arguments);
}

/* ---- Built-in functions ---- */

typedef struct PendingBuiltin {
    BuiltinCall call;
    const Place *places[BUILTIN_MAX_PARAMETERS]; /* of the arguments that are not values */
} PendingBuiltin;

static const IrValue *emit_opaque_call(Lowering *l, const Place *opaque, const void *user)
{
    BuiltinCall call = *(const BuiltinCall *)user;
    call.sampler_variable = opaque->backing->owner->index;
    call.sampler_word = opaque->start;
    builtin_emit(l->b, &call);
    return call.result;
}

static const IrValue *interpolate(Lowering *l, const Place *input, const BuiltinCall *call)
{
    IrValue at[2] = {0};
    if (call->overload->parameter_count > 1)
        memcpy(at, call->arguments[1], call->overload->parameters[1]->words * sizeof *at);
    Place moved = *input;
    moved.at = at;
    return place_load(l, &moved);
}

static const IrValue *emit_builtin(Lowering *l, PendingBuiltin *pending)
{
    BuiltinCall *call = &pending->call;
    const BuiltinOverload *overload = call->overload;
    call->result = lower_new_values(l, overload->result);
    if (overload->kind == BUILTIN_OPAQUE)
        return place_branch(l, place_of_opaque(l, pending->places[0]), overload->result, emit_opaque_call,
                            call);
    if (overload->kind == BUILTIN_ATOMIC)
        return place_update(l, pending->places[0], call);
    if (overload->kind == BUILTIN_INTERPOLATE)
        return interpolate(l, pending->places[0], call);

    uint32_t stream = 0;
    if (overload->kind == BUILTIN_EMITS &&
        (!overload->parameter_count || ir_is_constant(l->b, *call->arguments[0], &stream)))
        lower_outputs(l, stream);
    FOR_EACH_BIT (i, overload->outputs)
        call->arguments[i] = lower_new_values(l, overload->parameters[i]);
    builtin_emit(l->b, call);
    FOR_EACH_BIT (i, overload->outputs)
        copy_out(l, pending->places[i], overload->parameters[i], call->arguments[i]);
    return call->result;
}

const IrValue *lower_builtin(Lowering *l, const Expression *call)
{
    const BuiltinOverload *overload = call->overload;
    bool locates = overload->kind == BUILTIN_OPAQUE || overload->kind == BUILTIN_ATOMIC ||
                   overload->kind == BUILTIN_INTERPOLATE;
    PendingBuiltin *pending = ARENA_NEW(l->arena, PendingBuiltin);
    pending->call.overload = overload;
    pending->call.stage = l->kind;
    for (uint32_t i = 0; i < call->count; i++) {
        if ((overload->outputs | locates) >> i & 1)
            pending->places[i] = lower_place(l, call->operands[i]);
        else
            pending->call.arguments[i] = (IrValue *)lower_value(l, call->operands[i]);
    }
    return emit_builtin(l, pending);
}
