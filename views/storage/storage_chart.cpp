#include "storage/storage_chart.h"

#include "common/theme.h"
#include "document/figure_text.h"
#include "document/text.h"

#include <QCoreApplication>

namespace loopscope::views {
namespace {

class Charter {
    Q_DECLARE_TR_FUNCTIONS(Charter)
public:
    explicit Charter(const StorageComparison& comparison) : comparison_(comparison) {}

    Chart chartOn(const Device& device) const {
        const Result<Measurement>& any =
            comparison_.mode(comparison_.buffers.result ? Storage::Buffer : Storage::Image).result;
        Chart chart{.logarithmic = true,
                    .axisTitle = tr("measured time, log scale · ✓ same results as the original"),
                    .columns = {{.title = shortName(device) + (any ? "   " + sizesText(any->sizes) : ""),
                                 .tip = describe(device),
                                 .kind = device.software ? Chart::Kind::Software : Chart::Kind::Measured}},
                    .table = {{tr("Cost"), tr("Storage"), tr("Seconds"), tr("Spread"), tr("Outcome"), tr("Device")}}};
        for (const StorageCost cost : storageCosts) {
            for (const Storage storage : {Storage::Buffer, Storage::Image}) {
                const Chart::Bar bar = barOf(cost, storage);
                const QString title = textOf(titleOf(cost));
                chart.rows.push_back({.label = tr("%1: %2").arg(title, nameOf(storage)),
                                      .key = static_cast<int>(storage),
                                      .bars = {bar}});
                const std::optional<Timing> timing = costOf(comparison_.mode(storage).result, cost);
                chart.table.push_back({title, nameOf(storage), timing ? QString::number(timing->median) : "",
                                       timing ? QString::number(bar.spread) : "", bar.verdict, shortName(device)});
            }
        }
        for (const Storage storage : {Storage::Buffer, Storage::Image})
            chart.legend.emplace_back(nameOf(storage), colorOf(storage));
        return chart;
    }

private:
    // With `Chart::Bar` as its type, lupdate would take a function for one of Chart.
    using Bar = Chart::Bar;

    static QString nameOf(Storage storage) { return storage == Storage::Image ? tr("images") : tr("buffers"); }

    static QColor colorOf(Storage storage) { return colors().arrays.value(static_cast<int>(storage)); }

    static QString meaningOf(StorageCost cost) {
        switch (cost) {
        case StorageCost::Kernel: return tr("The dispatches that compute, on the device's clock.");
        case StorageCost::Conversion:
            return tr("Bringing the caller's arrays into their storage and back, once a call.");
        case StorageCost::Call: return tr("What each call costs if its arrays come and go as buffers.");
        case StorageCost::ColdStart: return tr("From the source to the end of a first run, less the kernel's time.");
        case StorageCost::CachedStart: break;
        }
        return tr("The same with the program's binary from the cache on disk.");
    }

    Bar barOf(StorageCost cost, Storage storage) const {
        const Result<Measurement>& result = comparison_.mode(storage).result;
        if (!result && result.failure().message.empty())
            return {.notes = {tr("measuring…")}, .stale = true};
        if (!result)
            return {.notes = {faultText(result.failure())}, .faulty = true, .tip = textOf(result.failure())};
        if (!result->verified)
            return {.notes = {tr("✗ wrong result")}, .faulty = true, .tip = textOf(result->mismatch)};
        const std::optional<Timing> timing = costOf(result, cost);
        if (!timing || timing->median == 0)
            return {.notes = {timing ? tr("none") : tr("not timed")}, .tip = meaningOf(cost)};
        const bool hasSpread = cost != StorageCost::Conversion;
        Chart::Bar bar{.parts = {{timing->median, colorOf(storage)}},
                       .spread = hasSpread ? timing->spread : 0,
                       .notes = {(cost == StorageCost::Kernel ? "✓ " : "") +
                                 (hasSpread ? timingText(*timing) : secondsText(timing->median))},
                       .tip = meaningOf(cost)};
        const std::optional<Storage> cheaper = comparison_.cheaperIn(cost);
        const Storage other = storage == Storage::Image ? Storage::Buffer : Storage::Image;
        if (cheaper == storage)
            bar.verdict =
                tr("×%1 faster").arg(numberText(costOf(comparison_.mode(other).result, cost)->median / timing->median));
        else if (comparison_.isTooNoisy(cost))
            bar.verdict = tr("too noisy");
        else if (!cheaper && comparison_.compares(cost))
            bar.verdict = tr("tie");
        return bar;
    }

    const StorageComparison& comparison_;
};

} // namespace

Chart chartOf(const StorageComparison& comparison, const Device& device) {
    return Charter(comparison).chartOn(device);
}

} // namespace loopscope::views
