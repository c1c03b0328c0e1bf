#include "emit/library.h"
#include "export/about.h"
#include "export/c_text.h"
#include "export/parts.h"

#include <fmt/format.h>

namespace loopscope::exporting {
namespace {

constexpr const char* choice = R"(#if defined(@NAME@_SCHEDULE) && !(@NAME@_SCHEDULE >= 1 && @NAME@_SCHEDULE <= @count@)
#error "@NAME@_SCHEDULE has to be a number from 1 to @count@."
#endif

static int schedule_for(const char *name) {
#ifdef @NAME@_SCHEDULE
    (void)name;
    return @NAME@_SCHEDULE;
#else
    static const char *const parts[] = {@parts@};
    return device_name_schedule(name, parts, @count@);
#endif
}

)";

constexpr const char* chooser = R"(int @name@_schedule(void) {
    static int known;
    int schedule = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (schedule == 0) {
        char name[256];
        processor_name(name, sizeof name);
        __atomic_store_n(&known, schedule = schedule_for(name), __ATOMIC_RELAXED);
    }
    return schedule;
}
)";

/// A public function that hands over to that of the chosen schedule.
std::string forwarder(const Api& api, const std::string& result, const std::string& function, const std::string& suffix,
                      const std::string& declarations, const std::string& names) {
    std::string prototypes;
    std::string cases;
    for (std::size_t schedule = api.checked.variants.size(); schedule > 0; --schedule) {
        const std::string own = api.stemOf(schedule) + suffix;
        prototypes += fmt::format("{}{}({});\n", result, own, declarations);
        cases += fmt::format("    {}: {}{}({});{}\n", schedule == 1 ? "default" : fmt::format("case {}", schedule),
                             result == "void " ? "" : "return ", own, names, result == "void " ? " break;" : "");
    }
    return fmt::format("\n{}\n{}{}({}) {{\n    switch ({}_schedule()) {{\n{}    }}\n}}\n", prototypes, result, function,
                       declarations, api.name, cases);
}

std::string dispatcherOf(const Api& api) {
    std::string text = originOf(api) + "// Chooses among the schedules, each of which has a file of its own.\n" +
                       fmt::format("#include \"{}.h\"\n\n", api.name) +
                       "#include \"support/device_name.h\"\n#include \"support/processor_name.h\"\n\n" +
                       choiceOfSchedule(api) + filled(chooser, api.fields());
    text += forwarder(api, "void ", api.nest, "", declarationsOf(api.parameters), namesOf(api.parameters));
    if (!api.packs)
        return text;
    const std::string type = api.name + "_weights *";
    const std::string weights = api.freeName("weights");
    const Api::Parameters packing = api.packingParameters();
    return text + forwarder(api, type, api.name + "_pack", "_pack", declarationsOf(packing), namesOf(packing)) +
           forwarder(api, "void ", api.name + "_packed", "_packed",
                     declarationsOf(api.parameters, "const " + type + weights), namesOf(api.parameters, weights)) +
           forwarder(api, "void ", api.name + "_free", "_free", type + weights, weights);
}

} // namespace

std::string choiceOfSchedule(const Api& api) {
    std::vector<std::string> parts;
    parts.reserve(api.checked.variants.size());
    for (const Variant& variant : api.checked.variants)
        parts.push_back(stringLiteralOf(variant.device));
    return filled(choice, api.fields({{"parts", listOf(parts)}}));
}

std::string cpuKernelOf(const Api& api, const Variant& variant, const std::string& function, const std::string& stem,
                        const std::string& declarations) {
    LibraryInterface interface{.function = function, .stem = stem};
    for (const Api::Parameter& each : api.parameters)
        interface.parameters.push_back({each.name, each.declaration, each.packs});
    std::string prototype;
    if (api.packs && !api.isOnDevice()) {
        interface.weightsType = api.name + "_weights";
        // The packed form falls back on it.
        if (function != api.nest)
            prototype = fmt::format("void {}({});\n\n", function, declarationsOf(api.parameters));
    }
    return declarations + prototype + api.tables() + *emitLibrary(variant.program, variant.target, interface);
}

std::vector<File> cpuLibrary(const Api& api) {
    std::vector<File> files;
    for (const Variant& variant : api.checked.variants) {
        const std::size_t schedule = files.size() + 1;
        const std::string stem = api.stemOf(schedule);
        files.push_back({stem + ".c", originOf(api) + aboutSchedule(api, schedule) +
                                          cpuKernelOf(api, variant, api.hasChoice() ? stem : api.nest, stem,
                                                      fmt::format("#include \"{}.h\"\n\n", api.name))});
    }
    if (!api.hasChoice())
        return files;
    files.push_back({api.name + ".c", dispatcherOf(api)});
    for (const std::string support : {"device_name.h", "processor_name.h"})
        files.push_back({"support/" + support, fromTemplate(support)});
    return files;
}

} // namespace loopscope::exporting
