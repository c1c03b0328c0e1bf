// The user's source, and the code that the last stage gives each device.
#include "device/bench.h"
#include "device/compute_api.h"
#include "device/jobs.h"
#include "ir/opencl_origin.h"
#include "report/code_block.h"
#include "report/sections.h"

#include <algorithm>

namespace loopscope {
namespace report {
namespace {

int lineAt(const std::string& text, std::size_t offset) {
    return 1 + static_cast<int>(std::ranges::count(std::string_view(text).substr(0, offset), '\n'));
}

CodeBlock codeFor(const Program& program, Device::Kind kind, const std::optional<Device>& device,
                  const MeasureOptions& conditions) {
    const DeviceTarget target = *targetFor(kind, device, conditions.profile);
    if (kind != Device::Kind::Cpu)
        return {device::deviceSourceOf(program, kind, target)->source.text};
    const CpuCode code = *emitCpu(program, {.vectorBytes = target.vectorBytes, .dots = target.dots});
    return {code.file.text, linesFrom(code.firstNestLine, code.lastNestLine)};
}

Message languageOf(Device::Kind kind) {
    if (kind == Device::Kind::Cpu)
        return message("C: the source file with its nest replaced.");
    return apiOf(kind).description;
}

/// Leaves out code that is in `shown`, and adds to that.
Html codeHtml(const ReportSubject& subject, Device::Kind kind, const Target* target, std::set<std::string>& shown) {
    const Verdict verdict = target != nullptr ? verdictOf(target->figures.back()) : Verdict::NotMeasured;
    if (verdict == Verdict::Failed)
        return tag("p", "alert",
                   message("There is no code for this device, as it could not be checked there. %1",
                           target->figures.back()->failure().message));
    const auto code = attempt([&] {
        return codeFor(subject.stages.back(), kind, target != nullptr ? std::optional(target->device) : std::nullopt,
                       subject.conditions);
    });
    if (!code)
        return tag("p", "alert", code.failure().message);
    Html about = languageOf(kind);
    if (verdict != Verdict::Verified)
        about += " " + tag("span", "warning", message("Its results have not been checked against the original's."));
    if (!shown.insert(code->text).second)
        return tag("p", about + " " + message("It is the same as above."));
    return tag("p", about) + htmlOf(*code);
}

} // namespace

Html sourceSection(const Kernel& kernel) {
    if (const auto& origin = kernel.openCl) {
        std::string text = origin->source.substr(origin->fileBegin);
        // That directive only follows macros that were defined on the command line.
        if (constexpr std::string_view restart = "#line 1\n"; origin->fileBegin > 0 && text.starts_with(restart))
            text.erase(0, restart.size());
        return htmlOf({text});
    }
    const SourceFile& source = kernel.source;
    const Message about = source.isCompleted
                              ? message("The file is a bare loop nest, which is marked. The rest was inferred.")
                              : message("The loop nest is marked.");
    return tag("p", about) + htmlOf({source.text, linesFrom(lineAt(source.text, source.nest.begin),
                                                            lineAt(source.text, source.nest.end - 1))});
}

Html finalCodeSection(const ReportSubject& subject) {
    if (const Message objection = objectionToCode(subject); !objection.empty())
        return tag("p", "alert", message("%1 So this report holds no generated code.", objection));
    std::set<std::string> shown;
    if (subject.targets.empty())
        return codeHtml(subject, subject.stages.back().kernel->openCl ? Device::Kind::OpenCl : Device::Kind::Cpu,
                        nullptr, shown);
    Html html;
    for (const Target& target : subject.targets)
        html += tag("h3", deviceHtml(target.device)) + codeHtml(subject, target.device.kind, &target, shown);
    return html;
}

} // namespace report

Message objectionToCode(const ReportSubject& subject) {
    const bool forced = subject.stages.back().forced;
    if (const Device* wrong = report::whereWrong(subject, subject.stages.size() - 1))
        return forced ? message("A refused step was forced, and the result is wrong on %1.", wrong->id)
                      : message("The last step gives a wrong result on %1.", wrong->id);
    return forced ? device::forcedNote() : Message();
}

} // namespace loopscope
