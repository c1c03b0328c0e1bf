// The rules and the arithmetic are those of Intel's Software Developer's Manual, volume 2.

#include "runner/instruction_model.h"

namespace loopscope::runner {
namespace {

constexpr const char* platform = R"(#define LOOPSCOPE_X86 1
#define LOOPSCOPE_MODEL static __attribute__((unused, noinline))
const char *loopscope_model_fault;
static int loopscope_model_permitted;
#define loopscope_cpu_has(...) 1
#define loopscope_request_tiles() (loopscope_model_permitted = 1)
#define LOOPSCOPE_REQUIRE(holds, rule) \
    do if (!(holds)) { if (!loopscope_model_fault) loopscope_model_fault = rule; return; } while (0)

/* The bf16 instructions read denormals as zero, and flush them from their results. */
static inline float loopscope_model_float(unsigned bits) {
    float value;
    bits &= bits & 0x7f800000 ? ~0u : 0x80000000u;
    __builtin_memcpy(&value, &bits, 4);
    return value;
}
static inline float loopscope_model_flush(float value) {
    unsigned bits;
    __builtin_memcpy(&bits, &value, 4);
    return loopscope_model_float(bits);
}
/* A fused operation: the product is exact in double, even beyond the range of float. */
static inline float loopscope_model_add(float sum, unsigned a, unsigned b) {
    return loopscope_model_flush((float)(sum + (double)loopscope_model_float(a) * loopscope_model_float(b)));
}
static inline int loopscope_model_byte(unsigned word, int at, int is_signed) {
    return (int)((word >> 8 * at & 255) ^ (unsigned)is_signed << 7) - (is_signed << 7);
}
)";

constexpr const char* tiles = R"(
typedef struct { int rows, bytes; unsigned words[16][16]; } loopscope_model_tile;
static __thread loopscope_model_tile loopscope_model_tiles[8];
static __thread int loopscope_model_palette;

LOOPSCOPE_MODEL void _tile_release(void) {
    loopscope_model_palette = 0;
    __builtin_memset(loopscope_model_tiles, 0, sizeof loopscope_model_tiles);
}
LOOPSCOPE_MODEL void _tile_loadconfig(const void *address) {
    const unsigned char *config = (const unsigned char *)address;
    _tile_release();
    if (config[0] == 0) return;
    LOOPSCOPE_REQUIRE(config[0] == 1, "the palette has to be 0 or 1");
    for (int at = 1; at < 16; at++)
        LOOPSCOPE_REQUIRE(config[at] == 0, "the start row and the reserved bytes of a configuration have to be 0");
    for (int tile = 0; tile < 16; tile++) {
        const int bytes = config[16 + 2 * tile] | config[17 + 2 * tile] << 8, rows = config[48 + tile];
        LOOPSCOPE_REQUIRE(tile < 8 || (rows == 0 && bytes == 0), "there are only 8 tiles");
        LOOPSCOPE_REQUIRE(rows <= 16 && bytes <= 64, "a tile has at most 16 rows of 64 bytes");
        LOOPSCOPE_REQUIRE((rows == 0) == (bytes == 0), "a tile has both rows and bytes, or neither");
        if (tile < 8) loopscope_model_tiles[tile].rows = rows, loopscope_model_tiles[tile].bytes = bytes;
    }
    loopscope_model_palette = 1;
}
#define LOOPSCOPE_TILE(name, number) \
    LOOPSCOPE_REQUIRE(loopscope_model_permitted, "a process has to ask for permission before it uses tiles"); \
    LOOPSCOPE_REQUIRE(loopscope_model_palette, "a thread has to load a configuration before it uses tiles"); \
    LOOPSCOPE_REQUIRE(number >= 0 && number < 8, "there are only 8 tiles"); \
    loopscope_model_tile *name = &loopscope_model_tiles[number]; \
    LOOPSCOPE_REQUIRE(name->rows > 0, "a tile that is used has to be configured"); \
    LOOPSCOPE_REQUIRE(name->bytes % 4 == 0, "a tile's rows have to be whole words")

LOOPSCOPE_MODEL void _tile_zero(int number) {
    LOOPSCOPE_TILE(tile, number);
    __builtin_memset(tile->words, 0, sizeof tile->words);
}
LOOPSCOPE_MODEL void _tile_loadd(int number, const void *address, long long stride) {
    LOOPSCOPE_TILE(tile, number);
    __builtin_memset(tile->words, 0, sizeof tile->words);
    for (int row = 0; row < tile->rows; row++)
        __builtin_memcpy(tile->words[row], (const char *)address + row * stride, tile->bytes);
}
LOOPSCOPE_MODEL void _tile_stored(int number, void *address, long long stride) {
    LOOPSCOPE_TILE(tile, number);
    for (int row = 0; row < tile->rows; row++)
        __builtin_memcpy((char *)address + row * stride, tile->words[row], tile->bytes);
}
#define LOOPSCOPE_OPERANDS(sums, a, b) \
    LOOPSCOPE_TILE(sums, to); LOOPSCOPE_TILE(a, left); LOOPSCOPE_TILE(b, right); \
    LOOPSCOPE_REQUIRE(to != left && to != right && left != right, "a product needs three different tiles"); \
    LOOPSCOPE_REQUIRE(sums->rows == a->rows, "the sums need as many rows as the first operand"); \
    LOOPSCOPE_REQUIRE(sums->bytes == b->bytes, "the sums need as many columns as the second operand"); \
    LOOPSCOPE_REQUIRE(a->bytes / 4 == b->rows, "the second operand needs a row for each word in a row of the first")

/* Words outside a tile's shape are zero and never stored, so whole rows can be worked on. */
LOOPSCOPE_MODEL void loopscope_model_int8(int to, int left, int right, int left_signed, int right_signed) {
    LOOPSCOPE_OPERANDS(sums, a, b);
    int wide[64][16];
    for (int term = 0; term < a->bytes; term++)
        for (int column = 0; column < 16; column++)
            wide[term][column] = loopscope_model_byte(b->words[term / 4][column], term % 4, right_signed);
    for (int row = 0; row < sums->rows; row++) {
        unsigned line[16] = {0};
        for (int term = 0; term < a->bytes; term++) {
            const int factor = loopscope_model_byte(a->words[row][term / 4], term % 4, left_signed);
            for (int column = 0; column < 16; column++) line[column] += (unsigned)(factor * wide[term][column]);
        }
        for (int column = 0; column < 16; column++) sums->words[row][column] += line[column];
    }
}
#define _tile_dpbssd(to, left, right) loopscope_model_int8(to, left, right, 1, 1)
#define _tile_dpbsud(to, left, right) loopscope_model_int8(to, left, right, 1, 0)
#define _tile_dpbusd(to, left, right) loopscope_model_int8(to, left, right, 0, 1)
#define _tile_dpbuud(to, left, right) loopscope_model_int8(to, left, right, 0, 0)

LOOPSCOPE_MODEL void _tile_dpbf16ps(int to, int left, int right) {
    LOOPSCOPE_OPERANDS(sums, a, b);
    for (int row = 0; row < sums->rows; row++) {
        /* The even and the odd terms are summed apart. */
        float even[16] = {0}, odd[16] = {0};
        for (int pair = 0; pair < b->rows; pair++)
            for (int column = 0; column < 16; column++) {
                const unsigned x = a->words[row][pair], y = b->words[pair][column];
                even[column] = loopscope_model_add(even[column], x << 16, y << 16);
                odd[column] = loopscope_model_add(odd[column], x & 0xffff0000, y & 0xffff0000);
            }
        for (int column = 0; column < sums->bytes / 4; column++) {
            const float sum = loopscope_model_flush(loopscope_model_float(sums->words[row][column]) +
                                                    loopscope_model_flush(even[column] + odd[column]));
            __builtin_memcpy(&sums->words[row][column], &sum, 4);
        }
    }
}
)";

