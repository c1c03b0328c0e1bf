#include "shell/options_dialog.h"

#include "common/note.h"
#include "document/document.h"
#include "document/files.h"
#include "document/text.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QProcess>
#include <QSpinBox>

#include <cmath>

namespace loopscope::views {
namespace {

QPlainTextEdit* linesField(const std::vector<std::string>& lines, const QString& hint) {
    auto* field = new QPlainTextEdit;
    for (const std::string& line : lines)
        field->appendPlainText(toQt(line));
    field->setPlaceholderText(hint);
    field->setTabChangesFocus(true);
    field->setFixedHeight((4 * field->fontMetrics().lineSpacing()) + 6);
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

} // namespace

OptionsDialog::OptionsDialog(Document& document, QWidget* parent)
    : QDialog(parent), document_(document),
      folders_(linesField(document.draft().reading.includeFolders, tr("One folder a line"))),
      defines_(linesField(document.draft().reading.defines, tr("One a line, such as N=100"))),
      flags_(new QLineEdit(joined(document.draft().running.compilerFlags))), threads_(new QSpinBox), fault_(new Note) {
    const RunOptions& running = document.draft().running;
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Options"));
    flags_->setPlaceholderText(joined(RunOptions().compilerFlags));
    flags_->setMinimumWidth(400);
    threads_->setRange(0, 1024);
    threads_->setSpecialValueText(tr("Every core"));
    threads_->setValue(running.threads);

    auto* form = new QFormLayout(this);
    const auto add = [form](const QString& id, const QString& label, QWidget* field) {
        field->setObjectName(id);
        form->addRow(label, field);
    };
    add("folders", tr("&Include folders (-I)"), folders_);
    add("defines", tr("&Macros (-D)"), defines_);
    add("flags", tr("Compiler &flags"), flags_);
    add("threads", tr("&Threads for parallel loops"), threads_);
    for (const Variable* variable :
         document.kernel() != nullptr ? document.kernel()->arguments() : std::vector<const Variable*>()) {
        if (variable->role != Variable::Role::Scalar)
            continue;
        auto* field = scalars_[variable->name] = new QLineEdit;
        field->setPlaceholderText(variable->suggestedValue ? QString::number(*variable->suggestedValue)
                                                           : tr("Test data"));
        if (const auto given = running.scalars.find(variable->name); given != running.scalars.end())
            field->setText(QString::number(given->second, 'g', QLocale::FloatingPointShortest));
        add("scalar " + toQt(variable->name), tr("Value of %1").arg(toQt(variable->name)), field);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &OptionsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(fault_);
    form->addRow(buttons);
}

void OptionsDialog::accept() {
    RunOptions running{.threads = threads_->value()};
    for (const auto& [name, field] : scalars_) {
        if (field->text().trimmed().isEmpty())
            continue;
        bool isNumber = false;
        running.scalars[name] = field->text().toDouble(&isNumber);
        if (!isNumber || !std::isfinite(running.scalars[name])) {
            fault_->say(tr("The value of %1 must be a number, such as 1.5.").arg(toQt(name)), &Colors::error);
            field->setFocus();
            return;
        }
    }
    if (const QStringList flags = QProcess::splitCommand(flags_->text()); !flags.isEmpty()) {
        running.compilerFlags.clear();
        for (const QString& flag : flags)
            running.compilerFlags.push_back(flag.toStdString());
    }
    ReadOptions reading{.function = document_.draft().reading.function};
    const QDir home = QFileInfo(document_.files().suggestedPath(Files::Part::Source)).dir();
    for (const QString& folder : linesOf(*folders_, "-I"))
        reading.includeFolders.push_back(home.absoluteFilePath(folder).toStdString());
    for (const QString& define : linesOf(*defines_, "-D"))
        reading.defines.push_back(define.toStdString());
    document_.edit(tr("change options"), [&](Draft& draft) {
        draft.reading = reading;
        draft.running = running;
    });
    QDialog::accept();
}

} // namespace loopscope::views
