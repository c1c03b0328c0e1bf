#include "sweep/sweep_figures.h"

#include "common/theme.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "tune/prediction.h"
#include "tune/wording.h"

namespace loopscope::views {
namespace {

using tune::Trial;

bool isFaulty(const Trial& trial) {
    return trial.state == Trial::State::Failed || trial.state == Trial::State::Wrong;
}

std::optional<double> buildTimeOf(const Trial& trial) {
    return trial.measurement && !trial.sameCodeAs ? std::optional(trial.code->buildSeconds) : std::nullopt;
}

QString logOf(const Trial& trial) {
    return trial.failure ? toQt(trial.failure->detail).trimmed() : QString();
}

QString joined(QStringList parts, const QString& separator) {
    parts.removeAll({});
    return parts.join(separator);
}

} // namespace

SweepFigures::SweepFigures(const tune::Sweep& sweep, const std::function<bool(const tune::Point&)>& isCurrent)
    : sweep_(sweep), across_(std::ranges::find(sweep.chosen, true) - sweep.chosen.begin()),
      measure_(tune::sizeMeasureOf(sweep, 0)) {
    std::map<std::pair<std::size_t, tune::Point>, std::vector<std::size_t>> rows;
    for (std::size_t index = 0; index < sweep.trials.size(); ++index) {
        const Trial& trial = sweep.trials[index];
        tune::Point others = trial.point;
        others[across_] = 0;
        rows[{sweep.series[trial.series].device, others}].push_back(index);
        if (!current_ && isCurrent(trial.point))
            current_ = trial.point;
        showsRate_ = showsRate_ || (sweep.problemVaries && trial.work > 0);
        countsFlops_ = countsFlops_ || trial.countsFlops();
    }
    for (auto& [key, trials] : rows)
        rows_.push_back(std::move(trials));
    // Devices that count code differently have only its source in common.
    for (std::size_t device = 1; device < sweep.devices.size(); ++device)
        if (tune::sizeMeasureOf(sweep, device) != measure_)
            measure_ = SizeMeasure::SourceBytes;
}

QString SweepFigures::rowLabel(std::size_t row, bool named) const {
    const Trial& trial = sweep_.trials[rows_[row].front()];
    QStringList parts;
    if (named || sweep_.devices.size() > 1)
        parts << shortName(sweep_.deviceOf(trial));
    for (std::size_t at = 0; at < trial.point.size(); ++at)
        if (const tune::Factor& factor = sweep_.space.factors[at]; at != across_)
            parts << toQt((named ? factor.name + " = " : "") + factor.text(trial.point[at]));
    return parts.join(", ");
}

QString SweepFigures::speedTitle() const {
    return showsRate_ ? tr("Rate (higher is better)") : tr("Time (lower is better)");
}

QString SweepFigures::sizeTitle() const {
    switch (measure_) {
    case SizeMeasure::SourceBytes: return tr("Code size (source)");
    case SizeMeasure::SpirvWords: return tr("Code size (SPIR-V words)");
    case SizeMeasure::BinaryBytes: break;
    }
    return tr("Code size (binary)");
}

std::optional<double> SweepFigures::speedOf(const Trial& trial) const {
    if (trial.timing() == nullptr)
        return std::nullopt;
    return showsRate_ ? trial.rate() : trial.timing()->median;
}

std::optional<double> SweepFigures::sizeOf(const Trial& trial) const {
    const auto size = trial.code ? sizeIn(measure_, *trial.code) : std::nullopt;
    return size ? std::optional(static_cast<double>(*size)) : std::nullopt;
}

std::function<QString(double)> SweepFigures::speedFormat() const {
    if (!showsRate_)
        return secondsText;
    return [flops = countsFlops_](double rate) {
        return flops ? tr("%1 GFLOP/s").arg(numberText(rate / 1e9))
                     : tr("%1 M statements/s").arg(numberText(rate / 1e6));
    };
}

std::function<QString(double)> SweepFigures::sizeFormat() const {
    return measure_ == SizeMeasure::SpirvWords ? numberText : bytesText;
}

std::vector<Chart::Rule> SweepFigures::budgets() const {
    std::vector<Chart::Rule> rules;
    std::set<const DeviceProfile*> seen;
    for (const auto& profile : sweep_.profiles)
        if (profile && profile->budget.contains(measure_) && seen.insert(profile.get()).second) {
            const auto most = static_cast<double>(profile->budget.at(measure_));
            rules.push_back({.label = tr("Budget of %1: %2").arg(textOf(profile->title()), sizeFormat()(most)),
                             .value = most,
                             .color = colors().warning});
        }
    return rules;
}

QString SweepFigures::describe(std::size_t index) const {
    const Trial& trial = sweep_.trials[index];
    QStringList lines{
        joined({toQt(tune::choiceText(sweep_, trial)), toQt(tune::settingText(sweep_, sweep_.series[trial.series]))},
               ", "),
        joined({shortName(sweep_.deviceOf(trial)), textOf(tune::verdictOf(sweep_, index))}, ": "),
        textOf(tune::reasonOf(sweep_, trial))};
    if (const Timing* timing = trial.timing()) {
        lines << joined({timingText(*timing), showsRate_ ? speedFormat()(trial.rate()) : QString()}, ", ");
        if (trial.timings.size() > 1)
            lines << tr("Measured %1 times, in turn with its rivals").arg(trial.timings.size());
        if (!trial.measurement->verified)
            lines << tr("Unchecked: there is no original, and the other variants are compared with this one.");
        lines << caveatText(*trial.program);
    } else if (trial.state == Trial::State::Waiting) {
        lines << tr("Not measured");
    }
    for (const SizeMeasure measure : {SizeMeasure::SourceBytes, SizeMeasure::SpirvWords, SizeMeasure::BinaryBytes})
        if (const auto size = trial.code ? sizeIn(measure, *trial.code) : std::nullopt)
            lines << textOf(sizeText(measure, *size));
    if (trial.sameCodeAs)
        lines << tr("The same code as %1, whose timing it shares")
                     .arg(toQt(tune::choiceText(sweep_, sweep_.trials[*trial.sameCodeAs])));
    else if (trial.measurement)
        lines << (trial.code->cached ? tr("Built earlier, in %1") : tr("Built in %1"))
                     .arg(secondsText(trial.code->buildSeconds));
    if (const auto& prediction = trial.prediction) {
        lines << tr("Modelled footprint: %1, which fits %2")
                     .arg(bytesText(static_cast<double>(prediction->footprintBytes)),
                          textOf(tune::fitText(*prediction)));
        for (std::size_t level = 0; level < prediction->simulation.levels.size(); ++level)
            lines << tr("Modelled %1 misses: %2")
                         .arg(toQt(prediction->simulation.levels[level].cache.name),
                              toQt(prediction->simulation.missesText(level)));
    }
    return joined(lines, "\n");
}

QString SweepFigures::tipOf(std::size_t index) const {
    const QString log = logOf(sweep_.trials[index]);
    return joined({describe(index), log.isEmpty() ? log : abridged(log.split('\n')),
                   tr("Click or press Enter to take these values.")},
                  "\n");
}

QString SweepFigures::details() const {
    // What went wrong comes first.
    QStringList faulty;
    QStringList others;
    for (std::size_t index = 0; index < sweep_.trials.size(); ++index) {
        const QString log = logOf(sweep_.trials[index]);
        (isFaulty(sweep_.trials[index]) ? faulty : others)
            << joined({describe(index), log.isEmpty() ? log : tr("Build log:\n%1").arg(log)}, "\n");
    }
    return (faulty + others).join("\n\n");
}

QStringList SweepFigures::places() const {
    const tune::Factor& factor = sweep_.space.factors[across_];
    QStringList texts;
    for (std::size_t index = 0; index < factor.values.size(); ++index)
        texts << toQt(factor.text(index));
    return texts;
}

std::vector<QStringList> SweepFigures::table() const {
    std::vector<QStringList> rows;
    for (const std::vector<std::string>& row : tune::tableOf(sweep_))
        rows.push_back(toQt(row));
    return rows;
}

LinePlot SweepFigures::lines() const {
    const QString factor = toQt(sweep_.space.factors[across_].name);
    LinePlot plot{.title = (showsRate_ ? tr("Rate, code size and build time against %1")
                                       : tr("Time, code size and build time against %1"))
                               .arg(factor),
                  .placeTitle = factor,
                  .places = places(),
                  .panels = {{speedTitle(), Chart::Unit::Seconds, speedFormat()},
                             {sizeTitle(), Chart::Unit::Bytes, sizeFormat(), budgets()},
                             {tr("Build time"), Chart::Unit::Seconds, secondsText}},
                  .currentPlace = current_ ? static_cast<int>((*current_)[across_]) : -1,
                  .table = table()};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        plot.lines.push_back({rowLabel(row, true), colors().ofSourceLoop(static_cast<int>(row)),
                              sweep_.deviceOf(sweep_.trials[rows_[row].front()]).software});
        for (const std::size_t index : rows_[row]) {
            const Trial& trial = sweep_.trials[index];
            const QString verdict = textOf(tune::verdictOf(sweep_, index));
            const bool starred = sweep_.series[trial.series].recommended == index;
            plot.panels[0].marks.push_back({speedOf(trial), trial.timing() != nullptr ? trial.timing()->spread : 0,
                                            verdict, isFaulty(trial), starred});
            plot.panels[1].marks.push_back(
                {sizeOf(trial), 0, sizeOf(trial) ? sizeFormat()(*sizeOf(trial)) : verdict, isFaulty(trial), starred});
            const std::optional<double> built = buildTimeOf(trial);
            plot.panels[2].marks.push_back({built, 0, built ? secondsText(*built) : verdict, isFaulty(trial), starred});
            plot.tips << tipOf(index);
        }
    }
    return plot;
}

