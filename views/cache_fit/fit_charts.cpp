#include "cache_fit/fit_charts.h"

#include "cache/figures.h"
#include "common/theme.h"
#include "document/text.h"

#include <QRegularExpression>

namespace loopscope::views {
namespace {

void addShare(Chart& chart, Chart::Bar& bar, const Kernel& kernel, const std::string& array, std::int64_t bytes) {
    const std::pair key(array.empty() ? FitCharts::tr("other") : toQt(array), colors().ofArray(kernel, array));
    bar.parts.push_back({static_cast<double>(bytes), key.second});
    bar.tip += '\n' + key.first + ": " + bytesText(static_cast<double>(bytes));
    if (std::ranges::find(chart.legend, key) == chart.legend.end())
        chart.legend.push_back(key);
}

} // namespace

Chart FitCharts::ofFootprints(const Program& program, const std::vector<LoopFootprint>& loops,
                              const CacheHierarchy& caches, bool whole) {
    Chart chart{.unit = Chart::Unit::Bytes,
                .logarithmic = true,
                .axisTitle = tr("bytes touched · colours are the arrays' shares"),
                .columns = {{.title = tr("Modelled"),
                             .tip = tr("Counted in whole cache lines from the loops' bounds, not measured."),
                             .kind = Chart::Kind::Modelled}},
                .table = {{"loop", "span", "array", "modelled_bytes", "exact", "fits"}}};
    for (const CacheLevel& level : caches) {
        const auto bytes = static_cast<double>(level.bytes);
        chart.columns[0].rules.push_back(
            {toQt(level.name), bytes, tr("%1 holds %2.").arg(toQt(level.name), bytesText(bytes))});
    }
    for (const LoopFootprint& loop : loops) {
        const Footprint& footprint = whole ? loop.whole : loop.iteration;
        const QString total = (footprint.exact ? "" : "≤ ") + bytesText(static_cast<double>(footprint.bytes));
        const QString fits = footprint.fits ? toQt(caches[*footprint.fits].name) : tr("RAM");
        Chart::Bar bar{.notes = {total}, .verdict = caches.empty() ? "" : fits};
        bar.tip =
            (whole ? tr("One run of the loop touches %1 (modelled).") : tr("One iteration touches %1 (modelled)."))
                .arg(total);
        for (const Footprint::Share& share : footprint.arrays) {
            if (share.bytes == 0)
                continue;
            addShare(chart, bar, *program.kernel, share.array, share.bytes);
            chart.table.push_back({toQt(loop.loop), whole ? "loop" : "iteration", toQt(share.array),
                                   QString::number(share.bytes), footprint.exact ? "yes" : "no", bar.verdict});
        }
        chart.rows.push_back({.label = toQt(loop.loop),
                              .color = colors().ofLoop(*findLoop(program.body, loop.loop)->node->loop),
                              .depth = loop.depth,
                              .key = static_cast<int>(chart.rows.size()),
                              .bars = {bar}});
    }
    return chart;
}

Chart FitCharts::ofStrides(const Kernel& kernel, const std::vector<AccessStride>& strides,
                           const CacheHierarchy& caches) {
    Chart chart{
        .unit = Chart::Unit::Count,
        .axisTitle = tr("% of each cache line that the innermost loop uses"),
        .columns = {{.title = tr("Modelled"),
                     .tip = tr("The strides of the CPU's code, from one iteration of the innermost loop to the next."),
                     .kind = Chart::Kind::Modelled,
                     .rules = {{.value = 100, .tip = tr("The whole line")}}}},
        .placeholder = tr("No loop reaches into an array."),
        .table = {{"access", "statement", "loop", "stride_bytes", "line_share"}}};
    for (const AccessStride& access : strides) {
        const AccessStride::Along& along = access.innermost();
        const QString stride = textOf(strideText(along));
        Chart::Bar bar{.notes = {tr("%1 along %2").arg(stride, toQt(along.loop)), stride},
                       .tip = tr("%1 in %2").arg(toQt(access.text), toQt(statementName(access.statement)))};
        for (const AccessStride::Along& each : access.loops)
            bar.tip += '\n' + tr("Stride along %1: %2").arg(toQt(each.loop), textOf(strideText(each)));
        if (access.lineShare) {
            bar.parts = {{100 * *access.lineShare, colors().ofArray(kernel, access.array)}};
            bar.verdict = toQt(percentText(*access.lineShare));
        }
        for (const CacheLevel& cache : caches) {
            if (!crowdsSets(along.bytes.value_or(0), cache))
                continue;
            const std::int64_t sets = setsReached(*along.bytes, cache);
            if (bar.notes.size() == 2)
                bar.notes = {tr("⚠ %1: %2 of %3 sets in %4")
                                 .arg(bar.notes[0])
                                 .arg(sets)
                                 .arg(setsOf(cache))
                                 .arg(toQt(cache.name)),
                             "⚠ " + bar.notes[0], "⚠ " + stride};
            bar.tip += '\n' + tr("Its lines fall into only %1 of the %2 sets of %3. The Caches page has cures.")
                                  .arg(sets)
                                  .arg(setsOf(cache))
                                  .arg(toQt(cache.name));
        }
        // Only the subscripts that move with the innermost loop fit in a narrow dock.
        QStringList parts = toQt(access.text).split('[');
        for (QString& part : parts)
            if (access.text.size() > 16 && &part != &parts.first() && part.count(']') == 1)
                part = part.contains(QRegularExpression("\\b" + QRegularExpression::escape(toQt(along.loop)) + "\\b"))
                           ? "…" + toQt(along.loop) + "]"
                           : "…]";
        chart.rows.push_back({.label = parts.join('['), .key = static_cast<int>(chart.rows.size()), .bars = {bar}});
        chart.table.push_back({toQt(access.text), toQt(statementName(access.statement)), toQt(along.loop),
                               along.bytes ? QString::number(*along.bytes) : "",
                               access.lineShare ? QString::number(*access.lineShare) : ""});
    }
    return chart;
}

Chart FitCharts::ofDeviceMemory(const Kernel& kernel, const std::vector<DispatchMemory>& dispatches,
                                const QString& device, std::int64_t localLimit) {
    const auto privateLimit = static_cast<double>(privateBufferLimit());
    Chart chart{
        .unit = Chart::Unit::Bytes,
        .logarithmic = true,
        .axisTitle = tr("bytes declared for %1").arg(device),
        .columns = {{tr("Local, a group"), tr("Memory that the work-items of a group share."), Chart::Kind::Modelled},
                    {tr("Private, an item"),
                     tr("Meant for registers. Drivers report no limit, and spill what does not fit."),
                     Chart::Kind::Modelled,
                     {{tr("most"), privateLimit,
                       tr("Loopscope keeps each private buffer within %1.").arg(bytesText(privateLimit))}}}},
        .table = {{"dispatch", "memory", "array", "bytes"}}};
    if (const auto limit = static_cast<double>(localLimit); limit > 0)
        chart.columns[0].rules = {
            {tr("limit"), limit, tr("%1 has %2.").arg(device, bytesText(limit)), colors().warning}};
    for (const DispatchMemory& dispatch : dispatches) {
        Chart::Row row{.label = toQt(dispatch.name)};
        for (const DispatchMemory::Use* use : {&dispatch.local, &dispatch.perItem}) {
            const bool isLocal = use == &dispatch.local;
            const QString total = use->bytes > 0 ? bytesText(static_cast<double>(use->bytes)) : tr("none");
            Chart::Bar bar{.notes = {total}, .faulty = isLocal && localLimit > 0 && use->bytes > localLimit};
            if (bar.faulty)
                bar.notes = {tr("✗ %1: too much").arg(total), "✗ " + total};
            bar.tip = tr("%1, in groups of %2 work-items").arg(total).arg(dispatch.groupSize);
            for (const auto& [array, bytes] : use->arrays) {
                addShare(chart, bar, kernel, array, bytes);
                chart.table.push_back({row.label, isLocal ? "local" : "private", toQt(array), QString::number(bytes)});
            }
            row.bars.push_back(bar);
        }
        chart.rows.push_back(row);
    }
    return chart;
}

} // namespace loopscope::views
