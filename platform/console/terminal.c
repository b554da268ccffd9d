#include "platform/console/terminal.h"

#include "base/common.h"

#include <fcntl.h>
#include <linux/kd.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE = 0x1b, MOST_TYPED = 256 };

static const int deadly_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT,
                                     SIGBUS,  SIGFPE,  SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE,
                                     SIGALRM, SIGTERM, SIGXCPU, SIGXFSZ};

/* Global, for the signal handler. */
static int console = -1, mode_before;
static struct termios settings_before;
static struct sigaction actions_before[KWR_COUNT(deadly_signals)];

void kwr_terminal_give_back(void) {
    if (console < 0) return;
    /* Flushing drops the keys that were played, which the shell would take for commands. */
    tcsetattr(console, TCSAFLUSH, &settings_before);
    ioctl(console, KDSETMODE, mode_before);
    close(console);
    console = -1;
}

/* Stands in for the action that the signal had. */
static void on_signal(int number) {
    struct sigaction *before = actions_before;
    for (const int *at = deadly_signals; *at != number; at++) before++;
    void (*handler)(int) = before->sa_handler;
    if ((unsigned)before->sa_flags & SA_RESETHAND) before->sa_handler = SIG_DFL;
    if (handler != SIG_DFL) {
        handler(number);
        return;
    }
    kwr_terminal_give_back();
    sigaction(number, before, NULL);
    raise(number);
}

static int open_console(const char *path) {
    int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (fd < 0 || (ioctl(fd, KDGETMODE, &mode_before) == 0 && tcgetattr(fd, &settings_before) == 0))
        return fd;
    close(fd);
    return -1;
}

void kwr_terminal_take(void) {
    console = open_console("/dev/tty");
    if (console < 0) console = open_console("/dev/tty0");
    if (console < 0) return;
    for (size_t i = 0; i < KWR_COUNT(deadly_signals); i++) {
        sigaction(deadly_signals[i], NULL, &actions_before[i]);
        if (actions_before[i].sa_handler != SIG_IGN)
            sigaction(deadly_signals[i], &(struct sigaction){.sa_handler = on_signal}, NULL);
    }
    struct termios quiet = settings_before;
    quiet.c_lflag &= ~(tcflag_t)(ECHO | ICANON);
    quiet.c_iflag &= ~(tcflag_t)IXON;
    quiet.c_cc[VSUSP] = quiet.c_cc[VQUIT] = _POSIX_VDISABLE;
    tcsetattr(console, TCSANOW, &quiet);
    ioctl(console, KDSETMODE, KD_GRAPHICS);
}

/* Linux sends ESC [ [ A for F1, ESC [ 3 ~ for Delete, and ESC before a letter for Alt. */
static const char *skip_sequence(const char *bytes) {
    bytes++;
    if (*bytes == '[' || *bytes == 'O') bytes += 1 + strspn(bytes + 1, "[0123456789;");
    return *bytes && *bytes != ESCAPE ? bytes + 1 : bytes;
}

void kwr_terminal_add_text(kwr_input *input, const char *bytes) {
    char text[MOST_TYPED];
    size_t length = 0;
    while (*bytes && length + 1 < sizeof text) {
        if (*bytes == ESCAPE) bytes = skip_sequence(bytes);
        else text[length++] = *bytes++;
    }
    text[length] = '\0';
    kwr_input_add_text(input, text);
}

void kwr_terminal_read(kwr_input *input) {
    char bytes[MOST_TYPED];
    /* A program in the background of its own terminal would be stopped for reading it. */
    pid_t foreground = console < 0 ? 0 : tcgetpgrp(console);
    if (foreground != -1 && foreground != getpgrp()) return;
    ssize_t length = read(console, bytes, sizeof bytes - 1);
    if (length <= 0) return;
    bytes[length] = '\0';
    kwr_terminal_add_text(input, bytes);
}
