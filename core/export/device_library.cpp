#include "device/compute_api.h"
#include "emit/schedule_comment.h"
#include "export/about.h"
#include "export/c_text.h"
#include "export/launch_code.h"
#include "export/parts.h"
#include "ir/shader_interface.h"
#include "runner/strict_build.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace loopscope::exporting {
namespace {

constexpr const char* packFunction = R"(
int @name@_pack(@declarations@) {
    host_begin(&@device@->host);
@key@@pack@    memcpy(@device@->key, @key name@, sizeof @key name@);
    @device@->is_packed = host_end(&@device@->host) == 0;
    return !@device@->is_packed;
}
)";

constexpr const char* testOfPacking =
    "    @device@->is_packed = @device@->is_packed && memcmp(@device@->key, @key name@, sizeof @key name@) == 0;\n";

class DeviceLibrary {
public:
    explicit DeviceLibrary(const Api& api)
        : api_(api), compute_(apiOf(api.checked.device().kind)), isVulkan_(compute_.kind == Device::Kind::Vulkan),
          device_(api.freeName("device")), key_(api.freeName("key")) {
        for (std::size_t schedule = 1; schedule <= api.checked.variants.size(); ++schedule)
            addSchedule(schedule);
        files.push_back({api.name + ".c", hostCode()});
        if (hasFallback()) {
            const Variant plain{.program = programOf(api.checked.variants[0].program.kernel),
                                .target = {.vectorBytes = 16}};
            files.push_back(
                {plainName() + ".c", originOf(api) +
                                         "// The plain nest, for the sizes that the device's code is not made for.\n" +
                                         cpuKernelOf(api, plain, plainName(), plainName(), include() + "\n")});
        }
        std::vector<std::string> support{compute_.id + "_host.h"};
        if (isVulkan_)
            support.insert(support.end(), {"vulkan_device.h", "vulkan_memory.h", "vulkan_shader.h"});
        support.insert(support.end(), {"host.h", "device_name.h"});
        for (const std::string& file : support)
            files.push_back({"support/" + file, fromTemplate(file)});
    }

    std::vector<File> files;

private:
    std::string include() const { return fmt::format("#include \"{}.h\"\n", api_.name); }
    std::string plainName() const { return api_.name + "_plain"; }
    bool hasFallback() const {
        return std::ranges::any_of(launches_, [](const LaunchCode& each) { return !each.suits.empty(); });
    }

    std::string sourceOf(std::size_t schedule) const {
        const Variant& variant = api_.checked.variants[schedule - 1];
        std::string source = variant.job.source;
        const std::string steps = scheduleComment(variant.program, "");
        if (const std::size_t at = source.find(steps); at != std::string::npos)
            source.erase(at, steps.size());
        std::string about = originOf(api_) + aboutSchedule(api_, schedule);
        if (isVulkan_)
            about += commentOf(fmt::format(
                "Each shader is built by: glslangValidator --target-env vulkan1.1 -D{0}=N {1}.comp -o {1}.N.spv",
                shaderEntryMacro, api_.stemOf(schedule)));
        return about + "\n" + (variant.isStrict && !isVulkan_ ? runner::strictOpenClPrelude : "") + source;
    }

    /// Gives the array's name and size.
    std::string embed(const std::string& path) {
        const std::string array = api_.freeName(fmt::format("code_{}", ++embedded_));
        tables_ += fmt::format("static const unsigned char {}[] = {{\n#include \"{}.inc\"\n}};\n", array, path);
        return fmt::format("(const char *){0}, sizeof {0}", array);
    }

    void addSchedule(std::size_t schedule) {
        const Variant& variant = api_.checked.variants[schedule - 1];
        const std::string stem = api_.stemOf(schedule);
        files.push_back({stem + compute_.suffix, sourceOf(schedule)});
        const std::string source = isVulkan_ ? "NULL, 0" : embed(stem + compute_.suffix);
        const std::vector<const Launch::Dispatch*> entries = entryPointsOf(variant.job.plan);
        std::string rows;
        for (const Launch::Dispatch* entry : entries) {
            std::string spirv = "NULL, 0";
            if (isVulkan_) {
                const std::string path =
                    fmt::format("{}.{}.spv", stem, shaderEntryNumber(variant.job.plan, entry->kernel));
                files.push_back({path, variant.spirv.at(entry->kernel), true});
                spirv = embed(path);
            }
            rows += fmt::format("    {{{}, {{{}}}, {}, {}, {}, {}}},\n", stringLiteralOf(entry->kernel),
                                fmt::join(entry->groupSize, ", "),
                                entry->groups[2]   ? 3
                                : entry->groups[1] ? 2
                                                   : 1,
                                entry->localBytes, entry->converts ? 1 : 0, spirv);
        }
        const std::string kernels = entries.empty() ? "NULL" : api_.freeName(fmt::format("kernels_{}", schedule));
        if (!entries.empty())
            tables_ += fmt::format("static const host_kernel {}[] = {{\n{}}};\n\n", kernels, rows);
        schedules_ +=
            fmt::format("    {{{}, {}, {}, {}}},\n", kernels, entries.size(), variant.isStrict ? 1 : 0, source);
        mostKernels_ = std::max(mostKernels_, entries.size());
        launches_.push_back(launchCodeOf(api_, schedule, "&" + device_ + "->host"));
    }

