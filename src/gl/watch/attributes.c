/* Sets a program's active attributes beside what the vertex array feeds them, a row for each location. */
#include "gl/watch/watcher.h"

#include "gl/draw.h"
#include "kernel/vertex.h"

typedef struct Row {
    unsigned attribute, array; /* the first is what the stage reads */
    const char *name;
    const Type *type;
    unsigned part, parts; /* of a matrix or an array */
    uint32_t siblings;    /* a bit for each array that feeds its variable */
} Row;

typedef enum Mismatch {
    MISMATCH_NONE,
    /* These are marked in a table, but programs also mean them, so they do not call for one. */
    MISMATCH_DISABLED,
    MISMATCH_NO_STRIDE,

    MISMATCH_NEVER_ENABLED,
    MISMATCH_FIRST_FAULT = MISMATCH_NEVER_ENABLED,
    MISMATCH_MISSING_COLUMN,
    MISMATCH_NO_BUFFER,
    MISMATCH_NEEDS_INTEGERS,
    MISMATCH_NEEDS_FLOATS,
    MISMATCH_NEEDS_DOUBLES,
    MISMATCH_DIVISORS,
    MISMATCH_STRIDE,
    MISMATCH_PAST_THE_END,
} Mismatch;

static const char *const phrases[] = {
    [MISMATCH_DISABLED] = "the array is disabled, and the value is the initial one",
    [MISMATCH_NO_STRIDE] = "the stride is 0, so every vertex reads the first element",
    [MISMATCH_NEVER_ENABLED] = "the array is set up but disabled; call glEnableVertexAttribArray",
    [MISMATCH_MISSING_COLUMN] = "this column of the matrix is missing; each needs an array of its own",
    [MISMATCH_NO_BUFFER] = "the array is enabled, but has no buffer",
    [MISMATCH_NEEDS_INTEGERS] = "an integer input is fed floats; use glVertexAttribIPointer",
    [MISMATCH_NEEDS_FLOATS] = "a float input is fed integers or doubles; use glVertexAttribPointer",
    [MISMATCH_NEEDS_DOUBLES] = "a double input is not fed doubles; use glVertexAttribLPointer",
    [MISMATCH_DIVISORS] = "the matrix's columns have different divisors",
    [MISMATCH_STRIDE] = "the stride is less than one element; it counts bytes",
    [MISMATCH_PAST_THE_END] = "the range goes past the end of the buffer",
};

/* By LegacyAttribute. */
static const char *const legacy_names[] = {
    "gl_Vertex",         "gl_Normal",         "gl_Color",          "gl_SecondaryColor", "gl_FogCoord",
    "edge flag",         "gl_MultiTexCoord0", "gl_MultiTexCoord1", "gl_MultiTexCoord2", "gl_MultiTexCoord3",
    "gl_MultiTexCoord4", "gl_MultiTexCoord5", "gl_MultiTexCoord6", "gl_MultiTexCoord7",
};

typedef struct Table {
    const VertexState *vertices;
    const Draw *draw;
    bool reads_vertices;
    size_t last_vertex;
    Row rows[ALL_ARRAYS];
    unsigned count;
    uint32_t read_arrays;
} Table;

static void add_row(Table *table, const Context *ctx, Row row)
{
    if (!(ctx->render.stages[STAGE_VERTEX]->attributes >> row.attribute & 1) || table->count == ALL_ARRAYS)
        return;
    row.array = vertex_source_of(ctx, row.attribute);
    table->rows[table->count++] = row;
    table->read_arrays |= 1U << row.array;
}

static void add_variable(Table *table, const Context *ctx, const Resource *input)
{
    unsigned columns = input->type->columns, parts = columns * MAX(input->array_size, 1);
    for (unsigned part = 0; input->location >= 0 && part < parts; part++) {
        unsigned location = (unsigned)input->location + part;
        uint32_t siblings = ((1U << columns) - 1) << (location - part % columns);
        add_row(table, ctx, (Row){location, 0, input->name, input->type, part, parts, siblings});
    }
}

