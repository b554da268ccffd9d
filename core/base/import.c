#include "base/import.h"

#include "base/text.h"

#include <kawara/exported.h>

kwr_status kwr_check_exported_version(kwr_engine *engine, const char *what, const char *version) {
    if (kwr_text_compare(version, kwr_version()) == 0) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_FORMAT,
                    "%s was exported by Kawara %s, and this is %s: export it again", what, version,
                    kwr_version());
}

kwr_status kwr_import(kwr_engine *engine, kwr_kind_code kind, const void *exported,
                      kwr_asset_builder build, kwr_id *out) {
    *out = 0;
    const kwr_exported_head *head = exported;
    if (!head) return kwr_fail(engine, KWR_ERR_ARGUMENT, "exported is NULL");
    KWR_TRY(kwr_check_exported_version(engine, head->name, head->version));

    kwr_asset_name name = kwr_exported_name(kind, head->name);
    return kwr_asset_load(engine, &name, build, (void *)(uintptr_t)exported, out);
}
