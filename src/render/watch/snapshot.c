/* A number belongs to whoever creates its file, so threads and processes need no other agreement. */
#include "render/watch/snapshot.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/log.h"
#include "base/prefix.h"
#include "base/settings.h"
#include "image/png.h"

#define PREFIX "frame-"

static void report(int error)
{
    static atomic_bool has_reported;
    if (error && !atomic_exchange(&has_reported, true))
        log_line("cannot save a frame in %s: %s", settings()->frames, strerror(error));
}

static unsigned highest_number(DIR *folder)
{
    unsigned long highest = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        bool is_frame = begins_with(entry->d_name, PREFIX);
        unsigned long number = is_frame ? strtoul(entry->d_name + strlen(PREFIX), NULL, 10) : 0;
        highest = number > highest && number < INT32_MAX ? number : highest;
    }
    return (unsigned)highest;
}

/* Gives 0 or an errno. */
static int write_next(DIR *folder, const uint8_t *bytes, size_t size)
{
    static atomic_uint last;
    unsigned none = 0;
    if (!last)
        atomic_compare_exchange_strong(&last, &none, highest_number(folder));
    char name[32];
    int file;
    do {
        (void)snprintf(name, sizeof name, PREFIX "%06u.png", ++last);
        file = openat(dirfd(folder), name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (file < 0 && errno == EEXIST);
    if (file < 0)
        return errno;
    ssize_t written = write(file, bytes, size);
    int error = written < 0 ? errno : (size_t)written < size ? ENOSPC : 0;
    close(file);
    if (error)
        unlinkat(dirfd(folder), name, 0);
    return error;
}

static void save(const PngImage *image)
{
    size_t size = 0;
    uint8_t *bytes = png_encode(image, &size);
    DIR *folder = opendir(settings()->frames);
    report(!folder ? errno : !bytes ? ENOMEM : write_next(folder, bytes, size));
    if (folder)
        closedir(folder);
    free(bytes);
}

static PixelLayout layout_in_bytes(const PixelLayout *from)
{
    PixelLayout layout = {1, from->depth_stencil};
    if (from->depth_stencil && from->channels[CHANNEL_DEPTH].bits) {
        layout.channels[CHANNEL_DEPTH] = (Channel){CHANNEL_UNORM, 8};
    } else if (from->depth_stencil) {
        layout.channels[CHANNEL_STENCIL] = (Channel){CHANNEL_UINT, 8};
    } else {
        layout.bytes = from->channels[3].bits ? 4 : 3;
        for (unsigned i = 0; i < layout.bytes; i++)
            layout.channels[i] =
                (Channel){layout_is_integer(from) ? CHANNEL_UINT : CHANNEL_UNORM, 8, (uint8_t)(8 * i)};
    }
    return layout;
}

void snapshot_save(const Pixels *pixels, uint32_t width, uint32_t height)
{
    if (!width || !height)
        return;
    PixelLayout layout = layout_in_bytes(&pixels->layout);
    size_t row_bytes = (size_t)width * layout.bytes;
    uint8_t *rows = calloc(height, row_bytes);
    if (rows && copy_pixels(&(Pixels){rows + (height - 1) * row_bytes, layout, -(ptrdiff_t)row_bytes}, pixels,
                            (Extent){width, height, 1}, false))
        save(&(PngImage){rows, width, height, layout.bytes});
    else
        report(ENOMEM);
    free(rows);
}

/* The resolved surface has new storage, or none when memory has run out. */
static Surface resolve(Surface surface)
{
    Rectangle whole = {0, 0, (int32_t)surface.level.width, (int32_t)surface.level.height};
    ImageLayout layout;
    surface.format = format_linear(surface.format);
    if (!image_layout(&layout, &(ImageShape){surface.format, surface.level.width, surface.level.height,
                                             .depth = 1, .levels = 1, .samples = 1}))
        return (Surface){0};
    Surface resolved = surface_of(storage_create(layout.size), &layout, 0);
    if (resolved.storage && copy_blit(&(Blit){resolved, surface, whole, whole, whole, 0xf}))
        return resolved;
    storage_release(resolved.storage);
    return (Surface){0};
}

void snapshot_save_shown(const Surface *surface)
{
    Surface resolved = resolve(*surface);
    if (!resolved.storage) {
        report(ENOMEM);
        return;
    }
    Pixels pixels = surface_pixels(&resolved, 0, 0, 0);
    pixels.layout.channels[3] = (Channel){0};
    snapshot_save(&pixels, resolved.level.width, resolved.level.height);
    storage_release(resolved.storage);
}
