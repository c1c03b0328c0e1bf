// What this machine calls its processor.
#pragma once

#include <stdio.h>
#include <string.h>
#if defined(__x86_64__) || defined(__i386__)
#include <cpuid.h>
#endif

/// Empty if it is not known.
static inline void processor_name(char *name, size_t room) {
    name[0] = '\0';
#if defined(__x86_64__) || defined(__i386__)
    unsigned words[13] = {0};
    for (unsigned part = 0, *at = words; part < 3; part++, at += 4)
        __get_cpuid(0x80000002u + part, at, at + 1, at + 2, at + 3);
    snprintf(name, room, "%s", (const char *)words);
#else
    FILE *facts = fopen("/proc/cpuinfo", "r");
    if (!facts) return;
    for (char line[256]; fgets(line, sizeof line, facts);) {
        const char *value = strchr(line, ':');
        const int names = !strncmp(line, "model name", 10) || !strncmp(line, "Hardware", 8) || !strncmp(line, "Model", 5);
        if (names && value && !strstr(name, value + 1)) strncat(name, value + 1, room - strlen(name) - 1);
    }
    fclose(facts);
#endif
}
