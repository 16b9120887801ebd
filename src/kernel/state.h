/* The fixed state that kernels are compiled for. No struct here has padding, so each can be part of a key. */
#pragma once

#include "kernel/stage.h"

typedef enum AttributeType {
    ATTRIBUTE_BYTE,
    ATTRIBUTE_UNSIGNED_BYTE,
    ATTRIBUTE_SHORT,
    ATTRIBUTE_UNSIGNED_SHORT,
    ATTRIBUTE_INT,
    ATTRIBUTE_UNSIGNED_INT,
    ATTRIBUTE_HALF,
    ATTRIBUTE_FLOAT,
    ATTRIBUTE_DOUBLE,
    ATTRIBUTE_INT_2_10_10_10,
    ATTRIBUTE_UNSIGNED_INT_2_10_10_10,
    ATTRIBUTE_FIXED,
    ATTRIBUTE_FLOAT_10_11_11,
} AttributeType;

typedef struct AttributeFormat {
    uint8_t type;       /* AttributeType */
    uint8_t components; /* 1 to 4; 0 for an attribute that has one value for the whole draw */
    bool normalized, integer, bgra;
} AttributeFormat;

typedef enum StencilOperation {
    STENCIL_KEEP,
    STENCIL_ZERO,
    STENCIL_REPLACE,
    STENCIL_INCREMENT,
    STENCIL_DECREMENT,
    STENCIL_INVERT,
    STENCIL_INCREMENT_WRAP,
    STENCIL_DECREMENT_WRAP,
} StencilOperation;

typedef struct StencilFace {
    uint8_t compare;                /* Compare */
    uint8_t fail, depth_fail, pass; /* StencilOperation */
} StencilFace;

enum { FACE_FRONT, FACE_BACK };

typedef struct DepthStencilMode {
    bool depth_test, depth_write, stencil_test;
    uint8_t depth_compare; /* Compare */
    StencilFace faces[2];
} DepthStencilMode;

typedef enum BlendEquation {
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_REVERSE_SUBTRACT,
    BLEND_MIN,
    BLEND_MAX,
    /* The advanced ones take no factors, and are the same for colour and alpha. */
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOUR_DODGE,
    BLEND_COLOUR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOUR,
    BLEND_LUMINOSITY,
    BLEND_FIRST_ADVANCED = BLEND_MULTIPLY,
} BlendEquation;

/* Adding FACTOR_INVERSE gives one minus the factor. */
typedef enum BlendFactor {
    FACTOR_ZERO,
    FACTOR_SOURCE_COLOUR,
    FACTOR_SOURCE_ALPHA,
    FACTOR_DESTINATION_COLOUR,
    FACTOR_DESTINATION_ALPHA,
    FACTOR_CONSTANT_COLOUR,
    FACTOR_CONSTANT_ALPHA,
    FACTOR_SECOND_COLOUR,
    FACTOR_SECOND_ALPHA,
    FACTOR_ALPHA_SATURATE,
    FACTOR_INVERSE = 16,
    FACTOR_ONE = FACTOR_ZERO + FACTOR_INVERSE,
} BlendFactor;

typedef struct BlendFunction {
    uint8_t equation;            /* BlendEquation */
    uint8_t source, destination; /* BlendFactor */
} BlendFunction;

typedef struct TargetMode {
    bool blend;
    BlendFunction colour, alpha;
    uint8_t write_mask; /* bit 0 is red */
} TargetMode;

typedef struct ColourMode {
    TargetMode targets[MAX_COLOUR_TARGETS];
    bool logic;
    uint8_t logic_operation; /* the low four bits of GL_CLEAR to GL_SET */
    bool alpha_to_coverage, alpha_to_one;
} ColourMode;

/* Where a sample lies in its pixel, in sixteenths from the lower left, with 1, 4 or 8 samples. */
typedef struct SamplePosition {
    uint8_t x, y;
} SamplePosition;

SamplePosition sample_position(unsigned samples, unsigned index);
