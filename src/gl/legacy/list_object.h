/* The inside of a display list. */
#pragma once

#include "gl/legacy/list.h"
#include "gl/legacy/mesh.h"

typedef struct ListCommand {
    Replay *replay;
    const void *arguments;
    const char *name;
    unsigned traits;          /* CommandTrait bits */
    const PixelStore *unpack; /* how its copy of an image is laid out, or NULL */
} ListCommand;

typedef struct ListMesh {
    Mesh mesh;
    Storage *storage;
    AttributeValue left[]; /* the current value that it leaves of each attribute in its layout */
} ListMesh;

struct DisplayList {
    Object object;
    bool is_incomplete; /* memory ran out */
    ARRAY(ListCommand) commands;
    ARRAY(void *) copies;
    ARRAY(ListMesh *) meshes;
};

void list_execute_step(Context *ctx, const Step *step);
/* Adds a command whose arguments the list owns already. */
void list_append(DisplayList *list, ListCommand command);
/* Turns ctx->lists.steps into commands, and empties it. */
void list_compile_steps(Context *ctx);
/* The bytes of each offset that glCallLists takes; 0 for a type that it refuses. */
unsigned list_offset_size(GLenum type);
