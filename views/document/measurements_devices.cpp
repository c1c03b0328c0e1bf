// The part of Measurements that knows the devices, on this machine and the connected ones, and which are chosen.
#include "device/missing_tools.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/measurements.h"
#include "document/text.h"
#include "explain/product_words.h"
#include "ir/opencl_origin.h"

#include <QTimer>

namespace loopscope::views {
namespace {

auto rankOf(const Device& device) {
    return std::pair(device.emulated, device.software);
}

constexpr int firstRetryMilliseconds = 1000;
constexpr int longestRetryMilliseconds = 60'000;

} // namespace

const Device* findDevice(const std::vector<Device>& devices, const std::string& name) {
    const Device* best = nullptr;
    for (const Device& device : devices)
        if ((device.id == name || device.id.starts_with(name + ':')) &&
            (best == nullptr || rankOf(device) < rankOf(*best)))
            best = &device;
    return best;
}

std::vector<Device> Measurements::chosenDevices() const {
    std::vector<Device> chosen;
    std::ranges::copy_if(devices_, std::back_inserter(chosen),
                         [this](const Device& each) { return isChosen(each) && canRun(each); });
    return chosen;
}

bool Measurements::canRun(const Device& device) const {
    return device.kind == Device::Kind::OpenCl || document_.kernel() == nullptr || !isUnlifted(*document_.kernel());
}

void Measurements::suitKernel() {
    const Kernel* kernel = document_.kernel();
    if (kernel == nullptr || devices_.empty())
        return;
    const Origin origin = isUnlifted(*kernel) ? Origin::Unlifted : (kernel->openCl ? Origin::Lifted : Origin::C);
    if (std::exchange(suited_, origin) == origin)
        return;
    const auto isOpenCl = [](const Device& each) { return each.kind == Device::Kind::OpenCl; };
    const Device* best = findDevice(devices_, "opencl");
    if (origin != Origin::C && best != nullptr && std::ranges::none_of(chosenDevices(), isOpenCl))
        chosen_.insert(best->id);
    if (origin == Origin::Unlifted && best == nullptr)
        document_.advisor().announce(
            Notice{.tone = Notice::Tone::Warning,
                   .title = tr("This kernel runs only on OpenCL, and there is no such device."),
                   .text = textOf(toolFor(Device::Kind::OpenCl).remedy)});
    emit choiceChanged();
}

void Measurements::choose(const Device& device, bool chosen) {
    if (chosen)
        chosen_.insert(device.id);
    else
        chosen_.erase(device.id);
    stopped_ = false;
    emit choiceChanged();
    reconsider();
}

const Device* Measurements::leadingCpu() const {
    const auto found = std::ranges::find_if(devices_, [this](const Device& each) {
        return each.kind == Device::Kind::Cpu && !(each.emulated && isAmxDevice(each)) && isChosen(each);
    });
    return found != devices_.end() && found->isRemote() ? &*found : findDevice(devices_, "cpu");
}

void Measurements::findDevices() {
    begin({}, tr("Looking for devices…"));
    worker_.run([this](const std::stop_token&) { return bench_.devices(); },
                [this](const Result<std::vector<Device>>& found) {
                    devicesKnown_ = true;
                    if (found)
                        localDevices_ = *found;
                    else
                        document_.advisor().announce(Notice{
                            .title = tr("Nothing can be measured."), .text = textOf(found.failure()), .lasting = true});
                    chooseUsualOf(localDevices_);
                    gatherDevices();
                    connections_.refresh();
                    finish();
                });
}

void Measurements::chooseUsualOf(const std::vector<Device>& devices) {
    const Device* best = nullptr;
    for (const Device& device : devices) {
        if (isAmxDevice(device))
            continue;
        if (device.kind == Device::Kind::Cpu)
            chosen_.insert(device.id);
        else if (best == nullptr || rankOf(device) < rankOf(*best))
            best = &device;
    }
    if (best != nullptr)
        chosen_.insert(best->id);
    // The window's sizes would take an emulator hours.
    for (const Device& device : devices)
        if (device.host.emulated)
            chosen_.erase(device.id);
}

void Measurements::gatherDevices() {
    devices_ = localDevices_;
    for (const auto& [name, standing] : connections_.machines())
        devices_.insert(devices_.end(), standing.devices.begin(), standing.devices.end());
    suitKernel();
    emit devicesChanged();
    emit choiceChanged();
}

void Measurements::followConnections() {
    retry_->setSingleShot(true);
    retry_->setInterval(firstRetryMilliseconds);
    connect(retry_, &QTimer::timeout, this, [this] {
        retry_->setInterval(std::min(2 * retry_->interval(), longestRetryMilliseconds));
        forgetLostLinks();
    });
    connect(&connections_, &Connections::changed, this, [this] {
        gatherDevices();
        forgetLostLinks();
    });
    connect(&connections_, &Connections::added, this, [this](const std::string& name) {
        chooseUsualOf(connections_.machines().at(name).devices);
        emit choiceChanged();
        reconsider();
    });
    connect(&connections_, &Connections::renamed, this, [this](const std::string& from, const std::string& to) {
        for (const std::string& id : std::set(chosen_))
            if (id.starts_with(from + '/') && chosen_.erase(id) > 0)
                chosen_.insert(to + id.substr(from.size()));
    });
    connect(&connections_, &Connections::replaced, this, [this](const std::string& name) {
        ++editions_[name];
        std::erase_if(lastShown_, [&](const auto& shown) { return shown.first.second.starts_with(name + '/'); });
    });
}

void Measurements::noteLink(const QByteArray& key, const Device& device, const Result<Measurement>& result) {
    if (!device.isRemote())
        return;
    if (!result && result.failure().cause == Failure::Cause::Link) {
        lostLinks_.insert(key);
        if (!retry_->isActive())
            retry_->start();
    } else if (lostLinks_.isEmpty()) {
        retry_->setInterval(firstRetryMilliseconds);
    }
}

void Measurements::forgetLostLinks() {
    for (const QByteArray& key : std::exchange(lostLinks_, {}))
        if (const auto result = results_.value(key); result && !*result)
            results_.remove(key);
    reconsider();
}

} // namespace loopscope::views
