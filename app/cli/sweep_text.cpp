// A sweep as text: for each series a table against its factors, or grids where there are two, and the advice.
#include "devices.h"
#include "profiles.h"
#include "sweep_report.h"
#include "tune/prediction.h"
#include "tune/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace loopscope::cli {
namespace {

using tune::Series;
using tune::Sweep;
using tune::Trial;

std::string rateText(const Trial& trial) {
    if (trial.rate() <= 0)
        return {};
    return trial.countsFlops() ? fmt::format("{:.3g} GFLOP/s", trial.rate() / 1e9)
                               : fmt::format("{:.0f} M statements/s", trial.rate() / 1e6);
}

std::string sizeText(const Trial& trial, SizeMeasure measure) {
    const auto size = trial.code ? sizeIn(measure, *trial.code) : std::nullopt;
    if (!size)
        return {};
    return measure == SizeMeasure::SpirvWords ? fmt::format("{} words", *size) : bytesText(*size);
}

std::string headingOf(SizeMeasure measure) {
    return measure == SizeMeasure::SourceBytes ? "Source" : measure == SizeMeasure::SpirvWords ? "SPIR-V" : "Binary";
}

/// Those that the trials' predictions are for.
CacheHierarchy cachesOf(const Sweep& sweep, const std::vector<std::size_t>& trials) {
    for (const std::size_t index : trials)
        if (const auto& prediction = sweep.trials[index].prediction)
            return prediction->simulation.caches();
    return {};
}

std::string missesText(const Trial& trial, std::size_t level) {
    return trial.prediction ? trial.prediction->simulation.missesText(level) : "";
}

void printDevice(const Sweep& sweep, std::size_t index) {
    const Device& device = sweep.devices[index];
    Table table("ll");
    table.add({"Device", fmt::format("{}, {}", device.id, device.name)});
    if (const std::string caveat = caveatOf(device); !caveat.empty())
        table.add({"", caveat});
    if (const auto& profile = sweep.profiles[index]) {
        table.add({"Profile", profile->title().text()});
        if (!profile->budget.empty())
            table.add({"Budget", budgetText(*profile)});
    }
    table.print();
}

/// What all its points were measured at.
std::string conditionsOf(const Sweep& sweep, const Series& series) {
    std::vector<std::string> parts;
    if (const std::string setting = tune::settingText(sweep, series); !setting.empty())
        parts.push_back(setting);
    const auto measured = std::ranges::find_if(
        series.trials, [&](std::size_t each) { return sweep.trials[each].measurement.has_value(); });
    if (measured != series.trials.end()) {
        const Trial& trial = sweep.trials[*measured];
        Values sizes = trial.measurement->sizes;
        for (const auto& [name, value] : sweep.space.sizesAt(trial.point))
            sizes.erase(name);
        for (const auto& [name, value] : sizes)
            parts.push_back(fmt::format("{} = {}", name, value));
        if (sweep.deviceOf(trial).kind == Device::Kind::Cpu && !sweep.space.threadsAt(trial.point))
            parts.push_back(fmt::format("threads = {}", trial.measurement->threads));
    }
    return joined(parts);
}

void printTable(const Sweep& sweep, const std::vector<std::size_t>& trials, const std::vector<std::size_t>& factors) {
    std::vector<std::string> headings(factors.size());
    std::ranges::transform(factors, headings.begin(), [&](std::size_t each) { return sweep.space.factors[each].name; });
    std::vector<std::vector<std::string>> rows;
    for (const std::size_t index : trials) {
        std::vector<std::string>& row = rows.emplace_back();
        for (const std::size_t factor : factors)
            row.push_back(sweep.space.factors[factor].text(sweep.trials[index].point[factor]));
    }
    // A column with no figures is left out.
    const auto addColumn = [&](const std::string& heading, const auto& textOf) {
        if (std::ranges::all_of(trials, [&](std::size_t index) { return textOf(sweep.trials[index]).empty(); }))
            return;
        headings.push_back(heading);
        for (std::size_t row = 0; row < rows.size(); ++row)
            rows[row].push_back(textOf(sweep.trials[trials[row]]));
    };
    for (const SizeMeasure measure : {SizeMeasure::SourceBytes, SizeMeasure::SpirvWords, SizeMeasure::BinaryBytes})
        addColumn(headingOf(measure), [&](const Trial& trial) { return sizeText(trial, measure); });
    addColumn("Build", [](const Trial& trial) {
        return trial.measurement && !trial.sameCodeAs
                   ? secondsText(trial.code->buildSeconds) + (trial.code->cached ? " earlier" : "")
                   : "";
    });
    addColumn("Time", [](const Trial& trial) { return trial.timing() ? secondsText(trial.timing()->median) : ""; });
    addColumn("Noise", [](const Trial& trial) {
        return trial.timing() ? fmt::format("± {:.1f} %", 100 * trial.timing()->spread) : "";
    });
    addColumn("Rate", rateText);
    addColumn("Footprint",
              [](const Trial& trial) { return trial.prediction ? bytesText(trial.prediction->footprintBytes) : ""; });
    addColumn("Fits",
              [](const Trial& trial) { return trial.prediction ? tune::fitText(*trial.prediction).text() : ""; });
    const CacheHierarchy caches = cachesOf(sweep, trials);
    for (std::size_t level = 0; level < caches.size(); ++level)
        addColumn(caches[level].name + " misses", [&](const Trial& trial) { return missesText(trial, level); });

    Table table(std::string(headings.size(), 'r') + 'l');
    table.add(headings);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row].push_back(tune::verdictOf(sweep, trials[row]).text());
        table.add(rows[row]);
    }
    table.print();
    if (!caches.empty())
        fmt::print("Footprints and misses are modelled; ≈ marks a sampled figure.\n");
}

