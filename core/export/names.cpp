#include "export/names.h"

#include "frontend/probes.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace loopscope::exporting {
namespace {

constexpr const char* keywordsOfCpp =
    "alignas alignof and and_eq bitand bitor bool catch class compl concept constexpr decltype delete explicit export "
    "false friend mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "requires template this throw true try typeid typename using virtual xor xor_eq";
constexpr const char* keywordsOfC =
    "asm auto break case char const continue default do double else enum extern float for goto if inline int long "
    "main register restrict return short signed sizeof static struct switch typedef typeof union unsigned void "
    "volatile while";

bool isLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

bool isPartOfName(char letter) {
    return isLetter(letter) || (letter >= '0' && letter <= '9');
}

bool isUsableName(const std::string& name) {
    return !name.empty() && isLetter(name[0]) && std::ranges::all_of(name, isPartOfName) &&
           !wordsIn(keywordsOfC).contains(name) && !wordsIn(keywordsOfCpp).contains(name);
}

/// Whether NAME.h would hide a header that programs include, or the function one of the library or the self-check.
bool isTaken(const std::string& name) {
    const char* headers =
        "alloca assert complex cpuid endian errno features harness immintrin inttypes limits locale omp "
        "sched setjmp stdbool strings wchar";
    const char* declaring =
        "ctype dlfcn fcntl fenv math pthread signal stdarg stddef stdint stdio stdlib string time unistd";
    std::string probe;
    for (const std::string& header : wordsIn(declaring))
        probe += "#include <" + header + ".h>\n";
    // Without the library's headers there is nothing to ask.
    return wordsIn(headers).contains(name) || wordsIn(declaring).contains(name) ||
           (firstErrorIn(probe + fmt::format("struct {{ int x; }} {};\n", name)) && !firstErrorIn(probe));
}

} // namespace

bool isKeywordOfCpp(const std::string& word) {
    return wordsIn(keywordsOfCpp).contains(word);
}

std::string defaultName(const Kernel& kernel) {
    for (std::string name : {kernel.name, std::filesystem::path(kernel.source.path).stem().string()}) {
        std::ranges::replace_if(
            name, [](char letter) { return std::string_view("@-. ").find(letter) != std::string_view::npos; }, '_');
        if (isUsableName(name))
            return name;
    }
    return "kernel";
}

std::string chooseName(const std::string& wished, const Kernel& kernel, std::vector<Message>& notes) {
    std::string name = wished.empty() ? defaultName(kernel) : wished;
    if (!isUsableName(name))
        fail(Failure::Kind::Input, message("'%1' cannot name a function and its files. Use Latin letters, digits and "
                                           "underscores, and no keyword of C or C++.",
                                           name));
    if (!isTaken(name))
        return name;
    if (!wished.empty())
        fail(Failure::Kind::Input,
             message("The C library or the self-check has the name %1 already. Choose another.", name));
    notes.push_back(
        message("The C library or the self-check has the name %1 already, so the export is called %1_tuned.", name));
    return name + "_tuned";
}

} // namespace loopscope::exporting
