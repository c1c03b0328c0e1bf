// The loops after each step, and the caches that hold what they touch.
#include "cache/figures.h"
#include "emit/emit.h"
#include "ir/opencl_origin.h"
#include "ir/plain_text.h"
#include "report/code_block.h"
#include "report/plot.h"
#include "report/sections.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::report {
namespace {

std::string bytesOf(const Footprint& footprint) {
    return (footprint.exact ? "" : "≤ ") + sizeInBytes(footprint.bytes);
}

/// Empty if no caches are known.
Message fitOf(const Footprint& footprint, const CacheHierarchy& caches) {
    if (footprint.fits)
        return verbatim(caches.at(*footprint.fits).name);
    return caches.empty() ? Message() : message("memory");
}

/// The lines that are new; or, if the step has only moved lines, those that are at another depth.
std::set<int> changedLines(const std::string& before, const std::string& after) {
    const auto absent = [&](const auto& form) {
        std::set<std::string> known;
        for (const std::string& line : linesOf(before))
            known.insert(form(line));
        std::set<int> lines;
        for (int at = 1; const std::string& line : linesOf(after)) {
            if (!known.contains(form(line)))
                lines.insert(at);
            ++at;
        }
        return lines;
    };
    const std::set<int> added = absent(trimmed);
    return added.empty() ? absent(std::identity()) : added;
}

std::map<int, std::string> marginsOf(const Listing& outline, const Footprints& loops, const CacheHierarchy& caches) {
    const std::vector<std::string> lines = linesOf(outline.text);
    std::map<int, std::string> margins;
    for (int at = 0; loops && at < std::ssize(outline.lines); ++at) {
        const auto loop = std::ranges::find(*loops, outline.lines[at].loop, &LoopFootprint::loop);
        // A peeled copy has the name of its main part, but not its footprint.
        if (!outline.lines[at].opensLoop || loop == loops->end() || lines.at(at).ends_with("[peeled]"))
            continue;
        margins[at + 1] = bytesOf(loop->whole) + (loop->whole.fits ? " · " + caches.at(*loop->whole.fits).name : "");
    }
    return margins;
}

Html tableOf(const std::vector<LoopFootprint>& loops, const Kernel& kernel, const CacheHierarchy& caches) {
    std::vector<Table::Column> columns{{message("Loop"), false}, {message("Trips")}};
    for (const Variable& variable : kernel.variables)
        columns.push_back({verbatim(variable.name)});
    columns.insert(
        columns.end(),
        {{message("Whole loop")}, {message("Fits"), false}, {message("One iteration")}, {message("Fits"), false}});
    Table table(columns);
    for (const LoopFootprint& loop : loops) {
        std::vector<Html> row{tag("code", "nested", std::string(loop.depth, ' ') + loop.loop),
                              std::to_string(loop.trips)};
        for (const Variable& variable : kernel.variables) {
            const auto share = std::ranges::find(loop.whole.arrays, variable.name, &Footprint::Share::array);
            row.emplace_back(share == loop.whole.arrays.end() ? "" : sizeInBytes(share->bytes));
        }
        row.insert(row.end(), {bytesOf(loop.whole), fitOf(loop.whole, caches), bytesOf(loop.iteration),
                               fitOf(loop.iteration, caches)});
        table.add(std::move(row));
    }
    return table.html();
}

Plot plotOf(const std::vector<LoopFootprint>& loops, const CacheHierarchy& caches) {
    Plot plot{.title = message("Modelled footprint"),
              .caption = message("The bytes that one whole run of each loop touches, after the last step. The small "
                                 "dot marks those of one iteration."),
              .quantity = Plot::Quantity::Bytes,
              .isModelled = true};
    for (const LoopFootprint& loop : loops)
        plot.rows.push_back({.label = verbatim(loop.loop),
                             .value = loop.whole.bytes,
                             .part = loop.iteration.bytes,
                             .remark = caches.empty() ? Message() : message("in %1", fitOf(loop.whole, caches))});
    for (const CacheLevel& cache : caches)
        plot.levels.push_back({verbatim(cache.name), static_cast<double>(cache.bytes)});
    return plot;
}

} // namespace

Html stepsSection(const ReportSubject& subject, const std::vector<Footprints>& footprints) {
    if (isUnlifted(*subject.stages.back().kernel))
        return {};
    Html html;
    if (const std::vector<std::string>& steps = subject.stages.back().steps; !steps.empty())
        html += tag("p", message("The schedule, as a .sched file has it:")) +
                htmlOf({fmt::to_string(fmt::join(steps, "\n"))});
    html += tag("p", message("Below, the lines that a step changed are marked. Beside each loop are the bytes that it "
                             "touches, and the nearest cache that holds them; these are modelled."));
    std::string before;
    for (std::size_t at = 0; at < subject.stages.size(); ++at) {
        const Program& stage = subject.stages[at];
        Html content = tag("h3", stageHtml(stage));
        if (!stage.note.empty())
            content += tag("p", "faint", stage.note);
        if (!footprints[at])
            content += tag("p", "bad", footprints[at].failure().message);
        if (const Result<Listing> outline = emitOutline(stage)) {
            content += htmlOf({.text = outline->text,
                               .marked = before.empty() ? std::set<int>() : changedLines(before, outline->text),
                               .margins = marginsOf(*outline, footprints[at], subject.caches)});
            before = outline->text;
        } else {
            content += tag("p", "bad", outline.failure().message);
        }
        html += Html::element("article", {{"id", anchorOf(stage)}}, content) + "\n";
    }
    return html;
}

Html cacheFitSection(const ReportSubject& subject, const Footprints& footprints) {
    const Kernel& kernel = *subject.stages.back().kernel;
    if (isUnlifted(kernel))
        return {};
    if (!footprints)
        return tag("p", "bad", footprints.failure().message);
    const Message against = subject.caches.empty()              ? message("No caches are known to hold them against.")
                            : subject.caches == machineCaches() ? message("The caches are those of one CPU core.")
                                                                : message("The caches are not this machine's.");
    return tag("p", message("These figures are modelled, not measured: the bytes touched, in whole cache lines. %1",
                            against)) +
           figureOf(plotOf(*footprints, subject.caches)) + tableOf(*footprints, kernel, subject.caches);
}

} // namespace loopscope::report
