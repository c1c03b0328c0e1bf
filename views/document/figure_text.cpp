#include "document/figure_text.h"

#include "device/contrast.h"
#include "device/figure_words.h"
#include "device/profile_verdict.h"
#include "document/text.h"
#include "explain/product_words.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QStringList>

namespace loopscope::views {
namespace {

struct Figures {
    Q_DECLARE_TR_FUNCTIONS(Figures)
};

QString checkText(const Measurement& measured) {
    if (isWrong(measured))
        return textOf(measured.mismatch);
    switch (measured.standard) {
    case Measurement::Standard::None:
        return Figures::tr("Not checked: this kernel has no original to be held against.");
    case Measurement::Standard::Variant:
        return Figures::tr("The results match another variant's. There is no original to show that they are right.");
    case Measurement::Standard::Original: break;
    }
    return measured.errors.empty() ? Figures::tr("✓ The results match the original's.")
                                   : Figures::tr("✓ The results match the original's as far as the precision allows.");
}

QString nameOnItsMachine(const Device& device) {
    if (device.kind == Device::Kind::Cpu) {
        const QString name = isAmxDevice(device) ? "AMX" : Figures::tr("CPU");
        return device.emulated ? Figures::tr("%1 (emulated)").arg(name) : name;
    }
    // A GPU has the same name under both interfaces.
    const QString prefix = device.kind == Device::Kind::Vulkan ? "Vulkan " : "";
    if (!device.software && !device.emulated)
        return prefix + toQt(device.name).simplified();
    // Such an OpenCL driver names its device after the CPU, so its own name tells more.
    const QString driver = prefix + toQt(prefix.isEmpty() ? device.driver : device.name).section(' ', 0, 0);
    return (device.emulated ? Figures::tr("%1 (emulated)") : Figures::tr("%1 (software)")).arg(driver);
}

} // namespace

QString shortName(const Device& device) {
    return (device.isRemote() ? toQt(device.host.name) + ": " : "") + nameOnItsMachine(device);
}

QString describe(const Device& device) {
    QStringList lines{toQt(device.id) + ": " + toQt(device.name), toQt(device.driver)};
    if (device.software)
        lines << Figures::tr("A software device: it runs on the CPU, and its times say nothing about a GPU.");
    if (device.emulated)
        lines << Figures::tr("An emulated device: it checks results, and gives no times.");
    lines.removeAll({});
    return lines.join('\n');
}

QString timingText(const Timing& timing) {
    const double percent = timing.spread * 100;
    return Figures::tr("%1 ±%2%").arg(secondsText(timing.median),
                                      QString::number(percent, 'f', percent < 0.95 ? 1 : 0));
}

QString timingText(const DispatchTime& dispatch) {
    return timingText(Timing{.median = dispatch.seconds, .spread = dispatch.spread});
}

QString gainText(const Figure& before, const Figure& after) {
    if (before.timing() == nullptr || after.timing() == nullptr || before.stale != after.stale ||
        before.measurement()->sizes != after.measurement()->sizes || after.timing()->median <= 0)
        return {};
    if (const Contrast contrast = contrastOf(*before.timing(), *after.timing()); contrast != Contrast::Apart)
        return contrast == Contrast::Tie ? Figures::tr("tie") : Figures::tr("too noisy");
    const double gain = before.timing()->median / after.timing()->median;
    const int decimals = gain >= 10 ? 0 : (gain >= 1.2 ? 1 : (gain >= 0.01 ? 2 : 4));
    return "×" + QString::number(gain, 'f', decimals);
}

bool isWrong(const Measurement& measured) {
    return !measured.verified && measured.standard != Measurement::Standard::None;
}

QString checkSign(const Measurement& measured) {
    if (isWrong(measured))
        return "✗";
    if (measured.standard == Measurement::Standard::Original)
        return "✓";
    return measured.standard == Measurement::Standard::None ? Figures::tr("unchecked") : Figures::tr("alike");
}

QString verdictText(const Program& program, const Measurement& measured) {
    if (isWrong(measured))
        return Figures::tr("✗ wrong result");
    if (measured.standard == Measurement::Standard::None)
        return Figures::tr("not checked: there is no original");
    if (measured.standard == Measurement::Standard::Variant)
        return Figures::tr("same results as another variant");
    if (!measured.errors.empty())
        return Figures::tr("✓ same results to within %1")
            .arg(numberText(std::ranges::max(measured.errors, {}, &PrecisionError::largest).largest));
    const bool reorders = measured.device.kind == Device::Kind::Cpu ? program.reordersSums() : program.reassociates;
    return reorders || !program.loweredPrecisions().empty() ? Figures::tr("✓ same results to rounding")
                                                            : Figures::tr("✓ same results");
}

QString faultText(const Failure& failure) {
    if (const std::optional<Message> profile = device::objectingProfile(failure))
        return (failure.cause == Failure::Cause::CodeSize ? Figures::tr("✗ over the budget of %1")
                                                          : Figures::tr("✗ over a limit of %1"))
            .arg(textOf(*profile));
    static const QRegularExpression driverError(R"(\b(CL|VK_ERROR)_[A-Z_]+\b)");
    if (const auto name = driverError.match(toQt(failure.message.text()));
        name.hasMatch() && failure.kind == Failure::Kind::Device && failure.cause != Failure::Cause::Limit)
        return "✗ " + name.captured();
    switch (failure.cause) {
    case Failure::Cause::CodeSize: return Figures::tr("✗ code too large");
    case Failure::Cause::Limit: return Figures::tr("✗ over a limit");
    case Failure::Cause::Link: return Figures::tr("✗ no connection");
    case Failure::Cause::Other: break;
    }
    return Figures::tr("✗ failed");
}

QString faultText(const Figure& figure) {
    if (figure.failure() != nullptr)
        return faultText(*figure.failure());
    if (figure.measurement() != nullptr && isWrong(*figure.measurement()))
        return Figures::tr("✗ wrong result");
    return {};
}

QString describe(const Figure& figure, bool wholeLog) {
    if (!figure.result)
        return Figures::tr("Not measured yet.");
    QStringList lines;
    if (figure.stale)
        lines << Figures::tr("From before the latest change:");
    if (const Failure* failure = figure.failure()) {
        constexpr qsizetype detailLimit = 1500;
        QString log = toQt(failure->detail);
        if (!wholeLog && log.size() > detailLimit)
            log = log.left(detailLimit) + "…";
        return (lines << textOf(*failure) << log).join('\n').trimmed();
    }
    const Measurement& measured = *figure.measurement();
    lines << checkText(measured);
    for (const PrecisionError& error : measured.errors)
        lines << Figures::tr("Error in %1: at most %2, and %3 as a root mean square, on values of about %4.")
                     .arg(toQt(error.array), numberText(error.largest), numberText(error.rootMeanSquare),
                          numberText(error.magnitude));
    for (const ProductUse& use : measured.products)
        lines << Figures::tr("%1. %2").arg(textOf(badgeOf(use)), textOf(storyOf(use)));
    if (measured.emulated)
        lines << Figures::tr("Emulated, so there is no time.");
    if (const Timing* timing = figure.timing()) {
        lines << Figures::tr("Measured: median %1, fastest %2. Runs: %3")
                     .arg(timingText(*timing), secondsText(timing->min))
                     .arg(timing->runs);
        if (measured.conversionSeconds)
            lines << Figures::tr("Converting arrays to their layout, storage or precision and back takes %1 more, "
                                 "which no speed-up includes.")
                         .arg(secondsText(*measured.conversionSeconds));
        if (measured.peak)
            lines << textOf(peakText(*measured.peak));
        if (measured.packing)
            lines << Figures::tr("Packing the constant arrays takes %1 more, once.")
                         .arg(secondsText(measured.packing->timing.median));
        if (measured.pacing != Pacing())
            lines << Figures::tr("Timed with: %1.").arg(textOf(pacingText(measured.pacing)));
        if (const Message trend = trendText(*timing, measured.pacing); !trend.empty())
            lines << Figures::tr("Drift: %1.").arg(textOf(trend));
        if (!timing->steady)
            lines << Figures::tr("The time had not settled when the budget ran out.");
        if (measured.device.kind == Device::Kind::Cpu)
            lines << Figures::tr("Threads: %1").arg(measured.threads);
    }
    for (const Message& note : measured.notes)
        lines << textOf(note);
    return lines.join('\n');
}

QString sizesText(const Values& sizes) {
    QStringList words;
    for (const auto& [name, value] : sizes)
        words << toQt(name) + '=' + QString::number(value);
    return words.join(' ');
}

QString caveatSign(const Program& program) {
    return program.forced ? "⚠ " : (program.reordersSums() || !program.loweredPrecisions().empty() ? "≈ " : "");
}

QString caveatText(const Program& program) {
    if (program.forced)
        return Figures::tr("A refused step was forced, so the results may be wrong.");
    if (!program.loweredPrecisions().empty())
        return Figures::tr("Some arrays are kept in fewer bits, so results match only to that precision.");
    if (program.reordersSums())
        return Figures::tr("Sums and products may change order, so results match only to rounding.");
    return {};
}

const Stage* stageBefore(const std::vector<Stage>& stages, int row) {
    while (--row >= 0)
        if (stages[row].enabled)
            return &stages[row];
    return nullptr;
}

} // namespace loopscope::views
