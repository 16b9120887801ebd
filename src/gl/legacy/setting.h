/* The parameters of glLight, glFog, glTexEnv and their relatives, as rows that both set and get them. */
#pragma once

#include <math.h>

#include "gl/context.h"
#include "gl/legacy/state.h"
#include "gl/parameter.h"

typedef enum SettingKind {
    SETTING_CHOICE, /* a GLenum; these two are part of the key */
    SETTING_FLAG,   /* a bool */
    SETTING_NUMBERS,
    SETTING_COLOUR,          /* integers are normalised */
    SETTING_FRAGMENT_COLOUR, /* and queries are clamped as fragment colours are */
} SettingKind;

typedef struct Setting {
    uint16_t pname;
    uint16_t offset;
    uint8_t kind; /* SettingKind */
    uint8_t count;
    const GLenum *choices; /* ends with 0 */
    GLfloat low, high;     /* the valid range of the first number */
} Setting;

/* clang-format off */
#define SETTING(pname, Owner, member, kind, count, ...) {pname, offsetof(Owner, member), kind, count, __VA_ARGS__}
#define CHOICE(pname, Owner, member, list) SETTING(pname, Owner, member, SETTING_CHOICE, 1, .choices = (list))
#define SWITCH(pname, Owner, member) SETTING(pname, Owner, member, SETTING_FLAG, 1, NULL)
#define NUMBER(pname, Owner, member, low, high) SETTING(pname, Owner, member, SETTING_NUMBERS, 1, NULL, low, high)
#define NUMBERS(pname, Owner, member, count) SETTING(pname, Owner, member, SETTING_NUMBERS, count, NULL, -INFINITY, INFINITY)
#define COLOUR(pname, Owner, member) SETTING(pname, Owner, member, SETTING_COLOUR, 4, NULL, -INFINITY, INFINITY)
#define FRAGMENT_COLOUR(pname, Owner, member, count) \
    SETTING(pname, Owner, member, SETTING_FRAGMENT_COLOUR, count, NULL, -INFINITY, INFINITY)
/* clang-format on */

/* A table ends with a row of zeros. NULL if it lacks the name. */
const Setting *setting_find(const Setting *table, GLenum pname);
/* Checks and stores a parameter of `owner`. A new number counts as `change`. False after recording an error.
 */
bool setting_set(Context *ctx, const Setting *table, void *owner, GLenum pname, ParameterInput input,
                 LegacyChange change);
/* `type` is as for state_value_convert. */
void setting_convert(const Context *ctx, const Setting *setting, const void *owner, GLenum type, void *data);
/* The same by name, which may be an error. */
void setting_get(Context *ctx, const Setting *table, const void *owner, GLenum pname, GLenum type,
                 void *data);

/* Defines the two commands that get a parameter. */
#define SETTING_QUERIES(Name, get) \
    void gl_Get##Name##fv(Context *ctx, GLenum target, GLenum pname, GLfloat *params) \
    { \
        get(ctx, target, pname, GL_FLOAT, params); \
    } \
    void gl_Get##Name##iv(Context *ctx, GLenum target, GLenum pname, GLint *params) \
    { \
        get(ctx, target, pname, GL_INT, params); \
    }

/* The tables that glGet reads too. Their owner is the LegacyState. */
extern const Setting light_model_settings[], fog_settings[], point_settings[];
