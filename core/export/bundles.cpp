// Puts the parts together for each kind of export.
#include "device/compute_api.h"
#include "export/about.h"
#include "export/parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace loopscope::exporting {
namespace {

File readme(const Api& api) {
    // As an indented block, nothing in it is markup.
    std::string about;
    for (std::size_t schedule = 1; schedule <= api.checked.variants.size(); ++schedule) {
        std::istringstream lines(aboutSchedule(api, schedule));
        for (std::string line; std::getline(lines, line);)
            about += line.size() > 2 ? "   " + line.substr(2) + "\n" : about.empty() ? "" : "\n";
    }
    about.pop_back();
    const Device::Kind kind = api.checked.device().kind;
    const std::string needs = kind == Device::Kind::Cpu
                                  ? ""
                                  : fmt::format(", and the headers, the loader and a driver of {}", apiOf(kind).name);
    return {"README.md", fromTemplate("readme.md", api.fields({{"about", about}, {"needs", needs}}))};
}

Checked defaultOf(const Checked& checked, std::vector<Message>& notes) {
    if (checked.variants.size() > 1)
        notes.push_back(message("Only a project holds the schedules for other devices. This is the default one."));
    return {{checked.variants.front()}, checked.function, checked.reading, checked.sources};
}

void noteStrictBuild(const Checked& checked, std::vector<Message>& notes) {
    if (checked.variants.front().isStrict && checked.device().kind != Device::Kind::OpenCl)
        notes.push_back(message("This code is right only if it is built without fused or reordered arithmetic, as by "
                                "-ffp-contract=off -fno-tree-vectorize for C."));
}

} // namespace

Result<Bundle> projectOf(const Checked& checked, const std::string& name) {
    return attempt([&] {
        const Api api(checked, name);
        Bundle bundle{api.isOnDevice() ? deviceLibrary(api) : cpuLibrary(api), api.notes};
        std::vector<File>& files = bundle.files;
        files.insert(files.begin() + 1, header(api));
        if (!api.originalSource.empty())
            files.insert(files.begin() + 2, {api.name + "_function.c", originOf(api) + api.originalSource});
        std::ranges::move(selfCheck(api), std::back_inserter(files));
        files.push_back(buildScript(api, files, bundle.notes));
        files.push_back(readme(api));
        std::ranges::stable_partition(files, [](const File& file) { return file.path.find('/') == std::string::npos; });
        return bundle;
    });
}

Result<Bundle> kernelOf(const Checked& checked, const std::string& name) {
    return attempt([&] {
        Bundle bundle;
        const Checked single = defaultOf(checked, bundle.notes);
        const Api api(single, name);
        noteStrictBuild(single, bundle.notes);
        if (api.isOnDevice()) {
            bundle.files = {deviceLibrary(api).front()};
            return bundle;
        }
        const std::string declarations =
            "\n" + api.types() +
            (api.packs ? fmt::format("typedef struct {0}_weights {0}_weights;\nvoid {1}({2});\n\n", api.name, api.nest,
                                     declarationsOf(api.parameters))
                       : "");
        bundle.files = {
            {api.name + ".c", originOf(api) + aboutSchedule(api, 1) +
                                  cpuKernelOf(api, single.variants.front(), api.nest, api.name, declarations)}};
        return bundle;
    });
}

Result<Bundle> ownFileOf(const Checked& checked) {
    return attempt([&] {
        if (checked.kernel().openCl)
            fail(Failure::Kind::Input, message("An OpenCL file has no nest to replace. Export the kernel alone."));
        if (checked.device().kind != Device::Kind::Cpu)
            fail(Failure::Kind::Input,
                 message("Your file gets C for the CPU, so it has to be checked on the CPU or on AMX."));
        Bundle bundle;
        const Checked single = defaultOf(checked, bundle.notes);
        noteStrictBuild(single, bundle.notes);
        const Variant& variant = single.variants.front();
        bundle.files = {{std::filesystem::path(checked.kernel().source.path).filename(),
                         emitCpu(variant.program, variant.target)->file.text}};
        return bundle;
    });
}

} // namespace loopscope::exporting
