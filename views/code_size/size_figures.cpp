#include "code_size/size_figures.h"

#include "common/theme.h"
#include "device/bench.h"
#include "document/text.h"
#include "explain/product_words.h"

namespace loopscope::views {
namespace {

QString describe(const CodeSize& code, bool built) {
    QStringList lines{SizeFigure::tr("Source: %1 bytes").arg(code.sourceBytes)};
    if (code.spirvWords)
        lines << SizeFigure::tr("SPIR-V: %1 words").arg(*code.spirvWords);
    if (code.binaryBytes)
        lines << SizeFigure::tr("Built code: %1 bytes").arg(*code.binaryBytes);
    if (const auto& machine = code.machine)
        lines << SizeFigure::tr("In remainder loops and partial tiles: %1 bytes").arg(machine->remainderBytes)
              << SizeFigure::tr("Instructions: %1").arg(machine->instructions)
              << SizeFigure::tr("Spills and reloads: %1").arg(machine->spills);
    if (built)
        lines << (code.cached ? SizeFigure::tr("Build time, when it went into the cache: %1")
                              : SizeFigure::tr("Build time: %1"))
                     .arg(secondsText(code.buildSeconds));
    return lines.join('\n');
}

} // namespace

std::vector<SizeFigure> SizeFigure::all() {
    using Unit = Chart::Unit;
    return {
        {Kind::Binary, tr("Built code"), tr("measured size of the built code"), Unit::Bytes, SizeMeasure::BinaryBytes},
        {Kind::Source, tr("Source"), tr("size of the generated source"), Unit::Bytes, SizeMeasure::SourceBytes},
        {Kind::SpirvWords, tr("SPIR-V"), tr("words of SPIR-V, for Vulkan"), Unit::Count, SizeMeasure::SpirvWords},
        {Kind::BuildTime, tr("Build time"), tr("measured time of one build"), Unit::Seconds},
        {Kind::Instructions, tr("Instructions"), tr("the CPU's instructions in the kernel"), Unit::Count},
        {Kind::Spills, tr("Spills"), tr("the CPU's instructions that spill or reload"), Unit::Count}};
}

std::optional<double> SizeFigure::valueOf(const CodeSize& code, bool built) const {
    if (measure)
        return sizeIn(*measure, code);
    if (kind == Kind::BuildTime)
        return built ? std::optional(code.buildSeconds) : std::nullopt;
    if (!code.machine)
        return std::nullopt;
    return kind == Kind::Spills ? code.machine->spills : code.machine->instructions;
}

QString SizeFigure::textOf(double value) const {
    if (unit == Chart::Unit::Count)
        return QString::number(qRound64(value));
    return unit == Chart::Unit::Bytes ? bytesText(value) : secondsText(value);
}

Chart::Bar SizeFigure::barOf(const CodeSize& code, bool built) const {
    const std::optional<double> value = valueOf(code, built);
    if (!value)
        return {.notes = {kind == Kind::Binary && built ? tr("not told") : "–"}, .tip = describe(code, built)};
    Chart::Bar bar{.parts = {{*value, colors().good}}, .notes = {textOf(*value)}, .tip = describe(code, built)};
    if (kind == Kind::Binary && code.machine && code.machine->remainderBytes > 0) {
        const auto remainder = static_cast<double>(code.machine->remainderBytes);
        bar.parts = {{*value - remainder, colors().good}, {remainder, colors().warning}};
        bar.notes.prepend(tr("%1, %2% remainder").arg(textOf(*value)).arg(qRound(100 * remainder / *value)));
    }
    return bar;
}

std::vector<Chart::Rule> SizeFigure::rulesFor(const Device& device, const DeviceProfile* profile) const {
    std::vector<Chart::Rule> rules;
    const auto add = [&](const QString& label, std::int64_t value, const QString& tip, const QColor& color) {
        if (value > 0)
            rules.push_back({label, static_cast<double>(value), tip.arg(textOf(static_cast<double>(value))), color});
    };
    if (profile != nullptr && measure && profile->budget.contains(*measure))
        add(tr("budget"), profile->budget.at(*measure), tr("The profile's budget: %1"), colors().error);
    else if (profile != nullptr && kind == Kind::Source)
        add(tr("failed"), profile->smallestFailed, tr("The smallest source that has failed to build there: %1"),
            colors().warning);
    if (kind == Kind::Binary && device.kind == Device::Kind::Cpu && !device.id.empty())
        add(tr("L1i"),
            profile != nullptr && profile->instructionCacheBytes > 0 ? profile->instructionCacheBytes
                                                                     : instructionCacheOf(device.host),
            tr("The instruction cache of one core: %1"), {});
    return rules;
}

} // namespace loopscope::views
