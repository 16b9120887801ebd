/* The matrix stacks and the clip planes. */
#include <math.h>

#include "gl/context.h"
#include "gl/legacy/state.h"

void gl_MatrixMode(Context *ctx, GLenum mode)
{
    REQUIRE(mode == GL_MODELVIEW || mode == GL_PROJECTION || mode == GL_TEXTURE, GL_INVALID_ENUM,
            "mode is %s, not GL_MODELVIEW, GL_PROJECTION or GL_TEXTURE", enum_name(mode));
    ctx->legacy->transform.matrix_mode = mode;
}

/* NULL after recording an error. */
static MatrixStack *current_stack(Context *ctx)
{
    GLenum mode = ctx->legacy->transform.matrix_mode;
    if (mode != GL_TEXTURE)
        return &ctx->legacy->matrices[mode == GL_MODELVIEW ? STACK_MODELVIEW : STACK_PROJECTION];
    return legacy_active_unit(ctx) ? &ctx->legacy->matrices[STACK_TEXTURE + ctx->textures.active_unit] : NULL;
}

static void replace_top(LegacyState *legacy, MatrixStack *stack, const Matrix *matrix)
{
    if (stack < &legacy->matrices[STACK_TEXTURE])
        legacy->changes |=
            stack == &legacy->matrices[STACK_MODELVIEW] ? CHANGED_MODELVIEW : CHANGED_PROJECTION;
    else
        legacy->changes |=
            CHANGED_TEXTURE_MATRICES | (stack->top.is_identity != matrix->is_identity ? CHANGED_KEY : 0);
    stack->top = *matrix;
}

static void load(Context *ctx, Matrix matrix)
{
    MatrixStack *stack = current_stack(ctx);
    if (stack)
        replace_top(ctx->legacy, stack, &matrix);
}

static void multiply(Context *ctx, Matrix matrix)
{
    MatrixStack *stack = current_stack(ctx);
    if (!stack)
        return;
    Matrix product = matrix_multiply(&stack->top, &matrix);
    replace_top(ctx->legacy, stack, &product);
}

void gl_PushMatrix(Context *ctx)
{
    MatrixStack *stack = current_stack(ctx);
    if (!stack)
        return;
    REQUIRE(stack->depth < MAX_MATRIX_DEPTH, GL_STACK_OVERFLOW, "the stack is full, at %d matrices",
            MAX_MATRIX_DEPTH);
    stack->below[stack->depth++ - 1] = stack->top;
}

void gl_PopMatrix(Context *ctx)
{
    MatrixStack *stack = current_stack(ctx);
    if (!stack)
        return;
    REQUIRE(stack->depth > 1, GL_STACK_UNDERFLOW, "the stack has only one matrix");
    replace_top(ctx->legacy, stack, &stack->below[--stack->depth - 1]);
}

void gl_LoadIdentity(Context *ctx)
{
    load(ctx, matrix_identity);
}

static Matrix from_floats(const GLfloat *m)
{
    Matrix matrix;
    memcpy(matrix.columns, m, sizeof matrix.columns);
    matrix.is_identity = !memcmp(matrix.columns, matrix_identity.columns, sizeof matrix.columns);
    return matrix;
}

static Matrix from_doubles(const GLdouble *m)
{
    GLfloat floats[16];
    for (size_t i = 0; i < COUNT(floats); i++)
        floats[i] = (GLfloat)m[i];
    return from_floats(floats);
}

static Matrix transposed(Matrix matrix)
{
    return matrix_transpose(&matrix);
}

#define MATRIX_COMMAND(Name, Type, apply, matrix) \
    void gl_##Name(Context *ctx, const Type *m) \
    { \
        apply(ctx, matrix); \
    }
MATRIX_COMMAND(LoadMatrixf, GLfloat, load, from_floats(m))
MATRIX_COMMAND(LoadMatrixd, GLdouble, load, from_doubles(m))
MATRIX_COMMAND(MultMatrixf, GLfloat, multiply, from_floats(m))
MATRIX_COMMAND(MultMatrixd, GLdouble, multiply, from_doubles(m))
MATRIX_COMMAND(LoadTransposeMatrixf, GLfloat, load, transposed(from_floats(m)))
MATRIX_COMMAND(LoadTransposeMatrixd, GLdouble, load, transposed(from_doubles(m)))
MATRIX_COMMAND(MultTransposeMatrixf, GLfloat, multiply, transposed(from_floats(m)))
MATRIX_COMMAND(MultTransposeMatrixd, GLdouble, multiply, transposed(from_doubles(m)))

