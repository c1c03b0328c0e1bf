// The controls of a small instance, for a row of a view's own.
#pragma once

#include "cache/small_instance.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QLabel;
class QSpinBox;

namespace loopscope::views {

/// Adds a field with its label, which also names it for a screen reader.
QLabel* addLabelled(QBoxLayout& row, const QString& text, QWidget* field);

class InstanceForm : public QWidget {
    Q_OBJECT
public:
    InstanceForm(int usualSide, int mostSide);

    InstanceOptions options() const;
    /// Names the instance that these options make of a problem of those sizes.
    QByteArray keyOf(const Values& sizes) const;
    /// Shows the side that was taken, unless the user has chosen one.
    void showSide(std::int64_t side);
    void forgetSide() { isChosen_ = false; }

signals:
    void changed();

private:
    int usualSide_;
    bool isChosen_ = false;
    QSpinBox* side_;
    QCheckBox* shrinks_;
};

} // namespace loopscope::views
