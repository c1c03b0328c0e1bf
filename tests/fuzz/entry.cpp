// libFuzzer's way into the parsers. `--parser=NAME` chooses one, and `--seeds=FOLDER` first writes its seeds there.
// libFuzzer leaves arguments with two hyphens alone.
#include "fuzz/parsers.h"
#include "runner/scratch_folder.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <span>

namespace {

using namespace loopscope;

bool (*readInput)(const std::string&) = nullptr;

std::string valueOf(std::string_view option, std::span<char*> arguments) {
    for (const std::string_view argument : arguments)
        if (argument.starts_with(option))
            return std::string(argument.substr(option.size()));
    return {};
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

/// Without a parser of that name, it lists the names and exits.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::span<char*> arguments(*argv, *argc);
    const std::vector<fuzz::Parser> parsers = fuzz::parsers();
    const auto chosen = std::ranges::find(parsers, valueOf("--parser=", arguments), &fuzz::Parser::name);
    if (chosen == parsers.end()) {
        for (const fuzz::Parser& parser : parsers)
            std::puts(parser.name.c_str());
        std::exit(arguments.size() == 1 ? 0 : 2);
    }
    readInput = chosen->read;
    static const runner::ScratchFolder settings;
    setenv("XDG_CONFIG_HOME", settings.path().c_str(), 1);
    if (const std::string folder = valueOf("--seeds=", arguments); !folder.empty())
        for (int number = 0; const std::string& seed : chosen->seeds())
            std::ofstream(folder + "/seed" + std::to_string(number++), std::ios::binary) << seed;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    readInput({data, data + size});
    return 0;
}

// NOLINTEND(readability-identifier-naming)
