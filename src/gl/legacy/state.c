/* The initial values of the compatibility profile's state, and its capabilities. */
#include "gl/legacy/state.h"

#include <stdlib.h>

#include "gl/context.h"

const TextureEnvironment default_environment = {
    .mode = GL_MODULATE,
    .rgb = {GL_MODULATE,
            {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT},
            {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA},
            1},
    .alpha = {GL_MODULATE,
              {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT},
              {GL_SRC_ALPHA, GL_SRC_ALPHA, GL_SRC_ALPHA},
              1},
};

static void init_lighting(LightingState *lighting)
{
    *lighting = (LightingState){
        .shade_model = GL_SMOOTH,
        .clamp_vertex_colour = GL_TRUE,
        .ambient = {0.2F, 0.2F, 0.2F, 1},
        .colour_control = GL_SINGLE_COLOR,
        .materials = {[MATERIAL_EMISSION] = {0, 0, 0, 1},
                      [MATERIAL_AMBIENT] = {0.2F, 0.2F, 0.2F, 1},
                      [MATERIAL_DIFFUSE] = {0.8F, 0.8F, 0.8F, 1},
                      [MATERIAL_SPECULAR] = {0, 0, 0, 1}},
        .colour_indexes = {{0, 1, 1}, {0, 1, 1}},
        .colour_material_face = GL_FRONT_AND_BACK,
        .colour_material_mode = GL_AMBIENT_AND_DIFFUSE,
    };
    memcpy(&lighting->materials[MATERIAL_PROPERTIES], lighting->materials, sizeof lighting->materials / 2);
    for (int i = 0; i < LEGACY_LIGHTS; i++) {
        GLfloat level = i == 0 ? 1 : 0;
        lighting->lights[i] = (Light){
            .ambient = {0, 0, 0, 1},
            .diffuse = {level, level, level, 1},
            .specular = {level, level, level, 1},
            .position = {0, 0, 1, 0},
            .spot_direction = {0, 0, -1},
            .spot_cutoff = 180,
            .attenuation = {1, 0, 0},
        };
    }
}

static void init_unit(LegacyUnit *unit)
{
    unit->environment = default_environment;
    for (int i = 0; i < 4; i++)
        unit->texgen[i].mode = GL_EYE_LINEAR;
    for (int i = 0; i < 2; i++)
        unit->texgen[i].object_plane[i] = unit->texgen[i].eye_plane[i] = 1;
}

bool legacy_state_create(Context *ctx)
{
    LegacyState *legacy = ctx->legacy = calloc(1, sizeof *legacy);
    if (!legacy)
        return false;
    legacy->changes = CHANGED_EVERYTHING;
    for (int i = 0; i < STACK_COUNT; i++) {
        legacy->matrices[i].top = matrix_identity;
        legacy->matrices[i].depth = 1;
    }
    legacy->transform.matrix_mode = GL_MODELVIEW;
    init_lighting(&legacy->lighting);
    legacy->fog = (FogState){.mode = GL_EXP, .coordinate_source = GL_FRAGMENT_DEPTH, .density = 1, .end = 1};
    legacy->point = (PointState){.size_max = RENDER_MAX_POINT_SIZE, .attenuation = {1, 0, 0}};
    legacy->line_stipple = (LineStipple){.factor = 1, .pattern = 0xffff};
    memset(legacy->polygon_stipple.rows, 0xff, sizeof legacy->polygon_stipple.rows);
    legacy->colour =
        (ColourState){.alpha_function = GL_ALWAYS, .clamp_fragment_colour = GL_FIXED_ONLY, .index_mask = ~0U};
    legacy->raster = (RasterPosition){
        .valid = true,
        .position = {0, 0, 0, 1},
        .colour = {1, 1, 1, 1},
        .secondary_colour = {0, 0, 0, 1},
        .index = 1,
    };
    for (int i = 0; i < LEGACY_TEXTURE_UNITS; i++) {
        init_unit(&legacy->units[i]);
        legacy->raster.texture_coordinates[i][3] = 1;
    }
    evaluators_init(&legacy->evaluators);
    pixel_state_init(&legacy->pixels);
    return true;
}

void legacy_state_destroy(Context *ctx)
{
    if (!ctx->legacy)
        return;
    evaluators_free(&ctx->legacy->evaluators);
    pixel_state_free(&ctx->legacy->pixels);
    free(ctx->legacy);
    ctx->legacy = NULL;
}

