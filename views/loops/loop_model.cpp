#include "loops/loop_model.h"

#include "analysis/loop_kinds.h"
#include "common/theme.h"
#include "device/bench.h"
#include "document/document.h"
#include "document/text.h"
#include "emit/emit.h"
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

QString wordFor(LoopKind::Kind kind) {
    switch (kind) {
    case LoopKind::Kind::Parallel: return LoopModel::tr("parallel");
    case LoopKind::Kind::Reduction: return LoopModel::tr("reduction");
    case LoopKind::Kind::Sequential: break;
    }
    return LoopModel::tr("sequential");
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
        else if (profile_ != document_.draft().running.profile)
            showMapping();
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
    mapper_.cancel();
    classified_ = false;
    emit rebuilt();
    if (!document_.activity().isBusy())
        classify();
}

void LoopModel::classify() {
    // It waits until the code is drawn, which matters more.
    if (variant_ == nullptr || std::exchange(classified_, true))
        return;
    showMapping();
    classifier_.run([variant = variant_](const std::stop_token&) { return classifyLoops(variant->program); },
                    [this](const Result<std::vector<LoopKind>>& kinds) {
                        if (kinds) {
                            for (const LoopKind& kind : *kinds)
                                showKind(kind.loop, wordFor(kind.kind), textOf(kind.reason),
                                         kind.kind == LoopKind::Kind::Parallel ? colors().good : colors().faint);
                        } else {
                            for (const auto& [name, item] : items_)
                                showKind(name, tr("unknown"), textOf(kinds.failure()), colors().faint);
                        }
                    });
}

void LoopModel::mapFor(const std::optional<Device>& device) {
    device_ = device;
    showMapping();
}

void LoopModel::showMapping() {
    mapper_.cancel();
    profile_ = document_.draft().running.profile;
    for (const auto& [name, item] : items_)
        item->setData({}, PlaceRole);
    if (variant_ == nullptr || !device_)
        return;
    // A .cl file without steps runs as it is written.
    if (variant_->program.kernel->openCl && variant_->program.steps.empty() && device_->kind == Device::Kind::OpenCl)
        return;
    const auto connected = device_->id.empty() ? std::nullopt : device_;
    mapper_.run(
        [variant = variant_, kind = device_->kind, connected, profile = profile_](const std::stop_token&) {
            return attempt([&] { return *mappingOf(variant->program, *targetFor(kind, connected, profile)); });
        },
        [this](const Result<std::map<std::string, Placing>>& placings) {
            if (!placings)
                return;
            for (const auto& [name, placing] : *placings)
                if (!findLoop(variant_->program.body, name)->node->loop->axis)
                    items_.at(name)->setData(placing.axis ? toQt(placing.axis->name()) : tr("host"), PlaceRole);
        });
}

void LoopModel::showKind(const std::string& loop, const QString& word, const QString& reason, const QColor& ink) {
    QStandardItem& name = *items_.at(loop);
    QStandardItem& cell = *itemFromIndex(name.index().siblingAtColumn(KindColumn));
    const QString tip = tr("%1: %2").arg(toQt(loop), word) + '\n' + reason;
    cell.setText(word);
    cell.setForeground(ink);
    cell.setToolTip(plainTip(tip));
    name.setToolTip(plainTip((tip + '\n' + name.accessibleDescription()).trimmed()));
}

void LoopModel::addNodes(QStandardItem& parent, const std::vector<Node>& nodes) {
    for (const Node& node : nodes) {
        // Steps cannot name a peeled copy's loops.
        const bool named = node.loop && !node.peeled;
        QList<QStandardItem*> row;
        for (int column = 0; column < ColumnCount; ++column) {
            row << new QStandardItem;
            row.last()->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable |
                                 (named ? Qt::ItemIsDragEnabled : Qt::NoItemFlags));
        }
        QStandardItem& item = *row[NameColumn];
        QStringList details;
        if (named) {
            details = toQt(marksOf(*node.loop));
            item.setText(toQt(node.loop->name));
            item.setData(item.text(), LoopRole);
            item.setForeground(colors().ofLoop(*node.loop));
            items_[node.loop->name] = &item;
        } else if (node.loop) {
            details << tr("peeled");
            item.setText(toQt(node.loop->name));
            item.setForeground(colors().tint(colors().ofLoop(*node.loop), 0.7F));
        } else {
            details << toQt(toText(variant_->program.kernel->statements[node.leaf.statement].body));
            item.setText(toQt(statementName(node.leaf.statement)));
            item.setForeground(colors().faint);
        }
        item.setData(node.loop ? -1 : node.leaf.statement, StatementRole);
        item.setData(details, DetailRole);
        item.setAccessibleDescription(details.join(", "));
        item.setToolTip(plainTip(node.loop && !named
                                     ? tr("Iterations that were set apart. Steps apply to the main loop of this name.")
                                     : details.join(", ")));
        row[TripsColumn]->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        parent.appendRow(row);
        addNodes(item, node.body);
    }
}

void LoopModel::showFootprints() {
    // Until the new figures come, loops of the same name keep the old ones.
    const auto& footprints = document_.footprints();
    const CacheHierarchy& caches = document_.footprintCaches();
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
        fill(FitColumn, whole.fits ? toQt(caches[*whole.fits].name) : (caches.empty() ? "?" : tr("RAM")),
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
