#include "caches/series_dialog.h"

#include "common/note.h"
#include "common/view.h"
#include "document/document.h"
#include "document/files.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>

namespace loopscope::views {
namespace {

/// Ten seconds of film.
constexpr int usualFrames = 250;
/// A frame is laid out in about this room and then scaled, so that a larger one is sharper and its type no smaller.
constexpr QSize layoutSize(960, 540);

/// Gives the reason if it fails, and then leaves no part of a file.
QString writePng(const QImage& image, const QString& path) {
    QBuffer png;
    if (!image.save(&png, "PNG"))
        return SeriesDialog::tr("There is not enough memory for a picture of this size.");
    return writeWhole(path, png.data());
}

void setUp(QSpinBox& box, const char* id, const QString& name, int least, int most, int value) {
    box.setObjectName(id);
    box.setAccessibleName(name);
    box.setRange(least, most);
    box.setValue(value);
}

void addRow(QFormLayout& form, const QString& text, const QList<QWidget*>& fields) {
    auto* label = new QLabel(text);
    label->setBuddy(fields.front());
    auto* row = new QHBoxLayout;
    for (QWidget* field : fields)
        row->addWidget(field, field->inherits("QLabel") || field->inherits("QPushButton") ? 0 : 1);
    form.addRow(label, row);
}

} // namespace

SeriesDialog::SeriesDialog(Animation animation, Document& document, QWidget* parent)
    : QDialog(parent), animation_(std::move(animation)), folder_(new QLineEdit), name_(new QLineEdit),
      first_(new QSpinBox), last_(new QSpinBox), stride_(new QSpinBox), width_(new QSpinBox), height_(new QSpinBox),
      summary_(new QLabel), progress_(new QProgressBar), outcome_(new Note) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Export as a PNG Series"));
    const QFileInfo source(document.files().suggestedPath(Files::Part::Source));
    name_->setText(source.completeBaseName() + '-' + animation_.name);
    folder_->setText(source.absoluteDir().filePath(name_->text()));
    form_ = makeForm();
    summary_->setTextFormat(Qt::PlainText);
    summary_->setWordWrap(true);
    progress_->setAccessibleName(tr("Frames written"));
    progress_->setFormat("%v / %m");
    outcome_->setObjectName("seriesOutcome");
    auto* buttons = new QDialogButtonBox;
    export_ = buttons->addButton(tr("&Export"), QDialogButtonBox::AcceptRole);
    export_->setObjectName("exportSeries");
    close_ = buttons->addButton(QString(), QDialogButtonBox::RejectRole);
    close_->setObjectName("stopSeries");
    auto* column = new QVBoxLayout(this);
    for (QWidget* part : std::initializer_list<QWidget*>{form_, summary_, progress_, outcome_})
        column->addWidget(part);
    column->addStretch();
    column->addWidget(buttons);
    export_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &SeriesDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &SeriesDialog::reject);
    setWriting(false);
    resize(560, sizeHint().height() + (4 * fontMetrics().height()));
}

QWidget* SeriesDialog::makeForm() {
    folder_->setObjectName("seriesFolder");
    folder_->setAccessibleName(tr("Folder"));
    name_->setObjectName("seriesName");
    name_->setAccessibleName(tr("Name of the files"));
    auto* browse = new QPushButton(tr("&Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this] {
        const QString chosen = QFileDialog::getExistingDirectory(this, tr("Folder for the Frames"), folder_->text());
        if (!chosen.isEmpty())
            folder_->setText(chosen);
    });
    const int last = animation_.last;
    setUp(*first_, "seriesFirst", tr("Start of the range"), 0, last, 0);
    setUp(*last_, "seriesLast", tr("End of the range"), 0, last, last);
    setUp(*stride_, "seriesStride", tr("Stride"), 1, std::max(1, last), (last + usualFrames - 1) / usualFrames);
    setUp(*width_, "seriesWidth", tr("Width in pixels"), 320, 7680, 1920);
    setUp(*height_, "seriesHeight", tr("Height in pixels"), 180, 4320, 1080);
    stride_->setToolTip(tr("How far the animation goes on from one frame to the next"));
    auto* form = new QWidget;
    auto* rows = new QFormLayout(form);
    rows->setContentsMargins({});
    addRow(*rows, tr("&Folder:"), {folder_, browse});
    addRow(*rows, tr("&Name:"), {name_});
    addRow(*rows, animation_.rangeLabel, {first_, new QLabel("–"), last_});
    addRow(*rows, tr("S&tride:"), {stride_});
    addRow(*rows, tr("Size in &pixels:"), {width_, new QLabel("×"), height_});
    for (QLineEdit* field : {folder_, name_})
        connect(field, &QLineEdit::textChanged, this, &SeriesDialog::summarize);
    for (QSpinBox* box : {first_, last_, stride_})
        connect(box, &QSpinBox::valueChanged, this, &SeriesDialog::summarize);
    return form;
}

