// The launch size of a `.cl` file's kernel, below its source. What the file itself says stands in the fields until the
// user types something else.
#pragma once

#include "document/worker.h"
#include "frontend/opencl_file.h"

#include <QWidget>

class QGridLayout;
class QLineEdit;
class QPushButton;
class QToolButton;

namespace loopscope::views {

class Document;

/// Equal for drafts whose files hold the same kernels.
std::string sourceKeyOf(const Document& document);

class LaunchPanel : public QWidget {
    Q_OBJECT
public:
    explicit LaunchPanel(Document& document);

private:
    QLineEdit* addField(QGridLayout& grid, int place, const QString& label, const QString& name);
    void findForm();
    void makeLengths();
    void fill();
    /// The user's values, and the file's where they have none.
    LaunchSize inForce() const;
    /// With the suggestions for what is missing.
    LaunchSize withSuggestions() const;
    void change(const LaunchSize& launch);
    void sendFields();
    void writeIntoSource();

    Document& document_;
    std::optional<LaunchForm> form_;
    std::string formKey_; ///< What `form_` was found from.
    QLineEdit* global_;
    QLineEdit* local_;
    QWidget* lengthRows_ = nullptr;
    std::map<std::string, QLineEdit*> lengths_;
    QToolButton* showLengths_;
    QPushButton* suggest_;
    QPushButton* keep_;
    Worker finder_;
};

} // namespace loopscope::views
