#include "onednn_log/log_dialog.h"

#include "common/note.h"
#include "document/advisor.h"
#include "document/document.h"
#include "document/files.h"
#include "document/measurements.h"
#include "document/text.h"
#include "transform/schedule.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>

namespace loopscope::views {
namespace {

using namespace onednn;

FigureTable tableOf(const VerboseLog& log) {
    FigureTable table{.columns = {{LogDialog::tr("Time"), LogDialog::tr("Of all calls, as the log has them")},
                                  {LogDialog::tr("Calls"), {}, 0},
                                  {LogDialog::tr("Primitive")},
                                  {LogDialog::tr("Types")},
                                  {LogDialog::tr("Implementation")},
                                  {LogDialog::tr("AMX")},
                                  {LogDialog::tr("Shape")}}};
    const double total = std::max(log.seconds(), 1e-12);
    for (const LogRow& row : log.rows) {
        const AmxUse use = amxUseOf(row, log);
        const bool used = use.kind == AmxUse::Kind::Used;
        table.rows.push_back(
            {{{.text =
                   LogDialog::tr("%1 (%2 %)").arg(secondsText(row.seconds)).arg(100 * row.seconds / total, 0, 'f', 1),
               .number = row.seconds,
               .bar = row.seconds / total},
              {.text = QString::number(row.calls), .number = static_cast<double>(row.calls)},
              {toQt(row.primitive), toQt(row.propagation)},
              {toQt(row.typesText())},
              {toQt(row.implementation), toQt(row.attributes)},
              {.text = (used ? "✓ " : "") + textOf(use.text), .ink = used ? &Colors::good : &Colors::warning},
              {toQt(row.problem), toQt(row.problem)}}});
    }
    return table;
}

} // namespace

LogDialog::LogDialog(Document& document, std::function<bool()> mayDiscard, QWidget* parent)
    : QDialog(parent), document_(document), mayDiscard_(std::move(mayDiscard)), model_(new FigureModel(this)),
      view_(new FigureTableView), summary_(new Note), choice_(new Note),
      open_(new QPushButton(tr("Open as a &Kernel"))) {
    setWindowTitle(tr("oneDNN Log"));
    resize(1100, 480);
    view_->setModel(model_);
    view_->setAccessibleName(tr("Primitives by time"));
    view_->setWordWrap(false);
    view_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    view_->horizontalHeader()->setStretchLastSection(true);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->setPlaceholder(
        tr("Run your program with ONEDNN_VERBOSE=1, and open or paste what it prints. Other output may be mixed in."));
    summary_->setObjectName("logSummary");
    choice_->setObjectName("logChoice");
    open_->setObjectName("openRow");
    open_->setEnabled(false);

    auto* buttons = new QHBoxLayout;
    const auto add = [&](const QString& text, void (LogDialog::*act)()) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        buttons->addWidget(button);
        return button;
    };
    add(tr("&Open a File…"), &LogDialog::askForFile)->setObjectName("openLog");
    add(tr("&Paste"), &LogDialog::paste)->setObjectName("pasteLog");
    addAction(tr("Paste"), QKeySequence::Paste, this, &LogDialog::paste);
    buttons->addStretch();
    open_->setAutoDefault(false);
    buttons->addWidget(open_);
    add(tr("Close"), &LogDialog::reject);
    auto* column = new QVBoxLayout(this);
    column->addWidget(summary_);
    column->addWidget(view_, 1);
    column->addWidget(choice_);
    column->addLayout(buttons);
    connect(open_, &QPushButton::clicked, this, &LogDialog::openChoice);
    connect(view_, &QAbstractItemView::activated, this, &LogDialog::openChoice);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &LogDialog::describeChoice);
}

void LogDialog::askForFile() {
    const QString path = QFileDialog::getOpenFileName(this, tr("Open a oneDNN Log"));
    if (!path.isEmpty())
        read([file = QFile::encodeName(path).toStdString()] { return readTextFile(file)->text; });
}

void LogDialog::paste() {
    read([text = QApplication::clipboard()->text()] { return text.toStdString(); });
}

void LogDialog::read(std::function<std::string()> text) {
    summary_->say(tr("Reading…"));
    worker_.run(
        [text = std::move(text)](const std::stop_token&) { return attempt([&] { return *readVerboseLog(text()); }); },
        [this](const Result<VerboseLog>& log) { adopt(log); });
}

void LogDialog::adopt(const Result<VerboseLog>& log) {
    if (!log) {
        summary_->say(log_.rows.empty()
                          ? textOf(log.failure())
                          : tr("%1 The table is still that of the log before.").arg(textOf(log.failure())),
                      &Colors::error);
        return;
    }
    log_ = *log;
    model_->setTable(tableOf(log_));
    view_->resizeColumnsToContents();
    view_->selectRow(0);
    view_->setFocus();
    QStringList origin{toQt(log_.version), toQt(log_.isa)};
    origin.removeAll({});
    summary_->say((origin.join(", ") + '\n' + textsOf(summaryOf(log_)).join(' ')).trimmed(),
                  log_.unreadLines.empty() ? &Colors::accent : &Colors::warning);
    describeChoice();
}

std::optional<Result<OpenedRow>> LogDialog::chosen() const {
    const QModelIndexList rows = view_->selectionModel()->selectedRows();
    return rows.isEmpty() ? std::nullopt : std::optional(openRow(log_.rows[rows[0].row()]));
}

void LogDialog::describeChoice() {
    const auto opened = chosen();
    open_->setEnabled(opened && *opened);
    choice_->say(!opened ? "" : (*opened ? textsOf((*opened)->notes).join(' ') : textOf(opened->failure())));
}

void LogDialog::openChoice() {
    const auto opened = chosen();
    if (!opened || !*opened || !mayDiscard_())
        return;
    const auto& [kernel, notes] = **opened;
    const std::vector<Step> steps = *parseSchedule(toQt(kernel.steps).join('\n').toStdString());
    document_.files().openBlank(toQt(kernel.name) + ".c");
    document_.edit(tr("open a row of the log"), [&steps, &source = (*opened)->kernel.source](Draft& draft) {
        draft.source = source;
        for (const Step& step : steps)
            draft.history.entries.push_back({.step = step});
        draft.viewedRow = static_cast<int>(steps.size());
    });
    if (!steps.empty())
        document_.measurements().choose({.id = "amx"}, true);
    if (!notes.empty())
        document_.advisor().announce(Notice{.tone = Notice::Tone::Info,
                                            .title = tr("This kernel has the primitive's shape, but is not all of it."),
                                            .text = textsOf(notes).join(' ')});
    accept();
}

} // namespace loopscope::views