/// The end of the range has a frame even if the stride would pass over it.
int SeriesDialog::frameCount() const {
    return ((last_->value() - first_->value() + stride_->value() - 1) / stride_->value()) + 1;
}

QString SeriesDialog::fileNameOf(int frame) const {
    const qsizetype digits = std::max<qsizetype>(4, QString::number(frameCount()).size());
    return name_->text() + '-' + QString::number(frame + 1).rightJustified(digits, '0') + ".png";
}

QImage SeriesDialog::imageOf(int frame) const {
    QImage image(width_->value(), height_->value(), QImage::Format_RGB32);
    if (image.isNull())
        return image;
    image.fill(colors().base);
    const QSizeF room = layoutSize.expandedTo(animation_.least);
    const double scale = std::min(image.width() / room.width(), image.height() / room.height());
    QPainter painter(&image);
    painter.scale(scale, scale);
    animation_.paint(painter, image.size() / scale,
                     std::min(last_->value(), first_->value() + (frame * stride_->value())));
    return image;
}

void SeriesDialog::summarize() {
    QString flaw;
    if (folder_->text().trimmed().isEmpty())
        flaw = tr("Choose a folder.");
    else if (name_->text().trimmed().isEmpty() || name_->text().contains('/'))
        flaw = tr("The files need a name without a slash.");
    else if (first_->value() > last_->value())
        flaw = tr("The range ends before it starts.");
    summary_->setText(flaw.isEmpty()
                          ? tr("Frames: %1, from %2 to %3")
                                .arg(QString::number(frameCount()), fileNameOf(0), fileNameOf(frameCount() - 1))
                          : flaw);
    export_->setEnabled(flaw.isEmpty() && !isWriting_);
}

void SeriesDialog::start() {
    const QString typed = folder_->text();
    target_.setPath(typed == "~" || typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed);
    std::error_code error;
    std::filesystem::create_directories(target_.filesystemAbsolutePath(), error);
    if (error) {
        outcome_->say(
            tr("The folder %1 cannot be made: %2").arg(target_.absolutePath(), qt_error_string(error.value())),
            &Colors::error);
        return;
    }
    const QRegularExpression numbered('^' + QRegularExpression::escape(name_->text()) + R"(-\d{4,}\.png$)");
    target_.refresh();
    earlier_ = target_.entryList(QDir::Files | QDir::Hidden | QDir::System).filter(numbered);
    if (!earlier_.isEmpty() && !mayReplace())
        return;
    written_ = 0;
    isStopping_ = false;
    outcome_->say({});
    progress_->setRange(0, frameCount());
    setWriting(true);
    writeNext();
}

bool SeriesDialog::mayReplace() {
    QMessageBox box(QMessageBox::Question, tr("Replace the Series"),
                    tr("The folder has a series of this name already, from %1 to %2. Replace all of its files?")
                        .arg(earlier_.first(), earlier_.last()),
                    QMessageBox::Yes | QMessageBox::Cancel, this);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    return box.exec() == QMessageBox::Yes;
}

void SeriesDialog::writeNext() {
    progress_->setValue(written_);
    if (isStopping_ || written_ == frameCount()) {
        finish({});
        return;
    }
    const QString path = target_.absoluteFilePath(fileNameOf(written_));
    worker_.run([path, image = imageOf(written_)](const std::stop_token&) { return writePng(image, path); },
                [this, path](const QString& failure) {
                    if (!failure.isEmpty()) {
                        finish(tr("%1 cannot be written: %2").arg(path, failure));
                        return;
                    }
                    earlier_.removeOne(fileNameOf(written_++));
                    writeNext();
                });
}

void SeriesDialog::finish(const QString& failure) {
    setWriting(false);
    const QString count = tr("Frames written: %1 of %2.").arg(written_).arg(frameCount());
    if (!failure.isEmpty()) {
        outcome_->say(failure + '\n' + count, &Colors::error);
    } else if (written_ < frameCount()) {
        outcome_->say(tr("The export was stopped.") + '\n' + count, &Colors::warning);
    } else {
        // What is left of a longer series would play on after this one.
        earlier_.removeIf([this](const QString& name) { return target_.remove(name); });
        if (earlier_.isEmpty())
            outcome_->say(tr("The series is in %1.").arg(target_.absolutePath()) + '\n' + count, &Colors::good);
        else
            outcome_->say(tr("%1, of the earlier series, cannot be removed.").arg(earlier_.first()) + '\n' + count,
                          &Colors::warning);
    }
}

void SeriesDialog::setWriting(bool writing) {
    isWriting_ = writing;
    if (writing)
        close_->setFocus();
    form_->setEnabled(!writing);
    progress_->setVisible(writing);
    close_->setText(writing ? tr("&Stop") : tr("&Close"));
    summarize();
}

void SeriesDialog::reject() {
    if (isWriting_)
        isStopping_ = true;
    else
        QDialog::reject();
}

} // namespace loopscope::views
