#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "codec_shims.h"

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf exit;
    cp_report *report;
} handler;

static void fail(j_common_ptr jpeg) {
    handler *errors = (handler *)jpeg->err;
    errors->manager.format_message(jpeg, errors->report->message);
    longjmp(errors->exit, 1);
}

// libjpeg only warns of lost data, and fills the rest of the picture with grey.
static void warn(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level >= 0 || !jpeg->is_decompressor) return;
    // A file of one Huffman scan that lacks only its end marker is whole; if rows are missing, another warning follows.
    j_decompress_ptr file = (j_decompress_ptr)jpeg;
    if (code == JWRN_JPEG_EOF && (file->output_scanline == 0 || file->progressive_mode || file->arith_code)) fail(jpeg);
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) fail(jpeg);
#ifdef D_ARITH_CODING_SUPPORTED
    if (code == JWRN_ARITH_BAD_CODE) fail(jpeg);
#endif
}

// Each scan of a progressive file passes over the whole picture, so a small file could take hours.
static void limit_scans(j_common_ptr jpeg) {
    int scans = ((j_decompress_ptr)jpeg)->input_scan_number;
    if (scans > 100) ERREXIT1(jpeg, JERR_BAD_SCAN_SCRIPT, scans);
}

static struct jpeg_error_mgr *install(handler *errors, cp_report *report) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = fail;
    errors->manager.emit_message = warn;
    errors->report = report;
    return &errors->manager;
}

static void note_header(j_decompress_ptr jpeg, cp_report *report) {
    unsigned size;
    if (jpeg_read_icc_profile(jpeg, &report->profile, &size)) report->profile_size = size;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !report->exif; marker = marker->next) {
        if (marker->marker != JPEG_APP0 + 1 || marker->data_length < 6 || memcmp(marker->data, "Exif", 5)) continue;
        if (!(report->exif = malloc(marker->data_length))) ERREXIT1(jpeg, JERR_OUT_OF_MEMORY, 0);
        memcpy(report->exif, marker->data, report->exif_size = marker->data_length);
    }
    report->width = jpeg->image_width, report->height = jpeg->image_height;
    report->is_cmyk = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    report->is_grey = jpeg->jpeg_color_space == JCS_GRAYSCALE;
    report->is_inverted = jpeg->saw_Adobe_marker;
}

bool cp_jpeg_decode(cp_piece file, int reduction, uint8_t *out, uint32_t width, uint32_t height, cp_report *report) {
    struct jpeg_decompress_struct jpeg = {0};
    struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
    handler errors;
    volatile bool is_done = false;
    jpeg.err = install(&errors, report);
    if (setjmp(errors.exit) == 0) {
        jpeg_create_decompress(&jpeg);
        jpeg.progress = &progress;
        jpeg_mem_src(&jpeg, file.bytes, file.count);
        jpeg_save_markers(&jpeg, JPEG_APP0 + 1, 0xFFFF);
        jpeg_save_markers(&jpeg, JPEG_APP0 + 2, 0xFFFF);
        jpeg_read_header(&jpeg, TRUE);
        note_header(&jpeg, report);
        if (out) {
            jpeg.out_color_space = report->is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
            jpeg.scale_num = 1, jpeg.scale_denom = reduction;
            jpeg_start_decompress(&jpeg);
            if (jpeg.output_width != width || jpeg.output_height != height) ERREXIT(&jpeg, JERR_WIDTH_OVERFLOW);
            while (jpeg.output_scanline < height) {
                JSAMPROW row = out + (size_t)jpeg.output_scanline * width * 4;
                jpeg_read_scanlines(&jpeg, &row, 1);
            }
        }
        is_done = true;
    }
    jpeg_destroy_decompress(&jpeg);
    return is_done;
}

bool cp_jpeg_encode(const uint8_t *pixels, uint32_t width, uint32_t height, int quality, int dpi, uint8_t **out,
                    size_t *size, cp_report *report) {
    struct jpeg_compress_struct jpeg = {0};
    handler errors;
    volatile bool is_done = false;
    // Unlike jpeg_mem_dest's, this buffer has a known owner after an error.
    FILE *sink = open_memstream((char **)out, size);
    if (!sink) return false;
    jpeg.err = install(&errors, report);
    if (setjmp(errors.exit) == 0) {
        jpeg_create_compress(&jpeg);
        jpeg_stdio_dest(&jpeg, sink);
        jpeg.image_width = width, jpeg.image_height = height;
        jpeg.input_components = 4, jpeg.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&jpeg);
        jpeg_set_quality(&jpeg, quality, TRUE);
        // Halved chroma would smear coloured text.
        if (quality >= 90) jpeg.comp_info[0].h_samp_factor = jpeg.comp_info[0].v_samp_factor = 1;
        jpeg.density_unit = 1, jpeg.X_density = jpeg.Y_density = dpi;
        jpeg_start_compress(&jpeg, TRUE);
        while (jpeg.next_scanline < height) {
            JSAMPROW row = (JSAMPROW)pixels + (size_t)jpeg.next_scanline * width * 4;
            jpeg_write_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_compress(&jpeg);
        is_done = true;
    }
    jpeg_destroy_compress(&jpeg);
    return fclose(sink) == 0 && is_done;
}

int cp_jpeg_version(void) { return LIBJPEG_TURBO_VERSION_NUMBER; }
