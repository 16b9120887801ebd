#include "shader/legacy_uniforms.h"

#define MATRIX_FORM(name, member, form, count) \
    { \
        name, LEGACY_WORD(member[(size_t)(form) * (count)]) \
    }
#define MATRIX_FORMS(name, member, count) \
    MATRIX_FORM(name, member, FORM_PLAIN, count), \
        MATRIX_FORM(name "Transpose", member, FORM_TRANSPOSE, count), \
        MATRIX_FORM(name "Inverse", member, FORM_INVERSE, count), \
        MATRIX_FORM(name "InverseTranspose", member, FORM_INVERSE_TRANSPOSE, count)

static const struct {
    const char *name;
    uint32_t word;
} uniforms[] = {
    MATRIX_FORMS("gl_ModelViewProjectionMatrix", model_view_projection, 1),
    MATRIX_FORMS("gl_ModelViewMatrix", model_view, 1),
    MATRIX_FORMS("gl_ProjectionMatrix", projection, 1),
    MATRIX_FORMS("gl_TextureMatrix", texture_matrices, LEGACY_TEXTURE_UNITS),
    {"gl_NormalMatrix", LEGACY_WORD(normal_matrix)},
    {"gl_NormalScale", LEGACY_WORD(normal_scale)},
    {"gl_ClipPlane", LEGACY_WORD(clip_planes)},
    {"gl_EyePlaneS", LEGACY_WORD(eye_planes[0])},
    {"gl_EyePlaneT", LEGACY_WORD(eye_planes[1])},
    {"gl_EyePlaneR", LEGACY_WORD(eye_planes[2])},
    {"gl_EyePlaneQ", LEGACY_WORD(eye_planes[3])},
    {"gl_ObjectPlaneS", LEGACY_WORD(object_planes[0])},
    {"gl_ObjectPlaneT", LEGACY_WORD(object_planes[1])},
    {"gl_ObjectPlaneR", LEGACY_WORD(object_planes[2])},
    {"gl_ObjectPlaneQ", LEGACY_WORD(object_planes[3])},
    {"gl_TextureEnvColor", LEGACY_WORD(environment_colours)},
    {"gl_Point", LEGACY_WORD(point)},
    {"gl_Fog", LEGACY_WORD(fog)},
    {"gl_LightSource", LEGACY_WORD(lights)},
    {"gl_LightModel", LEGACY_WORD(light_model_ambient)},
    {"gl_FrontMaterial", LEGACY_WORD(materials[0])},
    {"gl_BackMaterial", LEGACY_WORD(materials[1])},
    {"gl_FrontLightModelProduct", LEGACY_WORD(scene_colours[0])},
    {"gl_BackLightModelProduct", LEGACY_WORD(scene_colours[1])},
    {"gl_FrontLightProduct", LEGACY_WORD(light_products[0])},
    {"gl_BackLightProduct", LEGACY_WORD(light_products[1])},
};

uint32_t legacy_uniform_word(const char *name)
{
    for (size_t i = 0; i < COUNT(uniforms); i++)
        if (!strcmp(uniforms[i].name, name))
            return uniforms[i].word;
    return 0;
}
