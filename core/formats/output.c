#include "formats/output.h"

#include "formats/disk.h"

struct kwr_output {
    kwr_engine *engine;
    const char *why; /* NULL while all is well. */
    kwr_draft draft;
    size_t buffered;
    char buffer[32768];
    char path[];
};

static kwr_status outcome(const kwr_output *output) {
    if (!output->why) return KWR_OK;
    return kwr_fail(output->engine, KWR_ERR_FILE, "%s: cannot be written: %s", output->path,
                    output->why);
}

kwr_status kwr_output_open(kwr_engine *engine, const char *path, kwr_output **out) {
    *out = NULL;
    if (!path) return kwr_fail(engine, KWR_ERR_ARGUMENT, "a path is needed, not NULL");
    size_t path_size = strlen(path) + 1;
    kwr_output *output = kwr_alloc(engine, 1, sizeof *output + path_size);
    if (!output) return KWR_ERR_MEMORY;
    output->engine = engine;
    memcpy(output->path, path, path_size);
    if (kwr_draft_open(&output->draft, path, &output->why)) {
        *out = output;
        return KWR_OK;
    }
    outcome(output);
    kwr_free(engine, output);
    return KWR_ERR_FILE;
}

static void flush(kwr_output *output) {
    if (!output->why)
        kwr_draft_write(&output->draft, output->buffer, output->buffered, &output->why);
    output->buffered = 0;
}

kwr_status kwr_output_write(kwr_output *output, const void *bytes, size_t count) {
    if (count > sizeof output->buffer - output->buffered) flush(output);
    if (output->why || count == 0) return outcome(output);
    if (count > sizeof output->buffer) {
        kwr_draft_write(&output->draft, bytes, count, &output->why);
    } else {
        memcpy(output->buffer + output->buffered, bytes, count);
        output->buffered += count;
    }
    return outcome(output);
}

kwr_status kwr_output_close(kwr_output *output, kwr_status status) {
    if (status == KWR_OK) flush(output);
    if (status == KWR_OK && !output->why) kwr_draft_commit(&output->draft, &output->why);
    else kwr_draft_discard(&output->draft);
    if (output->why) status = outcome(output);
    kwr_free(output->engine, output);
    return status;
}

kwr_status kwr_file_write(kwr_engine *engine, const char *path, const void *bytes, size_t count) {
    kwr_output *output = NULL;
    KWR_TRY(kwr_output_open(engine, path, &output));
    return kwr_output_close(output, kwr_output_write(output, bytes, count));
}