    /// The lines that `lines` gives for the schedule in use.
    std::string inEachSchedule(const std::function<std::vector<std::string>(const LaunchCode&)>& lines) const {
        std::string text;
        for (std::size_t schedule = 1; const LaunchCode& launch : launches_) {
            std::string own;
            for (const std::string& line : lines(launch))
                own += (api_.hasChoice() ? "        " : "    ") + line + "\n";
            text += !api_.hasChoice() || own.empty()
                        ? own
                        : fmt::format("    if ({}->host.state.schedule == {}) {{\n{}    }}\n", device_, schedule, own);
            ++schedule;
        }
        return text;
    }

    std::string keyDeclaration() const {
        std::vector<std::string> parts;
        for (const Api::Parameter& each : api_.packingParameters())
            parts.push_back(
                (each.argument != nullptr && each.argument->isMemory() ? "(long long)(uintptr_t)" : "(long long)") +
                each.name);
        return fmt::format("    const long long {}[] = {{{}}};\n", key_, listOf(parts));
    }

    std::string packing(const std::string& device) const {
        const std::string pack = inEachSchedule([](const LaunchCode& launch) {
            return std::vector(launch.pack.empty() ? 0 : 1,
                               (launch.suits.empty() ? "" : "if (" + launch.suits + ") ") + launch.pack + ";");
        });
        return filled(packFunction, api_.fields({{"declarations", declarationsOf(api_.packingParameters(), device)},
                                                 {"device", device_},
                                                 {"key", keyDeclaration()},
                                                 {"key name", key_},
                                                 {"pack", pack}}));
    }

    std::string running() const {
        std::string text =
            api_.packs ? keyDeclaration() + filled(testOfPacking, {{"device", device_}, {"key name", key_}}) : "";
        text += inEachSchedule([&](const LaunchCode& launch) {
            std::vector<std::string> lines;
            if (!launch.suits.empty())
                lines.push_back(
                    fmt::format("if (!{}) return {}({}), 0;", launch.suits, plainName(), namesOf(api_.parameters)));
            if (!launch.pack.empty())
                lines.push_back(fmt::format("if (!{}->is_packed) {};", device_, launch.pack));
            lines.push_back(launch.run + ";");
            return lines;
        });
        const std::set<std::string> used = wordsIn(text);
        for (const Api::Parameter& each : api_.parameters)
            text += used.contains(each.name) ? "" : "    (void)" + each.name + ";\n";
        return text;
    }

    std::string hostCode() const {
        const std::string schedules = api_.freeName("schedules");
        std::string text = originOf(api_) +
                           "// The host code. The kernel's own file has the schedule and the assumptions.\n" +
                           include();
        text += fmt::format("\n#define HOST_KERNELS {}\n#define HOST_MEMORIES {}\n#include "
                            "\"support/{}_host.h\"\n\n#include <pthread.h>\n\n",
                            mostKernels_, std::ranges::max(launches_, {}, &LaunchCode::memories).memories, compute_.id);
        text += api_.tables() + tables_ +
                fmt::format("static const host_schedule {}[] = {{\n{}}};\n\n", schedules, schedules_);
        text += api_.hasChoice() ? choiceOfSchedule(api_) : "";
        if (hasFallback())
            text += fmt::format("void {}({});\n\n", plainName(), declarationsOf(api_.parameters));
        for (const LaunchCode& launch : launches_)
            text += launch.functions;

        const std::string device = api_.name + "_device *" + device_;
        std::string further =
            api_.hasChoice()
                ? "int @name@_schedule(const @name@_device *device) { return device->host.state.schedule; }\n"
                : "";
        further = filled(further, api_.fields()) + (api_.packs ? packing(device) : "");
        const std::string state = fmt::format(
            "    int is_packed;\n    long long key[{}]; // The addresses and sizes that it was packed for.\n",
            api_.packingParameters().size());
        return text + fromTemplate("device_api.c",
                                   api_.fields({{"packing state", api_.packs ? state : ""},
                                                {"choice", api_.hasChoice() ? "schedule_for(state->name)" : "1"},
                                                {"schedules", schedules},
                                                {"further functions", further},
                                                {"device", device_},
                                                {"lock", api_.freeName("lock")},
                                                {"declarations", declarationsOf(api_.parameters)},
                                                {"declarations with device", declarationsOf(api_.parameters, device)},
                                                {"names with device", namesOf(api_.parameters, device_)},
                                                {"run", running()}}));
    }

    const Api& api_;
    const ComputeApi& compute_;
    bool isVulkan_;
    std::string device_;
    std::string key_;
    std::string tables_;
    std::string schedules_;
    std::size_t embedded_ = 0;
    std::size_t mostKernels_ = 1;
    std::vector<LaunchCode> launches_;
};

} // namespace

std::vector<File> deviceLibrary(const Api& api) {
    return DeviceLibrary(api).files;
}

} // namespace loopscope::exporting
