#include "gl/legacy/setting.h"

const Setting *setting_find(const Setting *table, GLenum pname)
{
    for (; table->pname; table++)
        if (table->pname == pname)
            return table;
    return NULL;
}

static const Setting *require_setting(Context *ctx, const Setting *table, GLenum pname)
{
    const Setting *setting = setting_find(table, pname);
    REQUIRE_OR(NULL, setting, GL_INVALID_ENUM, "pname %s is not one of its parameters", enum_name(pname));
    return setting;
}

static bool set_choice(Context *ctx, const Setting *setting, GLenum *field, ParameterInput input)
{
    GLenum value = (GLenum)parameter_read_int(input, 0);
    const GLenum *choice = setting->choices;
    while (*choice && *choice != value)
        choice++;
    REQUIRE_OR(false, *choice, GL_INVALID_ENUM, "%s cannot be %s", enum_name(setting->pname),
               enum_name(value));
    legacy_store(ctx->legacy, field, &value, sizeof value, CHANGED_KEY);
    return true;
}

static bool set_numbers(Context *ctx, const Setting *setting, GLfloat *field, ParameterInput input,
                        LegacyChange change)
{
    REQUIRE_OR(false, setting->count == 1 || input.is_vector, GL_INVALID_ENUM,
               "%s has %u values, and needs the command's vector form", enum_name(setting->pname),
               setting->count);
    GLfloat values[4];
    if (input.type == PARAMETER_FLOAT) {
        memcpy(values, input.values, setting->count * sizeof *values);
    } else if (setting->kind == SETTING_NUMBERS) {
        state_value_convert(VALUE_INT, input.values, setting->count, GL_FLOAT, values);
    } else {
        uint32_t bits[4];
        parameter_read_colour(input, bits);
        memcpy(values, bits, sizeof bits);
    }
    REQUIRE_OR(false, !(values[0] < setting->low || values[0] > setting->high), GL_INVALID_VALUE,
               "%s must be at least %d%s", enum_name(setting->pname), (int)setting->low,
               setting->high < INFINITY ? ", and no more than its limit" : "");
    legacy_store(ctx->legacy, field, values, setting->count * sizeof *values, change);
    return true;
}

bool setting_set(Context *ctx, const Setting *table, void *owner, GLenum pname, ParameterInput input,
                 LegacyChange change)
{
    const Setting *setting = require_setting(ctx, table, pname);
    if (!setting)
        return false;
    void *field = (char *)owner + setting->offset;
    if (setting->kind == SETTING_CHOICE)
        return set_choice(ctx, setting, field, input);
    if (setting->kind != SETTING_FLAG)
        return set_numbers(ctx, setting, field, input, change);
    legacy_store(ctx->legacy, field, &(bool){parameter_read_float(input) != 0}, sizeof(bool), CHANGED_KEY);
    return true;
}

void setting_convert(const Context *ctx, const Setting *setting, const void *owner, GLenum type, void *data)
{
    static const ValueType value_types[] = {
        [SETTING_CHOICE] = VALUE_UNSIGNED,
        [SETTING_FLAG] = VALUE_BOOL,
        [SETTING_NUMBERS] = VALUE_FLOAT,
        [SETTING_COLOUR] = VALUE_NORMALIZED,
        [SETTING_FRAGMENT_COLOUR] = VALUE_NORMALIZED,
    };
    const void *field = (const char *)owner + setting->offset;
    GLfloat clamped[4];
    if (setting->kind == SETTING_FRAGMENT_COLOUR &&
        framebuffer_clamps(ctx, ctx->legacy->colour.clamp_fragment_colour)) {
        for (unsigned i = 0; i < setting->count; i++)
            clamped[i] = clamp_to_unit(((const GLfloat *)field)[i]);
        field = clamped;
    }
    state_value_convert(value_types[setting->kind], field, setting->count, type, data);
}

void setting_get(Context *ctx, const Setting *table, const void *owner, GLenum pname, GLenum type, void *data)
{
    const Setting *setting = require_setting(ctx, table, pname);
    if (setting)
        setting_convert(ctx, setting, owner, type, data);
}
