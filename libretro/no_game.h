/* Some frontends, such as minarch, run a core even after it has refused the content, and look at
 * their own menu and power buttons only when it polls. So it goes on polling, and shows the reason.
 */
#ifndef KWR_LIBRETRO_NO_GAME_H
#define KWR_LIBRETRO_NO_GAME_H

void kwr_no_game_explain(const char *reason);
/* One frame's input and picture. */
void kwr_no_game_run(void);
void kwr_no_game_close(void);

#endif
