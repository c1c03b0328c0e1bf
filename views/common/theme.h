// Colours, fonts and icons. The theme in force is the application's palette, so a widget follows a change of theme by
// handling QEvent::PaletteChange.
#pragma once

#include "ir/program.h"

#include <QColor>
#include <QFont>
#include <QIcon>

namespace loopscope::views {

/// One of the files in resources/themes.
struct Colors {
    QColor window, base, button, line, text, faint, accent, selection, highlight;
    QColor good, warning, error;
    QColor keyword, number, comment;
    QList<QColor> loops, arrays;

    /// Loops that come from the same source loop share its hue.
    QColor ofLoop(const Loop& loop) const;
    QColor ofSourceLoop(int index) const;
    /// Temporary scalars and unknown names are faint.
    QColor ofArray(const Kernel& kernel, const std::string& name) const;
    /// The base colour with a share of `color` mixed in.
    QColor tint(const QColor& color, float share) const;
};

const Colors& colors();
bool isDarkTheme();
void applyTheme(bool dark);

QFont codeFont();
/// For axes and other small print.
QFont smallFont();

/// resources/icons/NAME.svg, drawn in the theme's text colour at whatever size is asked for.
QIcon icon(const QString& name);
/// The step's own icon if it has one, and otherwise a general one.
QIcon stepIcon(const std::string& step);

} // namespace loopscope::views
