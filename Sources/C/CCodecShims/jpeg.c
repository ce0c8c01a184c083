#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "codec_shims.h"

enum {
    BYTES_PER_PIXEL = 4,
    EXIF_MARKER = JPEG_APP0 + 1,
    PROFILE_MARKER = JPEG_APP0 + 2,
    LONGEST_MARKER = 0xFFFF,
    // An EXIF marker starts with "Exif" and two zeros.
    EXIF_PREFIX_SIZE = 6,
    // The JFIF header's unit of density.
    DOTS_PER_INCH = 1,
};

// libjpeg's callbacks find this through its pointer to `manager`, which must therefore come first.
typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf exit;
    cp_report *report;
} handler;

static cp_cause cause_of(int code) {
    switch (code) {
    case JERR_OUT_OF_MEMORY: return CP_OUT_OF_MEMORY;
    // libjpeg itself uses this code only when it writes a file.
    case JERR_BAD_SCAN_SCRIPT: return CP_TOO_MANY_SCANS;
    // 12 bits a sample, lossless or hierarchical coding, and channels that are no colours.
    case JERR_BAD_PRECISION:
    case JERR_SOF_UNSUPPORTED:
    case JERR_CONVERSION_NOTIMPL: return CP_UNSUPPORTED;
    default: return CP_DAMAGED;
    }
}

static void fail(j_common_ptr jpeg) {
    handler *errors = (handler *)jpeg->err;
    errors->report->cause = cause_of(errors->manager.msg_code);
    errors->manager.format_message(jpeg, errors->report->message);
    longjmp(errors->exit, 1);
}

// libjpeg only warns of lost data, and fills the rest of the picture with grey.
static void warn(j_common_ptr jpeg, int level) {
    bool is_warning = level < 0;
    if (!is_warning || !jpeg->is_decompressor) return;
    int code = jpeg->err->msg_code;

    // A file of one Huffman scan that lacks only its end marker is whole; if rows are missing, another warning follows.
    j_decompress_ptr file = (j_decompress_ptr)jpeg;
    bool may_be_whole = file->output_scanline > 0 && !file->progressive_mode && !file->arith_code;
    if (code == JWRN_JPEG_EOF && !may_be_whole) fail(jpeg);

    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) fail(jpeg);
#ifdef D_ARITH_CODING_SUPPORTED
    if (code == JWRN_ARITH_BAD_CODE) fail(jpeg);
#endif
}

static void limit_scans(j_common_ptr jpeg) {
    int scans = ((j_decompress_ptr)jpeg)->input_scan_number;
    if (scans > CP_MOST_SCANS) ERREXIT1(jpeg, JERR_BAD_SCAN_SCRIPT, scans);
}

static struct jpeg_error_mgr *install(handler *errors, cp_report *report) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = fail;
    errors->manager.emit_message = warn;
    errors->report = report;
    return &errors->manager;
}

static bool is_exif(jpeg_saved_marker_ptr marker) {
    if (marker->marker != EXIF_MARKER || marker->data_length < EXIF_PREFIX_SIZE) return false;
    return memcmp(marker->data, "Exif", sizeof "Exif") == 0;
}

static void note_exif(j_decompress_ptr jpeg, cp_report *report) {
    jpeg_saved_marker_ptr marker = jpeg->marker_list;
    while (marker && !is_exif(marker)) {
        marker = marker->next;
    }
    if (!marker) return;

    report->exif = malloc(marker->data_length);
    if (!report->exif) ERREXIT1(jpeg, JERR_OUT_OF_MEMORY, 0);
    report->exif_size = marker->data_length;
    memcpy(report->exif, marker->data, marker->data_length);
}

static void note_header(j_decompress_ptr jpeg, cp_report *report) {
    unsigned size;
    if (jpeg_read_icc_profile(jpeg, &report->profile, &size)) report->profile_size = size;
    note_exif(jpeg, report);

    report->width = jpeg->image_width;
    report->height = jpeg->image_height;
    report->is_cmyk = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    report->is_grey = jpeg->jpeg_color_space == JCS_GRAYSCALE;
    report->is_inverted = jpeg->saw_Adobe_marker;
}

static void read_rows(j_decompress_ptr jpeg, int reduction, uint8_t *out, uint32_t width, uint32_t height) {
    jpeg->scale_num = 1;
    jpeg->scale_denom = reduction;
    jpeg_start_decompress(jpeg);
    if (jpeg->output_width != width || jpeg->output_height != height) ERREXIT(jpeg, JERR_WIDTH_OVERFLOW);

    while (jpeg->output_scanline < height) {
        JSAMPROW row = out + (size_t)jpeg->output_scanline * width * BYTES_PER_PIXEL;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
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
        jpeg_save_markers(&jpeg, EXIF_MARKER, LONGEST_MARKER);
        jpeg_save_markers(&jpeg, PROFILE_MARKER, LONGEST_MARKER);
        jpeg_read_header(&jpeg, TRUE);
        note_header(&jpeg, report);
        if (out) {
            jpeg.out_color_space = report->is_cmyk ? JCS_CMYK : JCS_EXT_RGBA;
            read_rows(&jpeg, reduction, out, width, height);
        }
        is_done = true;
    }
    jpeg_destroy_decompress(&jpeg);
    return is_done;
}

static void set_parameters(j_compress_ptr jpeg, cp_rows rows, int quality, int dpi) {
    jpeg->image_width = rows.width;
    jpeg->image_height = rows.height;
    jpeg->input_components = BYTES_PER_PIXEL;
    jpeg->in_color_space = rows.is_cmyk ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(jpeg);
    // Readers differ on whether Adobe's marker means that the inks are inverted.
    jpeg->write_Adobe_marker = FALSE;

    jpeg_set_quality(jpeg, quality, TRUE);
    // Halved chroma would smear coloured text.
    if (quality >= CP_FULL_CHROMA_QUALITY) {
        jpeg->comp_info[0].h_samp_factor = 1;
        jpeg->comp_info[0].v_samp_factor = 1;
    }

    jpeg->density_unit = DOTS_PER_INCH;
    jpeg->X_density = dpi;
    jpeg->Y_density = dpi;
}

bool cp_jpeg_encode(cp_rows rows, int quality, int dpi, int restart_units, uint8_t **out, size_t *size,
                    cp_report *report) {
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
        set_parameters(&jpeg, rows, quality, dpi);
        jpeg.restart_interval = restart_units;
        jpeg_start_compress(&jpeg, TRUE);
        while (jpeg.next_scanline < rows.height) {
            JSAMPROW row = (JSAMPROW)rows.pixels + jpeg.next_scanline * rows.stride * BYTES_PER_PIXEL;
            jpeg_write_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_compress(&jpeg);
        is_done = true;
    }
    jpeg_destroy_compress(&jpeg);
    return fclose(sink) == 0 && is_done;
}

int cp_jpeg_version(void) { return LIBJPEG_TURBO_VERSION_NUMBER; }
