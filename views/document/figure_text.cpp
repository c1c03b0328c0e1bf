#include "document/figure_text.h"

#include "document/text.h"

#include <QCoreApplication>
#include <QStringList>

namespace loopscope::views {
namespace {

struct Figures {
    Q_DECLARE_TR_FUNCTIONS(Figures)
};

} // namespace

QString shortName(const Device& device) {
    if (device.kind == Device::Kind::Cpu)
        return Figures::tr("CPU");
    if (!device.software && !device.emulated)
        return toQt(device.name).simplified();
    // Such a driver names its device after the CPU, so its own name tells more.
    const QString driver = toQt(device.driver).section(' ', 0, 0);
    return (device.emulated ? Figures::tr("%1 (emulated)") : Figures::tr("%1 (software)")).arg(driver);
}

QString describe(const Device& device) {
    QStringList lines{toQt(device.id) + ": " + toQt(device.name), toQt(device.driver)};
    if (device.software)
        lines << Figures::tr("A software device: it runs on the CPU, and its times say nothing about a GPU.");
    lines.removeAll({});
    return lines.join('\n');
}

QString timingText(const Timing& timing) {
    const double percent = timing.spread * 100;
    return Figures::tr("%1 ±%2%").arg(secondsText(timing.median),
                                      QString::number(percent, 'f', percent < 0.95 ? 1 : 0));
}

QString gainText(const Figure& before, const Figure& after) {
    if (before.timing() == nullptr || after.timing() == nullptr || before.stale != after.stale ||
        before.measurement()->sizes != after.measurement()->sizes || after.timing()->median <= 0)
        return {};
    if (isTie(*before.timing(), *after.timing()))
        return Figures::tr("tie");
    const double gain = before.timing()->median / after.timing()->median;
    const int decimals = gain >= 10 ? 0 : (gain >= 1.2 ? 1 : (gain >= 0.01 ? 2 : 4));
    return "×" + QString::number(gain, 'f', decimals);
}

QString faultText(const Figure& figure) {
    if (figure.failure() != nullptr)
        return Figures::tr("✗ failed");
    if (figure.measurement() != nullptr && !figure.measurement()->verified)
        return Figures::tr("✗ wrong result");
    return {};
}

QString describe(const Figure& figure) {
    if (!figure.result)
        return Figures::tr("Not measured yet.");
    QStringList lines;
    if (figure.stale)
        lines << Figures::tr("From before the latest change:");
    if (const Failure* failure = figure.failure()) {
        constexpr qsizetype detailLimit = 1500;
        return (lines << textOf(*failure) << toQt(failure->detail).left(detailLimit)).join('\n').trimmed();
    }
    const Measurement& measured = *figure.measurement();
    lines << (measured.verified ? Figures::tr("✓ The results match the original's.") : textOf(measured.mismatch));
    if (measured.emulated)
        lines << Figures::tr("Emulated, so there is no time.");
    if (const Timing* timing = figure.timing()) {
        lines << Figures::tr("Measured: median %1, fastest %2. Runs: %3")
                     .arg(timingText(*timing), secondsText(timing->min))
                     .arg(timing->runs);
        if (measured.conversionSeconds)
            lines << Figures::tr(
                         "Converting arrays to their layout and back takes %1 more, which no speed-up includes.")
                         .arg(secondsText(*measured.conversionSeconds));
        if (!timing->steady)
            lines << Figures::tr("The time had not settled when the budget ran out.");
        if (measured.device.kind == Device::Kind::Cpu)
            lines << Figures::tr("Threads: %1").arg(measured.threads);
    }
    for (const Message& note : measured.notes)
        lines << textOf(note);
    return lines.join('\n');
}

QString caveatSign(const Program& program) {
    return program.forced ? "⚠ " : (program.reassociates ? "≈ " : "");
}

QString caveatText(const Program& program) {
    if (program.forced)
        return Figures::tr("A refused step was forced, so the results may be wrong.");
    if (program.reassociates)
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
