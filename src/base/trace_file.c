/* An addition overwrites the closing brackets and writes them again, under a lock on the file. No descriptor
 * is kept between additions, so a program may fork, or close all of its own. */
#include "base/trace_file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include "base/macros.h"

static const char head[] =
    "{\"traceEvents\":[{\"ph\":\"M\",\"name\":\"smalti\",\"pid\":0,\"tid\":0,\"args\":{}}";
static const char tail[] = "\n]}\n";

enum { HEAD_BYTES = sizeof head - 1, TAIL_BYTES = sizeof tail - 1 };

/* Where the last line begins, which is the tail or a torn event. -1 after an error. */
static off_t find_last_line(int file, off_t size)
{
    char bytes[256];
    for (off_t end = size - 1; end > HEAD_BYTES;) {
        off_t start = MAX(end - (off_t)sizeof bytes, HEAD_BYTES);
        if (pread(file, bytes, (size_t)(end - start), start) != end - start)
            return -1;
        const char *feed = memrchr(bytes, '\n', (size_t)(end - start));
        if (feed)
            return start + (feed - bytes);
        end = start;
    }
    return HEAD_BYTES;
}

static int write_at(int file, off_t end, off_t size, const char *events, size_t length)
{
    const struct iovec parts[] = {{(void *)events, length}, {(void *)tail, TAIL_BYTES}};
    ssize_t total = (ssize_t)length + TAIL_BYTES, written = pwritev(file, parts, COUNT(parts), end);
    if (written != total)
        return written < 0 ? errno : ENOSPC;
    return end + total >= size || ftruncate(file, end + total) == 0 ? 0 : errno;
}

static int append(int file, const char *events, size_t length)
{
    struct stat status;
    char start[HEAD_BYTES];
    if (fstat(file, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return EINVAL;
    if (!status.st_size && pwrite(file, head, HEAD_BYTES, 0) != HEAD_BYTES)
        return ENOSPC;
    if (pread(file, start, HEAD_BYTES, 0) != HEAD_BYTES || memcmp(start, head, HEAD_BYTES) != 0)
        return EINVAL;
    off_t end = find_last_line(file, status.st_size);
    if (end < 0)
        return EIO;
    int error =
        length && end > TRACE_MOST_BYTES ? EFBIG : write_at(file, end, status.st_size, events, length);
    if (error)
        write_at(file, end, INT64_MAX, "", 0);
    return error;
}

int trace_file_append(const char *path, const char *events, size_t length)
{
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    while (flock(file, LOCK_EX) != 0 && errno == EINTR)
        continue;
    int error = append(file, events, length);
    /* Closing would not let go if a child has been forked meanwhile. */
    flock(file, LOCK_UN);
    close(file);
    return error;
}
