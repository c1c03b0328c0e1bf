#include "runner/screening.h"

#include "ir/letters.h"
#include "ir/own_text.h"
#include "ir/plain_text.h"

#include <algorithm>
#include <dlfcn.h>
#include <sstream>

namespace loopscope::runner {
namespace {

using Tokens = std::span<const std::string_view>;

[[noreturn]] void forbid(const Message& what) {
    fail(Failure::Kind::Input, message("Loopscope runs only the loop nest, and %1 could run other code.", what));
}

/// Words and single signs. The insides of literals count as code, so nothing can hide by seeming to be one.
std::vector<std::string_view> tokensOf(std::string_view text) {
    std::vector<std::string_view> tokens;
    while (!text.empty()) {
        std::size_t length = std::max<std::size_t>(1, std::ranges::find_if_not(text, isWordLetter) - text.begin());
        if (text.starts_with("<:") || text.starts_with(":>")) {
            tokens.emplace_back(text[0] == '<' ? "[" : "]");
            length = 2;
        } else if (static_cast<unsigned char>(text[0]) > ' ') {
            tokens.push_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return tokens;
}

/// "cleanup" for `__cleanup__`.
std::string bare(std::string_view word) {
    for (int side = 0; side < 2 && word.starts_with('_'); ++side)
        word.remove_prefix(1);
    return std::string(word.ends_with("__") ? word.substr(0, word.size() - 2) : word);
}

/// The tokens start with the two brackets that open a list of attributes.
void screenAttributes(Tokens tokens) {
    // The last two are namespaces, as in `[[gnu::hot]]`.
    static const std::vector<std::string_view> harmless = tokensOf(
        "access aligned always_inline artificial assume_aligned cold const deprecated fallthrough flatten gnu_inline "
        "hot leaf likely may_alias maybe_unused mode noclone nodiscard noinline noipa nonnull nothrow optimize optnone "
        "overloadable packed pure returns_nonnull simd target unlikely unused used vector_size visibility "
        "warn_unused_result gnu clang");
    int depth = 0;
    bool inString = false;
    for (const std::string_view token : tokens) {
        const int change = (token == "(" || token == "[") - (token == ")" || token == "]");
        // These could make the list seem to end early.
        if (token == "'" || token == "\\" || (inString && change != 0))
            forbid(message("an attribute with such a literal"));
        inString = inString != (token == "\"");
        depth += change;
        if (depth <= 0)
            return;
        if (depth == 2 && isWordLetter(token[0]) && std::ranges::count(harmless, bare(token)) == 0)
            forbid(message("the attribute %1", bare(token)));
    }
}

void screenText(const std::string& text) {
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        line = trimmed(line);
        if (line.starts_with('#') && !startsWithAny(line, {"#pragma omp ", "#pragma unroll", "#pragma GCC unroll ",
                                                           "#pragma GCC ivdep", "#pragma clang loop "}))
            forbid(verbatim(line.substr(0, 80)));
    }
    const std::vector<std::string_view> all = tokensOf(text);
    for (Tokens rest = all; rest.size() > 1; rest = rest.subspan(1)) {
        if (rest[0] == "asm" || rest[0] == "__asm" || rest[0] == "__asm__")
            forbid(verbatim("asm"));
        if (rest[0] == "__attribute" || rest[0] == "__attribute__")
            screenAttributes(rest.subspan(1));
        else if (rest[0] == "[" && rest[1] == "[")
            screenAttributes(rest);
    }
}

bool isOfMathLibrary(const std::string& name) {
    static void* const library = [] {
        void* const ofGlibc = dlopen("libm.so.6", RTLD_LAZY);
        return ofGlibc != nullptr ? ofGlibc : dlopen("libm.so", RTLD_LAZY);
    }();
    // The search goes on into the C library, on which that one depends.
    const void* address = library != nullptr ? dlsym(library, name.c_str()) : nullptr;
    Dl_info found{};
    return address != nullptr && dladdr(address, &found) != 0 &&
           std::string_view(found.dli_fname).find("/libm.so") != std::string_view::npos;
}

bool mayImport(const std::string& name) {
    static const std::set<std::string> plain{"abs",    "bcmp",   "calloc", "free",    "labs",  "llabs",
                                             "malloc", "memcmp", "memcpy", "memmove", "memset"};
    // Compilers and linkers bring in the others by themselves.
    return plain.contains(name) || isOfMathLibrary(name) ||
           startsWithAny(name, {"__cxa_atexit", "__cxa_finalize", "__register_atfork", "__gmon_start__", "_ITM_",
                                "__stack_chk_", "__memcpy_chk", "__memmove_chk", "__memset_chk", "__isnan", "_ZGV"});
}

} // namespace

Descriptor compileScreened(const std::string& source, const Toolchain& tools, Worker& worker) {
    const std::size_t mark = source.find(ownTextMark);
    if (mark == std::string::npos)
        return compile(source, tools, Actor::Original, worker);
    // Unlike the comment, a word outlasts the preprocessor.
    const std::string word = "loopscope_own_text\n";
    const std::string text = preprocess(std::string(source).insert(mark, word), tools, Actor::Original, worker);
    const std::size_t start = text.find(trimmed(word));
    if (start == std::string::npos)
        fail(Failure::Kind::Device, message("The C compiler does not preprocess the original when given -E."));
    screenText(text.substr(start));

    Descriptor object = compile(source, tools, Actor::Original, worker);
    for (const Symbol& symbol : symbolsOf(object.get()))
        if (symbol.isDynamic && !symbol.isDefined && !symbol.name.empty() && !mayImport(symbol.name))
            forbid(message("the use of %1", symbol.name));
    return object;
}

std::string openClScreen() {
    return "#pragma GCC poison asm __asm __asm__ constructor __constructor__ destructor __destructor__ ifunc __ifunc__ "
           "__cl_clang_function_pointers\n#line 1\n";
}

} // namespace loopscope::runner
