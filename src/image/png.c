/* Each byte is stored as its difference from the one above, and the result is deflated (RFC 1950 and 1951)
 * with the fixed codes and the first match that a hash finds. That is quick, and does well on rendered
 * pictures. */
#include "image/png.h"

#include <stdlib.h>

#include "base/macros.h"

enum { SHORTEST_MATCH = 4, LONGEST_MATCH = 258, WINDOW = 1 << 15, HASH_BITS = 15, END_OF_BLOCK = 256 };
enum { CHUNK_HEAD = 8 };

typedef struct Bits {
    uint8_t *next;
    uint64_t waiting;
    unsigned count;
} Bits;

static void put_bits(Bits *bits, uint32_t value, unsigned count)
{
    bits->waiting |= (uint64_t)value << bits->count;
    for (bits->count += count; bits->count >= 8; bits->count -= 8, bits->waiting >>= 8)
        *bits->next++ = (uint8_t)bits->waiting;
}

/* Huffman codes go highest bit first. */
static void put_code(Bits *bits, uint32_t code, unsigned count)
{
    uint32_t reversed = 0;
    for (unsigned i = 0; i < count; i++)
        reversed = reversed << 1 | (code >> i & 1);
    put_bits(bits, reversed, count);
}

static void put_symbol(Bits *bits, unsigned symbol)
{
    static const struct {
        uint16_t first, code, length;
    } ranges[] = {{280, 0xc0, 8}, {256, 0, 7}, {144, 0x190, 9}, {0, 0x30, 8}};
    size_t i = 0;
    while (symbol < ranges[i].first)
        i++;
    put_code(bits, ranges[i].code + symbol - ranges[i].first, ranges[i].length);
}

/* Lengths and distances are coded like floats: the code holds the top bits, and the rest follow it. */
static unsigned extra_bits(uint32_t value, unsigned top_bits)
{
    return value >> top_bits ? 32 - (unsigned)__builtin_clz(value) - top_bits : 0;
}

static void put_match(Bits *bits, uint32_t length, uint32_t distance)
{
    uint32_t over = length - 3, back = distance - 1;
    unsigned extra = length == LONGEST_MATCH ? 0 : extra_bits(over, 3);
    put_symbol(bits, length == LONGEST_MATCH ? 285 : 257 + 4 * extra + (over >> extra));
    put_bits(bits, over & ((1U << extra) - 1), extra);
    extra = extra_bits(back, 2);
    put_code(bits, 2 * extra + (back >> extra), 5);
    put_bits(bits, back & ((1U << extra) - 1), extra);
}

/* `latest` has, by hash, where some four bytes were last seen. */
static uint32_t find_match(uint32_t *latest, const uint8_t *data, size_t at, size_t size, uint32_t *distance)
{
    uint32_t word, length = 0;
    if (size - at < sizeof word)
        return 0;
    memcpy(&word, data + at, sizeof word);
    uint32_t *seen = &latest[word * 2654435761U >> (32 - HASH_BITS)];
    *distance = (uint32_t)at - *seen;
    *seen = (uint32_t)at;
    if (!*distance || *distance > WINDOW)
        return 0;
    while (length < MIN(size - at, LONGEST_MATCH) && data[at + length] == data[at + length - *distance])
        length++;
    return length;
}

static uint32_t adler32(const uint8_t *data, size_t size)
{
    enum { MODULUS = 65521, SAFE_RUN = 5552 };
    uint32_t sum = 1, sums = 0;
    for (size_t i = 0; i < size; sum %= MODULUS, sums %= MODULUS)
        for (size_t end = MIN(i + SAFE_RUN, size); i < end; sums += sum)
            sum += data[i++];
    return sums << 16 | sum;
}

static size_t deflate(uint8_t *out, uint32_t *latest, const uint8_t *data, size_t size)
{
    enum { ZLIB_HEADER = 0x0178, LAST_FIXED_BLOCK = 3 };
    Bits bits = {out};
    put_bits(&bits, ZLIB_HEADER, 16);
    put_bits(&bits, LAST_FIXED_BLOCK, 3);
    for (size_t at = 0; at < size;) {
        uint32_t distance = 0, length = find_match(latest, data, at, size, &distance);
        if (length >= SHORTEST_MATCH)
            put_match(&bits, length, distance);
        else
            put_symbol(&bits, data[at]);
        at += length >= SHORTEST_MATCH ? length : 1;
    }
    put_symbol(&bits, END_OF_BLOCK);
    put_bits(&bits, 0, -bits.count % 8);
    put_bits(&bits, __builtin_bswap32(adler32(data, size)), 32);
    return (size_t)(bits.next - out);
}

static uint8_t *put_word(uint8_t *out, uint32_t word)
{
    uint32_t big_endian = __builtin_bswap32(word);
    memcpy(out, &big_endian, sizeof big_endian);
    return out + sizeof big_endian;
}

/* Puts a length and a type before the data that lie at CHUNK_HEAD, and a check after. Returns the end. */
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    uint32_t table[256], crc = UINT32_MAX;
    for (uint32_t i = 0; i < COUNT(table); i++) {
        table[i] = i;
        for (unsigned bit = 0; bit < 8; bit++)
            table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320 : 0);
    }
    uint8_t *next = memcpy(put_word(chunk, (uint32_t)size), type, 4);
    for (; next < chunk + CHUNK_HEAD + size; next++)
        crc = crc >> 8 ^ table[(crc ^ *next) & 0xff];
    return put_word(next, ~crc);
}

static uint8_t *put_header(uint8_t *out, const PngImage *image)
{
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t colour_types[] = {[1] = 0, [3] = 2, [4] = 6};
    const uint8_t format[5] = {8, colour_types[image->channels]};
    uint8_t *chunk = (uint8_t *)memcpy(out, signature, sizeof signature) + sizeof signature;
    memcpy(put_word(put_word(chunk + CHUNK_HEAD, image->width), image->height), format, sizeof format);
    return close_chunk(chunk, "IHDR", 8 + sizeof format);
}

static void filter_rows(uint8_t *out, const PngImage *image, size_t row_bytes)
{
    enum { FILTER_UP = 2 };
    for (size_t y = 0, at = 0; y < image->height; y++) {
        *out++ = FILTER_UP;
        for (size_t x = 0; x < row_bytes; x++, at++)
            *out++ = (uint8_t)(image->pixels[at] - (y ? image->pixels[at - row_bytes] : 0));
    }
}

uint8_t *png_encode(const PngImage *image, size_t *size)
{
    enum { MOST_FRAMING = 128 };
    size_t row_bytes = (size_t)image->width * image->channels, bytes = (row_bytes + 1) * image->height;
    uint32_t *latest = calloc(1 << HASH_BITS, sizeof *latest);
    uint8_t *filtered = malloc(bytes);
    /* A byte deflates to at most nine bits. */
    uint8_t *file = latest && filtered ? malloc(bytes + bytes / 8 + MOST_FRAMING) : NULL;
    if (file) {
        filter_rows(filtered, image, row_bytes);
        uint8_t *end = put_header(file, image);
        end = close_chunk(end, "IDAT", deflate(end + CHUNK_HEAD, latest, filtered, bytes));
        *size = (size_t)(close_chunk(end, "IEND", 0) - file);
    }
    free(filtered);
    free(latest);
    return file;
}