void printGrid(const Sweep& sweep, const Series& series, const std::vector<std::size_t>& factors,
               const std::string& title, const std::function<std::string(std::size_t)>& cell) {
    const tune::Factor& down = sweep.space.factors[factors[0]];
    const tune::Factor& across = sweep.space.factors[factors[1]];
    Table table(std::string(across.values.size() + 1, 'r'));
    std::vector<std::string> row{fmt::format("{} \\ {}", down.name, across.name)};
    for (std::size_t column = 0; column < across.values.size(); ++column)
        row.push_back(across.text(column));
    for (const std::size_t index : series.trials) {
        if (const tune::Point& point = sweep.trials[index].point; point[factors[1]] == 0)
            table.add(std::exchange(row, {down.text(point[factors[0]])}));
        row.push_back(cell(index));
    }
    table.add(row);
    fmt::print("{}\n", title);
    table.print();
}

void printGrids(const Sweep& sweep, const Series& series, const std::vector<std::size_t>& factors) {
    const std::string title =
        fmt::format("{} (* recommended, = within noise of the best)", sweep.byRate ? "Rate" : "Time");
    printGrid(sweep, series, factors, title, [&](std::size_t index) {
        const Trial& trial = sweep.trials[index];
        if (trial.timing() == nullptr)
            return tune::verdictOf(sweep, index).text();
        const char* mark = series.recommended == index ? "* " : std::ranges::count(series.ties, index) > 0 ? "= " : "";
        return mark + (sweep.byRate && trial.rate() > 0 ? rateText(trial) : secondsText(trial.timing()->median));
    });
    const SizeMeasure measure = tune::sizeMeasureOf(sweep, series.device);
    printGrid(sweep, series, factors, "\n" + headingOf(measure),
              [&](std::size_t index) { return sizeText(sweep.trials[index], measure); });
    const CacheHierarchy caches = cachesOf(sweep, series.trials);
    if (caches.empty())
        return;
    printGrid(sweep, series, factors,
              "\nModelled " + caches[0].name + " misses (≈ sampled), and the cache that the footprint fits",
              [&](std::size_t index) {
                  const Trial& trial = sweep.trials[index];
                  return trial.prediction ? missesText(trial, 0) + ", " + tune::fitText(*trial.prediction).text() : "";
              });
}

void printSeries(const Sweep& sweep, const Series& series) {
    std::vector<std::size_t> factors;
    for (std::size_t at = 0; at < sweep.chosen.size(); ++at)
        if (sweep.chosen[at])
            factors.push_back(at);
    if (const std::string conditions = conditionsOf(sweep, series); !conditions.empty())
        fmt::print("\nAt {}", conditions);
    fmt::print("\n");
    if (factors.size() == 2)
        printGrids(sweep, series, factors);
    else
        printTable(sweep, series.trials, factors);

    std::vector<std::string> lines;
    for (const std::size_t index : series.trials)
        if (const Trial& trial = sweep.trials[index];
            trial.state == Trial::State::Failed || trial.state == Trial::State::Wrong)
            lines.push_back(joined(
                partsOf(tune::choiceText(sweep, trial) + "\n" + tune::reasonOf(sweep, trial).text(), "\n"), ": "));
    if (const Message advice = tune::adviceOf(sweep, series); !advice.empty())
        lines.push_back(advice.text());
    if (series.recommended && !sweep.space.steps.empty())
        lines.push_back("Steps: " + tune::scheduleText(sweep.space.stepsAt(sweep.trials[*series.recommended].point)));
    if (!lines.empty())
        fmt::print("\n{}\n", joined(lines, "\n"));
}

} // namespace

std::string resultText(const Sweep& sweep, std::size_t trial) {
    const Trial& each = sweep.trials[trial];
    if (each.sameCodeAs)
        return "the same code as " + tune::choiceText(sweep, sweep.trials[*each.sameCodeAs]);
    if (each.timing() == nullptr)
        return tune::verdictOf(sweep, trial).text();
    return fmt::format("{} ± {:.1f} %", secondsText(each.timings.back().median), 100 * each.timings.back().spread);
}

void printSweep(const Sweep& sweep) {
    for (std::size_t device = 0; device < sweep.devices.size(); ++device) {
        fmt::print("{}", device > 0 ? "\n" : "");
        printDevice(sweep, device);
        for (const Series& series : sweep.series)
            if (series.device == device)
                printSeries(sweep, series);
    }
}

} // namespace loopscope::cli
