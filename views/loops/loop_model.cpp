#include "loops/loop_model.h"

#include "analysis/loop_kinds.h"
#include "common/theme.h"
#include "document/document.h"
#include "document/text.h"
#include "ir/expr_text.h"

namespace loopscope::views {
namespace {

/// The names from `outer` down to `inner`; empty unless one is inside the other.
QStringList chain(const QModelIndex& outer, QModelIndex inner) {
    QStringList names;
    for (; inner.isValid(); inner = inner.parent()) {
        names.prepend(toQt(LoopModel::loopOf(inner)));
        if (inner == outer)
            return names;
    }
    return {};
}

/// For the cell, and in full.
std::pair<QString, QString> wordsFor(LoopKind::Kind kind) {
    switch (kind) {
    case LoopKind::Kind::Parallel: return {LoopModel::tr("par"), LoopModel::tr("Parallel")};
    case LoopKind::Kind::Reduction: return {LoopModel::tr("red"), LoopModel::tr("Reduction")};
    case LoopKind::Kind::Sequential: break;
    }
    return {LoopModel::tr("seq"), LoopModel::tr("Sequential")};
}

} // namespace

LoopModel::LoopModel(Document& document) : document_(document) {
    setHorizontalHeaderLabels({tr("Loop"), tr("Kind"), tr("Trips"), tr("Fits")});
    setHeaderData(TripsColumn, Qt::Horizontal, int(Qt::AlignRight | Qt::AlignVCenter), Qt::TextAlignmentRole);
    setHeaderData(FitColumn, Qt::Horizontal,
                  tr("The nearest cache that holds all that one run of the loop touches (modelled)"), Qt::ToolTipRole);
    connect(&document, &Document::shown, this, [this] {
        if (variant_ != document_.shownVariant())
            rebuild();
    });
    connect(&document, &Document::footprintsChanged, this, &LoopModel::showFootprints);
    connect(&document.activity(), &Activity::settled, this, &LoopModel::classify);
}

void LoopModel::rebuild() {
    variant_ = document_.shownVariant();
    items_.clear();
    if (rowCount() > 0)
        removeRows(0, rowCount());
    if (variant_ != nullptr)
        addNodes(*invisibleRootItem(), variant_->program.body);
    showFootprints();
    classifier_.cancel();
    classified_ = false;
    emit rebuilt();
    if (!document_.activity().isBusy())
        classify();
}

void LoopModel::classify() {
    // It waits until the code is drawn, which matters more.
    if (variant_ == nullptr || std::exchange(classified_, true))
        return;
    classifier_.run([variant = variant_](const std::stop_token&) { return classifyLoops(variant->program); },
                    [this](const Result<std::vector<LoopKind>>& kinds) {
                        for (const LoopKind& kind : kinds ? *kinds : std::vector<LoopKind>()) {
                            const auto [sign, word] = wordsFor(kind.kind);
                            QStandardItem& item = *itemFromIndex(indexOf(kind.loop).siblingAtColumn(KindColumn));
                            item.setText(sign);
                            item.setAccessibleText(word);
                            item.setToolTip(plainTip(word + '\n' + textOf(kind.reason)));
                            item.setForeground(kind.kind == LoopKind::Kind::Parallel ? colors().good : colors().faint);
                        }
                    });
}

void LoopModel::addNodes(QStandardItem& parent, const std::vector<Node>& nodes) {
    for (const Node& node : nodes) {
        // Steps cannot name a peeled copy's loops.
        if (node.peeled)
            continue;
        QList<QStandardItem*> row;
        for (int column = 0; column < ColumnCount; ++column) {
            row << new QStandardItem;
            row.last()->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                                 (node.loop ? Qt::ItemIsDragEnabled : Qt::NoItemFlags));
        }
        QStandardItem& item = *row[NameColumn];
        QStringList details;
        if (node.loop) {
            for (const std::string& mark : marksOf(*node.loop))
                details << toQt(mark);
            item.setText(toQt(node.loop->name));
            item.setData(item.text(), LoopRole);
            item.setForeground(colors().ofLoop(*node.loop));
            items_[node.loop->name] = &item;
        } else {
            details << toQt(toText(variant_->program.kernel->statements[node.leaf.statement].body));
            item.setText(toQt(statementName(node.leaf.statement)));
            item.setForeground(colors().faint);
        }
        item.setData(node.loop ? -1 : node.leaf.statement, StatementRole);
        item.setData(details, DetailRole);
        item.setAccessibleDescription(details.join(", "));
        item.setToolTip(plainTip(details.join(", ")));
        row[TripsColumn]->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        parent.appendRow(row);
        addNodes(item, node.body);
    }
}

void LoopModel::showFootprints() {
    // Until the new figures come, loops of the same name keep the old ones.
    const auto& footprints = document_.footprints();
    const QColor ink = document_.footprintVariant() == variant_ ? colors().text : colors().faint;
    for (const auto& [name, item] : items_)
        for (const int column : {TripsColumn, FitColumn})
            itemFromIndex(item->index().siblingAtColumn(column))->setText({});
    if (!footprints)
        return;
    for (const LoopFootprint& footprint : *footprints) {
        const QModelIndex index = indexOf(footprint.loop);
        if (!index.isValid())
            continue;
        const auto fill = [&](int column, const QString& text, const QString& tip) {
            QStandardItem& item = *itemFromIndex(index.siblingAtColumn(column));
            item.setText(text);
            item.setToolTip(plainTip(tip));
            item.setForeground(ink);
        };
        const Footprint& whole = footprint.whole;
        fill(TripsColumn, QString("×%1").arg(footprint.trips), tr("Iterations in one run of the loop"));
        fill(FitColumn,
             whole.fits ? toQt(machineCaches()[*whole.fits].name) : (machineCaches().empty() ? "?" : tr("RAM")),
             (whole.exact ? tr("One run of the loop touches %1 (modelled).")
                          : tr("One run of the loop touches at most %1 (modelled)."))
                 .arg(bytesText(static_cast<double>(whole.bytes))));
    }
}

QModelIndex LoopModel::indexOf(const std::string& loop) const {
    const auto found = items_.find(loop);
    return found == items_.end() ? QModelIndex() : found->second->index();
}

std::string LoopModel::loopOf(const QModelIndex& index) {
    return index.siblingAtColumn(NameColumn).data(LoopRole).toString().toStdString();
}

QString LoopModel::stepForDrop(const QModelIndex& dragged, const QModelIndex& target) {
    if (loopOf(dragged).empty() || loopOf(target).empty() || dragged == target)
        return {};
    if (dragged.parent() == target.parent()) {
        const auto [first, second] = std::minmax(dragged, target);
        return QString("fuse %1 %2").arg(toQt(loopOf(first)), toQt(loopOf(second)));
    }
    QStringList order = chain(target, dragged);
    if (!order.isEmpty())
        order.move(order.size() - 1, 0);
    else if (order = chain(dragged, target); !order.isEmpty())
        order.move(0, order.size() - 1);
    return order.isEmpty() ? QString() : "reorder " + order.join(' ');
}

} // namespace loopscope::views