static void fill_table(Table *table, Context *ctx)
{
    const Draw *draw = ctx->watcher->array_draw;
    const Executable *executable = program_executable(ctx, STAGE_VERTEX);
    Elements elements = {0};
    bool has_indices = !draw->index_size || (draw->indices && draw->index_offset < draw->indices->size);
    *table = (Table){&ctx->vertices, draw, has_indices && draw_find_elements(ctx, draw, &elements)};
    table->last_vertex = elements.last;
    if (executable)
        ARRAY_EACH (input, executable->linked->resources[INTERFACE_INPUT].entries)
            add_variable(table, ctx, *input);
    for (unsigned i = 0; i < COUNT(legacy_names); i++)
        add_row(table, ctx, (Row){LEGACY_VERTEX + i, 0, legacy_names[i], type_vector(TYPE_FLOAT, 4), 0, 1});
}

static const VertexBinding *binding_of(const Table *table, unsigned array)
{
    const VertexArray *object = table->vertices->bound;
    return &object->bindings[object->attributes[array].binding];
}

/* The size that a buffer must have for what the draw reads of an array. */
static uint64_t bytes_needed(const Table *table, unsigned index)
{
    const AttributeArray *array = &table->vertices->bound->attributes[index];
    const VertexBinding *binding = binding_of(table, index);
    uint64_t last = binding->divisor ? (uint64_t)table->draw->base_instance +
                                           (table->draw->instances - 1) / binding->divisor
                                     : table->last_vertex;
    return (uint64_t)binding->offset + array->relative_offset + last * (uint64_t)binding->stride +
           attribute_size(array->format);
}

static Mismatch judge_disabled(const Table *table, const Row *row)
{
    const VertexArray *object = table->vertices->bound;
    const uint32_t initial[4] = {[3] = float_bits(1)};
    const VertexBinding *binding = binding_of(table, row->array);
    if (memcmp(table->vertices->current[row->array], initial, sizeof initial) != 0 ||
        row->array >= LEGACY_VERTEX)
        return MISMATCH_NONE;
    if ((binding->buffer || binding->client_memory) && !(object->ever_enabled >> row->array & 1))
        return MISMATCH_NEVER_ENABLED;
    return object->enabled & row->siblings ? MISMATCH_MISSING_COLUMN : MISMATCH_DISABLED;
}

static Mismatch judge_format(const AttributeArray *array, BaseType base)
{
    if (base == TYPE_DOUBLE)
        return array->is_long ? MISMATCH_NONE : MISMATCH_NEEDS_DOUBLES;
    if (base == TYPE_FLOAT)
        return array->is_long || array->format.integer ? MISMATCH_NEEDS_FLOATS : MISMATCH_NONE;
    return array->format.integer ? MISMATCH_NONE : MISMATCH_NEEDS_INTEGERS;
}

static Mismatch judge(const Table *table, const Row *row)
{
    const VertexArray *object = table->vertices->bound;
    if (!(object->enabled >> row->array & 1))
        return judge_disabled(table, row);
    const AttributeArray *array = &object->attributes[row->array];
    const VertexBinding *binding = binding_of(table, row->array);
    unsigned size = attribute_size(array->format), stride = (unsigned)binding->stride;
    if (!binding->buffer && !binding->client_memory)
        return MISMATCH_NO_BUFFER;
    Mismatch format = row->array < LEGACY_VERTEX ? judge_format(array, row->type->base) : MISMATCH_NONE;
    if (format)
        return format;
    FOR_EACH_BIT (other, row->siblings & object->enabled & ((1U << row->array) - 1))
        if (binding_of(table, (unsigned)other)->divisor != binding->divisor)
            return MISMATCH_DIVISORS;
    /* Elements may overlap on purpose, but then by whole components. */
    if (stride && stride < size &&
        (stride % MAX(size / array->format.components, 1) || stride == array->format.components))
        return MISMATCH_STRIDE;
    if (binding->buffer && table->reads_vertices &&
        bytes_needed(table, row->array) > (uint64_t)binding->buffer->size)
        return MISMATCH_PAST_THE_END;
    return stride || binding->divisor ? MISMATCH_NONE : MISMATCH_NO_STRIDE;
}

