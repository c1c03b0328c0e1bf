#include "common/view.h"

#include "common/theme.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QEvent>
#include <QFileDialog>
#include <QPainter>
#include <QPlainTextEdit>
#include <QSaveFile>
#include <QToolButton>

namespace loopscope::views {
namespace {

/// Covers its parent, and lets the mouse through.
class Veil : public QWidget {
public:
    explicit Veil(QWidget* parent) : QWidget(parent) {
        setObjectName("veil");
        setAttribute(Qt::WA_TransparentForMouseEvents);
        resize(parent->size());
        parent->installEventFilter(this);
        hide();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize)
            resize(parentWidget()->size());
        return false;
    }
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setOpacity(0.55);
        painter.fillRect(rect(), colors().base);
    }
};

} // namespace

View::View(Document& document, Selection& selection)
    : document_(document), selection_(selection), parts_(new QVBoxLayout(this)), tools_(new QWidget(this)),
      toolRow_(new QHBoxLayout(tools_)) {
    for (QBoxLayout* box : std::initializer_list<QBoxLayout*>{parts_, toolRow_}) {
        box->setContentsMargins({});
        box->setSpacing(0);
    }
    toolRow_->addStretch();
}

void View::addPart(QWidget* part, bool stretches) {
    parts_->addWidget(part, stretches ? 1 : 0);
    if (stretches) {
        setFocusProxy(part);
        veil_ = new Veil(part);
    }
}

void View::addTool(QWidget* tool, bool leading) {
    toolRow_->insertWidget(leading ? 0 : -1, tool);
}

QAction* View::addTool(const QString& iconName, const QString& text, const QKeySequence& shortcut,
                       const std::function<void()>& act) {
    auto* action = new QAction(icon(iconName), text, this);
    action->setShortcut(shortcut);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    if (!shortcut.isEmpty())
        action->setToolTip(QString("%1 (%2)").arg(action->toolTip(), shortcut.toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, act);
    addAction(action);

    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setAutoRaise(true);
    button->setAccessibleName(action->iconText());
    addTool(button);
    return action;
}

void View::setDimmed(bool dimmed) {
    veil_->setVisible(dimmed);
    veil_->raise();
}

void View::saveAs(const QString& name, const QStringList& filters,
                  const std::function<QString(const QString&)>& write) {
    const QFileInfo source(document_.files().suggestedPath(Files::Part::Source));
    const QString path = askSavePath(this, source.dir().filePath(source.completeBaseName() + "-" + name), filters);
    if (path.isEmpty())
        return;
    if (const QString fault = write(path); !fault.isEmpty())
        document_.advisor().announce(
            Notice{.title = tr("%1 was not saved.").arg(QFileInfo(path).fileName()), .text = fault});
}

void View::saveContents(const QString& name, const QStringList& filters,
                        const std::function<QByteArray(const QString&)>& contents) {
    saveAs(name, filters,
           [&](const QString& path) { return writeWhole(path, contents(QFileInfo(path).suffix().toLower())); });
}

void View::showDetails(const QString& title, const QString& text) {
    auto* details = new QPlainTextEdit(text, this);
    details->setObjectName("details");
    details->setWindowFlag(Qt::Dialog);
    details->setAttribute(Qt::WA_DeleteOnClose);
    details->setWindowTitle(title);
    details->setAccessibleName(title);
    details->setReadOnly(true);
    details->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    details->setFont(codeFont());
    details->document()->setDocumentMargin(10);
    details->addAction(tr("Close"), QKeySequence::Cancel, details, &QWidget::close);
    details->resize(760, 380);
    details->show();
}

void View::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        restyle();
    QWidget::changeEvent(event);
}

QString writeWhole(const QString& path, const QByteArray& contents) {
    QSaveFile file(path);
    // Unbuffered, because commit() overlooks a flush that fails. After a short write, the next one has the reason.
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        return file.errorString();
    for (QByteArrayView rest = contents; !rest.isEmpty();) {
        const qint64 written = file.write(rest.data(), rest.size());
        if (written <= 0)
            return file.errorString();
        rest = rest.sliced(written);
    }
    return file.commit() ? QString() : file.errorString();
}

QString askSavePath(QWidget* parent, const QString& suggested, const QStringList& filters) {
    QFileDialog dialog(parent, View::tr("Save As"), suggested);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setNameFilters(filters);
    const auto adoptSuffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", 1, 1).section(')', 0, 0).trimmed());
    };
    adoptSuffix(filters.value(0));
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, adoptSuffix);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

} // namespace loopscope::views
