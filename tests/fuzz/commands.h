/* Scripts of OpenGL calls, and the table of commands that commands.py makes from gl.xml.
 *
 * After the profile's line, each line of a script is a command and its arguments, between single spaces:
 *
 *     glBufferData GL_ARRAY_BUFFER 64 "abc%00 GL_STATIC_DRAW
 *     glUniform4fv 0 2 1,0.5,nan
 *
 * An argument is a list of items between commas, and an item is a number, the name of an enum, or a quotation
 * mark and then bytes, with %XX for any byte. An array repeats its items for as long as the other arguments
 * say that it is. "-" is NULL where OpenGL allows that, and a pointer that a bound buffer makes an offset is
 * a number. Names keep a script's meaning when the table changes.
 */
#pragma once

#include "dispatch/dispatch.h"
#include "gl/api.h"

enum { MOST_PARAMETERS = 16 };

typedef union Value {
    int64_t integer;
    double real;
    void *pointer;
} Value;

typedef enum Element {
    ELEMENT_VOID,
    ELEMENT_CHAR,
    ELEMENT_BYTE,
    ELEMENT_SHORT,
    ELEMENT_INT,
    ELEMENT_LONG,
    ELEMENT_FLOAT,
    ELEMENT_DOUBLE,
} Element;

/* What a parameter leads to. */
typedef enum Shape {
    SHAPE_VALUE,
    SHAPE_ARRAY,       /* `factor` elements, times the parameter `counter` if there is one; or a string */
    SHAPE_STRINGS,     /* likewise */
    SHAPE_LIMITED,     /* bufSize bytes */
    SHAPE_PIXELS,      /* an image, as the pixel storage modes lay it out */
    SHAPE_BLOCKS,      /* a compressed one */
    SHAPE_LEVEL,       /* a whole level of a texture */
    SHAPE_MAP,         /* control points */
    SHAPE_KEPT,        /* `size` elements, which later commands write */
    SHAPE_VERTICES,    /* which later commands read, at any index */
    SHAPE_RECORDS,     /* of indirect draws */
    SHAPE_INDICES,     /* `count` of them */
    SHAPE_INDEX_LISTS, /* those for each of `drawcount` draws */
    SHAPE_CALLBACK,
} Shape;

/* The buffer that makes a pointer an offset. */
typedef enum Bound {
    BOUND_NONE,
    BOUND_ARRAY,
    BOUND_ELEMENTS,
    BOUND_INDIRECT,
    BOUND_PACK,
    BOUND_UNPACK,
    BOUND_QUERY,
} Bound;

typedef struct Parameter {
    const char *name;
    Shape shape;
    Element element;
    Bound bound;
    bool is_written, may_be_null, has_unsigned_counter;
    int counter, factor;
    const uint16_t *group; /* the places in `enums` of those that it usually takes */
    size_t group_size;
} Parameter;

typedef struct Command {
    const char *name;
    void (*call)(DispatchFunction function, const Value *values);
    const Parameter *parameters;
    unsigned parameter_count;
    unsigned profiles; /* a bit for each Profile that has it */
} Command;

typedef struct Enum {
    const char *name;
    GLenum value;
} Enum;

/* Both are sorted by name. */
extern const Command commands[];
extern const Enum enums[];
extern const size_t command_count, enum_count;

/* recorder.c: writes the call down, and gives the driver's function. */
DispatchFunction recorder_note(const Command *command, const Value *values);

static inline size_t element_size(Element element)
{
    static const uint8_t sizes[] = {1, 1, 1, 2, 4, 8, 4, 8};
    return sizes[element];
}

static inline bool element_is_real(Element element)
{
    return element >= ELEMENT_FLOAT;
}

/* The number of elements of an array or of strings. */
static inline int64_t parameter_count(const Parameter *parameter, const Value *values)
{
    int64_t count = parameter->counter < 0 ? 1 : values[parameter->counter].integer;
    if (parameter->has_unsigned_counter)
        count = (uint32_t)count;
    return CLAMP(count, 0, INT32_MAX) * parameter->factor;
}