static uint64_t index_bytes_needed(const Draw *draw)
{
    return draw->index_offset + (uint64_t)draw->count * draw->index_size;
}

static bool indices_pass_the_end(const Table *table)
{
    const Buffer *elements = table->vertices->bound->elements;
    uint64_t size = elements ? (uint64_t)elements->size : 0;
    return table->draw->index_size && elements &&
           (table->draw->index_offset >= size || index_bytes_needed(table->draw) > size);
}

/* ---- Words ---- */

static void pad(Text *text, size_t line_start, int column)
{
    text_printf(text, "%*s", MAX(column - (int)(text->length - line_start), 2), "");
}

static void describe_constant(Text *text, const uint32_t value[4], BaseType base)
{
    text_printf(text, "disabled, so the constant ");
    for (unsigned i = 0; i < 4; i++) {
        text_printf(text, i ? ", " : "(");
        if (base == TYPE_INT || base == TYPE_UINT)
            text_printf(text, base == TYPE_INT ? "%d" : "%u", value[i]);
        else
            describe_numbers(text, "%g", bits_float(value[i]));
    }
    text_printf(text, ")");
}

static void describe_array(Text *text, const Table *table, unsigned index)
{
    const AttributeArray *array = &table->vertices->bound->attributes[index];
    const VertexBinding *binding = binding_of(table, index);
    text_printf(text, "%u x %s%s, stride %d, ", array->format.components,
                enum_name(vertex_type_enum(array->format.type)),
                array->format.integer      ? " as integers"
                : array->is_long           ? " as doubles"
                : array->format.normalized ? " normalised"
                                           : "",
                binding->stride);
    if (binding->divisor)
        text_printf(text, "divisor %u, ", binding->divisor);
    if (!binding->buffer) {
        text_printf(text, binding->client_memory ? "client memory" : "no buffer");
        return;
    }
    text_printf(text, "offset %llu in ", (unsigned long long)binding->offset + array->relative_offset);
    describe_object(text, "buffer", binding->buffer);
    text_printf(text, " of %lld bytes", (long long)binding->buffer->size);
}

static size_t begin_row(Text *text, bool is_marked, unsigned location)
{
    size_t start = text->length + 1;
    text_printf(text, location < LEGACY_VERTEX ? "\n  %c %8u  " : "\n  %c           ", is_marked ? '!' : ' ',
                location);
    return start;
}

enum { FEED_COLUMN = 40 };

static void describe_row(Text *text, const Table *table, const Row *row, Mismatch mismatch)
{
    size_t start = begin_row(text, mismatch, row->attribute);
    text_printf(text, "%s %s", row->type->name, row->name);
    if (row->parts > 1)
        text_printf(text, ", %s %u", row->parts == row->type->columns ? "column" : "part", row->part);
    pad(text, start, FEED_COLUMN);
    if (table->vertices->bound->enabled >> row->array & 1)
        describe_array(text, table, row->array);
    else
        describe_constant(text, table->vertices->current[row->array], row->type->base);
    if (mismatch)
        text_printf(text, "\n%*s^ %s", FEED_COLUMN, "", phrases[mismatch]);
    if (mismatch == MISMATCH_PAST_THE_END)
        text_printf(text, ": the draw needs %llu bytes", (unsigned long long)bytes_needed(table, row->array));
}

