// Up to zlib 1.3.1, pkg-config names the folder `minizip` itself, and later the one above it.
#if __has_include(<minizip/unzip.h>)
#include <minizip/unzip.h>
#else
#include <unzip.h>
#endif
