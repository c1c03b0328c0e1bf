#include "report/wording.h"

#include "device/contrast.h"

#include <fmt/format.h>

#include <algorithm>

namespace loopscope::report {

const Measurement* measurementOf(const Figure& figure) {
    return figure && *figure ? &**figure : nullptr;
}

const Timing* timingOf(const Figure& figure) {
    const Measurement* measured = measurementOf(figure);
    return measured != nullptr && measured->timing && verdictOf(figure) != Verdict::Wrong ? &*measured->timing
                                                                                          : nullptr;
}

Verdict verdictOf(const Figure& figure) {
    const Measurement* measured = measurementOf(figure);
    if (measured == nullptr)
        return figure ? Verdict::Failed : Verdict::NotMeasured;
    if (measured->standard == Measurement::Standard::None && measured->mismatch.empty())
        return Verdict::Unchecked;
    if (!measured->verified)
        return Verdict::Wrong;
    return measured->standard == Measurement::Standard::Original ? Verdict::Verified : Verdict::Unchecked;
}

const Device* whereWrong(const ReportSubject& subject, std::size_t stage) {
    for (const Target& target : subject.targets)
        if (verdictOf(target.figures[stage]) == Verdict::Wrong)
            return &target.device;
    return nullptr;
}

Message verdictText(const Program& program, const Figure& figure) {
    switch (verdictOf(figure)) {
    case Verdict::NotMeasured: return message("not measured");
    case Verdict::Failed: return message("✗ failed");
    case Verdict::Wrong: return message("✗ wrong result");
    case Verdict::Unchecked: return message("not checked: there is no original");
    case Verdict::Verified: break;
    }
    const Measurement& measured = **figure;
    if (!measured.errors.empty())
        return message("✓ same results to within %1",
                       fmt::format("{:.3g}", std::ranges::max(measured.errors, {}, &PrecisionError::largest).largest));
    const bool reorders = measured.device.kind == Device::Kind::Cpu ? program.reordersSums() : program.reassociates;
    return reorders || !program.loweredPrecisions().empty() ? message("✓ same results to rounding")
                                                            : message("✓ same results");
}

Html verdictHtml(const Program& program, const Figure& figure) {
    const Verdict verdict = verdictOf(figure);
    const bool isFault = verdict == Verdict::Failed || verdict == Verdict::Wrong;
    const bool isSound = verdict == Verdict::Verified && !program.forced;
    return tag("span",
               isFault   ? "verdict bad"
               : isSound ? "verdict good"
                         : "verdict faint",
               verdictText(program, figure));
}

Message gainText(const Timing& before, const Timing& after) {
    if (const Contrast contrast = contrastOf(before, after); contrast != Contrast::Apart)
        return contrast == Contrast::Tie ? message("tie") : message("too noisy");
    if (after.median <= 0)
        return {};
    const double gain = before.median / after.median;
    return verbatim(fmt::format("×{:.{}f}", gain, gain >= 99.95 ? 0 : gain >= 9.995 ? 1 : gain >= 0.1 ? 2 : 4));
}

Message gainText(const Figure& before, const Figure& after) {
    if (timingOf(before) == nullptr || timingOf(after) == nullptr || (*before)->sizes != (*after)->sizes)
        return {};
    return gainText(*timingOf(before), *timingOf(after));
}

std::string spreadText(const Timing& timing) {
    return fmt::format("± {:.1f} %", 100 * timing.spread);
}

Message labelOf(const Program& stage) {
    return stage.steps.empty() ? message("original") : verbatim(stage.steps.back());
}

Html stageHtml(const Program& stage) {
    return Html::element("a", {{"class", "step"}, {"href", "#" + anchorOf(stage)}},
                         tag("span", "ordinal", std::to_string(stage.steps.size())) + tag("code", labelOf(stage))) +
           caveatBadge(stage);
}

Html caveatBadge(const Program& stage) {
    if (stage.forced)
        return badge("bad", message("forced"));
    return stage.reordersSums() || !stage.loweredPrecisions().empty() ? badge("warning", message("approximate"))
                                                                      : Html();
}

std::string anchorOf(const Program& stage) {
    return fmt::format("step-{}", stage.steps.size());
}

Html deviceHtml(const Device& device) {
    const Html name = tag("code", device.id) + " " + device.name;
    if (device.emulated)
        return name + badge("warning", message("emulated"));
    return device.software ? name + badge("warning", message("software")) : name;
}

Message caveatOf(const Device& device) {
    if (device.emulated)
        return message("An emulated device: it checks results, and gives no times.");
    return device.software ? message("A software device: it runs on the CPU, and its times say nothing about a GPU.")
                           : Message();
}

Html badge(const std::string& tone, const Message& text) {
    return " " + tag("span", "badge " + tone, text);
}

} // namespace loopscope::report
