#include "matrix_unit/register_map.h"

#include "common/theme.h"
#include "document/text.h"
#include "explain/product_words.h"

#include <QPainter>

namespace loopscope::views {
namespace {

using enum RegisterMap::Role;

QColor colorOf(RegisterMap::Role role) {
    switch (role) {
    case Sums: return colors().accent;
    case RowOperand: return colors().arrays.at(0);
    case ColumnOperand: return colors().arrays.at(3);
    case Products:
    case Free: break;
    }
    return colors().faint;
}

} // namespace

RegisterMap::RegisterMap(const BlockProduct& product) : product_(product) {
    const RegisterUse use = registerUseOf(product);
    for (int column = 1; column <= use.columnOperand; ++column) {
        registers_.push_back({ColumnOperand, {column, 0}});
        for (int row = 1; row <= product.rowRegisters; ++row)
            registers_.push_back({Sums, {column, row}});
    }
    for (int row = 1; row <= use.rowOperand; ++row)
        registers_.push_back({RowOperand, {0, row}});
    const int rows = std::max(product.rowRegisters + 1, product.registersAvailable() / 4);
    for (int at = 0; at < use.products + use.free; ++at)
        registers_.push_back({at < use.products ? Products : Free, {use.columnOperand + 1 + (at / rows), at % rows}});
    grid_ = {0, 0};
    for (const Register& each : registers_)
        grid_ = grid_.expandedTo({each.place.x() + 1, each.place.y() + 1});
    const int line = QFontMetrics(smallFont()).height();
    const int lines = product.instructions == InstructionSet::Amx ? 6 : grid_.height() <= 9 ? 2 : 1;
    setFixedHeight(grid_.height() * ((lines * line) + 12));
    setMinimumWidth(grid_.width() * 5 * line);
    setAccessibleName(textOf(registersText(product)));
}

std::pair<QString, QString> RegisterMap::wordsFor(Role role) const {
    const auto shape = [](int rows, int columns, Type type) {
        return QString("%1 × %2 %3").arg(rows).arg(columns).arg(toQt(std::string(shortName(type))));
    };
    const int rows = product_.rows() / product_.rowRegisters;
    const int columns = product_.columns() / product_.columnRegisters;
    switch (role) {
    case Sums: return {tr("sums"), shape(rows, columns, product_.sumType())};
    case RowOperand:
        return {product_.instructions == InstructionSet::Amx ? tr("rows") : tr("each row"),
                shape(rows, product_.depthStep(), product_.rowType)};
    case ColumnOperand: return {tr("columns"), shape(product_.depthStep(), columns, product_.columnType)};
    case Products: return {tr("products"), shape(rows, columns, product_.sumType())};
    case Free: break;
    }
    return {tr("free"), {}};
}

void RegisterMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFont());
    const QFontMetrics metrics = painter.fontMetrics();
    const QSizeF cell(std::min(width() / grid_.width(), 10 * metrics.height()), 1.0 * height() / grid_.height());
    for (const auto& [role, place] : registers_) {
        const QRectF box = QRectF({place.x() * cell.width(), place.y() * cell.height()}, cell).adjusted(1, 2, -4, -3);
        painter.setPen(QPen(colorOf(role), 1, role == Free ? Qt::DashLine : Qt::SolidLine));
        painter.setBrush(role == Free ? QBrush() : QBrush(colors().tint(colorOf(role), 0.25F)));
        painter.drawRoundedRect(box, 3, 3);
        const auto [name, shape] = wordsFor(role);
        const auto fitted = [&](const QString& text) {
            return metrics.elidedText(text, Qt::ElideRight, static_cast<int>(box.width()) - 4);
        };
        const bool hasTwoLines = box.height() >= 2 * metrics.height();
        painter.setPen(role == Free ? colors().faint : colors().text);
        painter.drawText(box, Qt::AlignCenter,
                         shape.isEmpty() ? name
                         : hasTwoLines   ? fitted(name) + '\n' + fitted(shape)
                                         : fitted(name + ' ' + shape));
    }
}

} // namespace loopscope::views
