// How the source is read (-I, -D) and how it is run (compiler flags, threads, the scalars' values).
#pragma once

#include <QDialog>

#include <map>

class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace loopscope::views {

class Document;
class Note;

class OptionsDialog : public QDialog {
    Q_OBJECT
public:
    OptionsDialog(Document& document, QWidget* parent);

    /// Makes one undoable edit, or says what is wrong and stays open.
    void accept() override;

private:
    Document& document_;
    QPlainTextEdit* folders_;
    QPlainTextEdit* defines_;
    QLineEdit* flags_;
    QSpinBox* threads_;
    std::map<std::string, QLineEdit*> scalars_;
    Note* fault_;
};

} // namespace loopscope::views
