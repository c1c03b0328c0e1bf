#include "shell/missing_tools_button.h"

#include "common/theme.h"
#include "device/compute_api.h"
#include "document/advisor.h"
#include "document/text.h"

#include <QCoreApplication>
#include <QToolButton>

namespace loopscope::views {
namespace {

struct MissingTools {
    Q_DECLARE_TR_FUNCTIONS(MissingTools)
};

QString nameOf(const MissingTool& tool) {
    if (tool.kind == Device::Kind::Cpu)
        return MissingTools::tr("C compiler");
    return toQt(apiOf(tool.kind).name);
}

} // namespace

QToolButton* missingToolsButton(const std::vector<MissingTool>& missing, Advisor& advisor) {
    QStringList names;
    QStringList advice;
    for (const MissingTool& tool : missing) {
        names << nameOf(tool);
        advice << textOf(tool.text());
    }
    const bool lacksCompiler = std::ranges::count(missing, Device::Kind::Cpu, &MissingTool::kind) > 0;
    const Notice notice{.tone = lacksCompiler ? Notice::Tone::Warning : Notice::Tone::Info,
                        .title = MissingTools::tr("Install what is missing, then start Loopscope again. The rest "
                                                  "works without it."),
                        .text = advice.join('\n'),
                        .lasting = true};

    auto* button = new QToolButton;
    button->setObjectName("missingTools");
    button->setAutoRaise(true);
    button->setIcon(icon(lacksCompiler ? "warning" : "info"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setText(MissingTools::tr("Missing: %1").arg(names.join(", ")));
    button->setToolTip(plainTip(notice.text));
    QObject::connect(button, &QToolButton::clicked, &advisor, [&advisor, notice] { advisor.announce(notice); });
    if (lacksCompiler && !advisor.notice())
        advisor.announce(notice);
    return button;
}

} // namespace loopscope::views
