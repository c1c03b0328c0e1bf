// Writes an animation as numbered PNG files. Each frame is painted here, and compressed and written off the GUI thread.
#pragma once

#include "caches/animation.h"
#include "document/worker.h"

#include <QDialog>
#include <QDir>

class QLabel;
class QLineEdit;
class QProgressBar;
class QSpinBox;

namespace loopscope::views {

class Document;
class Note;

class SeriesDialog : public QDialog {
    Q_OBJECT
public:
    /// It deletes itself when it closes.
    SeriesDialog(Animation animation, Document& document, QWidget* parent);

    bool isWriting() const { return isWriting_; }
    /// While it writes, this only stops that.
    void reject() override;

private:
    QWidget* makeForm();
    int frameCount() const;
    QString fileNameOf(int frame) const;
    QImage imageOf(int frame) const;
    void summarize();
    void start();
    bool mayReplace();
    void writeNext();
    void finish(const QString& failure);
    void setWriting(bool writing);

    Animation animation_;
    QDir target_;
    QStringList earlier_; ///< The files of an earlier series that are not replaced yet.
    int written_ = 0;
    bool isWriting_ = false;
    bool isStopping_ = false;
    QLineEdit* folder_;
    QLineEdit* name_;
    QSpinBox* first_;
    QSpinBox* last_;
    QSpinBox* stride_;
    QSpinBox* width_;
    QSpinBox* height_;
    QLabel* summary_;
    QProgressBar* progress_;
    Note* outcome_;
    QWidget* form_ = nullptr;
    QPushButton* export_ = nullptr;
    QPushButton* close_ = nullptr;
    Worker worker_;
};

} // namespace loopscope::views
