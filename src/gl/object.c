/* A name table is a hash table with linear probing. Generated names count upwards and hash to themselves,
 * so a look-up is nearly always one probe, yet any name that an application picks costs no more memory.
 */
#include "gl/object.h"

#include <stdlib.h>

enum { MAX_NAME_RANGE = 1 << 24 };

struct NameEntry {
    GLuint name;    /* 0 in an empty entry */
    uint32_t steps; /* from the entry that the name hashes to */
    Object *object;
};

void *object_create(size_t size, GLuint name, void (*destroy)(Object *object))
{
    Object *object = calloc(1, size);
    if (object)
        *object = (Object){.references = 1, .name = name, .destroy = destroy};
    return object;
}

void *object_retain(void *object)
{
    if (object)
        reference_add(&((Object *)object)->references);
    return object;
}

void object_release(void *object)
{
    Object *base = object;
    if (!base || !reference_drop(&base->references))
        return;
    if (base->destroy)
        base->destroy(base);
    free(base->label);
    free(base);
}

GLuint object_name(const void *object)
{
    return object ? ((const Object *)object)->name : 0;
}

static NameEntry *entry_at(const NameTable *table, size_t index)
{
    return &table->entries[index & (table->capacity - 1)];
}

static NameEntry *find_entry(const NameTable *table, GLuint name)
{
    for (uint32_t steps = 0; name && table->count; steps++) {
        NameEntry *entry = entry_at(table, (size_t)name + steps);
        if (entry->name == name)
            return entry;
        if (!entry->name || entry->steps < steps)
            break;
    }
    return NULL;
}

/* Whichever entry is further from home takes a place, which keeps a search for a missing name short. */
static void add_entry(NameTable *table, GLuint name, Object *object)
{
    NameEntry adding = {name, 0, object};
    for (size_t index = name; adding.name; index++, adding.steps++) {
        NameEntry *entry = entry_at(table, index);
        if (!entry->name || entry->steps < adding.steps) {
            NameEntry displaced = *entry;
            *entry = adding;
            adding = displaced;
        }
    }
    table->count++;
}

static bool make_room(NameTable *table, size_t more)
{
    NameTable grown = {.capacity = MAX(table->capacity, 16), .last_generated = table->last_generated};
    while (grown.capacity < 2 * (table->count + more))
        grown.capacity *= 2;
    if (grown.capacity == table->capacity)
        return true;

    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->entries[i].name)
            add_entry(&grown, table->entries[i].name, table->entries[i].object);
    free(table->entries);
    *table = grown;
    return true;
}

bool names_generate(NameTable *table, GLsizei count, GLuint *names)
{
    if (!make_room(table, (size_t)MAX(count, 0)))
        return false;
    for (GLsizei i = 0; i < count; i++) {
        do
            names[i] = ++table->last_generated;
        while (!names[i] || find_entry(table, names[i]));
        add_entry(table, names[i], NULL);
    }
    return true;
}

bool names_generate_checked(Context *ctx, NameTable *table, GLsizei n, GLuint *names)
{
    REQUIRE_OR(false, n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    REQUIRE_MEMORY_OR(false, names_generate(table, n, names));
    return true;
}

/* The first of `count` free names that all come after `name`, or 0. */
static GLuint find_range(const NameTable *table, GLuint name, GLuint count)
{
    for (GLuint free_names = 0; ++name;) {
        free_names = find_entry(table, name) ? 0 : free_names + 1;
        if (free_names == count)
            return name - count + 1;
    }
    return 0;
}

bool names_generate_range(NameTable *table, GLuint count, GLuint *first)
{
    if (count > MAX_NAME_RANGE || !make_room(table, count))
        return false;
    *first = find_range(table, table->last_generated, count);
    if (!*first)
        *first = find_range(table, 0, count);
    for (GLuint i = 0; *first && i < count; i++) {
        table->last_generated = *first + i;
        add_entry(table, table->last_generated, NULL);
    }
    return true;
}

bool names_in_use(const NameTable *table, GLuint name)
{
    return find_entry(table, name);
}

void *names_find(const NameTable *table, GLuint name)
{
    const NameEntry *entry = find_entry(table, name);
    return entry ? entry->object : NULL;
}

bool names_insert(NameTable *table, Object *object)
{
    NameEntry *entry = find_entry(table, object->name);
    if (entry)
        entry->object = object;
    else if (make_room(table, 1))
        add_entry(table, object->name, object);
    else
        return false;
    return true;
}

void *names_create(NameTable *table, size_t size, GLuint name, void (*destroy)(Object *object))
{
    Object *object = object_create(size, name, destroy);
    if (object && names_insert(table, object))
        return object;
    free(object);
    return NULL;
}

void names_remove(NameTable *table, GLuint name)
{
    NameEntry *entry = find_entry(table, name);
    if (!entry)
        return;
    Object *object = entry->object;
    for (NameEntry *next; (next = entry_at(table, (size_t)(entry - table->entries) + 1))->steps; entry = next)
        *entry = (NameEntry){next->name, next->steps - 1, next->object};
    *entry = (NameEntry){0};
    table->count--;
    object_release(object);
}

void names_remove_range(NameTable *table, GLuint first, GLuint count)
{
    count = (GLuint)MIN(count, (UINT64_C(1) << 32) - first);
    if (count < table->capacity) {
        for (GLuint i = 0; i < count; i++)
            names_remove(table, first + i);
        return;
    }
    /* Removing an entry may move the next one into its place. */
    for (size_t i = 0; i < table->capacity; i++)
        while (table->entries[i].name && table->entries[i].name - first < count)
            names_remove(table, table->entries[i].name);
}

void *names_next(const NameTable *table, size_t *position)
{
    while (*position < table->capacity) {
        Object *object = table->entries[(*position)++].object;
        if (object)
            return object;
    }
    return NULL;
}

void names_free(NameTable *table)
{
    /* Emptied first, as an object's destructor may look in its table. */
    NameTable old = *table;
    *table = (NameTable){0};
    size_t position = 0;
    for (void *object; (object = names_next(&old, &position));)
        object_release(object);
    free(old.entries);
}

bool bindings_check_range(Context *ctx, GLuint first, GLsizei count, unsigned limit)
{
    REQUIRE_OR(false, count >= 0, GL_INVALID_VALUE, "count %d is negative", count);
    REQUIRE_OR(false, (uint64_t)first + (GLuint)count <= limit, GL_INVALID_OPERATION,
               "first is %u and count is %d, but there are %u binding points", first, count, limit);
    return true;
}
