// Local names end in an underscore, to keep clear of the macros in a user's file.

#include "emit/c_routines.h"

#include <fmt/format.h>

namespace loopscope::routines {
namespace {

constexpr const char* parameters =
    "void *sums_, const void *rows_, long long pitch_, const void *columns_, long long depth_";
constexpr int tileBytes = 64;
constexpr int tileRows = 16;

std::string cellType(Type type) {
    return std::string(cName(isNarrow(type) ? Type::U16 : type));
}

std::string rowAt(int row) {
    return row == 0 ? "a_" : fmt::format("a_ + {} * bytes_", row);
}

std::string featuresOf(const BlockProduct& product) {
    const bool floats = isFloating(product.rowType);
    switch (product.instructions) {
    case InstructionSet::Amx: return floats ? "amx-tile,amx-bf16" : "amx-tile,amx-int8";
    case InstructionSet::Avx512: return floats ? "avx512f,avx512bw,avx512bf16" : "avx512f,avx512vnni";
    case InstructionSet::AvxVnni: return "avx2,avxvnni";
    case InstructionSet::Avx2: break;
    }
    return "avx2,fma";
}

/// The arguments are a leaf and subleaf of cpuid, a register (0 for eax), its bits, and those of XCR0.
std::string testOf(const BlockProduct& product) {
    const bool floats = isFloating(product.rowType);
    switch (product.instructions) {
    case InstructionSet::Amx:
        // Sums of both types share one configuration, so either both use tiles or neither does.
        return "loopscope_cpu_has(7, 0, 3, 1u << 22 | 1u << 24 | 1u << 25, 0x60000) && loopscope_request_tiles()";
    case InstructionSet::Avx512:
        return fmt::format("loopscope_cpu_has(7, 0, 1, 1u << 16 | 1u << 30, 0xe6) && loopscope_cpu_has({}, 0xe6)",
                           floats ? "7, 1, 0, 1u << 5" : "7, 0, 2, 1u << 11");
    case InstructionSet::AvxVnni:
        return "loopscope_cpu_has(7, 0, 1, 1u << 5, 6) && loopscope_cpu_has(7, 1, 0, 1u << 4, 6)";
    case InstructionSet::Avx2: break;
    }
    return "loopscope_cpu_has(7, 0, 1, 1u << 5, 6) && loopscope_cpu_has(1, 0, 2, 1u << 12, 6)";
}

/// Sums take the first tiles, then come the rows' and the columns'.
std::string onTiles(const BlockProduct& product) {
    const int rows = product.rowRegisters;
    const int columns = product.columnRegisters;
    const int sums = rows * columns;
    const int stride = columns * tileBytes;
    std::string clear;
    std::string step;
    std::string store;
    for (int sum = 0; sum < sums; ++sum) {
        const int row = sum / columns;
        const int column = sum % columns;
        clear += fmt::format("    _tile_zero({});\n", sum);
        if (column == 0)
            step += fmt::format("        _tile_loadd({}, {}, bytes_);\n", sums + row, rowAt(row * tileRows));
        if (row == 0)
            step += fmt::format("        _tile_loadd({}, b_ + {}, {});\n", sums + rows + column, column * tileBytes,
                                stride);
        step += fmt::format("        _tile_{}({}, {}, {});\n", product.instruction().substr(1), sum, sums + row,
                            sums + rows + column);
        store += fmt::format("    _tile_stored({}, (char *)sums_ + {}, {});\n", sum,
                             (row * tileRows * stride) + (column * tileBytes), stride);
    }
    return fmt::format("    // gcc does not know that tile loads read memory, and would drop the stores before them.\n"
                       "    __asm__ volatile(\"\" : : \"r\"(a_), \"r\"(b_) : \"memory\");\n"
                       "{}    for (; depth_ > 0; depth_ -= {}, a_ += {}, b_ += {}) {{\n{}    }}\n{}",
                       clear, product.depthStep(), tileBytes, tileRows * stride, step, store);
}

/// The new value of a vector of sums. Both operands are vectors of the sums' type.
std::string vectorUpdate(const BlockProduct& product, const std::string& sum, std::string row, std::string column) {
    if (product.rowType == Type::F32)
        return fmt::format("_mm256_fmadd_ps({}, {}, {})", row, column, sum);
    if (product.rowType == Type::I16)
        return fmt::format("{} + (vector_)_mm256_madd_epi16((__m256i){}, (__m256i){})", sum, row, column);
    if (product.rowType == Type::BF16)
        return fmt::format("_mm512_dpbf16_ps({}, (__m512bh){}, (__m512bh){})", sum, row, column);
    // The unsigned operand comes first.
    if (!isUnsigned(product.rowType))
        std::swap(row, column);
    const bool wide = product.instructions == InstructionSet::Avx512;
    return fmt::format("(vector_){0}(({1}){2}, ({1}){3}, ({1}){4})",
                       wide ? "_mm512_dpbusd_epi32" : "_mm256_dpbusd_avx_epi32", wide ? "__m512i" : "__m256i", sum, row,
                       column);
}

std::string onVectors(const BlockProduct& product) {
    const int columns = product.columnRegisters;
    const int bytes = 4 * product.columns() / columns;
    std::string clear;
    std::string step;
    std::string store;
    for (int column = 0; column < columns; ++column)
        step += fmt::format("        const vector_ b{0}_ = ((const vector_ *)b_)[{0}];\n", column);
    for (int row = 0; row < product.rowRegisters; ++row) {
        step += fmt::format("        const vector_ a{0}_ = (vector_)_mm{1}_set1_epi32(*(const word_ *)({2}));\n", row,
                            8 * bytes, rowAt(row));
        for (int column = 0; column < columns; ++column) {
            const std::string sum = fmt::format("s{}_{}_", row, column);
            clear += fmt::format("{}{} = {{0}}{}", column == 0 ? "    vector_ " : ", ", sum,
                                 column + 1 == columns ? ";\n" : "");
            step += fmt::format("        {} = {};\n", sum,
                                vectorUpdate(product, sum, fmt::format("a{}_", row), fmt::format("b{}_", column)));
            store += fmt::format("    ((vector_ *)sums_)[{}] = {};\n", (row * columns) + column, sum);
        }
    }
    return fmt::format("    typedef {} vector_ __attribute__((vector_size({}), may_alias));\n"
                       "    typedef int word_ __attribute__((may_alias));\n"
                       "{}    for (; depth_ > 0; depth_ -= {}, a_ += 4, b_ += {}) {{\n{}    }}\n{}",
                       isFloating(product.rowType) ? "float" : "unsigned", bytes, clear, product.group(),
                       columns * bytes, step, store);
}

std::string tileSwitch(const char* comment, const std::string& usable, const char* body) {
    return fmt::format("// {}\nLOOPSCOPE_TARGET(\"amx-tile\") static inline void $(void) {{\n"
                       "#if LOOPSCOPE_X86\n{}#endif\n}}",
                       comment, fmt::format(fmt::runtime(body), usable));
}

} // namespace

std::string platform() {
    return R"(// $: which instructions this processor has. Define LOOPSCOPE_X86 as 0 to use none of them.
#if !defined(LOOPSCOPE_X86) && defined(__x86_64__)
#define LOOPSCOPE_X86 1
#define LOOPSCOPE_TARGET(features) __attribute__((target(features)))
#include <cpuid.h>
#include <immintrin.h>
static inline int loopscope_cpu_has(unsigned leaf_, unsigned subleaf_, int register_, unsigned bits_, unsigned state_) {
    unsigned r_[4], saved_, high_;
    if (!__get_cpuid(1, r_, r_ + 1, r_ + 2, r_ + 3) || !(r_[2] & 1u << 27)) return 0;
    __asm__ volatile("xgetbv" : "=a"(saved_), "=d"(high_) : "c"(0));
    return (saved_ & state_) == state_ && __get_cpuid_count(leaf_, subleaf_, r_, r_ + 1, r_ + 2, r_ + 3) &&
           (r_[register_] & bits_) == bits_;
}
// Linux lets a process use tiles only after arch_prctl(ARCH_REQ_XCOMP_PERM, XFEATURE_XTILEDATA).
__attribute__((unused)) static inline int loopscope_request_tiles(void) {
    long long result_ = 158;
#ifdef __linux__
    __asm__ volatile("syscall" : "+a"(result_) : "D"(0x1023ll), "S"(18ll) : "rcx", "r11", "memory");
#endif
    return result_ == 0;
}
#elif !defined(LOOPSCOPE_X86)
#define LOOPSCOPE_X86 0
#endif
#ifndef LOOPSCOPE_TARGET
#define LOOPSCOPE_TARGET(features)
#endif)";
}

std::string usable(const BlockProduct& product) {
    return fmt::format(R"(static inline int $(void) {{
#if LOOPSCOPE_X86
    static int known_;
    int answer_ = __atomic_load_n(&known_, __ATOMIC_RELAXED);
    if (answer_ == 0) {{
        answer_ = {} ? 1 : -1;
        __atomic_store_n(&known_, answer_, __ATOMIC_RELAXED);
    }}
    return answer_ > 0;
#else
    return 0;
#endif
}})",
                       testOf(product));
}

