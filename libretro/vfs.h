#ifndef KWR_LIBRETRO_VFS_H
#define KWR_LIBRETRO_VFS_H

#include <kawara/files.h>

/* The frontend's file system, or the disk if it has none. Before version 3 it has no folders, which
 * are then listed on the disk. */
kwr_files_desc kwr_frontend_files(void);

#endif
