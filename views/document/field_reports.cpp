#include "document/field_reports.h"

#include "device/device_profile.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"
#include "document/measurements.h"
#include "document/text.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUndoStack>

namespace loopscope::views {
namespace {

struct Reports {
    Q_DECLARE_TR_FUNCTIONS(Reports)
};

FieldReport read(const QFileInfo& path) {
    QFile file(path.filePath());
    const QJsonObject fields = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : "").object();
    FieldReport report{.name = path.completeBaseName(),
                       .title = fields["title"].toString(),
                       .story = fields["story"].toString(),
                       .example = fields["example"].toString(),
                       .devices = fields["devices"].toVariant().toStringList(),
                       .profile = fields["profile"].toString(),
                       .request = {.view = fields["view"].toString(), .argument = fields["argument"].toString()}};
    const QJsonObject sizes = fields["sizes"].toObject();
    for (const QString& name : sizes.keys())
        report.sizes[name.toStdString()] = sizes[name].toInteger();
    return report;
}

void start(Document& document, const FieldReport& report) {
    Measurements& measurements = document.measurements();
    std::vector<std::string> present;
    for (const QString& name : report.devices)
        if (const Device* device = findDevice(measurements.devices(), name.toStdString()))
            present.push_back(device->id);
    if (present.empty()) {
        document.advisor().announce(Notice{
            .tone = Notice::Tone::Warning,
            .title = Reports::tr("This example needs a device that is not here: %1.").arg(report.devices.join(", ")),
            .text = Reports::tr("Install your GPU's driver, or one that runs on the CPU: PoCL for OpenCL, "
                                "Mesa's lavapipe for Vulkan.")});
        return;
    }
    for (const Device& device : measurements.devices())
        measurements.choose(device, std::ranges::count(present, device.id) > 0);
    ViewRequest request = report.request;
    request.device = QString::fromStdString(present.front());
    document.ask(request);
    if (!report.story.isEmpty())
        document.advisor().announce(Notice{.tone = Notice::Tone::Info, .title = report.title, .text = report.story});
}

} // namespace

std::vector<FieldReport> fieldReports() {
    std::vector<FieldReport> found;
    for (const QFileInfo& path : QDir(":/examples").entryInfoList({"*.json"}))
        found.push_back(read(path));
    return found;
}

void replayReport(Document& document, const FieldReport& report) {
    const auto profile =
        report.profile.isEmpty() ? std::shared_ptr<const DeviceProfile>() : loadProfile(report.profile.toStdString());
    if (!profile) {
        document.advisor().announce(Notice{.title = Reports::tr("The profile %1 cannot be read.").arg(report.profile),
                                           .text = textOf(profile.failure())});
        return;
    }
    document.files().openExample(report.example);
    document.edit(report.title, [&](Draft& draft) {
        draft.sizes = report.sizes;
        draft.running.profile = *profile;
    });
    document.undoStack().clear();
    document.measurements().whenReady([&document, report] { start(document, report); });
}

} // namespace loopscope::views