std::string claimTiles(const std::string& usable) {
    return tileSwitch("Gives this thread eight tiles of 16 rows by 64 bytes.", usable,
                      "    static const struct {{ unsigned char palette_[16]; unsigned short bytes_[16]; unsigned char "
                      "rows_[16]; }} shapes_ =\n"
                      "        {{{{1}}, {{64, 64, 64, 64, 64, 64, 64, 64}}, {{16, 16, 16, 16, 16, 16, 16, 16}}}};\n"
                      "    if ({}()) _tile_loadconfig(&shapes_);\n");
}

std::string releaseTiles(const std::string& usable) {
    return tileSwitch("Spares the system from saving the tiles at each switch of threads.", usable,
                      "    if ({}()) _tile_release();\n");
}

std::string withInstructions(const BlockProduct& product) {
    // Inlined, it would lose registers to the constants of the code around it, and spill its sums.
    return fmt::format("// A block of {} by {} sums with {}, in {} of {} registers.\n"
                       "LOOPSCOPE_TARGET(\"{}\") __attribute__((noinline))\nstatic void $({}) {{\n#if LOOPSCOPE_X86\n"
                       "    const char *a_ = (const char *)rows_, *b_ = (const char *)columns_;\n"
                       "    const long long bytes_ = pitch_ * {};\n{}"
                       "#else\n    (void)sums_, (void)rows_, (void)pitch_, (void)columns_, (void)depth_;\n#endif\n}}",
                       product.rows(), product.columns(), product.name(), product.registersUsed(),
                       product.registersAvailable(), featuresOf(product), parameters, bytesOf(product.rowType),
                       product.instructions == InstructionSet::Amx ? onTiles(product) : onVectors(product));
}

