/* What OpenGL lets a module ask for (appendix C), and what its entry point says about the stage. */
#include "spirv/translator.h"

static const char *const extensions[] = {
    "SPV_EXT_shader_viewport_index_layer",
    "SPV_KHR_shader_atomic_counter_ops",
    "SPV_KHR_shader_draw_parameters",
    "SPV_KHR_storage_buffer_storage_class",
    "SPV_KHR_subgroup_vote",
};

static const SpvCapability capabilities[] = {
    SpvCapabilityMatrix,
    SpvCapabilityShader,
    SpvCapabilityGeometry,
    SpvCapabilityTessellation,
    SpvCapabilityFloat64,
    SpvCapabilityAtomicStorage,
    SpvCapabilityTessellationPointSize,
    SpvCapabilityGeometryPointSize,
    SpvCapabilityImageGatherExtended,
    SpvCapabilityStorageImageMultisample,
    SpvCapabilityUniformBufferArrayDynamicIndexing,
    SpvCapabilitySampledImageArrayDynamicIndexing,
    SpvCapabilityStorageBufferArrayDynamicIndexing,
    SpvCapabilityStorageImageArrayDynamicIndexing,
    SpvCapabilityClipDistance,
    SpvCapabilityCullDistance,
    SpvCapabilityImageCubeArray,
    SpvCapabilitySampleRateShading,
    SpvCapabilityImageRect,
    SpvCapabilitySampledRect,
    SpvCapabilitySampled1D,
    SpvCapabilityImage1D,
    SpvCapabilitySampledCubeArray,
    SpvCapabilitySampledBuffer,
    SpvCapabilityImageBuffer,
    SpvCapabilityImageMSArray,
    SpvCapabilityStorageImageExtendedFormats,
    SpvCapabilityImageQuery,
    SpvCapabilityDerivativeControl,
    SpvCapabilityInterpolationFunction,
    SpvCapabilityTransformFeedback,
    SpvCapabilityGeometryStreams,
    SpvCapabilityStorageImageWriteWithoutFormat,
    SpvCapabilityMultiViewport,
    /* Of the extensions. */
    SpvCapabilityShaderViewportIndexLayerEXT,
    SpvCapabilityAtomicStorageOps,
    SpvCapabilityDrawParameters,
    SpvCapabilitySubgroupVoteKHR,
};

unsigned spirv_extension_count(void)
{
    return COUNT(extensions);
}

const char *spirv_extension(unsigned index)
{
    return index < COUNT(extensions) ? extensions[index] : NULL;
}

void spirv_check_environment(Translator *t)
{
    const char *name = (const char *)(t->instruction + 1);
    switch (spirv_opcode(t->instruction)) {
    case SpvOpExtension:
        for (size_t i = 0; i < COUNT(extensions); i++)
            if (!strcmp(extensions[i], name))
                return;
        spirv_fail(t, "the extension %.64s is not supported", name);
    case SpvOpCapability:
        for (size_t i = 0; i < COUNT(capabilities); i++)
            if (capabilities[i] == spirv_word(t, 1))
                return;
        spirv_fail(t, "the capability %u is not supported", spirv_word(t, 1));
    default:
        SPIRV_REQUIRE(t, spirv_word(t, 1) == SpvAddressingModelLogical,
                      "the addressing model is not Logical");
    }
}

/* ---- Execution modes ---- */

/* Which of the layouts that a stage must have were given. */
typedef struct Declared {
    bool input, output;
} Declared;

static void read_tessellation_mode(Translator *t, SpvExecutionMode mode, Declared *declared)
{
    Tessellation *tessellation = &t->module->layout.tessellation;
    switch (mode) {
    case SpvExecutionModeTriangles:
    case SpvExecutionModeQuads:
    case SpvExecutionModeIsolines:
        declared->input = true;
        tessellation->domain = mode == SpvExecutionModeTriangles ? DOMAIN_TRIANGLES
                               : mode == SpvExecutionModeQuads   ? DOMAIN_QUADS
                                                                 : DOMAIN_ISOLINES;
        break;
    case SpvExecutionModeSpacingFractionalEven:
        tessellation->spacing = SPACING_FRACTIONAL_EVEN;
        break;
    case SpvExecutionModeSpacingFractionalOdd:
        tessellation->spacing = SPACING_FRACTIONAL_ODD;
        break;
    default:
        tessellation->clockwise |= mode == SpvExecutionModeVertexOrderCw;
        tessellation->point_mode |= mode == SpvExecutionModePointMode;
    }
}

