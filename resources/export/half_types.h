// Where the compiler lacks one of the 16-bit floating types, a struct holds its bits.
#ifndef LOOPSCOPE_HALF_TYPES
#define LOOPSCOPE_HALF_TYPES
#if defined(__BFLT16_MAX__) || defined(__aarch64__) || (defined(__x86_64__) && defined(__clang__) && __clang_major__ >= 15)
typedef __bf16 loopscope_bf16;
#else
typedef struct { unsigned short bits; } loopscope_bf16;
#endif
#ifdef __FLT16_MANT_DIG__
__extension__ typedef _Float16 loopscope_f16;
#else
typedef struct { unsigned short bits; } loopscope_f16;
#endif
#endif
