#include "tuning/search_figures.h"

#include "device/contrast.h"
#include "document/figure_text.h"
#include "document/text.h"

namespace loopscope::views {
namespace {

using tune::Finalist;
using State = tune::Candidate::State;
using Cell = FigureTable::Cell;

QString nameOf(std::size_t candidate) {
    return QString("#%1").arg(candidate + 1);
}

std::int64_t bytesOf(const Finalist& finalist) {
    const CodeSize& code = finalist.measurement.code;
    return code.binaryBytes.value_or(code.sourceBytes);
}

Cell bytesCell(std::int64_t bytes) {
    const auto number = static_cast<double>(bytes);
    return {.text = bytes > 0 ? bytesText(number) : QString(), .number = number};
}

QString gainOver(const Finalist& original, const Finalist& other) {
    const auto figureOf = [](const Finalist& each) {
        return Figure{std::make_shared<const Result<Measurement>>(each.measurement)};
    };
    return gainText(figureOf(original), figureOf(other));
}

FigureTable::Row rowOf(std::vector<Cell> cells, const QString& tip, QColor Colors::* ink) {
    for (Cell& cell : cells) {
        cell.tip = tip;
        cell.ink = ink;
    }
    return {std::move(cells)};
}

} // namespace

SearchFigures::SearchFigures(const tune::Search& search, std::optional<std::int64_t> mostCodeBytes,
                             std::vector<std::string> shownSteps)
    : search_(search), mostCodeBytes_(mostCodeBytes), shownSteps_(std::move(shownSteps)), front_(search.paretoFront()) {
}

bool SearchFigures::isOnFront(std::size_t candidate) const {
    return std::ranges::count(front_, candidate) > 0;
}

QString SearchFigures::originalName() const {
    return search_.device.kind == Device::Kind::Cpu ? tr("original at -O3") : tr("original");
}

QString SearchFigures::verdictOf(std::size_t candidate) const {
    const tune::Candidate& each = search_.candidates[candidate];
    switch (each.state) {
    case State::Running: return search_.stopped ? tr("stopped") : tr("measuring…");
    case State::Wrong: return tr("✗ wrong");
    case State::Dropped: return isTooLarge(each.codeBytes) ? tr("too large") : tr("dropped");
    case State::Measured: break;
    }
    return search_.best == candidate ? tr("★ best") : isOnFront(candidate) ? tr("■ front") : QString();
}

QString SearchFigures::tipOf(std::size_t candidate) const {
    const tune::Candidate& each = search_.candidates[candidate];
    QStringList lines{nameOf(candidate) + ": " + textOf(each.idea)};
    if (each.timing && each.state != State::Wrong)
        lines << tr("%1 in a brief timing, %2").arg(timingText(*each.timing), bytesCell(each.codeBytes).text);
    if (each.remembered)
        lines << tr("Remembered from an earlier search.");
    if (!each.problem.empty())
        lines << textOf(each.problem);
    lines << QString() << (each.steps.empty() ? QStringList{tr("No steps")} : toQt(each.steps));
    return lines.join('\n');
}

TradeOff SearchFigures::tradeOff() const {
    TradeOff figure{.hollow = search_.device.software,
                    .timeTitle = tr("brief time on %1").arg(shortName(search_.device)),
                    .sizeTitle = search_.sizesAreOfSource ? tr("size of the source") : tr("size of the built code"),
                    .placeholder = tr("No candidate has a time."),
                    .table = csvTable()};
    for (std::size_t at = 0; at < search_.candidates.size(); ++at) {
        const tune::Candidate& each = search_.candidates[at];
        const bool tooLarge = each.state == State::Dropped && each.timing && isTooLarge(each.codeBytes);
        if ((each.state == State::Measured || tooLarge) && each.codeBytes > 0 && each.timing->median > 0)
            figure.points.push_back({.candidate = at,
                                     .bytes = static_cast<double>(each.codeBytes),
                                     .seconds = each.timing->median,
                                     .onFront = isOnFront(at),
                                     .best = search_.best == at,
                                     .current = each.steps == shownSteps_,
                                     .tooLarge = tooLarge,
                                     .tip = tipOf(at)});
    }
    std::ranges::stable_sort(figure.points, {}, &TradeOff::Point::bytes);
    if (mostCodeBytes_)
        figure.sizeLimit = {static_cast<double>(*mostCodeBytes_), tr("limit %1").arg(bytesCell(*mostCodeBytes_).text)};
    if (const Finalist* original = search_.original()) {
        const double seconds = original->measurement.timing->median;
        figure.originalTime = {seconds, originalName() + ": " + secondsText(seconds)};
    }
    return figure;
}

std::vector<QStringList> SearchFigures::csvTable() const {
    static const QStringList states{"stopped", "measured", "dropped", "wrong"};
    const auto flag = [](bool value) { return value ? "true" : "false"; };
    const auto finalSeconds = [this](std::optional<std::size_t> candidate) {
        const auto found = std::ranges::find(search_.finalists, candidate, &Finalist::candidate);
        return found == search_.finalists.end() ? QString() : QString::number(found->measurement.timing->median);
    };
    std::vector<QStringList> table{{"candidate", "device", "status", "brief_seconds", "final_seconds",
                                    search_.sizesAreOfSource ? "source_bytes" : "binary_bytes", "best", "pareto",
                                    "remembered", "idea", "schedule", "reason"}};
    const QString device = shortName(search_.device);
    for (std::size_t at = 0; at < search_.candidates.size(); ++at) {
        const tune::Candidate& each = search_.candidates[at];
        table.push_back({QString::number(at + 1), device, states[static_cast<int>(each.state)],
                         each.timing && each.state != State::Wrong ? QString::number(each.timing->median) : "",
                         finalSeconds(at), each.codeBytes > 0 ? QString::number(each.codeBytes) : "",
                         flag(search_.best == at), flag(isOnFront(at)), flag(each.remembered), textOf(each.idea),
                         toQt(each.steps).join("; "), textOf(each.problem)});
    }
    if (const Finalist* original = search_.original())
        table.push_back({"original", device, "measured", "", finalSeconds({}), QString::number(bytesOf(*original)),
                         flag(!search_.best), flag(false), flag(false), originalName(), "", ""});
    return table;
}

FigureTable SearchFigures::candidates() const {
    FigureTable table{.columns = {{.text = tr("Candidate")},
                                  {.text = tr("Brief time"), .tip = tr("Only good for ranking"), .number = 0},
                                  {.text = search_.sizesAreOfSource ? tr("Source") : tr("Code"), .number = 0},
                                  {},
                                  {.text = tr("Idea")}}};
    for (std::size_t at = 0; at < search_.candidates.size(); ++at) {
        const tune::Candidate& each = search_.candidates[at];
        const bool timed = each.timing && each.state != State::Wrong;
        table.rows.push_back(
            rowOf({{.text = each.steps == shownSteps_ ? tr("%1 shown").arg(nameOf(at)) : nameOf(at)},
                   {.text = timed ? secondsText(each.timing->median) : QString(), .number = 0},
                   bytesCell(each.codeBytes),
                   {.text = verdictOf(at)},
                   {.text = each.remembered ? tr("remembered: %1").arg(textOf(each.idea)) : textOf(each.idea)}},
                  tipOf(at),
                  each.state == State::Wrong      ? &Colors::error
                  : each.state != State::Measured ? &Colors::faint
                  : search_.best == at            ? &Colors::good
                                                  : &Colors::text));
    }
    return table;
}

FigureTable SearchFigures::finalists() const {
    FigureTable table{.columns = {{.text = tr("Finalist")},
                                  {.text = tr("Time"), .tip = tr("Verified, and timed in turn"), .number = 0},
                                  {.text = tr("Speed-up"), .tip = tr("Over the %1").arg(originalName()), .number = 0},
                                  {.text = tr("Code"), .number = 0},
                                  {}}};
    std::vector<const Timing*> all;
    all.reserve(search_.finalists.size());
    for (const Finalist& each : search_.finalists)
        all.push_back(&*each.measurement.timing);
    const Finalist* original = search_.original();
    for (const Finalist& each : search_.finalists) {
        const Standing standing = standingOf(*each.measurement.timing, all);
        table.rows.push_back(rowOf(
            {{.text = each.candidate ? nameOf(*each.candidate) : originalName()},
             {.text = checkSign(each.measurement) + ' ' + timingText(*each.measurement.timing), .number = 0},
             {.text = original == nullptr || original == &each ? QString() : gainOver(*original, each), .number = 0},
             bytesCell(bytesOf(each)),
             {.text = isTooLarge(bytesOf(each))        ? tr("too large")
                      : standing == Standing::Fastest  ? tr("fastest")
                      : standing == Standing::Tie      ? tr("tie")
                      : standing == Standing::TooNoisy ? tr("too noisy")
                                                       : QString()}},
            each.candidate ? tipOf(*each.candidate) : toQt(each.compilerFlags).join(' '), &Colors::text));
    }
    return table;
}

QString SearchFigures::bestSoFar() const {
    if (!search_.best)
        return tr("Nothing has a time yet.");
    return tr("The best so far is %1, with %2 in a brief timing.")
        .arg(nameOf(*search_.best), secondsText(search_.candidates[*search_.best].timing->median));
}

QString SearchFigures::progressText() const {
    using enum tune::Search::Phase;
    const QString doing = search_.phase == Starting    ? tr("Starting")
                          : search_.phase == Exploring ? tr("Trying structures")
                          : search_.phase == Refining  ? tr("Refining the numbers")
                                                       : tr("Timing the finalists in turn");
    return tr("%1, after %2 of %3 s. %4")
        .arg(doing, QString::number(search_.spentSeconds, 'f', 0), QString::number(search_.budgetSeconds), bestSoFar());
}

QString SearchFigures::conclusion() const {
    if (search_.finalists.empty() && !search_.stopped && search_.best)
        return tr("The finals failed, so nothing is confirmed. %1").arg(bestSoFar());
    if (search_.finalists.empty() && !search_.stopped)
        return tr("Nothing could be measured. %1")
            .arg(search_.candidates.empty() ? QString() : textOf(search_.candidates.front().problem));
    if (search_.finalists.empty())
        return search_.best ? tr("Stopped before the finals, so nothing is confirmed. %1").arg(bestSoFar())
                            : tr("Stopped before anything was measured.");
    const Finalist& winner = search_.finalists.front();
    const QString time = tr("%1 on %2").arg(timingText(*winner.measurement.timing), shortName(search_.device));
    if (isTooLarge(bytesOf(winner)))
        return tr("Nothing that was tried fits in %1 of code.").arg(bytesCell(*mostCodeBytes_).text);
    if (!winner.candidate && search_.paretoFront().empty() && !search_.candidates.empty())
        return tr("No candidate could be used, so the original stays, with %1. The first: %2")
            .arg(time, textOf(search_.candidates.front().problem));
    if (!winner.candidate)
        return tr("No schedule that was tried beats the original, which takes %1.").arg(time) +
               (winner.compilerFlags.empty() ? QString()
                                             : ' ' + tr("Build it with %1").arg(toQt(winner.compilerFlags).join(' ')));
    const QString best = tr("The best is %1, with %2.").arg(nameOf(*winner.candidate), time);
    const Finalist* original = search_.original();
    return original == nullptr ? best
                               : tr("%1 Against the %2: %3.").arg(best, originalName(), gainOver(*original, winner));
}

bool SearchFigures::isClearGain() const {
    const Finalist* original = search_.original();
    if (original == nullptr || !search_.best)
        return false;
    const Timing& best = *search_.finalists.front().measurement.timing;
    const Timing& base = *original->measurement.timing;
    return best.median < base.median && contrastOf(best, base) == Contrast::Apart;
}

QStringList SearchFigures::notes() const {
    QStringList lines;
    for (std::size_t at = 0; at < search_.candidates.size(); ++at)
        if (search_.candidates[at].state == State::Wrong)
            lines << tr("✗ %1 gave a wrong result and is left out. %2 %3")
                         .arg(nameOf(at), textOf(search_.candidates[at].causeOfWrongResult()),
                              textOf(search_.candidates[at].problem));
    for (const Message& note : search_.notes)
        lines << textOf(note);
    return lines;
}

} // namespace loopscope::views
