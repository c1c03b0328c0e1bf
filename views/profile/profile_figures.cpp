#include "profile/profile_figures.h"

#include "device/contrast.h"
#include "device/trace.h"
#include "document/figure_text.h"
#include "document/text.h"

#include <QCoreApplication>

namespace loopscope::views {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Profile)
};

QString percentText(double share) {
    return QString::number(share * 100, 'f', share < 0.0995 ? 1 : 0) + '%';
}

QString bandwidthText(double bytesPerSecond) {
    return bytesPerSecond < 1e9 ? Words::tr("≥ %1 MB/s").arg(numberText(bytesPerSecond / 1e6))
                                : Words::tr("≥ %1 GB/s").arg(numberText(bytesPerSecond / 1e9));
}

std::optional<double> bandwidthOf(const DispatchTime& dispatch, const Measurement& measured) {
    return measured.timing ? loopscope::bandwidthOf(dispatch) : std::nullopt;
}

QStringList arraysOf(const DispatchTime& dispatch, bool written) {
    QStringList names;
    for (const Stride& stride : dispatch.strides)
        if (stride.written == written)
            names << toQt(stride.array);
    names.removeDuplicates();
    return names;
}

QString aboutDispatch(const DispatchTime& dispatch) {
    QStringList lines{toQt(dispatch.name)};
    if (const QStringList read = arraysOf(dispatch, false); !read.isEmpty())
        lines << Words::tr("Reads %1").arg(read.join(", "));
    if (const QStringList written = arraysOf(dispatch, true); !written.isEmpty())
        lines << Words::tr("Writes %1").arg(written.join(", "));
    if (dispatch.converts)
        lines << Words::tr("It converts an array, so its time is no part of the kernel's.");
    return lines.join('\n');
}

/// Each variant's order is kept as far as may be, so the parts of a split stay together.
std::vector<const DispatchTime*> allDispatches(const std::vector<ProfiledVariant>& variants) {
    std::vector<const DispatchTime*> all;
    for (const ProfiledVariant& variant : variants) {
        if (variant.figure.timing() == nullptr)
            continue;
        std::ptrdiff_t place = 0;
        for (const DispatchTime& dispatch : variant.figure.measurement()->dispatches) {
            auto known = std::ranges::find(all, dispatch.name, &DispatchTime::name);
            if (known == all.end())
                known = all.insert(all.begin() + place, &dispatch);
            place = known - all.begin() + 1;
        }
    }
    return all;
}

HeatMap::Cell absentCell(const DispatchTime& wanted, const Measurement& measured) {
    const QStringList written = arraysOf(wanted, true);
    QStringList heirs;
    for (const DispatchTime& dispatch : measured.dispatches)
        if (dispatch.converts == wanted.converts &&
            std::ranges::any_of(arraysOf(dispatch, true),
                                [&](const QString& array) { return written.contains(array); }))
            heirs << toQt(dispatch.name);
    if (heirs.isEmpty())
        return {.text = "–", .tip = Words::tr("This variant has no such dispatch.")};
    return {
        .text = heirs.size() == 1 ? Words::tr("merged") : Words::tr("split"),
        .detail = heirs.join(", "),
        .tip =
            Words::tr("This variant has no such dispatch. Here its arrays are written by %1.").arg(heirs.join(", "))};
}

HeatMap::Cell cellOf(const DispatchTime& wanted, const Measurement& measured) {
    const auto found = std::ranges::find(measured.dispatches, wanted.name, &DispatchTime::name);
    if (found == measured.dispatches.end())
        return absentCell(wanted, measured);
    const std::optional<double> share = shareOf(*found, measured);
    return {.value = found->seconds,
            .text = timingText(*found),
            .detail = share ? Words::tr("%1 of the kernel").arg(percentText(*share)) : Words::tr("conversion"),
            .tip = aboutDispatch(*found) + '\n' +
                   Words::tr("Median time: %1. Calls: %2").arg(timingText(*found), QString::number(found->calls))};
}

