#include "common/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QMenuBar>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>
#include <QSvgRenderer>
#include <QTableView>
#include <QToolTip>

namespace loopscope::views {
namespace {

Colors readColors(const QString& theme) {
    const QSettings file(":/themes/" + theme + ".ini", QSettings::IniFormat);
    const auto list = [&](const QString& key) {
        QList<QColor> found;
        for (const QString& name : file.value("colors/" + key).toStringList())
            found << QColor(name);
        return found;
    };
    const auto one = [&](const QString& key) { return list(key).value(0); };
    return {one("window"),  one("base"),      one("button"),    one("line"),   one("text"),    one("faint"),
            one("accent"),  one("selection"), one("highlight"), one("good"),   one("warning"), one("error"),
            one("keyword"), one("number"),    one("comment"),   list("loops"), list("arrays")};
}

const Colors& colorsOf(bool dark) {
    static const Colors lightColors = readColors("light");
    static const Colors darkColors = readColors("dark");
    return dark ? darkColors : lightColors;
}

QColor mixed(const QColor& from, const QColor& to, float share) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share), std::lerp(from.greenF(), to.greenF(), share),
                            std::lerp(from.blueF(), to.blueF(), share));
}

/// A font's size in points, whether it was given in points or in pixels.
qreal pointsOf(const QFont& font) {
    return font.pointSizeF() > 0 ? font.pointSizeF() : QFontInfo(font).pointSizeF();
}

class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QByteArray svg) : svg_(std::move(svg)) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor ink = colors().tint(colors().text, mode == QIcon::Disabled ? 0.35F : 0.85F);
        QSvgRenderer(QByteArray(svg_).replace("currentColor", ink.name().toLatin1())).render(painter, rect);
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }
    QIconEngine* clone() const override { return new ThemedIcon(svg_); }

private:
    QByteArray svg_;
};

/// Fusion, without its dated button icons, and with check boxes, radio buttons and overflow arrows that can be seen in
/// the dark.
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* more) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, more);
    }
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        return QProxyStyle::pixelMetric(metric == PM_ListViewIconSize ? PM_SmallIconSize : metric, option, widget);
    }
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& contents,
                           const QWidget* widget) const override {
        QSize size = QProxyStyle::sizeFromContents(type, option, contents, widget);
        // Menus would cling to the top of a bar that its corner widget has made higher.
        if (const auto* bar = qobject_cast<const QMenuBar*>(widget);
            type == CT_MenuBarItem && bar != nullptr && bar->cornerWidget() != nullptr)
            size.setHeight(std::max(size.height(), bar->cornerWidget()->sizeHint().height()));
        // Fusion lets the headings of narrow columns touch.
        if (type == CT_HeaderSection && headsTable(widget))
            size.rwidth() += 2 * headingPadding;
        return size;
    }
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const auto* heading = qstyleoption_cast<const QStyleOptionHeader*>(option);
        if (element != CE_HeaderLabel || heading == nullptr || !headsTable(widget))
            return QProxyStyle::drawControl(element, option, painter, widget);
        QStyleOptionHeader padded = *heading;
        padded.rect.adjust(headingPadding, 0, -headingPadding, 0);
        QProxyStyle::drawControl(element, &padded, painter, widget);
    }
    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        return which == SP_ToolBarHorizontalExtensionButton ? icon("more")
                                                            : QProxyStyle::standardIcon(which, option, widget);
    }
    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
        if ((element != PE_IndicatorCheckBox && element != PE_IndicatorRadioButton) || !isDarkTheme())
            return;
        painter->save();
        painter->setPen(colors().tint(colors().faint, 0.6F));
        painter->setBrush(Qt::NoBrush);
        painter->setRenderHint(QPainter::Antialiasing, element == PE_IndicatorRadioButton);
        if (element == PE_IndicatorRadioButton)
            painter->drawEllipse(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5));
        else
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
        painter->restore();
    }

private:
    static constexpr int headingPadding = 5;

    static bool headsTable(const QWidget* header) {
        return header != nullptr && qobject_cast<QTableView*>(header->parent()) != nullptr;
    }
};

} // namespace

QColor Colors::ofSourceLoop(int index) const {
    return loops[index % loops.size()];
}

QColor Colors::ofLoop(const Loop& loop) const {
    const QColor hue = ofSourceLoop(loop.origins.empty() ? 0 : loop.origins.front());
    // The loop over a strip's blocks takes a stronger shade than the loop within one.
    const auto blocks = static_cast<float>(QString::fromStdString(loop.name).count("_o"));
    return mixed(hue, text, std::min(0.35F * blocks, 0.6F));
}

QColor Colors::ofArray(const Kernel& kernel, const std::string& name) const {
    int index = 0;
    for (const Variable& variable : kernel.variables) {
        if (!variable.isMemory() || (variable.role == Variable::Role::Temporary && variable.extents.empty()))
            continue;
        if (variable.name == name)
            return arrays[index % arrays.size()];
        ++index;
    }
    return faint;
}

QColor Colors::tint(const QColor& color, float share) const {
    return mixed(base, color, share);
}

bool isDarkTheme() {
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

const Colors& colors() {
    return colorsOf(isDarkTheme());
}

void applyTheme(bool dark) {
    // The native styles ignore much of the palette.
    if (dynamic_cast<Style*>(QApplication::style()) == nullptr)
        QApplication::setStyle(new Style);
    const Colors& theme = colorsOf(dark);
    QPalette palette(theme.button, theme.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, theme.tint(theme.text, 0.5F));
    }
    palette.setColor(QPalette::Base, theme.base);
    palette.setColor(QPalette::Disabled, QPalette::Base, theme.window);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::ToolTipBase, theme.button);
    palette.setColor(QPalette::PlaceholderText, theme.faint);
    palette.setColor(QPalette::Highlight, theme.tint(theme.accent, 0.45F));
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::Mid, theme.line);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

QFont codeFont() {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
    font.setPointSizeF(pointsOf(QApplication::font()));
    return font;
}

QFont smallFont() {
    QFont font = QApplication::font();
    font.setPointSizeF(pointsOf(font) * 0.9);
    return font;
}

QIcon icon(const QString& name) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new ThemedIcon(file.readAll())) : QIcon();
}

QIcon stepIcon(const std::string& step) {
    const QIcon own = icon("step-" + QString::fromStdString(step));
    return own.isNull() ? icon("step") : own;
}

} // namespace loopscope::views
