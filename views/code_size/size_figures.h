// The ways in which the Code size view can measure code, and the bar that each gives.
#pragma once

#include "common/chart.h"
#include "device/device_profile.h"

#include <QCoreApplication>

namespace loopscope::views {

struct SizeFigure {
    Q_DECLARE_TR_FUNCTIONS(SizeFigure)
public:
    enum class Kind { Binary, Source, SpirvWords, BuildTime, Instructions, Spills };
    static std::vector<SizeFigure> all();

    /// `code` has a build time only if it was `built`.
    std::optional<double> valueOf(const CodeSize& code, bool built) const;
    QString textOf(double value) const;
    /// Without a value, the bar only says so.
    Chart::Bar barOf(const CodeSize& code, bool built) const;
    /// The budget and what is known of a device, as far as they are in this measure. The profile may be null.
    std::vector<Chart::Rule> rulesFor(const Device& device, const DeviceProfile* profile) const;

    Kind kind;
    QString name;
    QString axisTitle;
    Chart::Unit unit;
    std::optional<SizeMeasure> measure; ///< If a budget can be in it.
};

} // namespace loopscope::views
