#include <stdio.h>
#include <stdlib.h>

#include <hyphen.h>

/// NULL if the bytes cannot be read.
static inline HyphenDict *hyphen_load(const void *bytes, size_t count) {
    FILE *file = fmemopen((void *)bytes, count, "r");
    if (!file) return NULL;
    HyphenDict *patterns = hnj_hyphen_load_file(file);
    fclose(file);
    return patterns;
}

/// Gives each character after which the word may break an odd mark. `marks` has room for `size` + 5.
/// A break that would change the word's spelling, as some Hungarian ones do, is left out.
static inline void hyphen_mark(HyphenDict *patterns, const char *word, int size, char *marks) {
    char **respellings = NULL;
    int *places = NULL, *cuts = NULL;
    hnj_hyphen_hyphenate2(patterns, word, size, marks, NULL, &respellings, &places, &cuts);
    for (int i = 0; respellings && i < size; i++) {
        if (respellings[i]) marks[i] = 0;
        free(respellings[i]);
    }
    free(respellings);
    free(places);
    free(cuts);
}
