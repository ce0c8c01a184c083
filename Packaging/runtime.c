// What only the download's command needs. It is linked with the objects of an ordinary build.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

// glibc 2.17 lacks these two.
int memfd_create(const char *name, unsigned flags) { return syscall(SYS_memfd_create, name, flags); }
char __libc_single_threaded = 0;

// ICU looks for its data under this name, which holds its version.
__attribute__((aligned(16))) const unsigned char ICU_DATA_SYMBOL[] = {
#embed "icu.dat"
};

int FcGetVersion(void);
int CardPressCLI_main(int count, char **arguments);

// The bundled Fontconfig knows nothing of this machine. It gets the file that lies beside it, unless the user has named
// another. Pango starts Fontconfig by itself, so only the environment reaches every caller.
static void configure_fontconfig(void) {
    Dl_info library;
    if (!dladdr(FcGetVersion, &library)) return;
    int folder_length = strrchr(library.dli_fname, '/') - library.dli_fname;

    char file[PATH_MAX];
    snprintf(file, sizeof file, "%.*s/cardpress-fonts.conf", folder_length, library.dli_fname);
    setenv("FONTCONFIG_FILE", file, 0);
    setenv("FONTCONFIG_PATH", "/etc/fonts", 0);
}

// A constructor would be too early: Swift's own finds the arguments from where the environment first lay.
int main(int count, char **arguments) {
    configure_fontconfig();
    return CardPressCLI_main(count, arguments);
}
