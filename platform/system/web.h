/* How WebAssembly and its page call each other. The page's side is platform/web/page/module.js. */
#ifndef KWR_SYSTEM_WEB_H
#define KWR_SYSTEM_WEB_H

/* Each goes before a function's declaration. */
#define KWR_IMPORT(name) __attribute__((import_module("page"), import_name(name)))
#define KWR_EXPORT(name) __attribute__((export_name(name), used))

#endif
