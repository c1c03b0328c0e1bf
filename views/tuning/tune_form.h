// Where a search starts from, and what bounds it.
#pragma once

#include "tune/search.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QSpinBox;

namespace loopscope::views {

class Document;

class TuneForm : public QWidget {
    Q_OBJECT
public:
    explicit TuneForm(Document& document);

    /// All but the kernel, the options and the caches.
    Result<tune::SearchRequest> request() const;

signals:
    void submitted();

private:
    enum class Start { ShownStep, Original, Typed };

    QLayout* makeStartRow();
    QLayout* makeBoundsRow();
    void startFrom(Start start);
    void followDocument();
    void addRanges();

    Document& document_;
    QComboBox* start_;
    QLineEdit* steps_;
    QCheckBox* onlyRanges_;
    QSpinBox* budget_;
    QSpinBox* threads_;
    QSpinBox* seed_;
    QLineEdit* mostCode_;
    QCheckBox* resume_;
};

} // namespace loopscope::views
