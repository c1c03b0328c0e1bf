// How the source is read (-I, -D), how it is run (compiler flags, threads, pacing), and on what data (scalars, .npy
// files).
#pragma once

#include <QDialog>
#include <QDir>

#include <map>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace loopscope {
struct Variable;
}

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
    QWidget* makeData();
    void addScalar(QFormLayout& form, const Variable& scalar);
    void addArray(QFormLayout& form, const Variable& array);
    void complain(QLineEdit& field, const QString& why);

    Document& document_;
    QDir home_; ///< The source's folder, where relative paths start.
    QPlainTextEdit* folders_;
    QPlainTextEdit* defines_;
    QLineEdit* flags_;
    QSpinBox* threads_;
    QComboBox* cacheState_;
    QDoubleSpinBox* coolDown_;
    QDoubleSpinBox* sustain_;
    std::map<std::string, QLineEdit*> scalars_;
    std::map<std::string, QLineEdit*> arrays_;
    Note* fault_;
};

} // namespace loopscope::views
