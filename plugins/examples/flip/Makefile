CFLAGS ?= -std=c11 -O2 -Wall -Wextra -pedantic
SDK = ../../sdk/include
# libpuzzled_flip.dylib on macOS, and puzzled_flip.dll on Windows.
LIBRARY ?= libpuzzled_flip.so

$(LIBRARY): flip.c $(SDK)/puzzled.h $(SDK)/puzzled_kit.h
	$(CC) $(CFLAGS) -I$(SDK) -shared -fPIC -fvisibility=hidden flip.c -o $@
