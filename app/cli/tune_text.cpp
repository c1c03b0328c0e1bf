// A search as text for people.
#include "device/contrast.h"
#include "device/figure_words.h"
#include "devices.h"
#include "output.h"
#include "run.h"
#include "tune_report.h"

#include <fmt/format.h>

namespace loopscope::cli {
namespace {

using tune::Candidate;
using tune::Finalist;
using tune::Search;

std::string shortText(const Timing& timing) {
    return fmt::format("{} ± {:.1f} %", secondsText(timing.median), 100 * timing.spread);
}

std::string originalName(const Search& search) {
    return search.device.kind == Device::Kind::Cpu ? "the original at -O3" : "the original";
}

std::string gainText(const Timing& timing, const Timing& original) {
    switch (contrastOf(timing, original)) {
    case Contrast::Tie: return "a tie";
    case Contrast::TooNoisy: return "too noisy";
    case Contrast::Apart: break;
    }
    const double gain = original.median / timing.median;
    return fmt::format("×{:.{}f}", gain, gain < 10 ? 2 : gain < 100 ? 1 : 0);
}

/// The outcome in a sentence or two.
std::string conclusionOf(const Search& search) {
    if (search.finalists.empty())
        return fmt::format("{} The best so far took {} in a brief timing, which is not confirmed or held against the "
                           "original.",
                           search.stopped ? "Stopped before the finals." : "The finals failed.",
                           secondsText(search.candidates[*search.best].timing->median));
    const Finalist& winner = search.finalists.front();
    const Timing& timing = *winner.measurement.timing;
    if (!winner.candidate) {
        const std::string verdict = search.paretoFront().empty() && !search.candidates.empty()
                                        ? fmt::format("No candidate could be used. The first: {}\nThe original takes",
                                                      search.candidates.front().problem.text())
                                        : "No schedule that was tried beats the original, which takes";
        return fmt::format("{} {}.{}", verdict, shortText(timing),
                           winner.compilerFlags.empty() ? "" : " Build it with " + joined(winner.compilerFlags, " "));
    }
    const Finalist* original = search.original();
    return fmt::format("The best takes {}{}.", shortText(timing),
                       original == nullptr ? ""
                                           : fmt::format("; against {}: {}", originalName(search),
                                                         gainText(timing, *original->measurement.timing)));
}

void printFinalists(const Search& search) {
    std::vector<const Timing*> all;
    all.reserve(search.finalists.size());
    for (const Finalist& each : search.finalists)
        all.push_back(&*each.measurement.timing);
    const Finalist* original = search.original();
    Table table("lrrrll");
    table.add({"Finalist", "Time", "Speed-up", "Code", "", "Idea"});
    for (const Finalist& each : search.finalists) {
        const Timing& timing = *each.measurement.timing;
        const CodeSize& code = each.measurement.code;
        const Standing standing = standingOf(timing, all);
        table.add({each.candidate ? fmt::format("#{}", *each.candidate + 1) : originalName(search), shortText(timing),
                   original == nullptr || original == &each ? "-" : gainText(timing, *original->measurement.timing),
                   bytesText(code.binaryBytes.value_or(code.sourceBytes)),
                   standing == Standing::Fastest    ? "fastest"
                   : standing == Standing::Tie      ? "a tie for fastest"
                   : standing == Standing::TooNoisy ? "too noisy to rank"
                                                    : "",
                   each.candidate ? search.candidates[*each.candidate].idea.text() : ""});
    }
    fmt::print("\n");
    table.print();
}

void printFront(const Search& search) {
    const std::vector<std::size_t> front = search.paretoFront();
    if (front.empty())
        return;
    Table table("lrrl");
    table.add({"Pareto front", "Brief time", search.sizesAreOfSource ? "Source" : "Code", "Steps"});
    for (const std::size_t index : front) {
        const Candidate& each = search.candidates[index];
        table.add({fmt::format("#{}", index + 1), secondsText(each.timing->median), bytesText(each.codeBytes),
                   each.steps.empty() ? "none" : joined(each.steps, "; ")});
    }
    fmt::print("\n");
    table.print();
}

std::string effortText(const Search& search) {
    const auto remembered = std::ranges::count(search.candidates, true, &Candidate::remembered);
    const auto wrong = std::ranges::count(search.candidates, Candidate::State::Wrong, &Candidate::state);
    return fmt::format("{} in {:.1f} s of {:g} s{}{}", search.candidates.size(), search.spentSeconds,
                       search.budgetSeconds, remembered > 0 ? fmt::format(", {} remembered", remembered) : "",
                       wrong > 0 ? fmt::format(", {} WRONG", wrong) : "");
}

} // namespace

void SearchLog::follow(const Search& search) {
    for (; printed_ < search.candidates.size(); ++printed_) {
        const Candidate& each = search.candidates[printed_];
        if (each.state == Candidate::State::Running)
            break;
        const std::string figures =
            each.state == Candidate::State::Measured
                ? fmt::format("{:>9} {:>9}", secondsText(each.timing->median), bytesText(each.codeBytes))
            : each.state == Candidate::State::Wrong ? "WRONG"
                                                    : "dropped";
        const std::string problem = each.problem.text();
        printAside("{}[{:5.1f} s] #{:<3} {:>19} {:4} {}{}{}\n", prefix_, search.spentSeconds, printed_ + 1, figures,
                   search.best == printed_ ? "best" : "", each.idea.text(), each.remembered ? " (remembered)" : "",
                   problem.empty() ? "" : ": " + problem.substr(0, problem.find('\n')));
    }
    if (std::exchange(phase_, search.phase) == search.phase)
        return;
    if (phase_ == Search::Phase::Exploring)
        printAside("{}Trying structures. These times are brief, and only rank the candidates.\n", prefix_);
    else if (phase_ == Search::Phase::Refining)
        printAside("{}Refining the numbers.\n", prefix_);
    else if (phase_ == Search::Phase::Confirming)
        printAside("{}Timing the finalists in turn with {}.\n", prefix_, originalName(search));
}

std::vector<std::string> stepsOfBest(const Search& search) {
    return search.best ? search.candidates[*search.best].steps : std::vector<std::string>();
}

std::string scheduleFileOf(const Search& search) {
    std::vector<std::string> lines{fmt::format("Tuned on {}, {}", search.device.id, search.device.name),
                                   caveatOf(search.device)};
    if (!search.sizes.empty())
        lines.push_back("At " + sizesText(search.sizes));
    if (!search.finalists.empty() && search.finalists.front().measurement.threads > 1)
        lines.push_back(fmt::format("With {} threads", search.finalists.front().measurement.threads));
    if (!search.finalists.empty())
        lines.push_back(pacingText(search.finalists.front().measurement.pacing).text());
    lines.push_back(conclusionOf(search));
    std::string text;
    for (const std::string& line : partsOf(joined(lines, "\n"), "\r\n"))
        text += "# " + line + '\n';
    for (const std::string& step : stepsOfBest(search))
        text += step + '\n';
    return text;
}

void printSearch(const Search& search, const Program& best) {
    Table table("ll");
    table.add({"Candidates", effortText(search)});
    if (search.finalists.empty()) {
        table.add({"Device", fmt::format("{}, {}", search.device.id, search.device.name)});
        if (const std::string caveat = caveatOf(search.device); !caveat.empty())
            table.add({"", caveat});
        if (!search.sizes.empty())
            table.add({"Sizes", sizesText(search.sizes)});
    }
    table.print();
    printFront(search);
    if (!search.finalists.empty()) {
        printFinalists(search);
        fmt::print("\n");
        printMeasurement(search.finalists.front().measurement, best);
    }
    fmt::print("\n{}\n", conclusionOf(search));
    fmt::print("{}\n", best.steps.empty() ? "The schedule is empty." : "\n" + joined(best.steps, "\n"));
}

} // namespace loopscope::cli