void gl_Translatef(Context *ctx, GLfloat x, GLfloat y, GLfloat z)
{
    multiply(ctx, (Matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {x, y, z, 1}}});
}

void gl_Translated(Context *ctx, GLdouble x, GLdouble y, GLdouble z)
{
    gl_Translatef(ctx, (GLfloat)x, (GLfloat)y, (GLfloat)z);
}

void gl_Scalef(Context *ctx, GLfloat x, GLfloat y, GLfloat z)
{
    multiply(ctx, (Matrix){{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}}});
}

void gl_Scaled(Context *ctx, GLdouble x, GLdouble y, GLdouble z)
{
    gl_Scalef(ctx, (GLfloat)x, (GLfloat)y, (GLfloat)z);
}

void gl_Rotated(Context *ctx, GLdouble angle, GLdouble x, GLdouble y, GLdouble z)
{
    double length = sqrt(x * x + y * y + z * z);
    if (length == 0) {
        multiply(ctx, matrix_identity);
        return;
    }
    x /= length;
    y /= length;
    z /= length;
    double c = degrees_cosine(angle), s = degrees_cosine(angle - 90), t = 1 - c;
    const GLdouble columns[4][4] = {
        {x * x * t + c, x * y * t + z * s, x * z * t - y * s, 0},
        {x * y * t - z * s, y * y * t + c, y * z * t + x * s, 0},
        {x * z * t + y * s, y * z * t - x * s, z * z * t + c, 0},
        {0, 0, 0, 1},
    };
    multiply(ctx, from_doubles((const GLdouble *)columns));
}

void gl_Rotatef(Context *ctx, GLfloat angle, GLfloat x, GLfloat y, GLfloat z)
{
    gl_Rotated(ctx, angle, x, y, z);
}

void gl_Frustum(Context *ctx, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble zNear,
                GLdouble zFar)
{
    REQUIRE(zNear > 0 && zFar > 0, GL_INVALID_VALUE, "the near or the far distance is not positive");
    REQUIRE(left != right && bottom != top && zNear != zFar, GL_INVALID_VALUE,
            "two opposite planes are the same");
    double width = right - left, height = top - bottom, depth = zFar - zNear;
    const GLdouble columns[4][4] = {
        {2 * zNear / width, 0, 0, 0},
        {0, 2 * zNear / height, 0, 0},
        {(right + left) / width, (top + bottom) / height, -(zFar + zNear) / depth, -1},
        {0, 0, -2 * zFar * zNear / depth, 0},
    };
    multiply(ctx, from_doubles((const GLdouble *)columns));
}

void gl_Ortho(Context *ctx, GLdouble left, GLdouble right, GLdouble bottom, GLdouble top, GLdouble zNear,
              GLdouble zFar)
{
    REQUIRE(left != right && bottom != top && zNear != zFar, GL_INVALID_VALUE,
            "two opposite planes are the same");
    double width = right - left, height = top - bottom, depth = zFar - zNear;
    const GLdouble columns[4][4] = {
        {2 / width, 0, 0, 0},
        {0, 2 / height, 0, 0},
        {0, 0, -2 / depth, 0},
        {-(right + left) / width, -(top + bottom) / height, -(zFar + zNear) / depth, 1},
    };
    multiply(ctx, from_doubles((const GLdouble *)columns));
}

void transform_plane_to_eye(const LegacyState *legacy, GLfloat plane[4])
{
    Matrix matrix = transposed(matrix_inverse(&legacy->matrices[STACK_MODELVIEW].top));
    matrix_transform(&matrix, plane, plane);
}

static GLfloat *clip_plane(Context *ctx, GLenum plane)
{
    REQUIRE_OR(NULL, plane - GL_CLIP_PLANE0 < LEGACY_CLIP_PLANES, GL_INVALID_ENUM,
               "plane %s is not a clip plane", enum_name(plane));
    return ctx->legacy->transform.clip_planes[plane - GL_CLIP_PLANE0];
}

void gl_ClipPlane(Context *ctx, GLenum plane, const GLdouble *equation)
{
    GLfloat *stored = clip_plane(ctx, plane);
    if (!stored)
        return;
    for (int i = 0; i < 4; i++)
        stored[i] = (GLfloat)equation[i];
    transform_plane_to_eye(ctx->legacy, stored);
    ctx->legacy->changes |= CHANGED_CLIP_PLANES;
}

void gl_GetClipPlane(Context *ctx, GLenum plane, GLdouble *equation)
{
    const GLfloat *stored = clip_plane(ctx, plane);
    for (int i = 0; stored && i < 4; i++)
        equation[i] = stored[i];
}
