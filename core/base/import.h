/* Assets that are constants of the program, as `kawara export-c` writes them. No file holds one, so
 * it is never unloaded, and only a call that is given the constant can build it. */
#ifndef KWR_BASE_IMPORT_H
#define KWR_BASE_IMPORT_H

#include "base/asset.h"

/* Fails unless this is the version that wrote it. `what` names it in the message. */
kwr_status kwr_check_exported_version(kwr_engine *engine, const char *what, const char *version);

/* `exported` starts with a kwr_exported_head, and is the builder's context. */
kwr_status kwr_import(kwr_engine *engine, kwr_kind_code kind, const void *exported,
                      kwr_asset_builder build, kwr_id *out);

#endif
