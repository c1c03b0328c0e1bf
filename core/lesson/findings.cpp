#include "lesson/findings.h"

#include "cache/figures.h"
#include "device/contrast.h"
#include "device/figure_words.h"
#include "explain/product_words.h"
#include "lesson/formula.h"
#include "lesson/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace loopscope::lesson {
namespace {

using Kind = Probe::Kind;
using Status = Finding::Status;
using Measured = std::vector<const Measurement*>;

Finding unavailable(Message why) {
    return {.status = Status::Unavailable, .text = std::move(why)};
}

Finding number(const std::string& text, double value) {
    return {.text = verbatim(text), .value = value};
}

Finding outcome(Message text, const std::string& word) {
    return {.text = std::move(text), .outcomes = {word}};
}

std::string factorText(double ratio) {
    return fmt::format("×{:.{}f}", ratio, ratio >= 10 ? 0 : (ratio >= 1.2 ? 1 : 2));
}

Finding gainOf(const Timing& before, const Timing& after) {
    switch (contrastOf(before, after)) {
    case Contrast::Apart: return number(factorText(before.median / after.median), before.median / after.median);
    case Contrast::Tie: return {.text = message("a tie"), .value = 1};
    default: return {.status = Status::TooNoisy, .text = message("too noisy to tell")};
    }
}

/// A driver's binary holds much besides the kernel, and some drivers give none.
double codeBytesOf(const Measurement& measured) {
    const CodeSize& code = measured.code;
    return static_cast<double>(measured.device.kind == Device::Kind::Cpu ? code.binaryBytes.value_or(code.sourceBytes)
                                                                         : code.sourceBytes);
}

Finding fastestOf(const Probe& probe, const Measured& all, const Evidence& evidence) {
    const auto best = std::ranges::min_element(all, {}, [](const Measurement* each) { return each->timing->median; });
    const int row = probe.rows[best - all.begin()];
    Finding finding{.text = row > 0 ? verbatim('`' + evidence.steps.at(row - 1) + '`')
                                    : (row == 0 ? message("the original") : message("the pinned variant"))};
    for (std::size_t at = 0; at < all.size(); ++at)
        if (all[at] == *best || contrastOf(*all[at]->timing, *(*best)->timing) != Contrast::Apart)
            finding.outcomes.push_back(outcomesOf(probe)[at]);
    if (finding.outcomes.size() > 1)
        finding.text = message("%1 (within noise of another)", finding.text);
    return finding;
}

Finding dispatchesOf(Kind kind, const Measurement& measured) {
    std::vector<DispatchTime> own = measured.dispatches;
    std::erase_if(own, [](const DispatchTime& each) { return each.converts; });
    if (kind == Kind::Dispatches)
        return number(std::to_string(own.size()), static_cast<double>(own.size()));
    double total = 0;
    for (const DispatchTime& each : own)
        total += each.seconds;
    if (total <= 0)
        return unavailable(message("(no time)"));
    const double percent = 100 * std::ranges::max(own, {}, &DispatchTime::seconds).seconds / total;
    return number(fmt::format("{:.0f} %", percent), percent);
}

Finding ranOf(const Measurement& measured) {
    if (measured.products.empty() || measured.products[0].ran == ProductUse::Ran::Never)
        return unavailable(message("(no such instructions were reached)"));
    if (tookFallback(measured))
        return outcome(badgesOf(measured), "fallback");
    return outcome(badgesOf(measured), measured.products[0].ran == ProductUse::Ran::Model ? "model" : "hardware");
}

Finding checkOf(const Measurement& measured) {
    if (measured.standard == Measurement::Standard::None)
        return unavailable(message("(not checked)"));
    return measured.verified ? outcome(message("the same results as the original"), "right")
                             : outcome(message("a wrong result"), "wrong");
}

Finding timed(const Probe& probe, const Measured& all, const Evidence& evidence) {
    if (std::ranges::any_of(all, [](const Measurement* each) { return !each->timing || each->timing->median <= 0; }))
        return unavailable(all[0]->emulated ? message("(emulated, so no time)") : message("(no time)"));
    const Measurement& first = *all[0];
    const double seconds = first.timing->median;
    switch (probe.kind) {
    case Kind::Gain: return gainOf(*first.timing, *all[1]->timing);
    case Kind::Fastest: return fastestOf(probe, all, evidence);
    case Kind::Busiest: return dispatchesOf(probe.kind, first);
    case Kind::Build: return number(durationText(first.code.buildSeconds), first.code.buildSeconds);
    case Kind::StartUp: return number(factorText(first.code.buildSeconds / seconds), first.code.buildSeconds / seconds);
    case Kind::Conversion:
        return number(durationText(first.conversionSeconds.value_or(0)), first.conversionSeconds.value_or(0));
    case Kind::Rate:
        if (const std::optional<Rate> rate = rateOf(first))
            return number(fmt::format("{:.1f} {}", rate->billionsPerSecond, rate->unit()), rate->billionsPerSecond);
        return unavailable(message("(not counted)"));
    default: return number(durationText(seconds), seconds);
    }
}

Finding measuredFinding(const Probe& probe, const Measured& all, const Evidence& evidence) {
    const Measurement& first = *all[0];
    switch (probe.kind) {
    case Kind::Check: return checkOf(first);
    case Kind::Ran: return ranOf(first);
    case Kind::Dispatches: return dispatchesOf(probe.kind, first);
    case Kind::Code: return number(sizeInBytes(static_cast<std::int64_t>(codeBytesOf(first))), codeBytesOf(first));
    case Kind::Growth: {
        const double growth = codeBytesOf(*all[1]) / std::max(1.0, codeBytesOf(first));
        return number(factorText(growth), growth);
    }
    default: break;
    }
    Finding finding = timed(probe, all, evidence);
    if (finding.status != Status::Unavailable && first.device.software)
        finding.text = message("%1 (software device)", finding.text);
    else if (finding.status != Status::Unavailable && tookFallback(*all.back()))
        finding.text = message("%1 (fallback)", finding.text);
    return finding;
}

/// Whether a finding that was found rests on a time that varied too much to speak for the machine.
bool isShaky(const Probe& probe, const Evidence& evidence) {
    constexpr double widestSpread = 0.2;
    constexpr std::array ofTimes{Kind::Time, Kind::Gain, Kind::Rate, Kind::Fastest, Kind::StartUp, Kind::Busiest};
    return std::ranges::count(ofTimes, probe.kind) > 0 && std::ranges::any_of(probe.rows, [&](int row) {
               const Measurement& measured = **evidence.results.at({probe.device.value_or(evidence.firstDevice), row});
               return measured.timing && measured.timing->spread > widestSpread;
           });
}

bool holds(const Choice& choice, const Finding& finding) {
    if (choice.range)
        return finding.value && *finding.value >= choice.range->first && *finding.value < choice.range->second;
    return std::ranges::find_first_of(choice.words, finding.outcomes) != choice.words.end();
}

} // namespace

