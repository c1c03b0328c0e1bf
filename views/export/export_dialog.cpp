#include "export/export_dialog.h"

#include "common/code_editor.h"
#include "common/device_chooser.h"
#include "common/note.h"
#include "common/view.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/files.h"
#include "document/text.h"
#include "export/device_schedules.h"
#include "export/folder.h"
#include "export/report_source.h"

#include <QApplication>
#include <QButtonGroup>
#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QGroupBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QRadioButton>
#include <QSplitter>
#include <QTimer>

namespace loopscope::views {

using namespace exporting;

namespace {

/// After the project's header.
QString folderName(const Bundle& project) {
    return QFileInfo(toQt(project.files.at(1).path)).baseName() + "-export";
}

QString checkingText(const Document& document) {
    return document.measurements().isConcealed()
               ? ExportDialog::tr("The check waits until you answer the lesson's question, or close the lesson.")
               : ExportDialog::tr("Checking against the original…");
}

} // namespace

ExportDialog::ExportDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document), whats_(new QButtonGroup(this)), device_(new DeviceChooser(document)),
      name_(new QLineEdit), files_(new QListWidget), preview_(new CodeEditor), status_(new Note), notes_(new Note),
      pause_(new QTimer(this)), errand_(document) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export"));
    status_->setObjectName("exportStatus");
    notes_->setObjectName("exportNotes");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    copy_ = buttons->addButton(tr("&Copy"), QDialogButtonBox::ActionRole);
    copy_->setObjectName("copyExport");
    copy_->setToolTip(tr("Put the file in the preview on the clipboard"));
    save_ = buttons->addButton(tr("&Save…"), QDialogButtonBox::ActionRole);
    save_->setObjectName("saveExport");

    auto* row = new QHBoxLayout;
    row->addWidget(makeChoices());
    row->addWidget(makePreview(), 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(row, 1);
    column->addWidget(notes_);
    column->addWidget(status_);
    column->addWidget(buttons);
    save_->setDefault(true);
    resize(QSize(1280, 720).boundedTo(parent->size() * 0.95));

    pause_->setSingleShot(true);
    pause_->setInterval(150);
    connect(pause_, &QTimer::timeout, this, &ExportDialog::refresh);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(copy_, &QPushButton::clicked, this, [this] { QApplication::clipboard()->setText(preview_->text()); });
    connect(save_, &QPushButton::clicked, this, &ExportDialog::save);
    connect(files_, &QListWidget::currentRowChanged, this, &ExportDialog::showFile);
    connect(name_, &QLineEdit::textChanged, this, &ExportDialog::invalidate);
    connect(whats_, &QButtonGroup::idClicked, this, &ExportDialog::recheck);
    connect(device_, &DeviceChooser::deviceChanged, this, &ExportDialog::recheck);
    for (const auto change : {&Document::edited, &Document::shown, &Document::sizesChanged, &Document::wasReset})
        connect(&document, change, this, &ExportDialog::recheck);
    connect(&document.measurements(), &Measurements::figuresChanged, this, [this] {
        if (what() == What::Report && !pause_->isActive())
            pause_->start();
        if (what() != What::Report && errand_.isBusy())
            status_->say(checkingText(document_));
    });
    connect(&errand_, &Errand::changed, this, [this] {
        if (errand_.state() == Errand::State::Stopped && !pause_->isActive() && what() != What::Report)
            status_->say(tr("The check was stopped. Choose what to export to start it again."), &Colors::warning);
    });
    invalidate();
}

ExportDialog::What ExportDialog::what() const {
    return static_cast<What>(whats_->checkedId());
}

QWidget* ExportDialog::makeChoices() {
    auto* panel = new QWidget;
    panel->setFixedWidth(350);
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    for (const auto& [kind, name, text] :
         {std::tuple(What::Project, "exportProject", tr("A CMake &project, with a self-check")),
          std::tuple(What::Kernel, "exportKernel", tr("The &kernel alone")),
          std::tuple(What::OwnFile, "exportOwnFile", tr("&Your file, with the nest replaced")),
          std::tuple(What::Report, "exportReport", tr("An &HTML report"))}) {
        auto* button = new QRadioButton(text);
        button->setObjectName(name);
        button->setChecked(kind == What::Project);
        whats_->addButton(button, static_cast<int>(kind));
        column->addWidget(button);
    }
    auto* form = new QFormLayout;
    device_->setObjectName("exportDevice");
    name_->setObjectName("exportName");
    form->addRow(tr("&Device"), device_);
    form->addRow(tr("&Name"), name_);
    column->addSpacing(6);
    column->addLayout(form);
    schedules_ = new QGroupBox(tr("Other steps on other devices"));
    (new QVBoxLayout(schedules_))->addWidget(new DeviceSchedules(document_, [this] {
        return device_->device() ? toQt(device_->device()->name) : QString();
    }));
    column->addSpacing(6);
    column->addWidget(schedules_, 1);
    return panel;
}

