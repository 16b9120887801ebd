/* An alpha is taken as the part of the pixel that its colour covers. Where only the source or the destination
 * covers it, that colour stays. Where both do, the equation mixes their base colours: those before they were
 * multiplied by alpha. A division whose divisor may be zero is always dropped by a select.
 */
#include "kernel/blend_advanced.h"

#include "ir/maths.h"

typedef struct Rgb {
    IrValue at[3];
} Rgb;

static IrValue inverse(IrBuilder *b, IrValue x)
{
    return ir_fsub(b, ir_float(b, 1), x);
}

static IrValue twice(IrBuilder *b, IrValue x)
{
    return ir_fadd(b, x, x);
}

static IrValue at_most(IrBuilder *b, IrValue x, float limit)
{
    return ir_fle(b, x, ir_float(b, limit));
}

/* ---- Equations that take each channel alone (table 15.3) ---- */

static IrValue hard_light(IrBuilder *b, IrValue light, IrValue base)
{
    return ir_select(b, at_most(b, light, 0.5F), twice(b, ir_fmul(b, light, base)),
                     inverse(b, twice(b, ir_fmul(b, inverse(b, light), inverse(b, base)))));
}

static IrValue soft_light(IrBuilder *b, IrValue light, IrValue base)
{
    IrValue quadratic = ir_fma(b, ir_fma(b, base, ir_float(b, 16), ir_float(b, -12)), base, ir_float(b, 3));
    IrValue lighter = ir_select(b, at_most(b, base, 0.25F), ir_fmul(b, base, quadratic),
                                ir_fsub(b, ir_fsqrt(b, base), base));
    IrValue reach = ir_select(b, at_most(b, light, 0.5F), ir_fmul(b, base, inverse(b, base)), lighter);
    return ir_fma(b, ir_fsub(b, twice(b, light), ir_float(b, 1)), reach, base);
}

/* The quotient within [0, 1]. A dividend of 0 decides before a divisor of 0 does. */
static IrValue unit_ratio(IrBuilder *b, IrValue dividend, IrValue divisor)
{
    IrValue one = ir_float(b, 1);
    IrValue ratio = ir_select(b, at_most(b, divisor, 0), one, ir_fmin(b, one, ir_fdiv(b, dividend, divisor)));
    return ir_select(b, at_most(b, dividend, 0), ir_float(b, 0), ratio);
}

static IrValue mix_channel(IrBuilder *b, BlendEquation equation, IrValue source, IrValue destination)
{
    switch (equation) {
    case BLEND_MULTIPLY:
        return ir_fmul(b, source, destination);
    case BLEND_SCREEN:
        return ir_fma(b, source, inverse(b, destination), destination);
    case BLEND_OVERLAY:
        return hard_light(b, destination, source);
    case BLEND_DARKEN:
        return ir_fmin(b, source, destination);
    case BLEND_LIGHTEN:
        return ir_fmax(b, source, destination);
    case BLEND_COLOUR_DODGE:
        return unit_ratio(b, destination, inverse(b, source));
    case BLEND_COLOUR_BURN:
        return inverse(b, unit_ratio(b, inverse(b, destination), source));
    case BLEND_HARD_LIGHT:
        return hard_light(b, source, destination);
    case BLEND_SOFT_LIGHT:
        return soft_light(b, source, destination);
    case BLEND_DIFFERENCE:
        return ir_fabs(b, ir_fsub(b, destination, source));
    default: /* BLEND_EXCLUSION */
        return ir_fma(b, source, inverse(b, twice(b, destination)), destination);
    }
}

/* ---- Equations of hue, saturation and luminosity (table 15.4) ---- */

static IrValue least(IrBuilder *b, Rgb colour)
{
    return ir_fmin(b, ir_fmin(b, colour.at[0], colour.at[1]), colour.at[2]);
}

static IrValue greatest(IrBuilder *b, Rgb colour)
{
    return ir_fmax(b, ir_fmax(b, colour.at[0], colour.at[1]), colour.at[2]);
}