/// It has no colour, as it would take the whole scale for itself.
HeatMap::Cell totalCell(const Figure& figure, const Figure& first) {
    if (figure.timing() == nullptr) {
        const QString fault = faultText(figure);
        return {.text = !fault.isEmpty() ? fault : (figure.result ? Words::tr("emulated") : "…"),
                .tip = describe(figure),
                .faulty = !fault.isEmpty()};
    }
    HeatMap::Cell cell{.text = timingText(*figure.timing()), .tip = describe(figure)};
    if (const QString gain = gainText(first, figure); figure.result != first.result && !gain.isEmpty()) {
        cell.detail = Words::tr("%1 vs original").arg(gain);
        cell.tip += '\n' + Words::tr("Speed against the original: %1. Steps compares with the step before.").arg(gain);
    }
    return cell;
}

} // namespace

QColor colorOfDispatch(const Kernel& kernel, const DispatchTime& dispatch) {
    const QStringList written = arraysOf(dispatch, true);
    return written.isEmpty() ? colors().accent : colors().ofArray(kernel, written.first().toStdString());
}

FigureTable dispatchTable(const Kernel& kernel, const Measurement& measured) {
    FigureTable table{
        .columns = {
            {.text = Words::tr("Dispatch")},
            {.text = Words::tr("Time"),
             .tip = Words::tr("On the device's clock, summed over its calls: the median of the timed runs, and its "
                              "spread. Medians need not add up to the kernel's."),
             .number = 0},
            {.text = Words::tr("Share of the kernel"), .tip = Words::tr("Of all dispatches' time, conversions aside.")},
            {.text = Words::tr("Calls"), .number = 0},
            {.text = Words::tr("Memory"), .tip = Words::tr("The size of the buffers that it uses."), .number = 0},
            {.text = Words::tr("Bandwidth (modelled)"),
             .tip =
                 Words::tr("The bytes that its calls must read and write, counted from the code with each cell once a "
                           "call, over the measured time. The memory moved at least that.")}}};
    double mostBandwidth = 0;
    for (const DispatchTime& dispatch : measured.dispatches)
        mostBandwidth = std::max(mostBandwidth, bandwidthOf(dispatch, measured).value_or(0));
    const FigureTable::Cell none{.text = "–", .number = -1, .ink = &Colors::faint};
    for (const DispatchTime& dispatch : measured.dispatches) {
        const QColor color = colorOfDispatch(kernel, dispatch);
        const auto bytes = static_cast<double>(dispatch.bytes);
        std::vector<FigureTable::Cell> cells{
            {toQt(dispatch.name), aboutDispatch(dispatch)},
            measured.timing ? FigureTable::Cell{.text = timingText(dispatch), .number = dispatch.seconds} : none,
            none,
            {.text = QString::number(dispatch.calls), .number = static_cast<double>(dispatch.calls)},
            {.text = bytesText(bytes), .number = bytes},
            none};
        if (const auto share = shareOf(dispatch, measured))
            cells[2] = {.text = percentText(*share),
                        .number = share,
                        .bar = share,
                        .kind = measured.device.software ? Chart::Kind::Software : Chart::Kind::Measured,
                        .color = color};
        else if (dispatch.converts)
            cells[2].text = Words::tr("conversion");
        if (const auto bandwidth = bandwidthOf(dispatch, measured); bandwidth && mostBandwidth > 0)
            cells[5] = {.text = bandwidthText(*bandwidth),
                        .tip = Words::tr("At least %1 (modelled) in %2 (measured)")
                                   .arg(bytesText(static_cast<double>(dispatch.trafficBytes.value_or(0))),
                                        secondsText(dispatch.seconds)),
                        .number = bandwidth,
                        .bar = *bandwidth / mostBandwidth,
                        .kind = Chart::Kind::Modelled,
                        .color = color};
        table.rows.push_back({cells});
    }
    return table;
}

