/* glXUseXFont: the server draws each glyph into a bitmap, which goes into a display list. */
#define GL_GLEXT_PROTOTYPES
#include <stdlib.h>

#include "dispatch/dispatch.h"
#include "glx/context.h"
#include "glx/xlib.h"

/* Through the entry points, because only they compile commands into lists. */
#define GL(name) ((__typeof__(&gl##name))dispatch_find("gl" #name))

/* Where the server draws, with room for the largest glyph. */
typedef struct Canvas {
    Display *dpy;
    Pixmap pixmap;
    GC gc;
} Canvas;

/* NULL for a glyph that the font lacks. */
static const XCharStruct *find_glyph(const XFontStruct *font, int64_t code)
{
    int64_t row = code >> 8, column = code & 0xFF;
    if (row < font->min_byte1 || row > font->max_byte1 || column < font->min_char_or_byte2 ||
        column > font->max_char_or_byte2)
        return NULL;
    if (!font->per_char)
        return &font->max_bounds;
    int64_t columns = font->max_char_or_byte2 - font->min_char_or_byte2 + 1;
    const XCharStruct *glyph =
        &font->per_char[(row - font->min_byte1) * columns + column - font->min_char_or_byte2];
    return glyph->lbearing || glyph->rbearing || glyph->width || glyph->ascent || glyph->descent ? glyph
                                                                                                 : NULL;
}

/* Rows from the bottom up, each padded to a byte. NULL when memory has run out. */
static GLubyte *read_glyph(const Canvas *canvas, const XCharStruct *glyph, int code, unsigned width,
                           unsigned height)
{
    Display *dpy = canvas->dpy;
    xlib.XSetForeground(dpy, canvas->gc, 0);
    xlib.XFillRectangle(dpy, canvas->pixmap, canvas->gc, 0, 0, width, height);
    xlib.XSetForeground(dpy, canvas->gc, 1);
    xlib.XDrawString16(dpy, canvas->pixmap, canvas->gc, -glyph->lbearing, glyph->ascent,
                       &(XChar2b){(unsigned char)(code >> 8), (unsigned char)code}, 1);
    XImage *image = xlib.XGetImage(dpy, canvas->pixmap, 0, 0, width, height, 1, XYPixmap);
    if (!image)
        return NULL;
    size_t stride = DIVIDE_UP(width, 8);
    GLubyte *bits = calloc(height, stride);
    for (unsigned y = 0; bits && y < height; y++)
        for (unsigned x = 0; x < width; x++)
            if (XGetPixel(image, (int)x, (int)(height - 1 - y)))
                bits[y * stride + x / 8] |= 0x80 >> x % 8;
    XDestroyImage(image);
    return bits;
}

static bool compile_glyph(const Canvas *canvas, const XCharStruct *glyph, int code)
{
    int width = glyph->rbearing - glyph->lbearing, height = glyph->ascent + glyph->descent;
    bool has_ink = width > 0 && height > 0;
    GLubyte *bits = has_ink ? read_glyph(canvas, glyph, code, (unsigned)width, (unsigned)height) : NULL;
    if (has_ink && !bits)
        return false;
    GL(Bitmap)
    (has_ink ? width : 0, has_ink ? height : 0, -glyph->lbearing, glyph->descent, glyph->width, 0, bits);
    free(bits);
    return true;
}

static void unpack_tight_bitmaps(void)
{
    static const GLenum zeros[] = {GL_UNPACK_LSB_FIRST, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS,
                                   GL_UNPACK_SKIP_ROWS};
    for (size_t i = 0; i < COUNT(zeros); i++)
        GL(PixelStorei)(zeros[i], 0);
    GL(PixelStorei)(GL_UNPACK_ALIGNMENT, 1);
    GL(BindBuffer)(GL_PIXEL_UNPACK_BUFFER, 0);
}

static bool compile_font(Display *dpy, int screen, const XFontStruct *font, int first, int count, GLuint base)
{
    int width = font->max_bounds.rbearing - font->min_bounds.lbearing;
    int height = font->max_bounds.ascent + font->max_bounds.descent;
    Canvas canvas = {dpy, xlib.XCreatePixmap(dpy, RootWindow(dpy, screen), (unsigned)MAX(width, 1),
                                             (unsigned)MAX(height, 1), 1)};
    canvas.gc = xlib.XCreateGC(dpy, canvas.pixmap, GCFont, &(XGCValues){.font = font->fid});

    GL(PushClientAttrib)(GL_CLIENT_PIXEL_STORE_BIT);
    unpack_tight_bitmaps();
    bool compiled = canvas.gc != NULL;
    for (int i = 0; i < count && compiled; i++) {
        const XCharStruct *glyph = find_glyph(font, (int64_t)first + i);
        GL(NewList)(base + (GLuint)i, GL_COMPILE);
        compiled = !glyph || compile_glyph(&canvas, glyph, first + i);
        GL(EndList)();
    }
    GL(PopClientAttrib)();

    if (canvas.gc)
        xlib.XFreeGC(dpy, canvas.gc);
    xlib.XFreePixmap(dpy, canvas.pixmap);
    return compiled;
}

static bool use_font(const GlxCall *call, const GlxContext *context, Font id, int first, int count,
                     GLuint base)
{
    GLint list = 0;
    if (context->options.compatibility)
        GL(GetIntegerv)(GL_LIST_INDEX, &list);
    GLX_REQUIRE(!list, GLX_OWN + GLXBadContextState, 0, "a display list is being made");
    XFontStruct *font = xlib.XQueryFont(call->dpy, id);
    GLX_REQUIRE(font, BadFont, id, "font is not a font");
    bool compiled = compile_font(call->dpy, context->screen, font, first, count, base);
    xlib.XFreeFontInfo(NULL, font, 1);
    GLX_REQUIRE_MEMORY(compiled);
    return true;
}

void glx_UseXFont(Font font, int first, int count, int list_base)
{
    const GlxBinding *current = glx_current();
    if (current->context && use_font(GLX_CALL(current->dpy, X_GLXUseXFont), current->context, font, first,
                                     count, (GLuint)list_base))
        GL(Flush)();
}