QWidget* ExportDialog::makePreview() {
    files_->setObjectName("exportFiles");
    files_->setAccessibleName(tr("Files"));
    preview_->setObjectName("exportPreview");
    preview_->setAccessibleName(tr("Preview"));
    preview_->setReadOnly(true);
    auto* splitter = new QSplitter;
    splitter->addWidget(files_);
    splitter->addWidget(preview_);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({180, 700});
    return splitter;
}

void ExportDialog::invalidate() {
    writer_.cancel();
    bundle_.reset();
    for (QWidget* each : std::initializer_list<QWidget*>{copy_, save_, files_, preview_})
        each->setEnabled(false);
    files_->setVisible(what() == What::Project);
    schedules_->setEnabled(what() == What::Project);
    device_->setEnabled(what() != What::Report);
    name_->setEnabled(what() == What::Project || what() == What::Kernel);
    if (document_.kernel() != nullptr)
        name_->setPlaceholderText(toQt(defaultName(*document_.kernel())));
    status_->say(what() == What::Report ? tr("Writing the report…") : checkingText(document_));
    pause_->start();
}

void ExportDialog::recheck() {
    checked_.reset();
    invalidate();
    errand_.cancel();
}

void ExportDialog::refresh() {
    if (document_.sourceFailure())
        return present(*document_.sourceFailure());
    if (document_.isReplaying() || document_.program() == nullptr)
        return pause_->start();
    const auto show = [this](const Result<Bundle>& made) { present(made); };
    if (what() == What::Report) {
        const std::string file = defaultName(*document_.kernel()) + ".html";
        return writer_.run([make = reportMaker(document_), file](
                               const std::stop_token&) { return attempt([&] { return Bundle{{{file, *make()}}}; }); },
                           show);
    }
    if (checked_ == nullptr)
        return errand_.isBusy() ? void() : check();
    writer_.run(
        [checked = checked_, kind = what(), name = name_->text().trimmed().toStdString()](const std::stop_token&) {
            return attempt([&] {
                return *(kind == What::Project  ? projectOf(**checked, name)
                         : kind == What::Kernel ? kernelOf(**checked, name)
                                                : ownFileOf(**checked));
            });
        },
        show);
}

void ExportDialog::check() {
    // The user's file gets C, whichever device the other exports are for.
    // Where measuring was stopped before the devices were found, the errand has them sought.
    const Device device = device_->device().value_or(Device{.id = "cpu"});
    const std::string id = what() == What::OwnFile && device.kind != Device::Kind::Cpu ? "cpu" : device.id;
    errand_.run(
        tr("Checking the export"), id,
        [withOthers = what() == What::Project](const Outing& outing) {
            const Request request{outing.program(),
                                  withOthers ? outing.draft.deviceSchedules : std::vector<DeviceSchedule>(),
                                  outing.options, outing.draft.reading};
            return std::make_shared<const Result<Checked>>(exporting::check(request, outing.bench, outing.progress));
        },
        [this](const std::shared_ptr<const Result<Checked>>& checked) {
            checked_ = checked;
            refresh();
        });
}

void ExportDialog::present(const Result<Bundle>& made) {
    const QSignalBlocker quiet(files_);
    files_->clear();
    bundle_ = made ? std::optional(*made) : std::nullopt;
    QStringList notes;
    for (const Message& note : made ? made->notes : std::vector<Message>())
        notes << textOf(note);
    notes_->say(notes.join('\n'), &Colors::warning);
    for (QWidget* each : std::initializer_list<QWidget*>{save_, files_, preview_})
        each->setEnabled(bundle_.has_value());
    if (made) {
        for (const File& file : made->files)
            files_->addItem(toQt(file.path));
        files_->setCurrentItem(files_->findItems(viewedFile_, Qt::MatchExactly).value(0, files_->item(0)));
        status_->say(verdict(), what() == What::Report ? &Colors::faint : &Colors::good);
    } else {
        status_->say(textOf(made.failure()), &Colors::error);
    }
    showFile();
}

