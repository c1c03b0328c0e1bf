#include "fuzz/parsers.h"

#include "runner/posix.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

namespace loopscope::fuzz {

std::vector<Parser> parsers() {
    std::vector<Parser> all;
    for (const auto group : {scheduleParsers, fileParsers, protocolParsers})
        std::ranges::move(group(), std::back_inserter(all));
    return all;
}

void require(bool holds, const std::string& property) {
    if (!holds)
        throw std::logic_error("It does not hold that " + property);
}

void requireRefusal(const Failure& failure) {
    require(failure.kind == Failure::Kind::Input || failure.kind == Failure::Kind::Refused ||
                failure.cause == Failure::Cause::Link || failure.isOverLimit(),
            "a refusal blames the input: " + failure.text());
    require(!failure.message.text().empty(), "a refusal says why");
}

Texts filesIn(const std::string& folder, const std::string& ending) {
    Texts files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.path().extension() == ending)
            files.push_back(entry.path());
    std::ranges::sort(files);
    std::ranges::transform(files, files.begin(), runner::contentsOf);
    return files;
}

} // namespace loopscope::fuzz