static void describe_elements(Text *text, const Table *table)
{
    const Draw *draw = table->draw;
    const Buffer *elements = table->vertices->bound->elements;
    size_t start = begin_row(text, indices_pass_the_end(table), LEGACY_VERTEX);
    text_printf(text, "element buffer");
    pad(text, start, FEED_COLUMN);
    if (elements) {
        describe_object(text, "buffer", elements);
        text_printf(text, " of %lld bytes", (long long)elements->size);
    } else {
        text_printf(text, "none");
    }
    if (!draw->index_size)
        text_printf(text, elements ? ", which this draw does not read" : ", and this draw needs none");
    else
        text_printf(text, "; %u indices of %u bits from %s", draw->count, 8 * draw->index_size,
                    elements ? "offset" : "client memory");
    if (draw->index_size && elements)
        text_printf(text, " %zu", draw->index_offset);
    if (draw->index_size && table->reads_vertices)
        text_printf(text, ", which reach vertex %zu", table->last_vertex);
    if (indices_pass_the_end(table))
        text_printf(text, "\n%*s^ %s: the draw needs %llu bytes", FEED_COLUMN, "",
                    phrases[MISMATCH_PAST_THE_END], (unsigned long long)index_bytes_needed(draw));
}

static uint32_t unread_arrays(const Table *table)
{
    return table->vertices->bound->enabled & ~table->read_arrays & ((1U << MAX_ATTRIBUTES) - 1);
}

static bool describe_table(Text *text, const Table *table)
{
    bool is_marked = indices_pass_the_end(table);
    size_t start = text->length + 1;
    text_printf(text, "\n    location  active attribute");
    pad(text, start, FEED_COLUMN);
    describe_object(text, "fed by vertex array", table->vertices->bound);
    for (const Row *row = table->rows; row < table->rows + table->count; row++) {
        Mismatch mismatch = judge(table, row);
        describe_row(text, table, row, mismatch);
        is_marked |= mismatch != MISMATCH_NONE;
    }
    FOR_EACH_BIT (array, unread_arrays(table)) {
        start = begin_row(text, false, (unsigned)array);
        text_printf(text, "none");
        pad(text, start, FEED_COLUMN);
        describe_array(text, table, (unsigned)array);
    }
    describe_elements(text, table);
    return is_marked;
}

bool attributes_describe(Text *text, Context *ctx)
{
    Table table;
    fill_table(&table, ctx);
    bool is_blank = !table.count && !unread_arrays(&table) && !table.draw->index_size;
    return !is_blank && describe_table(text, &table);
}

/* A disabled attribute beside an array that nothing reads suggests a wrong location. */
static bool is_misplaced(Context *ctx, const Table *table, const Row *row, const Draw *draw)
{
    MessageKey key = report_key(ctx, CAUSE_ATTRIBUTES, row->attribute);
    return draw && row->type->base == TYPE_FLOAT && row->parts == 1 && unread_arrays(table) &&
           !(table->vertices->bound->ever_enabled >> row->array & 1) && report_is_worth_probing(ctx, key) &&
           probe_needs_attribute(ctx->watcher->probe, &ctx->render, draw, row->attribute);
}

bool attributes_examine(Context *ctx, const Draw *draw)
{
    Table table;
    fill_table(&table, ctx);
    uint64_t faults = indices_pass_the_end(&table);
    for (const Row *row = table.rows; row < table.rows + table.count; row++) {
        Mismatch mismatch = judge(&table, row);
        if (mismatch >= MISMATCH_FIRST_FAULT ||
            (mismatch == MISMATCH_DISABLED && is_misplaced(ctx, &table, row, draw)))
            faults |= 1U << mismatch;
    }
    Report report = {report_key(ctx, CAUSE_ATTRIBUTES, faults)};
    if (!faults || report_is_stale(ctx, report.key))
        return faults;
    describe_work(&report.text, ctx, table.draw);
    text_printf(&report.text, " has vertex arrays that do not match it:");
    describe_table(&report.text, &table);
    report_give(ctx, &report);
    return true;
}
