#include "shell/options_dialog.h"

#include "common/note.h"
#include "device/as_written.h"
#include "document/document.h"
#include "document/files.h"
#include "document/text.h"
#include "ir/expr_text.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QGroupBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QScrollArea>
#include <QSpinBox>
#include <QToolButton>

#include <cmath>

namespace loopscope::views {
namespace {

QPlainTextEdit* linesField(const std::vector<std::string>& lines, const QString& hint) {
    auto* field = new QPlainTextEdit(toQt(lines).join('\n'));
    field->setPlaceholderText(hint);
    field->setTabChangesFocus(true);
    field->setFixedHeight((4 * field->fontMetrics().lineSpacing()) + 6);
    return field;
}

QDoubleSpinBox* secondsField(double seconds, const QString& zero) {
    auto* field = new QDoubleSpinBox;
    field->setRange(0, mostPacingSeconds);
    field->setDecimals(1);
    field->setSingleStep(5);
    field->setSuffix(OptionsDialog::tr(" s"));
    field->setSpecialValueText(zero);
    field->setValue(seconds);
    return field;
}

/// Its lines, without the compiler's switch where the user has typed that too.
QStringList linesOf(const QPlainTextEdit& field, const QString& option) {
    QStringList lines;
    for (const QString& typed : field.toPlainText().split('\n')) {
        const QString line = typed.trimmed();
        if (!line.startsWith(option))
            lines << line;
        else
            for (const QString& word : QProcess::splitCommand(line))
                lines << (word.startsWith(option) ? word.mid(option.size()) : word);
    }
    lines.removeAll({});
    return lines;
}

/// The inverse of QProcess::splitCommand.
QString joined(const std::vector<std::string>& words) {
    QStringList quoted;
    for (const std::string& word : words) {
        const QString text = toQt(word).replace('"', R"(""")");
        quoted << (text.contains(' ') ? '"' + text + '"' : text);
    }
    return quoted.join(' ');
}

QToolButton* browseButton(const QString& name, const std::function<void()>& browse) {
    auto* button = new QToolButton;
    button->setIcon(icon("open"));
    button->setToolTip(plainTip(name));
    button->setAccessibleName(name);
    QObject::connect(button, &QToolButton::clicked, button, browse);
    return button;
}

void addRow(QFormLayout& form, const QString& id, const QString& text, QWidget* field, QWidget* button = nullptr) {
    field->setObjectName(id);
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setBuddy(field);
    label->setMinimumWidth(170);
    auto* row = new QHBoxLayout;
    row->addWidget(field);
    if (button != nullptr)
        row->addWidget(button, 0, Qt::AlignTop);
    form.addRow(label, row);
}

/// "float A[n][m]"
QString declarationOf(const Variable& variable) {
    std::string text = std::string(cName(variable.type)) + ' ' + variable.name;
    for (const Expr& extent : variable.extents)
        text += '[' + toText(extent) + ']';
    return plainLabel(toQt(text));
}

} // namespace

OptionsDialog::OptionsDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document), home_(QFileInfo(document.files().suggestedPath(Files::Part::Source)).dir()),
      folders_(linesField(document.draft().reading.includeFolders, tr("One folder a line"))),
      defines_(linesField(document.draft().reading.defines, tr("One a line, such as N=100"))),
      flags_(new QLineEdit(joined(document.draft().running.compilerFlags))), threads_(new QSpinBox),
      cacheState_(new QComboBox), coolDown_(secondsField(document.draft().running.pacing.coolDownSeconds, tr("None"))),
      sustain_(secondsField(document.draft().running.pacing.sustainSeconds, tr("Until the time is steady"))),
      fault_(new Note) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Options"));
    flags_->setPlaceholderText(joined(RunOptions().compilerFlags));
    flags_->setMinimumWidth(400);
    threads_->setRange(0, 1024);
    threads_->setSpecialValueText(tr("Every core"));
    threads_->setValue(document.draft().running.threads);

    auto* column = new QVBoxLayout(this);
    const auto addGroup = [column](const QString& title) {
        auto* group = new QGroupBox(title);
        column->addWidget(group);
        return new QFormLayout(group);
    };
    QFormLayout& reading = *addGroup(tr("Reading"));
    addRow(reading, "folders", tr("&Include folders (-I)"), folders_, browseButton(tr("Add a folder"), [this] {
               const QString folder = QFileDialog::getExistingDirectory(this, tr("Include Folder"), home_.path());
               if (!folder.isEmpty())
                   folders_->appendPlainText(folder);
           }));
    addRow(reading, "defines", tr("&Macros (-D)"), defines_);
    QFormLayout& running = *addGroup(tr("Running"));
    addRow(running, "flags", tr("Compiler &flags"), flags_);
    addRow(running, "threads", tr("&Threads for parallel loops"), threads_);
    cacheState_->addItems({tr("Warm: as the run before has left them"), tr("Cold: emptied before each run")});
    cacheState_->setCurrentIndex(document.draft().running.pacing.coldCaches ? 1 : 0);
    coolDown_->setToolTip(tr("A rest before each series of timed runs, for a device that heats up"));
    sustain_->setToolTip(tr("Runs at least this long, and reports the burst and the sustained time"));
    addRow(running, "cacheState", tr("&Caches"), cacheState_);
    addRow(running, "coolDown", tr("Cool-&down"), coolDown_);
    addRow(running, "sustain", tr("&Sustain for"), sustain_);
    if (document.kernel() != nullptr)
        addGroup(tr("Data"))->addRow(makeData());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &OptionsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    column->addWidget(fault_);
    column->addWidget(buttons);
}

