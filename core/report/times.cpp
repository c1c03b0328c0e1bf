// The measured times: in brief for the last stage, and in full for each device.
#include "device/figure_words.h"
#include "explain/product_words.h"
#include "report/plot.h"
#include "report/sections.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::report {
namespace {

Html briefTime(const Figure& figure) {
    const Timing* timing = timingOf(figure);
    return timing == nullptr ? Html() : durationText(timing->median) + " " + tag("span", "faint", spreadText(*timing));
}

Html checkHtml(const Program& stage, const Figure& figure) {
    Html html = verdictHtml(stage, figure);
    if (const Measurement* measured = measurementOf(figure); measured != nullptr && !measured->products.empty())
        html += badge(measured->emulated || tookFallback(*measured) ? "warning" : "good", badgesOf(*measured));
    return html;
}

Plot plotOf(const ReportSubject& subject, const Target& target) {
    Plot plot{
        .title = target.device.software ? message("Measured time on a software device") : message("Measured time"),
        .caption =
            message("The median time of one call after each step, on %1. Whiskers show the spread.", target.device.id)};
    for (std::size_t at = 0; at < subject.stages.size(); ++at) {
        const Program& stage = subject.stages[at];
        const Figure& figure = target.figures[at];
        const Verdict verdict = verdictOf(figure);
        Plot::Row row{.label = labelOf(stage),
                      .isSuspect = stage.forced || verdict == Verdict::Wrong || verdict == Verdict::Failed};
        if (const Timing* timing = timingOf(figure)) {
            row.value = timing->median;
            row.spread = timing->spread;
            row.remark = stage.forced ? message("(forced)") : verbatim(spreadText(*timing));
        } else {
            row.remark = verdict == Verdict::Verified ? message("emulated, so not timed") : verdictText(stage, figure);
        }
        plot.rows.push_back(std::move(row));
    }
    if (target.library)
        plot.levels.push_back({verbatim("oneDNN"), target.library->timing.median});
    return plot;
}

Html tableOf(const ReportSubject& subject, const Target& target) {
    Table table({{message("Step"), false},
                 {message("Check"), false},
                 {message("Median")},
                 {message("Spread")},
                 {message("Runs")},
                 {message("Speed-up of the step")},
                 {message("Against the original")},
                 {message("Rate")}});
    for (std::size_t at = 0; at < subject.stages.size(); ++at) {
        const Figure& figure = target.figures[at];
        std::vector<Html> row{stageHtml(subject.stages[at]), checkHtml(subject.stages[at], figure)};
        if (const Timing* timing = timingOf(figure)) {
            const std::optional<Rate> rate = rateOf(**figure);
            row.insert(row.end(),
                       {durationText(timing->median), spreadText(*timing) + (timing->steady ? "" : "*"),
                        std::to_string(timing->runs), at == 0 ? Message() : gainText(target.figures[at - 1], figure),
                        at == 0 ? Message() : gainText(target.figures.front(), figure),
                        rate ? fmt::format("{:.4g} {}", rate->billionsPerSecond, rate->unit()) : ""});
        }
        table.add(std::move(row));
    }
    return table.html();
}

/// All that the table has no column for.
std::vector<Message> remarksOn(const Figure& figure) {
    if (!figure)
        return {};
    if (!*figure)
        return {figure->failure().message};
    const Measurement& measured = **figure;
    if (verdictOf(figure) == Verdict::Wrong)
        return {measured.mismatch};
    std::vector<Message> remarks;
    remarks.reserve(measured.products.size() + measured.errors.size());
    for (const ProductUse& use : measured.products)
        remarks.push_back(message("%1. %2", badgeOf(use), storyOf(use)));
    for (const auto& [array, largest, rootMeanSquare, magnitude] : measured.errors)
        remarks.push_back(message("Error in %1: at most %2, and %3 as a root mean square, on values of about %4.",
                                  array, fmt::format("{:.3g}", largest), fmt::format("{:.3g}", rootMeanSquare),
                                  fmt::format("{:.3g}", magnitude)));
    if (measured.conversionSeconds)
        remarks.push_back(message("Converting arrays and back takes %1 more, which no speed-up includes.",
                                  durationText(*measured.conversionSeconds)));
    if (measured.packing)
        remarks.push_back(
            message("Packing the constant arrays takes %1 more, once.", durationText(measured.packing->timing.median)));
    if (measured.peak)
        remarks.push_back(peakText(*measured.peak));
    if (measured.threads > 1 && measured.device.kind == Device::Kind::Cpu)
        remarks.push_back(message("It ran on %1 threads.", measured.threads));
    if (const Message trend = measured.timing ? trendText(*measured.timing, measured.pacing) : Message();
        !trend.empty())
        remarks.push_back(message("Drift: %1.", trend));
    remarks.insert(remarks.end(), measured.notes.begin(), measured.notes.end());
    return remarks;
}

/// Each is said once, with the stages that it holds for.
std::vector<Html> remarksOn(const Target& target) {
    std::vector<std::pair<Message, std::set<std::size_t>>> found;
    for (std::size_t at = 0; at < target.figures.size(); ++at) {
        for (const Message& remark : remarksOn(target.figures[at])) {
            const auto same =
                std::ranges::find(found, remark.text(), [](const auto& each) { return each.first.text(); });
            if (same == found.end())
                found.push_back({remark, {at}});
            else
                same->second.insert(at);
        }
    }
    std::vector<Html> items;
    for (const auto& [remark, stages] : found) {
        const std::string numbers = fmt::to_string(fmt::join(stages, ", "));
        items.emplace_back(stages.size() == target.figures.size() ? remark
                           : stages.size() == 1                   ? message("Step %1: %2", numbers, remark)
                                                                  : message("Steps %1: %2", numbers, remark));
    }
    const auto isUnsettled = [](const Figure& each) { return timingOf(each) != nullptr && !timingOf(each)->steady; };
    if (std::ranges::any_of(target.figures, isUnsettled))
        items.emplace_back(message("* The time had not settled when the budget ran out."));
    return items;
}

Html libraryHtml(const LibraryTime& library) {
    return tag("p", message("The library, %1, took %2 %3 for the same work. %4.", library.implementation,
                            durationText(library.timing.median), spreadText(library.timing), amxText(library)));
}

} // namespace

