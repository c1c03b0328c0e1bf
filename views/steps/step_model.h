// The history as a list: the original, then a row for each step. Checking a row enables its step, and editing its text
// replaces it.
#pragma once

#include "transform/step.h"

#include <QAbstractListModel>

namespace loopscope::views {

class Document;

class StepModel : public QAbstractListModel {
    Q_OBJECT
public:
    enum Role {
        StateRole = Qt::UserRole,
        FigureRole, ///< The original's time, or a step's gain, on the first chosen device.
        StaleRole,  ///< Whether that figure is out of date.
    };
    enum class State { Applies, Disabled, Fails, Unreached };

    explicit StepModel(Document& document);

    int rowCount(const QModelIndex& parent = {}) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// Null for the original.
    const Step* stepAt(int row) const;

private:
    void follow();
    State stateOf(int row) const;
    QVariant figureOf(int row, int role) const;
    QString tipOf(int row) const;

    struct Row {
        int id = 0;
        Step step;
        bool enabled = true;
        QString comment;
    };
    Document& document_;
    std::vector<Row> rows_{Row()};
};

} // namespace loopscope::views
