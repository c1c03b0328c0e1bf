// The registers of a block product, laid out as the product is: the row operand at the left, the column operand on top,
// the sums where they meet, and the free ones aside.
#pragma once

#include "ir/block_product.h"

#include <QWidget>

namespace loopscope::views {

class RegisterMap : public QWidget {
    Q_OBJECT
public:
    enum class Role { Sums, RowOperand, ColumnOperand, Products, Free };
    struct Register {
        Role role = Role::Free;
        QPoint place; ///< In the grid.
    };

    explicit RegisterMap(const BlockProduct& product);

    /// All that the processor has.
    const std::vector<Register>& registers() const { return registers_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// What it holds, and in what shape.
    std::pair<QString, QString> wordsFor(Role role) const;

    BlockProduct product_;
    std::vector<Register> registers_;
    QSize grid_;
};

} // namespace loopscope::views
