#include "shader/resource.h"

static const char first_element[] = "[0]";
enum { FIRST_ELEMENT_LENGTH = sizeof first_element - 1 };

Resource *resources_add(Arena *arena, ResourceList *list, const char *name, const Type *type)
{
    size_t length = strlen(name);
    bool has_subscript = !list->keeps_subscripts && length > FIRST_ELEMENT_LENGTH &&
                         !strcmp(name + length - FIRST_ELEMENT_LENGTH, first_element);
    bool has_elements = type && type->base == TYPE_ARRAY;

    Resource *resource = ARENA_NEW(arena, Resource);
    *resource = (Resource){
        .name = arena_string(arena, name, length),
        .name_length = (uint32_t)length,
        .is_array = has_subscript || has_elements,
        .type = has_elements ? type->element : type,
        .array_size = has_elements ? type->length : 1,
        .location = -1,
        .colour_index = -1,
        .block = -1,
        .buffer = -1,
        .offset = -1,
        .array_stride = -1,
        .matrix_stride = -1,
    };

    uint32_t *index = arena_copy(arena, &list->entries.count, sizeof *index);
    if (length)
        map_put(arena, &list->indices, resource->name, has_subscript ? length - FIRST_ELEMENT_LENGTH : length,
                index);
    ARRAY_PUSH(arena, list->entries, resource);
    list->longest_name = MAX(list->longest_name, resource->name_length + 1);
    return resource;
}

const char *resource_parse_subscript(const char *text, uint32_t *subscript)
{
    enum { MOST_DIGITS = 9 };
    if (*text++ != '[')
        return NULL;
    size_t digits = strspn(text, "0123456789");
    if (!digits || digits > MOST_DIGITS || text[digits] != ']' || (digits > 1 && text[0] == '0'))
        return NULL;

    *subscript = 0;
    for (size_t i = 0; i < digits; i++)
        *subscript = *subscript * 10 + (uint32_t)(text[i] - '0');
    return text + digits + 1;
}

int resources_find(const ResourceList *list, const char *name, uint32_t *element)
{
    *element = 0;
    const uint32_t *index = map_get(&list->indices, name, strlen(name));
    if (index)
        return (int)*index;

    const char *bracket = strrchr(name, '[');
    const char *rest = bracket ? resource_parse_subscript(bracket, element) : NULL;
    if (!rest || *rest)
        return -1;
    index = map_get(&list->indices, name, (size_t)(bracket - name));
    if (!index)
        return -1;
    const Resource *resource = list->entries.items[*index];
    return resource->is_array && *element < MAX(resource->array_size, 1) ? (int)*index : -1;
}
