// oneDNN beside the shown step: whether it used AMX, both times, and a cap on its instructions that measures again.
#pragma once

#include "document/errand.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace loopscope::views {

class Badge;
class Meters;

class LibraryPanel : public QWidget {
    Q_OBJECT
public:
    explicit LibraryPanel(Document& document);

    /// `own` is the shown step's result on a CPU; null until it has a time.
    void present(const Measurement* own);

signals:
    /// It wants to be presented again.
    void changed();

private:
    std::string cap() const;
    void measureUnderCap();
    /// From the document's own measurements.
    QString whyNone() const;
    void showLibrary(const Measurement& measured, const Measurement* own);
    void showNone(const QString& why);

    Document& document_;
    Errand errand_{document_};
    std::optional<Result<Measurement>> capped_;
    QComboBox* caps_;
    Badge* badge_;
    Meters* meters_;
    QLabel* words_;
};

} // namespace loopscope::views