HeatMap SweepFigures::map(const QString& title, const std::function<QString(double)>& format,
                          const std::function<std::optional<double>(const Trial&)>& valueOf) const {
    QStringList others;
    for (const tune::Factor& factor : sweep_.space.factors)
        others << toQt(factor.name);
    const QString columnTitle = others.takeAt(static_cast<qsizetype>(across_));
    HeatMap heat{.title = joined({title, sweep_.devices.size() == 1 ? shortName(sweep_.devices[0]) : QString()}, " · "),
                 .rowTitle = others.join(", "),
                 .columnTitle = columnTitle,
                 .columns = places(),
                 .format = format,
                 .table = table()};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        heat.rows << rowLabel(row, false);
        for (const std::size_t index : rows_[row]) {
            const Trial& trial = sweep_.trials[index];
            const QString verdict = textOf(tune::verdictOf(sweep_, index));
            const std::optional<double> value = valueOf(trial);
            heat.cells.push_back({.value = isFaulty(trial) ? std::nullopt : value,
                                  .text = value ? format(*value) : verdict,
                                  .detail = value ? verdict : QString(),
                                  .tip = tipOf(index),
                                  .faulty = isFaulty(trial),
                                  .starred = sweep_.series[trial.series].recommended == index,
                                  .current = current_ == trial.point});
        }
    }
    return heat;
}

HeatMap SweepFigures::speedMap() const {
    return map(speedTitle(), speedFormat(), [this](const Trial& trial) { return speedOf(trial); });
}

HeatMap SweepFigures::sizeMap() const {
    QStringList title{sizeTitle()};
    for (const Chart::Rule& budget : budgets())
        title << budget.label;
    return map(title.join(" · "), sizeFormat(), [this](const Trial& trial) { return sizeOf(trial); });
}

HeatMap SweepFigures::buildMap() const {
    return map(tr("Build time"), secondsText, buildTimeOf);
}

QStringList SweepFigures::advice() const {
    QStringList lines;
    for (const tune::Series& series : sweep_.series)
        if (const Message advice = tune::adviceOf(sweep_, series); !advice.empty())
            lines << joined({shortName(sweep_.devices[series.device]), toQt(tune::settingText(sweep_, series))}, ", ") +
                         " · " + textOf(advice);
    return lines;
}

} // namespace loopscope::views
