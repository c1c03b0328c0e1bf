#include "steps/step_model.h"

#include "document/advisor.h"
#include "document/document.h"
#include "document/figure_text.h"
#include "document/text.h"
#include "explain/product_words.h"
#include "steps/step_numbers.h"
#include "tune/ranges.h"

namespace loopscope::views {

StepModel::StepModel(Document& document) : document_(document) {
    const auto touch = [this] { emit dataChanged(index(0), index(rowCount() - 1)); };
    connect(&document, &Document::edited, this, &StepModel::follow);
    connect(&document.measurements(), &Measurements::figuresChanged, this, touch);
}

void StepModel::follow() {
    std::vector<Row> rows(1);
    for (const Entry& entry : document_.draft().history.entries)
        rows.push_back({entry.id, entry.step, entry.enabled, toQt(entry.after).mid(1).trimmed()});
    if (std::ranges::equal(rows, rows_, {}, &Row::id, &Row::id)) {
        rows_ = rows;
        emit dataChanged(index(0), index(rowCount() - 1));
        return;
    }
    beginResetModel();
    rows_ = rows;
    endResetModel();
}

int StepModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

const Step* StepModel::stepAt(int row) const {
    return row > 0 && row < rowCount() ? &rows_[row].step : nullptr;
}

Qt::ItemFlags StepModel::flags(const QModelIndex& index) const {
    const Qt::ItemFlags ofStep = Qt::ItemIsUserCheckable | Qt::ItemIsEditable | Qt::ItemIsDragEnabled;
    return QAbstractListModel::flags(index) | (index.row() > 0 ? ofStep : Qt::NoItemFlags);
}

StepModel::State StepModel::stateOf(int row) const {
    const Replay& replay = document_.replay();
    if (!rows_[row].enabled)
        return State::Disabled;
    if (!replay.stepFailure)
        return State::Applies;
    // By id, as rows may have come or gone since that replay.
    const auto reached = std::ranges::find(rows_, replay.stages.back().id, &Row::id) - rows_.begin() + 1;
    if (row < reached)
        return State::Applies;
    return row == reached ? State::Fails : State::Unreached;
}

QVariant StepModel::figureOf(int row, int role) const {
    const std::vector<Stage>& stages = document_.replay().stages;
    const std::vector<Device> devices = document_.measurements().chosenDevices();
    const auto stage = std::ranges::find(stages, rows_[row].id, &Stage::id);
    if (stage == stages.end() || devices.empty() || !stage->enabled)
        return {};
    const Figure figure = document_.measurements().figure(*stage, devices[0]);
    if (role == StaleRole)
        return figure.stale;
    if (role == Qt::ToolTipRole)
        return (shortName(devices[0]) + '\n' + describe(figure) + '\n' + caveatText(stage->variant->program)).trimmed();
    if (!faultText(figure).isEmpty())
        return "✗";
    if (const Stage* before = stageBefore(stages, static_cast<int>(stage - stages.begin()))) {
        const QString gain = gainText(document_.measurements().figure(*before, devices[0]), figure);
        return !gain.isEmpty() && tookFallback(*figure.measurement()) ? tr("fallback %1").arg(gain) : gain;
    }
    return figure.timing() != nullptr ? secondsText(figure.timing()->median) : QString();
}

QString StepModel::tipOf(int row) const {
    QStringList parts{data(index(row), Qt::DisplayRole).toString(), rows_[row].comment};
    if (stateOf(row) == State::Fails)
        parts << textOf(document_.replay().stepFailure->message);
    else if (stateOf(row) == State::Unreached)
        parts << tr("Not tried, because an earlier step does not apply.");
    else
        parts << figureOf(row, Qt::ToolTipRole).toString();
    parts.removeAll({});
    return parts.join('\n');
}

QVariant StepModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const int row = index.row();
    switch (role) {
    case Qt::DisplayRole: return (rows_[row].step.forced ? "⚠ " : "") + data(index, Qt::EditRole).toString();
    case Qt::EditRole: return row == 0 ? tr("original") : toQt(rows_[row].step.text());
    case Qt::CheckStateRole: return row == 0 ? QVariant() : int(rows_[row].enabled ? Qt::Checked : Qt::Unchecked);
    case Qt::ToolTipRole: return plainTip(tipOf(row));
    case Qt::AccessibleDescriptionRole: return tipOf(row);
    case StateRole: return static_cast<int>(stateOf(row));
    case FigureRole:
    case StaleRole: return figureOf(row, role);
    default: return {};
    }
}

bool StepModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (index.row() < 1 || value == data(index, role))
        return false;
    if (role == Qt::CheckStateRole) {
        document_.enableStep(index.row(), value.toInt() == Qt::Checked);
        return true;
    }
    if (role == Qt::EditRole && tune::hasRange(value.toString().toStdString())) {
        askForSweep(document_, value.toString());
        return false;
    }
    const auto steps = role == Qt::EditRole ? document_.advisor().parse(value.toString()) : std::nullopt;
    if (steps)
        document_.replaceStep(index.row(), *steps);
    return steps.has_value();
}

} // namespace loopscope::views