std::string withPlainLoops(const BlockProduct& product, const std::string& widen) {
    std::string terms;
    for (int term = 0; term < product.group(); ++term)
        terms += fmt::format(" + {0}(a_[{1}]) * {0}(b_[{2} * column_ + {1}])", widen, term, product.group());
    return fmt::format(R"(// The same where the instructions are missing.
static inline void $({0}) {{
    for (int row_ = 0; row_ < {1}; row_++) {{
        const {3} *a_ = (const {3} *)rows_ + row_ * pitch_;
        const {4} *b_ = (const {4} *)columns_;
        {5} line_[{2}] = {{0}};
        for (long long left_ = depth_; left_ > 0; left_ -= {6}, a_ += {6}, b_ += {6} * {2})
            for (int column_ = 0; column_ < {2}; column_++)
                line_[column_] = line_[column_]{7};
        __builtin_memcpy((char *)sums_ + row_ * sizeof line_, line_, sizeof line_);
    }}
}})",
                       parameters, product.rows(), product.columns(), cellType(product.rowType),
                       cellType(product.columnType), isFloating(product.rowType) ? "float" : "unsigned",
                       product.group(), terms);
}

std::string multiply(const std::string& usable, const std::string& fast, const std::string& plain,
                     const std::string& record) {
    // Threads would fight over the byte's cache line if each call wrote it.
    const std::string recording =
        record.empty() ? "" : fmt::format("    if ({0} == 0) {0} = {1}() ? 1 : 2;\n", record, usable);
    return fmt::format("static inline void $({0}) {{\n{1}"
                       "    if ({2}()) {3}({5});\n    else {4}({5});\n}}",
                       parameters, recording, usable, fast, plain, "sums_, rows_, pitch_, columns_, depth_");
}

std::string interleave(const BlockProduct& product) {
    std::string moves;
    for (int term = 0; term < product.group(); ++term)
        moves +=
            fmt::format("            cells_[{0} * column_ + {1}] = lines_[{1}][column_];\n", product.group(), term);
    return fmt::format(R"(// Puts the {1} terms that one lane adds up side by side.
static inline void $(void *panel_, long long depth_) {{
    for ({0} *cells_ = ({0} *)panel_; depth_ > 0; depth_ -= {1}, cells_ += {1} * {2}) {{
        {0} lines_[{1}][{2}];
        __builtin_memcpy(lines_, cells_, sizeof lines_);
        for (int column_ = 0; column_ < {2}; column_++) {{
{3}        }}
    }}
}})",
                       cellType(bytesOf(product.columnType) == 1 ? Type::U8 : Type::U16), product.group(),
                       product.columns(), moves);
}

std::string holdsNaN(const BlockProduct& product) {
    return fmt::format(R"(static inline int $(const void *sums_) {{
    typedef int word_ __attribute__((may_alias));
    int found_ = 0;
    for (int cell_ = 0; cell_ < {}; cell_++) found_ |= (((const word_ *)sums_)[cell_] & 0x7fffffff) > 0x7f800000;
    return found_;
}})",
                       product.rows() * product.columns());
}

} // namespace loopscope::routines
