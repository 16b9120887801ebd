#include "kernel/image.h"

#include "kernel/sampling.h"
#include "kernel/texel.h"

void image_describe(TextureTarget target, const TextureSource *source, SamplerKey *key,
                    TextureDescriptor *descriptor)
{
    TextureSource level = *source;
    level.level_count = 1;
    sampler_describe(target, &level, &(SamplerState){.swizzle = {SWIZZLE_R, SWIZZLE_G, SWIZZLE_B, SWIZZLE_A}},
                     key, descriptor);
    *key = (SamplerKey){.format = key->format, .has_border = key->has_border};
}

static void load(const Sampling *s, IrAddress address, IrValue inside, IrValue results[4])
{
    mix_channels(s, sampler_fetch(s, address, inside), results);
    for (unsigned i = 0; i < 4; i++)
        results[i] = reinterpret(s->b, s->access->result_type, results[i]);
}

static void store(const Sampling *s, IrAddress address, IrValue writes, const IrValue *values)
{
    IrBuilder *b = s->b;
    IrValue channels[4], words[4];
    for (unsigned i = 0; i < 4; i++)
        channels[i] = reinterpret(b, layout_is_integer(&s->layout) ? IR_INT : IR_FLOAT, values[i]);
    texel_pack(b, &s->layout, channels, words);
    ir_if(b, writes);
    texel_store(b, &s->layout, address, words);
    ir_end_if(b);
}

/* A helper lane seems to succeed, so that a loop that retries the operation ends. */
static IrValue update(IrBuilder *b, const ImageAccess *access, IrAddress address, IrValue inside)
{
    IrValue expected = access->operands[IMAGE_EXPECTED], zero = ir_int(b, 0);
    IrVariable result = ir_variable(b, IR_INT);
    ir_set(b, result, expected ? ir_select(b, access->may_write, zero, expected) : zero);
    ir_if(b, ir_logical_and(b, inside, access->may_write));
    ir_set(b, result,
           ir_atomic(b, access->atomic, address, reinterpret(b, IR_INT, access->operands[IMAGE_VALUE]),
                     expected));
    ir_end_if(b);
    return reinterpret(b, access->result_type, ir_get(b, result));
}

void image_build(IrBuilder *b, const SamplerKey *key, IrAddress descriptor, const ImageAccess *access,
                 IrValue results[4])
{
    for (unsigned i = 0; i < 4; i++)
        results[i] = ir_constant(b, access->result_type == IR_FLOAT ? IR_FLOAT : IR_INT, 0);
    if (key->format == FORMAT_NONE)
        return;

    IrValue operands[TEXTURE_OPERAND_COUNT] = {[TEXTURE_LOD] = access->operands[IMAGE_SAMPLE]};
    memcpy(&operands[TEXTURE_COORDINATES], &access->operands[IMAGE_COORDINATES], 3 * sizeof *operands);
    TextureAccess lookup = {access->operation == IMAGE_SAMPLES ? TEXTURE_QUERY_SAMPLES : TEXTURE_SIZE,
                            access->target, access->result_type, operands};
    Sampling s = sampler_begin(b, key, descriptor, &lookup);
    if (access->operation == IMAGE_SIZE || access->operation == IMAGE_SAMPLES) {
        sampler_query(&s, results);
        return;
    }

    IrValue inside;
    IrAddress address = sampler_find_texel(&s, &inside);
    address.constant = false;
    if (access->operation == IMAGE_LOAD)
        load(&s, address, inside, results);
    else if (access->operation == IMAGE_STORE)
        store(&s, address, ir_logical_and(b, inside, access->may_write), &access->operands[IMAGE_VALUE]);
    else if (s.layout.bytes == sizeof(uint32_t))
        results[0] = update(b, access, address, inside);
}
