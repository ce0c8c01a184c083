#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codec_shims.h"

typedef struct {
    const cp_piece *piece, *end;
    size_t offset;
} reader;

static void read_pieces(png_structp png, png_bytep out, size_t wanted) {
    reader *from = png_get_io_ptr(png);
    while (wanted > 0) {
        if (from->piece == from->end) png_error(png, "the file ends too soon");
        size_t count = from->piece->count - from->offset;
        if (count > wanted) count = wanted;
        if (count > 0) memcpy(out, from->piece->bytes + from->offset, count);
        out += count, wanted -= count, from->offset += count;
        if (from->offset == from->piece->count) from->piece++, from->offset = 0;
    }
}

static void fail(png_structp png, png_const_charp message) {
    cp_report *report = png_get_error_ptr(png);
    snprintf(report->message, sizeof report->message, "%s", message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) {}

static void note_colour_space(png_structp png, png_infop info, cp_report *report) {
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    double gamma;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size)) {
        if (!(report->profile = malloc(size))) png_error(png, "out of memory");
        memcpy(report->profile, profile, report->profile_size = size);
    } else if (!png_get_valid(png, info, PNG_INFO_sRGB) && png_get_gAMA(png, info, &gamma)) {
        if (gamma < 0.445 || gamma > 0.465) png_set_gamma(png, 2.2, gamma);
    }
}

// Spreads the RGB that fills the last three quarters of `row` over all of it. libpng does this a byte at a time.
static void add_alpha(uint8_t *row, size_t width) {
    const uint8_t *from = row + width;
    for (size_t x = 0; x + 1 < width; x++) {
        uint32_t pixel;
        memcpy(&pixel, from + 3 * x, 4);
        pixel |= 0xFF000000;
        memcpy(row + 4 * x, &pixel, 4);
    }
    memmove(row + 4 * width - 4, row + 4 * width - 3, 3);
    row[4 * width - 1] = 255;
}

static void decode(png_structp png, png_infop info, uint8_t *out, size_t width, size_t height) {
    int type = png_get_color_type(png, info), passes = png_set_interlace_handling(png);
    bool reads_rgb = passes == 1 && !(type & PNG_COLOR_MASK_ALPHA) && !png_get_valid(png, info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_scale_16(png);
    if (!(type & PNG_COLOR_MASK_COLOR)) png_set_gray_to_rgb(png);
    if (!reads_rgb) png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != width * (reads_rgb ? 3 : 4) || png_get_image_height(png, info) != height) {
        png_error(png, "its size is not what its header says");
    }
    while (passes-- > 0) {
        for (uint8_t *row = out; row < out + height * width * 4; row += width * 4) {
            png_read_row(png, reads_rgb ? row + width : row, NULL);
            if (reads_rgb) add_alpha(row, width);
        }
    }
    png_read_end(png, NULL);
}

bool cp_png_decode(const cp_piece *pieces, size_t count, bool is_verified, bool manages_colour, uint8_t *out,
                   uint32_t width, uint32_t height, cp_report *report) {
    reader from = {pieces, pieces + count, 0};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, report, fail, ignore);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    volatile bool is_done = false;
    if (info) {
        if (setjmp(png_jmpbuf(png)) == 0) {
            png_set_read_fn(png, &from, read_pieces);
            png_set_user_limits(png, 0x7FFFFFFF, 0x7FFFFFFF);
            png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt\0tEXt", 3);
            if (is_verified) {
                png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
                png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
            }
            png_read_info(png, info);
            if (manages_colour) note_colour_space(png, info, report);
            decode(png, info, out, width, height);
            is_done = true;
        }
    }
    png_destroy_read_struct(&png, &info, NULL);
    return is_done;
}

const char *cp_png_version(void) { return png_get_libpng_ver(NULL); }