// These are macros, as a function would pass vectors that this machine may not have.
constexpr const char* vectors = R"(
typedef unsigned __m256i __attribute__((vector_size(32), may_alias));
typedef unsigned __m512i __attribute__((vector_size(64), may_alias));
typedef __m512i __m512bh;
#define _mm256_set1_epi32(word) ((__m256i){0} + (unsigned)(word))
#define _mm512_set1_epi32(word) ((__m512i){0} + (unsigned)(word))
#define LOOPSCOPE_LANES(sums, a, b, update) __extension__({ \
    __typeof__((sums) + 0) s = (sums); const __typeof__(a) x = (a), y = (b); \
    for (unsigned at = 0; at < sizeof s / 4; at++) s[at] = update; \
    s; })
static inline unsigned loopscope_model_bytes(unsigned x, unsigned y) {
    int sum = 0;
    for (int at = 0; at < 4; at++) sum += loopscope_model_byte(x, at, 0) * loopscope_model_byte(y, at, 1);
    return (unsigned)sum;
}
#define _mm512_dpbusd_epi32(sums, a, b) LOOPSCOPE_LANES(sums, a, b, s[at] + loopscope_model_bytes(x[at], y[at]))
#define _mm256_dpbusd_avx_epi32 _mm512_dpbusd_epi32
#define _mm256_madd_epi16(a, b) LOOPSCOPE_LANES((__m256i){0}, a, b, \
    (unsigned)((short)x[at] * (short)y[at]) + (unsigned)((short)(x[at] >> 16) * (short)(y[at] >> 16)))
#define _mm256_fmadd_ps(a, b, sums) LOOPSCOPE_LANES(sums, a, b, __builtin_fmaf(x[at], y[at], s[at]))
#define _mm512_dpbf16_ps(sums, a, b) LOOPSCOPE_LANES(sums, a, b, loopscope_model_add( \
    loopscope_model_add(loopscope_model_flush(s[at]), x[at] & 0xffff0000, y[at] & 0xffff0000), x[at] << 16, y[at] << 16))
)";

} // namespace

std::string withInstructionModel(const std::string& source) {
    return std::string(platform) + tiles + vectors + "#line 1\n" + source;
}

} // namespace loopscope::runner
