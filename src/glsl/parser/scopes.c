/* Names, and what they mean in each scope. */
#include "base/prefix.h"
#include "glsl/parser/parser.h"

Name *scope_intern(Parser *p, const char *text, size_t length)
{
    Name *name = map_get(&p->names, text, length);
    if (!name) {
        name = ARENA_NEW(p->scratch, Name);
        name->text = arena_string(p->arena, text, length);
        keyword_classify(p->dialect, name, length);
        map_put(p->scratch, &p->names, name->text, length, name);
    }
    return name;
}

Name *scope_name(Parser *p, const char *text)
{
    return scope_intern(p, text, strlen(text));
}

void scope_enter(Parser *p)
{
    p->scope++;
}

void scope_leave(Parser *p)
{
    for (; p->symbols && p->symbols->scope == p->scope; p->symbols = p->symbols->previous)
        p->symbols->name->symbol = p->symbols->hidden;
    p->scope--;
}

bool name_is_builtin(const Name *name)
{
    return begins_with(name->text, "gl_");
}

Symbol *scope_push(Parser *p, Name *name, SymbolKind kind)
{
    Symbol *symbol = ARENA_NEW(p->scratch, Symbol);
    *symbol = (Symbol){kind, p->scope, name, .hidden = name->symbol, .previous = p->symbols};
    return name->symbol = p->symbols = symbol;
}

Symbol *scope_declare(Parser *p, Name *name, Location location, SymbolKind kind)
{
    CHECK(p, !name_is_builtin(name), location, "cannot declare '%s': names that begin with gl_ are reserved",
          name->text);
    CHECK(p, !name->symbol || name->symbol->scope != p->scope, location,
          "'%s' is already declared in this scope", name->text);
    return scope_push(p, name, kind);
}

Symbol *scope_declare_builtin(Parser *p, Name *name)
{
    name->symbol = ARENA_NEW(p->scratch, Symbol);
    name->symbol->name = name;
    return name->symbol;
}

Symbol *scope_find(Parser *p, Name *name)
{
    return name->symbol || !name_is_builtin(name) ? name->symbol : builtin_declare(p, name);
}

Variable *variable_create(Parser *p, const char *name, const Type *type, StorageClass storage, bool is_global)
{
    VariableMode mode = storage == STORAGE_IN       ? VARIABLE_INPUT
                        : storage == STORAGE_OUT    ? VARIABLE_OUTPUT
                        : storage == STORAGE_BUFFER ? VARIABLE_BUFFER
                                                    : VARIABLE_UNIFORM;
    Variable *variable = ARENA_NEW(p->arena, Variable);
    variable->declared =
        (ShaderVariable){.name = name, .type = type, .mode = mode, .location = -1, .index = -1};
    variable->storage = storage;
    variable->is_global = is_global;
    variable->is_read_only =
        storage == STORAGE_CONST || storage == STORAGE_UNIFORM || (is_global && storage == STORAGE_IN);
    variable->number = p->unit->variables.count;
    ARRAY_PUSH(p->arena, p->unit->variables, variable);
    return variable;
}
