// The sizes and the original of the check before the export, for the harness in resources/export.
#include "export/about.h"
#include "export/c_text.h"
#include "export/parts.h"
#include "ir/pointer_levels.h"
#include "runner/narrow.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace loopscope::exporting {
namespace {

constexpr std::size_t mostAxes = 12; // HARNESS_MOST_AXES

std::string typeOf(Type type) {
    std::string name(shortName(type));
    std::ranges::transform(name, name.begin(), [](char letter) { return letter >= 'a' ? letter - 'a' + 'A' : letter; });
    return "HARNESS_" + name;
}

/// The step of the coarsest 16-bit type to which results are rounded, or 0.
double narrowEpsilonOf(const Variant& variant) {
    double epsilon = 0;
    const auto note = [&](Type type) {
        epsilon = isNarrow(type) ? std::max(epsilon, runner::epsilonOf(type)) : epsilon;
    };
    for (const auto& [array, type] : variant.program.precisions)
        note(type);
    for (const Statement& statement : variant.program.kernel->statements)
        visit(statement.body, [&](const Expr& expr) { note(expr->type); });
    return variant.job.roundedSource.empty() ? 0 : epsilon;
}

class CaseWriter {
public:
    explicit CaseWriter(const Api& api) : api_(api), arguments_(api.checked.kernel().arguments()) {}

    std::vector<File> write() {
        std::string plans;
        for (std::size_t schedule = 1; const Variant& variant : api_.checked.variants)
            plans += planOf(variant, schedule++);
        files_.push_back(
            {"check/cases.c",
             fmt::format("// The arguments, and the sizes at which they are tried.\n#include \"harness.h\"\n\n{}"
                         "const harness_plan harness_plans[] = {{\n{}}};\nconst char harness_measured_on[] = {};\n",
                         text_, plans, stringLiteralOf(deviceText(api_.checked.device())))});
        return files_;
    }

private:
    /// Gives the name of its function.
    std::string addOriginal(const runner::Job& job) {
        const std::string& source = job.roundedSource.empty() ? job.referenceSource : job.roundedSource;
        const auto [known, isNew] = originals_.emplace(source, originals_.size() + 1);
        std::string function = fmt::format("harness_original_{}", known->second);
        if (!isNew)
            return function;
        files_.push_back(
            {fmt::format("check/original_{}.c", known->second),
             fmt::format("// The {0}.\n#define loopscope_entry {1}\n#define loopscope_kernel {1}_loops\n\n{2}",
                         job.roundedSource.empty() ? "original nest, in its own words"
                                                   : "plain nest, with the kernel's roundings to 16 bits",
                         function, source)});
        text_ += "void " + function + "(void **);\n\n";
        return function;
    }

    void addArguments(const runner::Job& job, std::size_t schedule) {
        std::string rows;
        for (std::size_t at = 0; at < arguments_.size(); ++at) {
            const runner::Argument& each = job.arguments[at];
            if (each.extents.size() > mostAxes)
                fail(Failure::Kind::Input,
                     message("%1 has more than the %2 dimensions that the self-check takes.", each.name, mostAxes));
            const Type stored = each.storedAs.value_or(each.type);
            const std::string table = each.isTable ? fmt::format("(const {}[]){{{}}}", cName(each.type),
                                                                 literalsOf(each.type, *each.contents))
                                                   : "NULL";
            rows += fmt::format("    {{{}, {}, {}, {}, {:d}, {:d}, {:d}, {}, {}, {}}},\n", stringLiteralOf(each.name),
                                typeOf(each.type), typeOf(stored),
                                typeOf(job.precisions.contains(each.name) ? job.precisions.at(each.name) : stored),
                                each.role == Variable::Role::Array, each.written, each.positive, each.extents.size(),
                                pointerLevelsOf(*arguments_[at]) - 1, table);
        }
        text_ += fmt::format("static const harness_argument arguments_{}[] = {{\n{}}};\n\n", schedule, rows);
    }

