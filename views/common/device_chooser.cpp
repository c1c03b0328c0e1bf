#include "common/device_chooser.h"

#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"

namespace loopscope::views {

DeviceChooser::DeviceChooser(Document& document, Offer offer) : measurements_(document.measurements()), offer_(offer) {
    setAccessibleName(tr("Device"));
    setPlaceholderText(tr("No device"));
    setSizeAdjustPolicy(AdjustToContents);
    setMaximumWidth(240);
    connect(this, &QComboBox::activated, this, [this] { picked_ = true; });
    connect(this, &QComboBox::currentIndexChanged, this, [this] {
        setToolTip(currentData(Qt::ToolTipRole).toString());
        emit deviceChanged();
    });
    connect(&measurements_, &Measurements::devicesChanged, this, &DeviceChooser::list);
    connect(&measurements_, &Measurements::choiceChanged, this, &DeviceChooser::follow);
    list();
}

std::optional<Device> DeviceChooser::device() const {
    return currentIndex() < 0 ? std::nullopt : std::optional(offered_[currentIndex()]);
}

std::vector<Device> DeviceChooser::devices(bool tickedToo) const {
    std::vector<Device> chosen;
    if (const std::optional<Device> first = device())
        chosen.push_back(*first);
    for (const Device& each : measurements_.chosenDevices())
        if (tickedToo && !each.emulated && std::ranges::count(chosen, each.id, &Device::id) == 0)
            chosen.push_back(each);
    return chosen;
}

bool DeviceChooser::pick(const QString& name) {
    if (name.isEmpty())
        return true;
    const Device* named = findDevice(offered_, name.toStdString());
    if (named == nullptr)
        return false;
    picked_ = true;
    setCurrentIndex(static_cast<int>(named - offered_.data()));
    return true;
}

void DeviceChooser::list() {
    const std::optional<Device> before = device();
    {
        // A machine that connects meanwhile must not disturb the choice.
        const QSignalBlocker quiet(this);
        clear();
        offered_ = measurements_.devices();
        if (offer_ == Offer::ComputeDevices)
            std::erase_if(offered_, [](const Device& each) { return each.kind == Device::Kind::Cpu; });
        for (const Device& each : offered_) {
            addItem(shortName(each));
            setItemData(count() - 1, plainTip(describe(each)), Qt::ToolTipRole);
        }
        setEnabled(!offered_.empty());
        picked_ = picked_ && before && pick(toQt(before->id));
        follow();
    }
    setToolTip(currentData(Qt::ToolTipRole).toString());
    if (before.value_or(Device()).id != device().value_or(Device()).id)
        emit deviceChanged();
}

void DeviceChooser::follow() {
    if (picked_ || offered_.empty())
        return;
    const auto chosen = std::ranges::find_if(
        offered_, [this](const Device& each) { return measurements_.isChosen(each) && measurements_.canRun(each); });
    setCurrentIndex(chosen == offered_.end() ? 0 : static_cast<int>(chosen - offered_.begin()));
}

} // namespace loopscope::views
