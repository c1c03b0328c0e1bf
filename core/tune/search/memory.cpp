#include "tune/search/memory.h"

#include "device/device_profile.h"
#include "device/remote/machine.h"
#include "device/user_folders.h"
#include "runner/posix.h"

#include <algorithm>
#include <filesystem>
#include <fmt/ranges.h>
#include <fstream>
#include <nlohmann/json.hpp>

namespace loopscope::tune {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::size_t mostFiles = 200;

/// FNV-1a, which is the same in every build. A clash could only misrank a candidate: finalists are verified afresh.
std::string digestOf(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char byte : text)
        hash = (hash ^ byte) * 0x100000001b3;
    return fmt::format("{:016x}", hash);
}

std::string conditionsOf(const SearchRequest& request, const Device& device) {
    const MeasureOptions& options = request.options;
    std::string text =
        fmt::format("{}\n{}\n{}\n{}\n{} {} {} {}\n", request.kernel->referenceSource, device.id, device.name,
                    device.driver, options.sizes, options.scalars, options.threads, options.compilerFlags);
    for (const auto& [array, file] : options.inputs)
        text += array + digestOf(runner::contentsOf(file));
    text += options.pacing.coldCaches ? "cold caches" : "";
    // A name may come to stand for another host, or for other cores of it.
    if (const auto machine = loadMachine(device.host.name); device.isRemote() && machine)
        text += fmt::format("\n{} {} {}", machine->address, machine->compiler, machine->launcher);
    if (options.profile) {
        text += options.profile->id;
        for (const auto& [measure, size] : options.profile->budget)
            text += fmt::format(" {}:{}", static_cast<int>(measure), size);
    }
    return text;
}

void dropOldest(const fs::path& folder) {
    std::error_code ignored;
    std::vector<std::pair<fs::file_time_type, fs::path>> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored))
        if (entry.path().extension() == ".tuning")
            files.emplace_back(entry.last_write_time(ignored), entry.path());
    std::ranges::sort(files, std::greater());
    for (std::size_t at = mostFiles; at < files.size(); ++at)
        fs::remove(files[at].second, ignored);
}

} // namespace

std::string usualMemoryFolder() {
    return device::userFolder("XDG_CACHE_HOME", ".cache", "tuning");
}

Memory::Memory(const SearchRequest& request, const Device& device) {
    if (request.memoryFolder.empty())
        return;
    std::error_code ignored;
    fs::create_directories(request.memoryFolder, ignored);
    dropOldest(request.memoryFolder);
    path_ = request.memoryFolder + "/" + digestOf(conditionsOf(request, device)) + ".tuning";
    std::ifstream file(path_);
    for (std::string line; std::getline(file, line);) {
        (void)attempt([&] {
            const Json json = Json::parse(line);
            Entry entry{{.state = Candidate::State::Dropped, .codeBytes = json.at("bytes"), .remembered = true},
                        json.at("of_source")};
            if (json.contains("problem")) {
                entry.result.problem = verbatim(json.at("problem").get<std::string>());
            } else {
                entry.result.state = Candidate::State::Measured;
                entry.result.timing = {json.at("median"), json.at("min"), json.at("spread"), json.at("runs")};
            }
            if (!entry.result.timing || entry.result.timing->min > 0)
                entries_[json.at("code")] = entry;
            return true;
        });
    }
}

bool Memory::recall(const std::string& code, Candidate& candidate, bool& sizeIsOfSource) const {
    const auto found = entries_.find(digestOf(code));
    if (found == entries_.end())
        return false;
    Candidate known = found->second.result;
    known.steps = std::move(candidate.steps);
    known.idea = std::move(candidate.idea);
    candidate = std::move(known);
    sizeIsOfSource = sizeIsOfSource || found->second.sizeIsOfSource;
    return true;
}

bool Memory::keep(const std::string& code, const Candidate& candidate, bool sizeIsOfSource) const {
    if (path_.empty())
        return true;
    Json json{{"code", digestOf(code)}, {"bytes", candidate.codeBytes}, {"of_source", sizeIsOfSource}};
    if (const std::optional<Timing>& time = candidate.timing)
        json.update({{"median", time->median}, {"min", time->min}, {"spread", time->spread}, {"runs", time->runs}});
    else
        json["problem"] = candidate.problem.text();
    std::ofstream file(path_, std::ios::app);
    // The first line break ends whatever a kill has cut short.
    file << "\n" + json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n" << std::flush;
    return file.good();
}

} // namespace loopscope::tune