    std::string caseOf(const runner::Job& job, const runner::Problem& problem) const {
        std::vector<std::string> settings;
        for (const runner::Argument& each : std::span(job.arguments).first(arguments_.size())) {
            std::vector<std::string> parts{fmt::format(
                ".shape = {{{}}}",
                each.extents.empty() ? "0"
                                     : fmt::to_string(fmt::join(runner::shapeOf(each.extents, problem.sizes), ", ")))};
            if (each.role == Variable::Role::Size)
                parts = {fmt::format(".has_value = 1, .value = {}", problem.sizes.at(each.name))};
            else if (each.value)
                parts = {".has_value = 1, .value = " + literalOf(*each.value)};
            else if (const auto range = problem.ranges.find(each.name); range != problem.ranges.end())
                parts.push_back(
                    fmt::format(".has_range = 1, .low = {}, .high = {}", range->second.low, range->second.high));
            settings.push_back("{" + listOf(parts) + "}");
        }
        return fmt::format("    {{{},\n     (const harness_setting[]){{{}}}}},\n",
                           stringLiteralOf(runner::sizesText(job.arguments, problem.sizes).text()), listOf(settings));
    }

    std::string planOf(const Variant& variant, std::size_t schedule) {
        const runner::Job& job = variant.job;
        const std::string original = addOriginal(job);
        addArguments(job, schedule);
        text_ += fmt::format("static const harness_case cases_{}[] = {{\n", schedule);
        for (const runner::Problem& problem : job.checks)
            text_ += caseOf(job, problem);
        text_ += caseOf(job, job.timed) + "};\n\n";
        return fmt::format("    {{{0}, arguments_{1}, {2}, cases_{1}, {3}, {4:d}, {5}, {6}, {7}}},\n", original,
                           schedule, arguments_.size(), job.checks.size() + 1, job.needsTameData,
                           literalOf(narrowEpsilonOf(variant)), variant.measured.threads,
                           literalOf(secondsToMatch(variant)));
    }

    const Api& api_;
    std::vector<const Variable*> arguments_;
    std::map<std::string, std::size_t> originals_;
    std::string text_;
    std::vector<File> files_;
};

std::string callsOf(const Api& api) {
    const std::string all = api.freeName("all");
    const std::vector<const Variable*> arguments = api.checked.kernel().arguments();
    const auto passed = [&](const Api::Parameters& parameters) {
        std::vector<std::string> values;
        for (const Api::Parameter& each : parameters) {
            const std::string address =
                fmt::format("{}[{}]", all, std::ranges::find(arguments, each.argument) - arguments.begin());
            values.push_back(each.argument == nullptr ? "0"
                             : each.argument->isMemory()
                                 ? address
                                 : fmt::format("*({} *){}", numberTypeOf(*each.argument), address));
        }
        return listOf(values);
    };
    Fields fields =
        api.fields({{"all", all}, {"arguments", passed(api.parameters)}, {"packing", passed(api.packingParameters())}});
    const auto choose = [&](const char* key, bool condition, const char* text, const char* otherwise) {
        fields[key] = filled(condition ? text : otherwise, fields);
    };
    if (api.isOnDevice()) {
        choose("schedule", api.hasChoice(), "@name@_schedule(harness_device)", "1");
        choose("pack", api.packs, "@name@_pack(harness_device, @packing@)", "(void)@all@");
        return fromTemplate("device_calls.c", fields);
    }
    choose("schedule", api.hasChoice(), "@name@_schedule()", "1");
    choose("state", api.packs, "static @name@_weights *harness_weights;\n", "");
    choose("close", api.packs, " @name@_free(harness_weights); ", "");
    choose("pack", api.packs, "@name@_free(harness_weights);\n    harness_weights = @name@_pack(@packing@)",
           "(void)@all@");
    choose("run", api.packs, "@name@_packed(harness_weights, @arguments@)", "harness_run_plainly(@all@)");
    return fromTemplate("cpu_calls.c", fields);
}

} // namespace

std::vector<File> selfCheck(const Api& api) {
    std::vector<File> files = CaseWriter(api).write();
    files.push_back({"check/calls.c", callsOf(api)});
    for (const std::string file : {"check.c", "benchmark.c", "harness.c", "harness.h"})
        files.push_back({"check/" + file, fromTemplate(file)});
    return files;
}

} // namespace loopscope::exporting
