// Previews and saves an export of the shown stage. It follows the document while it is open, and offers nothing that
// has not passed its check since the last change.
#pragma once

#include "document/errand.h"
#include "document/worker.h"
#include "export/export.h"

#include <QDialog>

class QButtonGroup;
class QLineEdit;
class QListWidget;
class QPushButton;

namespace loopscope::views {

class CodeEditor;
class DeviceChooser;
class Note;

class ExportDialog : public QDialog {
    Q_OBJECT
public:
    enum class What { Project, Kernel, OwnFile, Report };

    ExportDialog(Document& document, QWidget* parent);

    /// Null while there is nothing to save.
    const exporting::Bundle* bundle() const { return bundle_ ? &*bundle_ : nullptr; }

private:
    What what() const;
    QWidget* makeChoices();
    QWidget* makePreview();

    /// Withdraws the preview, and makes a new one after a pause.
    void invalidate();
    void recheck();
    void refresh();
    void check();
    void present(const Result<exporting::Bundle>& made);
    void showFile();
    QString verdict() const;

    void save();
    bool mayReplace(const std::vector<std::string>& existing, const QString& folder);
    std::vector<std::string> inputs() const;

    Document& document_;
    QButtonGroup* whats_;
    DeviceChooser* device_;
    QLineEdit* name_;
    QWidget* schedules_ = nullptr;
    QListWidget* files_;
    CodeEditor* preview_;
    Note* status_;
    Note* notes_;
    QPushButton* copy_ = nullptr;
    QPushButton* save_ = nullptr;
    QTimer* pause_;

    std::shared_ptr<const Result<exporting::Checked>> checked_;
    std::optional<exporting::Bundle> bundle_;
    QString viewedFile_;
    Errand errand_;
    Worker writer_;
};

} // namespace loopscope::views
