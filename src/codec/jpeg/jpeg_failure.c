#include "codec/jpeg/jpeg_failure.h"

#include "base/memory.h"

void jpeg_failure_escape(JpegFailure *failure) {
    longjmp(failure->escape, 1);
}

static void describe(j_common_ptr codec) {
    JpegFailure *failure = (JpegFailure *)codec->err;
    char message[JMSG_LENGTH_MAX];
    codec->err->format_message(codec, message);
    if (codec->err->msg_code == JERR_OUT_OF_MEMORY)
        (void)FAIL_MEMORY(failure->error);
    else if (codec->err->msg_code == JERR_BAD_PRECISION)
        error_set(failure->error, ERROR_IMAGE, "%d-bit JPEG is not supported",
                  codec->err->msg_parm.i[0]);
    else if (codec->err->msg_code == JERR_SOF_UNSUPPORTED)
        error_set(failure->error, ERROR_IMAGE, "lossless or hierarchical JPEG is not supported");
    else
        error_set(failure->error, ERROR_IMAGE, "%s JPEG: %s",
                  codec->is_decompressor ? "damaged" : "cannot encode", message);
}

static void on_error(j_common_ptr codec) {
    describe(codec);
    jpeg_failure_escape((JpegFailure *)codec->err);
}

static void on_message(j_common_ptr codec, int level) {
    switch (codec->err->msg_code) {
    // Cameras and editors write these, and every viewer accepts them.
    case JWRN_JFIF_MAJOR:
    case JWRN_ADOBE_XFORM:
    case JWRN_NOT_SEQUENTIAL:
    case JWRN_BOGUS_ICC: return;
    default: break;
    }
    if (level >= 0)
        return;
    JpegFailure *failure = (JpegFailure *)codec->err;
    describe(codec);
    if (!failure->forgives || !failure->forgives(codec))
        jpeg_failure_escape(failure);
}

struct jpeg_error_mgr *jpeg_failure_init(JpegFailure *failure) {
    jpeg_std_error(&failure->manager);
    failure->manager.error_exit = on_error;
    failure->manager.emit_message = on_message;
    return &failure->manager;
}
