/* What all OpenGL objects have in common, and the tables that give them names. */
#pragma once

#include "base/reference.h"
#include "gl/api.h"

typedef struct Object Object;

/* The first member of every object. Its name table holds one reference, and each binding another. */
struct Object {
    References references;
    GLuint name;
    char *label;
    void (*destroy)(Object *object); /* releases what the object holds, but not its own memory; may be NULL */
};

/* A zeroed object of `size` bytes with one reference. NULL when memory has run out. */
void *object_create(size_t size, GLuint name, void (*destroy)(Object *object));
/* These take a pointer to any object, or NULL. */
void *object_retain(void *object);
void object_release(void *object);
GLuint object_name(const void *object);

/* Makes a binding point hold another object, or NULL. */
#define OBJECT_BIND(binding, object) \
    do { \
        void *bound_before = (binding); \
        (binding) = object_retain(object); \
        object_release(bound_before); \
    } while (0)

typedef struct NameEntry NameEntry;

/* A name is free, reserved (generated, but with no object yet), or has an object. A zeroed table is ready. */
typedef struct NameTable {
    NameEntry *entries;
    size_t count, capacity;
    GLuint last_generated;
} NameTable;

/* Reserves `count` free names. False when memory has run out. */
bool names_generate(NameTable *table, GLsizei count, GLuint *names);
/* The same for a glGen* or glCreate* command. False after recording an error. */
bool names_generate_checked(Context *ctx, NameTable *table, GLsizei n, GLuint *names);
/* Reserves consecutive names, at least one. `first` is 0 if no such range is free. False when memory has run
 * out. */
bool names_generate_range(NameTable *table, GLuint count, GLuint *first);
bool names_in_use(const NameTable *table, GLuint name); /* reserved, or with an object */
void *names_find(const NameTable *table, GLuint name);  /* the object, or NULL */
/* Gives the object's name and the caller's reference to the table. False when memory has run out. */
bool names_insert(NameTable *table, Object *object);
/* object_create and names_insert in one. NULL when memory has run out. */
void *names_create(NameTable *table, size_t size, GLuint name, void (*destroy)(Object *object));
/* Frees a name, and releases its object if it has one. */
void names_remove(NameTable *table, GLuint name);
void names_remove_range(NameTable *table, GLuint first, GLuint count);
/* Walks the objects, from a position of 0 until the result is NULL. The table must not change meanwhile. */
void *names_next(const NameTable *table, size_t *position);
void names_free(NameTable *table);

/* Checks the binding points of a command that binds several objects. False after recording an error. */
bool bindings_check_range(Context *ctx, GLuint first, GLsizei count, unsigned limit);
