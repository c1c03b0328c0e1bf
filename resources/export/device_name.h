// How a device is told by its name.
#pragma once

#include <ctype.h>
#include <string.h>

/// Whether `part` occurs in `name` in any letter case, and as whole words: "Mali-G7" is no part of "Mali-G78".
static inline int device_name_has(const char *name, const char *part) {
    const unsigned char *text = (const unsigned char *)name, *wanted = (const unsigned char *)part;
    const size_t length = strlen(part);
    for (size_t start = 0; length > 0 && text[start] != '\0'; start++) {
        size_t same = 0;
        while (same < length && tolower(text[start + same]) == tolower(wanted[same])) same++;
        if (same == length && !(start > 0 && isalnum(text[start - 1]) && isalnum(wanted[0])) &&
            !(isalnum(text[start + length]) && isalnum(wanted[length - 1])))
            return 1;
    }
    return 0;
}

/// The schedule, from 1, with the longest of `parts` that the name has. The first has none, and is the default.
static inline int device_name_schedule(const char *name, const char *const *parts, int count) {
    int best = 0;
    for (int each = 1; each < count; each++)
        if (device_name_has(name, parts[each]) && (best == 0 || strlen(parts[each]) > strlen(parts[best]))) best = each;
    return best + 1;
}