/* ---- Capabilities ---- */

/* `count` consecutive enums from `name` are flags that lie `stride` bytes apart. */
typedef struct LegacyCapability {
    uint16_t name;
    uint8_t count, stride;
    bool is_per_unit;
    uint32_t offset;
} LegacyCapability;

/* clang-format off */
#define FLAG(name, member) {name, 1, .offset = offsetof(LegacyState, member)}
#define FLAGS(name, member, count, Item) {name, count, sizeof(Item), .offset = offsetof(LegacyState, member)}
#define UNIT_FLAGS(name, member, count, Item) {name, count, sizeof(Item), true, offsetof(LegacyState, units[0].member)}
#define TARGET_FLAG(name, target) UNIT_FLAGS(name, enabled[target], 1, bool)
/* clang-format on */

static const LegacyCapability capabilities[] = {
    TARGET_FLAG(GL_TEXTURE_2D, TARGET_2D),
    FLAG(GL_LIGHTING, lighting.enabled),
    FLAGS(GL_LIGHT0, lighting.lights[0].enabled, LEGACY_LIGHTS, Light),
    UNIT_FLAGS(GL_TEXTURE_GEN_S, texgen[0].enabled, 4, TexGen),
    TARGET_FLAG(GL_TEXTURE_CUBE_MAP, TARGET_CUBE),
    TARGET_FLAG(GL_TEXTURE_1D, TARGET_1D),
    TARGET_FLAG(GL_TEXTURE_3D, TARGET_3D),
    TARGET_FLAG(GL_TEXTURE_RECTANGLE, TARGET_RECTANGLE),
    FLAG(GL_COLOR_MATERIAL, lighting.colour_material),
    FLAG(GL_VERTEX_PROGRAM_TWO_SIDE, lighting.program_two_sided),
    FLAG(GL_NORMALIZE, transform.normalize),
    FLAG(GL_RESCALE_NORMAL, transform.rescale_normal),
    FLAG(GL_FOG, fog.enabled),
    FLAG(GL_COLOR_SUM, fog.colour_sum),
    FLAG(GL_POINT_SMOOTH, point.smooth),
    FLAG(GL_POINT_SPRITE, point.sprite),
    FLAG(GL_LINE_STIPPLE, line_stipple.enabled),
    FLAG(GL_POLYGON_STIPPLE, polygon_stipple.enabled),
    FLAG(GL_ALPHA_TEST, colour.alpha_test),
    FLAG(GL_INDEX_LOGIC_OP, colour.index_logic_op),
    FLAG(GL_AUTO_NORMAL, evaluators.enables.auto_normal),
    FLAGS(GL_MAP1_COLOR_4, evaluators.enables.maps[0], MAP_TARGETS, bool),
    FLAGS(GL_MAP2_COLOR_4, evaluators.enables.maps[1], MAP_TARGETS, bool),
};

/* False for an unknown enum. The flag is NULL if the active texture unit lacks it. */
static bool find_flag(const Context *ctx, GLenum cap, bool **flag)
{
    for (const LegacyCapability *row = capabilities; row < capabilities + COUNT(capabilities); row++) {
        if (cap - row->name >= row->count)
            continue;
        size_t unit = row->is_per_unit ? ctx->textures.active_unit : 0;
        size_t offset = row->offset + (cap - row->name) * row->stride + unit * sizeof(LegacyUnit);
        *flag = unit < LEGACY_TEXTURE_UNITS ? (bool *)ctx->legacy + offset : NULL;
        return true;
    }
    return false;
}

bool legacy_state_enable(Context *ctx, GLenum cap, bool enabled)
{
    bool *flag;
    if (!find_flag(ctx, cap, &flag))
        return false;
    REQUIRE_OR(true, flag, GL_INVALID_OPERATION, "texture unit %u has no %s, as only shaders can use it",
               ctx->textures.active_unit, enum_name(cap));
    if (cap == GL_COLOR_MATERIAL)
        material_settle(ctx);
    if (cap == GL_POINT_SMOOTH || cap == GL_POINT_SPRITE)
        ctx->dirty |= PART_RASTER;
    legacy_store(ctx->legacy, flag, &enabled, sizeof enabled, CHANGED_KEY);
    return true;
}

bool legacy_state_is_enabled(const Context *ctx, GLenum cap, bool *enabled)
{
    bool *flag;
    if (!find_flag(ctx, cap, &flag))
        return false;
    *enabled = flag && *flag;
    return true;
}
