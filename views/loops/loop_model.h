// The shown program as a tree of loops and statements, with each loop's kind, trip count and cache fit.
#pragma once

#include "document/draft.h"
#include "document/worker.h"

#include <QStandardItemModel>

namespace loopscope::views {

class Document;

class LoopModel : public QStandardItemModel {
    Q_OBJECT
public:
    enum Column { NameColumn, KindColumn, TripsColumn, FitColumn, ColumnCount };
    enum Role {
        LoopRole = Qt::UserRole, ///< A loop's name; empty for a statement or a peeled copy.
        StatementRole,           ///< A statement's number; -1 for a loop.
        DetailRole,              ///< A loop's marks, or a statement's text.
        PlaceRole,               ///< Where the automatic mapping puts a loop: "group.x", "host".
    };

    explicit LoopModel(Document& document);

    /// Takes up the shown program, and the theme's colours.
    void rebuild();
    /// Shows where the loops run on this compute device; on none for nothing.
    void mapFor(const std::optional<Device>& device);
    QModelIndex indexOf(const std::string& loop) const;
    static std::string loopOf(const QModelIndex& index);

    /// The step that dropping one loop on another stands for: `reorder` within a nest, `fuse` between siblings.
    /// Empty if there is none.
    static QString stepForDrop(const QModelIndex& dragged, const QModelIndex& target);

signals:
    void rebuilt();

private:
    void addNodes(QStandardItem& parent, const std::vector<Node>& nodes);
    void showFootprints();
    void classify();
    void showMapping();
    void showKind(const std::string& loop, const QString& word, const QString& reason, const QColor& ink);

    Document& document_;
    VariantPtr variant_;
    std::map<std::string, QStandardItem*> items_;
    bool classified_ = false;
    std::optional<Device> device_; ///< With no id, it stands for any of its kind.
    std::shared_ptr<const DeviceProfile> profile_;
    Worker classifier_;
    Worker mapper_;
};

} // namespace loopscope::views
