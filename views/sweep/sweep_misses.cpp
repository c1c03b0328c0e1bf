// The figures of a sweep that set the cache model beside the times.
#include "common/theme.h"
#include "document/text.h"
#include "sweep/sweep_figures.h"
#include "tune/prediction.h"

namespace loopscope::views {
namespace {

QString countOf(double count) {
    return toQt(countText(count));
}

QString absence() {
    return SweepFigures::tr("Misses are modelled for the CPU, in sweeps over the size of a tile or of the problem.");
}

std::optional<double> missesOf(const tune::Trial& trial, std::size_t level) {
    return trial.prediction ? std::optional(trial.prediction->simulation.levels[level].total.misses()) : std::nullopt;
}

} // namespace

const tune::Prediction* SweepFigures::anyPrediction() const {
    const auto found =
        std::ranges::find_if(sweep_.trials, [](const tune::Trial& each) { return each.prediction.has_value(); });
    return found != sweep_.trials.end() ? &*found->prediction : nullptr;
}

LinePlot SweepFigures::missLines() const {
    const tune::Prediction* any = anyPrediction();
    if (any == nullptr)
        return sweep_.finished ? LinePlot{.placeholder = absence()} : lines();
    LinePlot plot = lines();
    plot.title = tr("Time and modelled cache misses against %1").arg(plot.placeTitle);
    plot.placeTitle = tr("%1 · with the caches %2").arg(plot.placeTitle, toQt(cachesText(any->simulation.caches())));
    plot.panels.resize(1);
    const auto addPanel = [&](LinePlot::Panel panel, const auto& valueOf) {
        for (const std::vector<std::size_t>& row : rows_)
            for (const std::size_t index : row) {
                const std::optional<double> value = valueOf(sweep_.trials[index]);
                panel.marks.push_back({.value = value, .note = value ? panel.format(*value) : QString()});
            }
        plot.panels.push_back(std::move(panel));
    };

    const CacheHierarchy caches = any->simulation.caches();
    std::int64_t largest = 0;
    for (const tune::Trial& trial : sweep_.trials)
        largest = std::max(largest, trial.prediction ? trial.prediction->footprintBytes : 0);
    LinePlot::Panel footprint{any->isOfTile ? tr("Footprint of a tile (modelled)") : tr("Footprint (modelled)"),
                              Chart::Unit::Bytes, bytesText};
    for (std::size_t level = 0; level < caches.size(); ++level) {
        const QString name = toQt(caches[level].name);
        if (level == 0 || largest > caches[level - 1].bytes)
            footprint.rules.push_back(
                {.label = name, .value = static_cast<double>(caches[level].bytes), .color = colors().warning});
        // A level that only ever has cold misses would take room and tell nothing.
        const auto tells = [&](const tune::Trial& each) {
            return each.prediction &&
                   *missesOf(each, level) > 1.05 * each.prediction->simulation.levels[level].total.cold;
        };
        if (level == 0 || std::ranges::any_of(sweep_.trials, tells))
            addPanel(
                {(any->simulation.sampled ? tr("%1 misses (modelled, sampled)") : tr("%1 misses (modelled)")).arg(name),
                 Chart::Unit::Count, countOf},
                [level](const tune::Trial& each) { return missesOf(each, level); });
    }
    addPanel(footprint, [](const tune::Trial& each) {
        return each.prediction ? std::optional(static_cast<double>(each.prediction->footprintBytes)) : std::nullopt;
    });

    // Lines of other tile shapes cross the boundaries at other places, which the footprints show.
    std::vector<std::vector<std::size_t>> predicted = rows_;
    std::erase_if(predicted, [&](const auto& row) {
        return sweep_.deviceOf(sweep_.trials[row.front()]).kind != Device::Kind::Cpu;
    });
    const tune::Prediction* last = nullptr;
    for (std::size_t place = 0; predicted.size() == 1 && place < predicted[0].size(); ++place) {
        const auto& prediction = sweep_.trials[predicted[0][place]].prediction;
        if (prediction && last != nullptr && last->fits && last->fits < prediction->fits.value_or(caches.size()))
            plot.boundaries[static_cast<int>(place)] =
                tr("beyond %1").arg(toQt(caches[prediction->fits.value_or(caches.size()) - 1].name));
        last = prediction ? &*prediction : last;
    }
    return plot;
}

HeatMap SweepFigures::missMap() const {
    const tune::Prediction* any = anyPrediction();
    if (any == nullptr)
        return {.placeholder = absence()};
    HeatMap heat = map(tr("%1 misses (modelled), and the cache that the footprint fits")
                           .arg(toQt(any->simulation.levels[0].cache.name)),
                       countOf, [](const tune::Trial& each) { return missesOf(each, 0); });
    auto cell = heat.cells.begin();
    for (const std::vector<std::size_t>& row : rows_)
        for (const std::size_t index : row) {
            if (const auto& prediction = sweep_.trials[index].prediction)
                cell->detail = textOf(tune::fitText(*prediction));
            ++cell;
        }
    return heat;
}

} // namespace loopscope::views