QWidget* OptionsDialog::makeData() {
    auto* rows = new QWidget;
    auto* form = new QFormLayout(rows);
    form->setContentsMargins({});
    for (const Variable* variable : document_.kernel()->arguments()) {
        if (device::isConstantOfFile(*document_.kernel(), *variable))
            continue;
        if (!variable->extents.empty())
            addArray(*form, *variable);
        else if (variable->role != Variable::Role::Size)
            addScalar(*form, *variable);
    }
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(rows);
    area->viewport()->setAutoFillBackground(false);
    rows->setAutoFillBackground(false);
    area->setFixedHeight(std::min(rows->sizeHint().height(), 220));
    return area;
}

void OptionsDialog::addScalar(QFormLayout& form, const Variable& scalar) {
    auto* field = scalars_[scalar.name] = new QLineEdit;
    field->setPlaceholderText(scalar.suggestedValue ? QString::number(*scalar.suggestedValue)
                                                    : tr("Test data, or a number"));
    const auto& given = document_.draft().running.scalars;
    if (given.contains(scalar.name))
        field->setText(QString::number(given.at(scalar.name), 'g', QLocale::FloatingPointShortest));
    addRow(form, "scalar " + toQt(scalar.name), declarationOf(scalar), field);
}

void OptionsDialog::addArray(QFormLayout& form, const Variable& array) {
    auto* field = arrays_[array.name] = new QLineEdit;
    field->setPlaceholderText(tr("Test data, or a .npy file"));
    const auto& given = document_.draft().running.inputs;
    if (given.contains(array.name))
        field->setText(toQt(given.at(array.name)));
    const QString title = tr("Load %1").arg(toQt(array.name));
    addRow(form, "array " + toQt(array.name), declarationOf(array), field, browseButton(title, [this, field, title] {
               const QString path = QFileDialog::getOpenFileName(this, title, home_.path(), tr("NumPy array (*.npy)"));
               if (!path.isEmpty())
                   field->setText(path);
           }));
}

void OptionsDialog::complain(QLineEdit& field, const QString& why) {
    fault_->say(why, &Colors::error);
    field.setFocus();
}

void OptionsDialog::accept() {
    // With no kernel there are no fields for its data, which then stays as it is.
    RunOptions running = document_.draft().running;
    running.threads = threads_->value();
    running.pacing = {cacheState_->currentIndex() == 1, coolDown_->value(), sustain_->value()};
    for (const auto& [name, field] : scalars_) {
        running.scalars.erase(name);
        if (field->text().trimmed().isEmpty())
            continue;
        bool isNumber = false;
        running.scalars[name] = field->text().toDouble(&isNumber);
        if (!isNumber || !std::isfinite(running.scalars[name])) {
            complain(*field, tr("The value of %1 must be a number, such as 1.5.").arg(toQt(name)));
            return;
        }
    }
    for (const auto& [name, field] : arrays_) {
        running.inputs.erase(name);
        if (field->text().trimmed().isEmpty())
            continue;
        const QString path = home_.absoluteFilePath(field->text().trimmed());
        if (!QFileInfo(path).isFile()) {
            complain(*field, tr("There is no file %1.").arg(path));
            return;
        }
        running.inputs[name] = path.toStdString();
    }
    const QStringList flags = QProcess::splitCommand(flags_->text());
    running.compilerFlags = flags.isEmpty() ? RunOptions().compilerFlags : fromQt(flags);
    ReadOptions reading = document_.draft().reading;
    reading.defines = fromQt(linesOf(*defines_, "-D"));
    reading.includeFolders.clear();
    for (const QString& folder : linesOf(*folders_, "-I"))
        reading.includeFolders.push_back(home_.absoluteFilePath(folder).toStdString());
    document_.edit(tr("change options"), [&](Draft& draft) {
        draft.reading = reading;
        draft.running = running;
    });
    QDialog::accept();
}

} // namespace loopscope::views