Finding find(const Probe& probe, const Evidence& evidence) {
    if (!probe.isMeasured()) {
        const auto value = attempt([&] { return evaluate(probe.formula, evidence.names); });
        if (!value)
            return unavailable(value.failure().message);
        return number(probe.kind == Kind::Bytes ? sizeInBytes(*value) : std::to_string(*value),
                      static_cast<double>(*value));
    }
    const DeviceKind device = probe.device.value_or(evidence.firstDevice);
    if (evidence.absent.contains(device))
        return unavailable(message("(no such device here)"));
    Measured all;
    for (const int row : probe.rows) {
        const auto found = evidence.results.find({device, row});
        if (found == evidence.results.end())
            return {.status = Status::Pending, .text = verbatim("…")};
        const Result<Measurement>& result = *found->second;
        if (!result && result.failure().isOverLimit() && probe.kind == Kind::Check)
            return outcome(message("too large for the device's budget or limits"), "too-large");
        if (!result)
            return unavailable(message("(it did not run)"));
        all.push_back(&*result);
    }
    return measuredFinding(probe, all, evidence);
}

std::string filled(const Text& text, const Evidence& evidence, const std::function<std::string(const Message&)>& say) {
    std::string all;
    for (const auto& part : text) {
        const Probe* probe = std::get_if<Probe>(&part);
        all += probe != nullptr ? say(find(*probe, evidence).text) : std::get<std::string>(part);
    }
    return trimmed(all);
}

Verdict judge(const Question& question, std::optional<std::size_t> prediction, const Evidence& evidence) {
    if (!question.judge)
        return {.sentences = {message("Compare your prediction with the picture.")}};
    Verdict verdict{.finding = find(*question.judge, evidence)};
    std::vector<Message>& said = verdict.sentences;
    switch (verdict.finding.status) {
    case Status::Pending: said = {message("Measuring…")}; return verdict;
    case Status::Unavailable: said = {message("This cannot be judged here %1.", verdict.finding.text)}; return verdict;
    case Status::TooNoisy:
        said = {message("The times are too noisy to tell. Close other programs, and measure again.")};
        return verdict;
    case Status::Found: break;
    }
    for (std::size_t at = 0; at < question.choices.size(); ++at)
        if (holds(question.choices[at], verdict.finding))
            verdict.cameTrue.push_back(at);
    verdict.surprising = std::ranges::any_of(question.choices, &Choice::expected) &&
                         std::ranges::none_of(verdict.cameTrue, [&](auto at) { return question.choices[at].expected; });
    said = {message("Measured here: %1.", verdict.finding.text)};
    if (verdict.cameTrue.empty())
        said.push_back(message("None of the choices foresaw that."));
    else if (prediction)
        said.push_back(std::ranges::count(verdict.cameTrue, *prediction) > 0
                           ? message("You predicted it.")
                           : message("That is not what you predicted."));
    if (verdict.surprising && isShaky(*question.judge, evidence))
        said.push_back(
            message("That is unusual, but the times varied widely. Close other programs, and measure again."));
    else if (verdict.surprising)
        said.push_back(message("The explanation describes the usual outcome, and this machine differs from it."));
    return verdict;
}

} // namespace loopscope::lesson
