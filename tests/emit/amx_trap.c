// Lets a processor without AMX run real tile instructions: each one faults, is decoded here, and goes to the software
// model, which stands before this text. So a test sees just what the compiler made of the intrinsics.

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

long trapped_products;

static long long value_of(const greg_t *registers, int number) {
    static const int places[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                 REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    return registers[places[number]];
}

static void emulate(int signal, siginfo_t *info, void *context) {
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    const unsigned char *code = (const unsigned char *)registers[REG_RIP];
    if (code[0] != 0xc4 || (code[1] & 31) != 2) abort();
    const int high_index = !(code[1] & 64) * 8, high_base = !(code[1] & 32) * 8;
    const int prefix = code[2] & 3, third = ~code[2] >> 3 & 15, operation = code[3];
    const int mode = code[4] >> 6, first = code[4] >> 3 & 7, second = code[4] & 7;
    code += 5;

    long long address = 0, stride = 0;
    if (mode != 3) {
        int base = second;
        if (second == 4) {
            const int index = (*code >> 3 & 7) + high_index;
            stride = index == 4 ? 0 : value_of(registers, index) << (*code >> 6);
            base = *code++ & 7;
        }
        const int has_base = mode != 0 || base != 5;
        int offset = 0;
        if (mode == 1) offset = (signed char)*code++;
        else if (mode == 2 || !has_base) memcpy(&offset, code, 4), code += 4;
        address = offset + (has_base ? value_of(registers, base + high_base) : second == 5 ? (long long)code : 0);
    }

    if (operation == 0x49 && mode != 3) _tile_loadconfig((void *)(address + stride));
    else if (operation == 0x49 && prefix == 0) _tile_release();
    else if (operation == 0x49) _tile_zero(first);
    else if (operation == 0x4b && prefix == 3) _tile_loadd(first, (void *)address, stride);
    else if (operation == 0x4b && prefix == 2) _tile_stored(first, (void *)address, stride);
    else if (operation == 0x5e) loopscope_model_int8(first, second, third, prefix >> 1, prefix & 1);
    else if (operation == 0x5c && prefix == 2) _tile_dpbf16ps(first, second, third);
    else abort();
    trapped_products += operation >= 0x5c;
    registers[REG_RIP] = (greg_t)code;
}

int trap_tiles(void) {
    const struct sigaction action = {.sa_sigaction = emulate, .sa_flags = SA_SIGINFO};
    return sigaction(SIGILL, &action, NULL) == 0 && loopscope_request_tiles();
}
