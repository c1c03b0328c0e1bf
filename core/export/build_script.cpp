#include "device/compute_api.h"
#include "export/parts.h"
#include "ir/letters.h"
#include "runner/strict_build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loopscope::exporting {
namespace {

/// Neither CMake nor a shell makes anything of these characters.
bool isPlainFlag(const std::string& flag) {
    return consistsOf(flag, "-_=+.,:/");
}

std::string pathsOf(const std::vector<File>& files, const std::function<bool(const std::string&)>& wanted) {
    std::vector<std::string> paths;
    for (const File& file : files)
        if (wanted(file.path))
            paths.push_back(file.path);
    return fmt::to_string(fmt::join(paths, " "));
}

std::string cpuSettings(const Api& api, std::vector<Message>& notes) {
    std::vector<std::string> flags;
    bool hasOpenMp = false;
    for (const std::string& flag : api.checked.variants.front().job.compilerFlags) {
        if (flag == "-fopenmp" || flag.starts_with("-fopenmp="))
            hasOpenMp = true;
        else if (isPlainFlag(flag))
            flags.push_back(flag);
        else
            notes.push_back(
                message("The compiler flag %1 is left out of CMakeLists.txt, as it has special characters.", flag));
    }
    std::vector<std::string> kernels;
    std::string strict;
    bool hasThreads = false;
    for (const Variant& variant : api.checked.variants) {
        kernels.push_back(api.stemOf(kernels.size() + 1) + ".c");
        hasThreads = hasThreads || variant.job.source.find("#pragma omp") != std::string::npos;
        if (variant.isStrict)
            strict += fmt::format("# Fused arithmetic changes its results by more than rounding.\n"
                                  "set_property(SOURCE {} APPEND PROPERTY COMPILE_OPTIONS {})\n",
                                  kernels.back(), fmt::join(runner::withStrictFlags({}), " "));
    }
    return fromTemplate("flags.cmake", api.fields({{"flags", fmt::to_string(fmt::join(flags, " "))},
                                                   {"files", fmt::to_string(fmt::join(kernels, " "))}})) +
           strict + (hasOpenMp && hasThreads ? fromTemplate("openmp.cmake", api.fields()) : "");
}

std::string deviceSettings(const Api& api, const std::vector<File>& files) {
    const auto isEmbedded = [](const std::string& path) { return path.ends_with(".cl") || path.ends_with(".spv"); };
    return "target_compile_options(" + api.name + "_kernel PRIVATE -O2 -ffp-contract=off)\n" +
           fromTemplate("device.cmake", api.fields({{"api", apiOf(api.checked.device().kind).name},
                                                    {"files", pathsOf(files, isEmbedded)}}));
}

} // namespace

File buildScript(const Api& api, const std::vector<File>& files, std::vector<Message>& notes) {
    const auto isSource = [](const std::string& path) { return path.ends_with(".c") && !path.starts_with("check/"); };
    const auto isOriginal = [](const std::string& path) { return path.starts_with("check/original"); };
    const auto ifChoice = [&](const char* file) { return api.hasChoice() ? fromTemplate(file, api.fields()) : ""; };
    const std::string settings = api.isOnDevice() ? deviceSettings(api, files) : cpuSettings(api, notes);
    std::string text =
        fromTemplate("project.cmake", api.fields({{"sources", pathsOf(files, isSource)},
                                                  {"settings", settings + ifChoice("choice.cmake")},
                                                  {"originals", pathsOf(files, isOriginal)},
                                                  {"further checks", ifChoice("further_checks.cmake")}}));
    text.pop_back();
    return {"CMakeLists.txt", text};
}

} // namespace loopscope::exporting
