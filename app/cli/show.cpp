// `show`: the loop nest after the steps, and what its code takes for granted.
#include "analysis/loop_kinds.h"
#include "emit/emit.h"
#include "input.h"
#include "ir/expr_text.h"
#include "output.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace loopscope::cli {
namespace {

std::vector<std::string> assumptionsOf(const Program& program) {
    std::vector<std::string> assumptions{
        "Distinct array parameters do not overlap.",
        "Subscripts stay within their extents.",
        "Index arithmetic does not overflow.",
        "The compiler may fuse a multiply with an add.",
    };
    if (!program.fixedSizes.empty())
        assumptions.push_back(fmt::format("The sizes are {}.", sizesText(program.fixedSizes)));
    if (program.reassociates)
        assumptions.emplace_back("Floating-point sums and products may change order.");
    if (program.forced)
        assumptions.emplace_back("A refused step was forced, so the results may be wrong.");
    return assumptions;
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

void printKinds(const std::vector<LoopKind>& kinds) {
    Table table("lll");
    for (const LoopKind& kind : kinds)
        table.add({"  " + kind.loop, nameOf(kind.kind), kind.reason.text()});
    if (!kinds.empty())
        fmt::print("\nLoops\n");
    table.print();
}

} // namespace

ExitStatus show(const Options& options) {
    const Input input = readInput(options);
    const Program& program = input.program;
    deviceOf(options);
    const std::string outline = emitOutline(program)->text;
    const std::vector<LoopKind> kinds = *classifyLoops(program);
    const SourceFile& source = program.kernel->source;
    const auto inferred = partsOf(source.text.substr(0, source.isCompleted ? source.nest.begin : 0), "\n");
    std::vector<std::string> preconditions;
    std::ranges::transform(program.kernel->preconditions, std::back_inserter(preconditions),
                           [](const Expr& condition) { return toText(condition); });

    if (!options.json) {
        fmt::print("{} ({}:{})\n\n{}", program.kernel->name, options.kernel, source.nest.firstLine, outline);
        printList("Inferred around the bare nest", inferred);
        printKinds(kinds);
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
                         {"kind", nameOf(kind.kind)},
                         {"reason", kind.reason.text()}});
    }
    printJson({{"function", program.kernel->name},
               {"steps", program.steps},
               {"forced", program.forced},
               {"reassociates", program.reassociates},
               {"loops", loops},
               {"outline", outline},
               {"inferred", inferred.empty() ? Json() : Json(joined(inferred, "\n"))},
               {"assumptions", assumptionsOf(program)},
               {"preconditions", preconditions},
               {"notes", input.notes}});
    return ExitStatus::Done;
}

} // namespace loopscope::cli