void ExportDialog::showFile() {
    const File* file = bundle_ && files_->currentRow() >= 0 ? &bundle_->files[files_->currentRow()] : nullptr;
    copy_->setEnabled(file != nullptr && !file->isBinary);
    preview_->setContents(
        file == nullptr  ? ""
        : file->isBinary ? tr("// SPIR-V, %1").arg(bytesText(static_cast<double>(file->contents.size()))).toStdString()
                         : file->contents);
    if (file != nullptr && std::exchange(viewedFile_, toQt(file->path)) != toQt(file->path))
        preview_->setFirstVisibleLine(0);
}

QString ExportDialog::verdict() const {
    if (what() == What::Report)
        return tr("The report has the figures that the window has now, and needs no other file.");
    QStringList lines;
    for (const exporting::Variant& variant : (*checked_)->variants) {
        const Measurement& measured = variant.measured;
        const QString line =
            tr("%1 on %2 at %3: %4")
                .arg(verdictText(variant.program, measured), shortName(measured.device), sizesText(measured.sizes),
                     measured.timing ? timingText(*measured.timing) : tr("emulated, so there is no time"));
        lines << (variant.device.empty() ? line : tr("%1, with the steps for %2").arg(line, toQt(variant.device)));
    }
    return lines.join('\n');
}

std::vector<std::string> ExportDialog::inputs() const {
    const Files& files = document_.files();
    std::vector<std::string> paths =
        checked_ != nullptr && *checked_ ? (*checked_)->sources : std::vector<std::string>();
    paths.insert(paths.end(),
                 {files.enginePath(), nativePath(files.path(Files::Part::Steps)), nativePath(files.origin().document)});
    return paths;
}

bool ExportDialog::mayReplace(const std::vector<std::string>& existing, const QString& folder) {
    if (existing.empty())
        return true;
    QMessageBox box(QMessageBox::Warning, tr("Replace Files"),
                    tr("%1 has these files already. Replace them?").arg(folder), QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(toQt(existing).join(", "));
    const QPushButton* replace = box.addButton(tr("&Replace"), QMessageBox::DestructiveRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == replace;
}

void ExportDialog::save() {
    // The document can change while a question is open.
    const Bundle saved = *bundle_;
    const QDir home = QFileInfo(document_.files().suggestedPath(Files::Part::Source)).dir();
    const QFileInfo first(toQt(saved.files.front().path));
    QString path;
    const Result<std::size_t> written = attempt([&]() -> std::size_t {
        if (what() == What::Project) {
            const QString parent = QFileDialog::getExistingDirectory(
                this, tr("Make the Folder %1 In").arg(folderName(saved)), home.path());
            // Whoever picks the folder of an earlier export means that one.
            path =
                QFileInfo(parent).fileName() == folderName(saved) ? parent : QDir(parent).filePath(folderName(saved));
            if (parent.isEmpty() || !mayReplace(existingFiles(saved.files, path.toStdString()), path))
                return 0;
            return *writeFolder(saved.files, path.toStdString(), inputs());
        }
        const QString ending = what() == What::Report ? "-report." : what() == What::Kernel ? "-kernel." : "-tuned.";
        path = askSavePath(this, home.filePath(first.completeBaseName() + ending + first.suffix()),
                           {tr("%1 files (*.%2)").arg(first.suffix().toUpper(), first.suffix())});
        if (path.isEmpty())
            return 0;
        requireNoInput(path.toStdString(), inputs());
        const TextFormat format =
            what() == What::OwnFile ? document_.files().format(Files::Part::Source) : TextFormat();
        return *writeTextFile(path.toStdString(), {saved.files.front().contents, format});
    });
    if (!written)
        status_->say(tr("Nothing was saved. %1").arg(textOf(written.failure())), &Colors::error);
    else if (*written > 0)
        status_->say(tr("Saved to %1.").arg(path), &Colors::good);
}

} // namespace loopscope::views
