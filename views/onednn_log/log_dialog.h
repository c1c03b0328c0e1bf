// An ONEDNN_VERBOSE log as a table of primitives by time, any of which can become the document.
#pragma once

#include "common/figure_table.h"
#include "document/worker.h"
#include "frontend/onednn/verbose_log.h"

#include <QDialog>

class QPushButton;

namespace loopscope::views {

class Document;
class Note;

class LogDialog : public QDialog {
    Q_OBJECT
public:
    /// `mayDiscard` is asked before the document is replaced.
    LogDialog(Document& document, std::function<bool()> mayDiscard, QWidget* parent);

    const FigureTable& table() const { return model_->table(); }

private:
    void askForFile();
    void paste();
    /// `text` is called on a worker's thread.
    void read(std::function<std::string()> text);
    void adopt(const Result<onednn::VerboseLog>& log);
    /// Nothing while no row is chosen.
    std::optional<Result<onednn::OpenedRow>> chosen() const;
    void describeChoice();
    void openChoice();

    Document& document_;
    std::function<bool()> mayDiscard_;
    onednn::VerboseLog log_;
    FigureModel* model_;
    FigureTableView* view_;
    Note* summary_;
    Note* choice_;
    QPushButton* open_;
    Worker worker_;
};

} // namespace loopscope::views