static void read_geometry_mode(Translator *t, SpvExecutionMode mode, Declared *declared)
{
    static const struct {
        SpvExecutionMode mode;
        Topology topology;
        bool is_output;
    } topologies[] = {
        {SpvExecutionModeInputPoints, TOPOLOGY_POINTS},
        {SpvExecutionModeInputLines, TOPOLOGY_LINES},
        {SpvExecutionModeInputLinesAdjacency, TOPOLOGY_LINES_ADJACENCY},
        {SpvExecutionModeTriangles, TOPOLOGY_TRIANGLES},
        {SpvExecutionModeInputTrianglesAdjacency, TOPOLOGY_TRIANGLES_ADJACENCY},
        {SpvExecutionModeOutputPoints, TOPOLOGY_POINTS, true},
        {SpvExecutionModeOutputLineStrip, TOPOLOGY_LINE_STRIP, true},
        {SpvExecutionModeOutputTriangleStrip, TOPOLOGY_TRIANGLE_STRIP, true},
    };
    StageLayout *layout = &t->module->layout;
    if (mode == SpvExecutionModeInvocations)
        layout->invocations = spirv_word(t, 3);
    for (size_t i = 0; i < COUNT(topologies); i++) {
        if (topologies[i].mode != mode)
            continue;
        *(topologies[i].is_output ? &layout->output_topology : &layout->input_topology) =
            topologies[i].topology;
        *(topologies[i].is_output ? &declared->output : &declared->input) = true;
    }
}

static void read_mode(Translator *t, Declared *declared)
{
    StageKind kind = t->module->kind;
    StageLayout *layout = &t->module->layout;
    SpvExecutionMode mode = (SpvExecutionMode)spirv_word(t, 2);
    if (mode == SpvExecutionModeXfb) {
        t->module->has_xfb_layout = kind < STAGE_FRAGMENT;
    } else if (mode == SpvExecutionModeOutputVertices) {
        if (kind == STAGE_CONTROL || kind == STAGE_GEOMETRY)
            layout->max_vertices = spirv_word(t, 3);
    } else if (kind == STAGE_CONTROL || kind == STAGE_EVALUATION) {
        read_tessellation_mode(t, mode, declared);
    } else if (kind == STAGE_GEOMETRY) {
        read_geometry_mode(t, mode, declared);
    } else if (kind == STAGE_FRAGMENT) {
        layout->origin_upper_left |= mode == SpvExecutionModeOriginUpperLeft;
        layout->pixel_center_integer |= mode == SpvExecutionModePixelCenterInteger;
        layout->early_tests |= mode == SpvExecutionModeEarlyFragmentTests;
    } else if (kind == STAGE_COMPUTE && mode == SpvExecutionModeLocalSize) {
        for (unsigned i = 0; i < 3; i++)
            layout->local_size[i] = spirv_word(t, 3 + i);
    }
}

void spirv_read_modes(Translator *t)
{
    Declared declared = {0};
    for (const uint32_t *next = t->words + SPIRV_HEADER_WORDS; next < t->functions;
         next += spirv_length(next)) {
        t->instruction = next;
        if (spirv_opcode(next) == SpvOpExecutionMode && spirv_word(t, 1) == t->entry_point)
            read_mode(t, &declared);
    }
    t->instruction = NULL;

    const StageLayout *layout = &t->module->layout;
    switch (t->module->kind) {
    case STAGE_CONTROL:
        SPIRV_REQUIRE(t, layout->max_vertices && layout->max_vertices <= MAX_PATCH_VERTICES,
                      "OutputVertices is not from 1 to %d", MAX_PATCH_VERTICES);
        break;
    case STAGE_EVALUATION:
        SPIRV_REQUIRE(t, declared.input, "the entry point has no mode for the primitive to tessellate");
        break;
    case STAGE_GEOMETRY:
        SPIRV_REQUIRE(t, declared.input && declared.output,
                      "the entry point lacks a mode for its input or output primitive");
        SPIRV_REQUIRE(t, layout->max_vertices <= MAX_GEOMETRY_VERTICES, "OutputVertices is more than %d",
                      MAX_GEOMETRY_VERTICES);
        SPIRV_REQUIRE(t, layout->invocations <= MAX_GEOMETRY_INVOCATIONS, "Invocations is more than %d",
                      MAX_GEOMETRY_INVOCATIONS);
        break;
    default:
        break;
    }
}

void spirv_check_group_size(Translator *t)
{
    uint64_t invocations = 1;
    for (unsigned i = 0; i < 3; i++)
        invocations *= MIN(t->module->layout.local_size[i], MAX_GROUP_INVOCATIONS + 1U);
    t->instruction = NULL;
    SPIRV_REQUIRE(t, invocations && invocations <= MAX_GROUP_INVOCATIONS,
                  "a work group does not have from 1 to %d invocations", MAX_GROUP_INVOCATIONS);
}