std::vector<QStringList> dispatchCsv(const Measurement& measured) {
    const auto field = [](const auto& value) {
        return value ? QString::number(static_cast<double>(*value), 'g', 15) : QString();
    };
    std::vector<QStringList> table{{"dispatch", "device", "software_device", "sizes", "converts", "seconds", "spread",
                                    "share", "calls", "memory_bytes", "modelled_traffic_bytes",
                                    "modelled_bytes_per_second"}};
    for (const DispatchTime& dispatch : measured.dispatches)
        table.push_back({toQt(dispatch.name), toQt(measured.device.name), measured.device.software ? "yes" : "no",
                         sizesText(measured.sizes), dispatch.converts ? "yes" : "no",
                         measured.timing ? QString::number(dispatch.seconds) : "",
                         measured.timing ? QString::number(dispatch.spread) : "", field(shareOf(dispatch, measured)),
                         QString::number(dispatch.calls), QString::number(dispatch.bytes), field(dispatch.trafficBytes),
                         field(bandwidthOf(dispatch, measured))});
    return table;
}

QString overheadText(const Timeline& timeline) {
    const Timing& with = timeline.profiled;
    const Timing& without = timeline.unprofiled;
    if (with.runs == 0 || without.runs == 0 || without.median <= 0)
        return Words::tr("The cost of profiling was not measured.");
    const QString both = Words::tr("on the host's clock a run takes %1 with time stamps and %2 without.")
                             .arg(timingText(with), timingText(without));
    const std::optional<double> share = profilingOverhead(timeline);
    if (contrastOf(with, without) == Contrast::Tie)
        return Words::tr("The cost of profiling is within noise, a tie: %1").arg(both);
    if (!share)
        return Words::tr("The runs are too noisy to tell the cost of profiling: %1").arg(both);
    if (*share < 0)
        return Words::tr("No cost of profiling shows, as the machine's speed varied more: %1").arg(both);
    return Words::tr("Profiling costs %1 (%2): %3")
        .arg(secondsText(with.median - without.median), percentText(*share), both);
}

DispatchMap dispatchMap(const std::vector<ProfiledVariant>& variants) {
    DispatchMap made{.map = {.title = Words::tr("Median time of each dispatch in each variant"),
                             .format = secondsText,
                             .table = {{"dispatch", "variant", "seconds", "spread"}}}};
    HeatMap& map = made.map;
    if (std::ranges::none_of(variants, [](const ProfiledVariant& each) { return each.figure.result != nullptr; }))
        return made;
    for (const ProfiledVariant& variant : variants)
        map.columns << variant.label;
    const auto add = [&](const ProfiledVariant& variant, HeatMap::Cell cell, const std::optional<Timing>& timing) {
        cell.tip.prepend(variant.label + '\n');
        cell.stale = variant.figure.stale && variant.figure.result;
        map.cells.push_back(cell);
        if (timing && !variant.figure.stale)
            map.table.push_back(
                {map.rows.last(), variant.label, QString::number(timing->median), QString::number(timing->spread)});
    };
    for (const DispatchTime* dispatch : allDispatches(variants)) {
        made.dispatches.push_back(dispatch->name);
        map.rows << toQt(dispatch->name);
        for (const ProfiledVariant& variant : variants) {
            const HeatMap::Cell cell = variant.figure.timing() != nullptr
                                           ? cellOf(*dispatch, *variant.figure.measurement())
                                           : HeatMap::Cell{.tip = describe(variant.figure)};
            std::optional<Timing> timing;
            if (cell.value) {
                const auto own =
                    std::ranges::find(variant.figure.measurement()->dispatches, dispatch->name, &DispatchTime::name);
                timing = {.median = own->seconds, .spread = own->spread};
            }
            add(variant, cell, timing);
        }
    }
    map.rows << Words::tr("whole kernel");
    for (const ProfiledVariant& variant : variants) {
        const Timing* timing = variant.figure.timing();
        HeatMap::Cell cell = totalCell(variant.figure, variants.front().figure);
        cell.current = variant.current;
        add(variant, cell, timing != nullptr ? std::optional(*timing) : std::nullopt);
    }
    return made;
}

} // namespace loopscope::views
