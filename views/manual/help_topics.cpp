#include "manual/help_topics.h"

#include <QWidget>

#include <array>

namespace loopscope::views {
namespace {

/// By the name of the class, so that the manual depends on no view.
struct Topic {
    const char* className;
    const char* address;
};

constexpr auto generalTopic = "docs/window.md";
constexpr std::array topics{
    Topic{"LoopView", "docs/window.md#applying-steps"},
    Topic{"StepsView", "docs/window.md#the-history"},
    Topic{"StepInput", "docs/steps.md"},
    Topic{"StepForm", "docs/steps.md"},
    Topic{"Banner", "docs/steps.md"},
    Topic{"SourceView", "docs/accepted-c.md"},
    Topic{"PinnedView", "docs/window.md#views"},
    Topic{"ResultView", "docs/window.md#views"},
    Topic{"TimingsView", "docs/measuring.md"},
    Topic{"RunBar", "docs/measuring.md"},
    Topic{"CacheFitView", "docs/cache-fit.md"},
    Topic{"CodeSizeView", "docs/code-size.md"},
    Topic{"StoredView", "docs/documents.md#stored-measurements"},
    Topic{"CachesView", "docs/cache-model.md"},
    Topic{"MissesView", "docs/cache-model.md#the-simulator"},
    Topic{"WhyView", "docs/cache-model.md#why"},
    Topic{"AccessesView", "docs/cache-model.md#small-instances"},
    Topic{"IterationsView", "docs/cache-model.md#small-instances"},
    Topic{"RooflineView", "docs/cache-model.md#roofline"},
    Topic{"SeriesDialog", "docs/cache-model.md#png-series"},
    Topic{"TuneView", "docs/window.md#tune"},
    Topic{"SweepView", "docs/sweeps.md"},
    Topic{"StorageView", "docs/storage.md#buffer-or-image"},
    Topic{"DevicesView", "docs/window.md#devices"},
    Topic{"ProfileView", "docs/window.md#profile"},
    Topic{"MatrixUnitView", "docs/window.md#matrix-unit"},
    Topic{"OptionsDialog", "docs/window.md#your-own-code"},
    Topic{"ExportDialog", "docs/export.md"},
    Topic{"ProfileDialog", "docs/profiles.md"},
    Topic{"LogDialog", "docs/onednn-logs.md"},
    Topic{"ConnectionsDialog", "docs/connected-devices.md"},
    Topic{"LessonPane", "docs/lessons.md#taking-a-lesson"},
    Topic{"GalleryDialog", "docs/window.md#the-example-gallery"},
};

} // namespace

QString helpTopicOf(const QWidget* widget) {
    for (; widget != nullptr; widget = widget->parentWidget())
        for (const Topic& topic : topics)
            if (widget->inherits(QByteArray("loopscope::views::").append(topic.className).constData()))
                return topic.address;
    return generalTopic;
}

QStringList helpTopics() {
    QStringList addresses{generalTopic};
    for (const Topic& topic : topics)
        addresses << topic.address;
    return addresses;
}

} // namespace loopscope::views
