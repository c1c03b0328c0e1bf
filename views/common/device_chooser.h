// A drop-down list of devices for a view's title bar. Until a device is picked, it follows the run bar's choice.
#pragma once

#include "runner/report.h"

#include <QComboBox>

namespace loopscope::views {

class Document;
class Measurements;

class DeviceChooser : public QComboBox {
    Q_OBJECT
public:
    enum class Offer { All, ComputeDevices };

    explicit DeviceChooser(Document& document, Offer offer = Offer::All);

    /// Unset until the devices are known, and where none is on offer.
    std::optional<Device> device() const;
    /// That one, and if asked those that are ticked in the run bar and give times.
    std::vector<Device> devices(bool tickedToo) const;
    /// By id, or by a kind such as "vulkan". False, and no change, if there is none on offer; an empty name is met.
    bool pick(const QString& name);

signals:
    void deviceChanged();

private:
    void list();
    void follow();

    Measurements& measurements_;
    Offer offer_;
    std::vector<Device> offered_;
    bool picked_ = false;
};

} // namespace loopscope::views