static IrValue saturation(IrBuilder *b, Rgb colour)
{
    return ir_fsub(b, greatest(b, colour), least(b, colour));
}

static IrValue luminosity(IrBuilder *b, Rgb colour)
{
    IrValue red = ir_fmul(b, colour.at[0], ir_float(b, 0.30F));
    return ir_fma(b, colour.at[2], ir_float(b, 0.11F), ir_fma(b, colour.at[1], ir_float(b, 0.59F), red));
}

/* The share of `reach` that fits in `room`. */
static IrValue share_that_fits(IrBuilder *b, IrValue reach, IrValue room)
{
    IrValue passes = ir_flt(b, ir_fmax(b, room, ir_float(b, 0)), reach);
    return ir_select(b, passes, ir_fdiv(b, room, reach), ir_float(b, 1));
}

/* Moves a colour to the luminosity of another, and then towards that grey until it lies within [0, 1]. */
static Rgb with_luminosity(IrBuilder *b, Rgb colour, Rgb other)
{
    IrValue own = luminosity(b, colour), grey = luminosity(b, other);
    for (unsigned i = 0; i < 3; i++)
        colour.at[i] = ir_fsub(b, colour.at[i], own);
    IrValue scale = ir_fmul(b, share_that_fits(b, ir_fneg(b, least(b, colour)), grey),
                            share_that_fits(b, greatest(b, colour), inverse(b, grey)));
    for (unsigned i = 0; i < 3; i++)
        colour.at[i] = ir_fma(b, colour.at[i], scale, grey);
    return colour;
}

static Rgb with_saturation(IrBuilder *b, Rgb colour, Rgb other)
{
    IrValue own = saturation(b, colour), low = least(b, colour);
    IrValue scale = ir_select(b, at_most(b, own, 0), ir_float(b, 0), ir_fdiv(b, saturation(b, other), own));
    for (unsigned i = 0; i < 3; i++)
        colour.at[i] = ir_fmul(b, ir_fsub(b, colour.at[i], low), scale);
    return colour;
}

static Rgb mix(IrBuilder *b, BlendEquation equation, Rgb source, Rgb destination)
{
    switch (equation) {
    case BLEND_HUE:
        return with_luminosity(b, with_saturation(b, source, destination), destination);
    case BLEND_SATURATION:
        return with_luminosity(b, with_saturation(b, destination, source), destination);
    case BLEND_COLOUR:
        return with_luminosity(b, source, destination);
    case BLEND_LUMINOSITY:
        return with_luminosity(b, destination, source);
    default:
        for (unsigned i = 0; i < 3; i++)
            source.at[i] = mix_channel(b, equation, source.at[i], destination.at[i]);
        return source;
    }
}

/* A true division, so that a channel equal to its alpha gives exactly 1, where some equations jump. */
static Rgb base_colour(IrBuilder *b, const IrValue colour[4])
{
    IrValue zero = ir_float(b, 0), is_clear = ir_feq(b, colour[3], zero);
    Rgb base;
    for (unsigned i = 0; i < 3; i++)
        base.at[i] = ir_select(b, is_clear, zero, ir_fdiv(b, colour[i], colour[3]));
    return base;
}

void blend_advanced(IrBuilder *b, BlendEquation equation, const IrValue source[4],
                    const IrValue destination[4], IrValue result[4])
{
    Rgb source_base = base_colour(b, source), destination_base = base_colour(b, destination);
    Rgb mixed = mix(b, equation, source_base, destination_base);
    IrValue both = ir_fmul(b, source[3], destination[3]);
    IrValue source_alone = ir_fsub(b, source[3], both), destination_alone = ir_fsub(b, destination[3], both);
    for (unsigned i = 0; i < 3; i++) {
        IrValue kept = ir_fmul(b, destination_base.at[i], destination_alone);
        result[i] = ir_fma(b, mixed.at[i], both, ir_fma(b, source_base.at[i], source_alone, kept));
    }
    result[3] = ir_fadd(b, source[3], destination_alone);
}
