// A form for any step, made from its description. It shows the step as text, and whether it would be accepted.
#pragma once

#include "document/draft.h"
#include "document/worker.h"

#include <QDialog>

class QLabel;

namespace loopscope::views {

class Document;
class Note;
class StepField;

class StepForm : public QDialog {
    Q_OBJECT
public:
    /// Opens a form for a new step after the shown row, starting from that loop if it is one.
    static void add(Document& document, const StepDescription& description, const std::string& loop, QWidget* parent);
    /// Opens a form for the step in that row.
    static void change(Document& document, int row, QWidget* parent);

    QString text() const;

private:
    StepForm(Document& document, VariantPtr base, const Step& start, QWidget* parent);
    void check();

    Document& document_;
    VariantPtr base_;
    Step start_;
    std::vector<StepField*> fields_;
    QLabel* preview_;
    Note* verdict_;
    QPushButton* apply_;
    Worker checker_;
    bool closed_ = false;
};

} // namespace loopscope::views