Html summarySection(const ReportSubject& subject) {
    const Program& last = subject.stages.back();
    const bool hasSteps = subject.stages.size() > 1;
    Html html;
    if (const Message objection = objectionToCode(subject); !objection.empty())
        html += tag("p", "alert", objection);
    if (subject.targets.empty())
        return html + tag("p", "faint", message("Nothing was measured."));
    Table table({{message("Device"), false},
                 {hasSteps ? message("Check of the last step") : message("Check"), false},
                 {message("Original")},
                 {message("After the last step")},
                 {message("Speed-up")},
                 {message("Against oneDNN")}});
    for (const Target& target : subject.targets) {
        const Figure& figure = target.figures.back();
        const bool hasRival = target.library && timingOf(figure) != nullptr;
        table.add({deviceHtml(target.device), checkHtml(last, figure) + caveatBadge(last),
                   briefTime(target.figures.front()), hasSteps ? briefTime(figure) : Html(),
                   hasSteps ? gainText(target.figures.front(), figure) : Message(),
                   hasRival ? gainText(target.library->timing, *timingOf(figure)) : Message()});
    }
    return html + table.html();
}

Html timesSection(const ReportSubject& subject) {
    if (subject.targets.empty())
        return {};
    Html html = tag("p", message("The spread is half the interquartile range of the runs. A speed-up below ×1 is a "
                                 "loss, and two times within their noise are a tie. A wrong result gets no figures."));
    for (const Target& target : subject.targets) {
        html += tag("h3", deviceHtml(target.device));
        if (const Message caveat = caveatOf(target.device); !caveat.empty())
            html += tag("p", "warning", caveat);
        html += figureOf(plotOf(subject, target)) + tableOf(subject, target);
        if (target.library)
            html += libraryHtml(*target.library);
        html += listOf(remarksOn(target), "remarks");
    }
    return html;
}

} // namespace loopscope::report
