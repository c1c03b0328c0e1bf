// `show`: the loop nest after the steps, and what its code takes for granted.
#include "analysis/loop_kinds.h"
#include "device/bench.h"
#include "document_input.h"
#include "emit/emit.h"
#include "explain/assumptions.h"
#include "input.h"
#include "ir/expr_text.h"
#include "ir/opencl_origin.h"
#include "output.h"
#include "profiles.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

/// "__bf16 A[n][m]"
std::string declarationOf(const Variable& variable) {
    std::string text = fmt::format("{} {}", cName(variable.declaredType()), variable.name);
    for (const Expr& extent : variable.extents)
        text += "[" + toText(extent) + "]";
    return text;
}

/// The outline does not show their types, though those decide where it rounds.
std::vector<std::string> narrowVariablesOf(const Kernel& kernel) {
    std::vector<std::string> declarations;
    for (const Variable& variable : kernel.variables)
        if (variable.storedAs)
            declarations.push_back(declarationOf(variable));
    return declarations;
}

std::vector<std::string> argumentsOf(const Kernel& kernel) {
    std::vector<std::string> declarations;
    for (const Variable* argument : kernel.arguments())
        declarations.push_back(declarationOf(*argument));
    return declarations;
}

std::vector<std::string> assumptionsOf(const Program& program) {
    std::vector<std::string> texts;
    for (const Message& assumption : statedAssumptionsOf(program))
        texts.push_back(assumption.text());
    return texts;
}

void printList(const char* heading, const std::vector<std::string>& items) {
    if (!items.empty())
        fmt::print("\n{}\n  {}\n", heading, joined(items, "\n  "));
}

const char* nameOf(LoopKind::Kind kind) {
    switch (kind) {
    case LoopKind::Kind::Parallel: return "parallel";
    case LoopKind::Kind::Reduction: return "reduction";
    case LoopKind::Kind::Sequential: break;
    }
    return "sequential";
}

using Places = std::map<std::string, std::string>;

/// Where each loop runs, on a compute device.
Places placesOf(const Program& program, const Options& options) {
    const std::optional<Device> device = deviceOf(options);
    Places places;
    // A .cl file without steps runs as it is written.
    if (!device || device->kind == Device::Kind::Cpu ||
        (program.kernel->openCl && program.steps.empty() && device->kind == Device::Kind::OpenCl))
        return places;
    for (const Placed& placed : loopsOf(program.body))
        places[placed.node->loop->name] = "kernel";
    const std::map<std::string, Placing> placings =
        *mappingOf(program, *targetFor(device->kind, device, profileOf(options)));
    for (const auto& [loop, placing] : placings)
        places[loop] = placing.axis ? placing.axis->name() : "host";
    return places;
}

void showUnlifted(const Input& input, const Options& options) {
    const Kernel& kernel = *input.program.kernel;
    const std::vector<std::string> arguments = argumentsOf(kernel);
    if (options.json) {
        printJson({{"function", kernel.name},
                   {"loops", Json::array()},
                   {"lifted", false},
                   {"obstacle", kernel.openCl->obstacle.text()},
                   {"launch", kernel.openCl->launchText},
                   {"arguments", arguments},
                   {"notes", input.notes}});
        return;
    }
    fmt::print("{} ({}) runs only as it is written.\n", kernel.name, sourceNameOf(options));
    printList("Launch", {kernel.openCl->launchText});
    printList("Arguments", arguments);
}

void printKinds(const std::vector<LoopKind>& kinds, const Places& places) {
    Table table(places.empty() ? "lll" : "llll");
    for (const LoopKind& kind : kinds) {
        std::vector<std::string> row{"  " + kind.loop, nameOf(kind.kind), kind.reason.text()};
        if (!places.empty())
            row.insert(row.begin() + 1, places.at(kind.loop));
        table.add(row);
    }
    if (!kinds.empty())
        fmt::print("\nLoops\n");
    table.print();
}

} // namespace

ExitStatus show(const Options& options) {
    const Input input = readInput(options);
    const Program& program = input.program;
    const OpenClOrigin* origin = program.kernel->openCl.get();
    if (isUnlifted(*program.kernel)) {
        showUnlifted(input, options);
        return ExitStatus::Done;
    }
    const Places places = placesOf(program, options);
    const std::string outline = emitOutline(program)->text;
    const std::vector<LoopKind> kinds = *classifyLoops(program);
    const SourceFile& source = program.kernel->source;
    const auto inferred = partsOf(source.text.substr(0, source.isCompleted ? source.nest.begin : 0), "\n");
    std::vector<std::string> preconditions;
    std::ranges::transform(program.kernel->preconditions, std::back_inserter(preconditions),
                           [](const Expr& condition) { return toText(condition); });

    if (!options.json) {
        fmt::print("{} ({}:{})\n\n{}", program.kernel->name, sourceNameOf(options), source.nest.firstLine, outline);
        printList("Inferred around the bare nest", inferred);
        if (origin != nullptr)
            printList("Launch", {origin->launchText});
        printList("Declared in 16 bits", narrowVariablesOf(*program.kernel));
        printKinds(kinds, places);
        printList("Assumed", assumptionsOf(program));
        printList("Tested at run time; where one fails, the original nest runs", preconditions);
        return ExitStatus::Done;
    }
    Json loops = Json::array();
    for (const auto& [node, around] : loopsOf(program.body)) {
        const LoopKind& kind = kinds.at(loops.size());
        loops.push_back({{"name", node->loop->name},
                         {"depth", around.size()},
                         {"marks", marksOf(*node->loop)},
                         {"runs_on", places.empty() ? Json() : Json(places.at(node->loop->name))},
                         {"kind", nameOf(kind.kind)},
                         {"reason", kind.reason.text()}});
    }
    printJson({{"function", program.kernel->name},
               {"steps", program.steps},
               {"forced", program.forced},
               {"reassociates", program.reassociates},
               {"arguments", argumentsOf(*program.kernel)},
               {"loops", loops},
               {"lifted", origin != nullptr ? Json(true) : Json()},
               {"launch", origin != nullptr ? Json(origin->launchText) : Json()},
               {"outline", outline},
               {"inferred", inferred.empty() ? Json() : Json(joined(inferred, "\n"))},
               {"assumptions", assumptionsOf(program)},
               {"preconditions", preconditions},
               {"notes", input.notes}});
    return ExitStatus::Done;
}

} // namespace loopscope::cli
