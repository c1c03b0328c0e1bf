#include "manual/help_topics.h"

#include <QVariant>
#include <QWidget>

#include <array>

namespace loopscope::views {
namespace {

/// For dialogs and the parts of views. By the name of the class, so that the manual depends on none of them.
struct Topic {
    const char* className;
    const char* address;
};

constexpr auto topicProperty = "helpTopic";
constexpr auto generalTopic = "docs/window.md";
constexpr std::array topics{
    Topic{"StepInput", "docs/steps.md"},
    Topic{"StepForm", "docs/steps.md"},
    Topic{"Banner", "docs/steps.md"},
    Topic{"RunBar", "docs/measuring.md"},
    Topic{"MissesView", "docs/cache-model.md#the-simulator"},
    Topic{"WhyView", "docs/cache-model.md#why"},
    Topic{"AccessesView", "docs/cache-model.md#small-instances"},
    Topic{"IterationsView", "docs/cache-model.md#small-instances"},
    Topic{"RooflineView", "docs/cache-model.md#roofline"},
    Topic{"SeriesDialog", "docs/cache-model.md#png-series"},
    Topic{"OptionsDialog", "docs/window.md#your-own-code"},
    Topic{"ExportDialog", "docs/export.md"},
    Topic{"ProfileDialog", "docs/profiles.md"},
    Topic{"LogDialog", "docs/onednn-logs.md"},
    Topic{"ConnectionsDialog", "docs/connected-devices.md"},
    Topic{"LessonPane", "docs/lessons.md#taking-a-lesson"},
    Topic{"GalleryDialog", "docs/window.md#the-example-gallery"},
};

} // namespace

void setHelpTopic(QWidget* widget, const QString& address) {
    widget->setProperty(topicProperty, address);
}

QString helpTopicOf(const QWidget* widget) {
    for (; widget != nullptr; widget = widget->parentWidget()) {
        if (const QVariant own = widget->property(topicProperty); own.isValid())
            return own.toString();
        for (const Topic& topic : topics)
            if (widget->inherits(QByteArray("loopscope::views::").append(topic.className).constData()))
                return topic.address;
    }
    return generalTopic;
}

QStringList helpTopics() {
    QStringList addresses{generalTopic};
    for (const Topic& topic : topics)
        addresses << topic.address;
    return addresses;
}

} // namespace loopscope::views
