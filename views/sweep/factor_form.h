// Where the factors of a sweep are chosen: a drop-down list and its values for each.
#pragma once

#include "sweep/sweep_plan.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace loopscope::views {

class FactorForm : public QWidget {
    Q_OBJECT
public:
    /// Two rows are always there; the others show when typed steps have more ranges.
    static constexpr int mostFactors = 4;

    explicit FactorForm(Document& document);

    /// With the values as they are typed.
    std::vector<Candidate> picked() const;
    void pick(const std::vector<Candidate>& candidates);

signals:
    void submitted();

private:
    struct Row {
        QLabel* caption = nullptr;
        QComboBox* factor = nullptr;
        QLineEdit* values = nullptr;
    };
    void followDocument();
    void list(const std::vector<Candidate>& wanted);
    const Candidate* candidateIn(const Row& row) const;
    void suggestValues();
    void keepValues(const Row& row);

    Document& document_;
    std::vector<Candidate> candidates_;
    std::vector<Row> rows_;
    bool touched_ = false; ///< Until then, it offers the likeliest factor.
};

} // namespace loopscope::views
