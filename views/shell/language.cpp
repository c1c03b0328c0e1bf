#include "shell/language.h"

#include "device/installation.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QFile>
#include <QFontDatabase>
#include <QLibraryInfo>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QTranslator>

namespace loopscope::views {
namespace {

struct Language {
    Q_DECLARE_TR_FUNCTIONS(Language)
};

constexpr const char* choiceKey = "language";
constexpr const char* translatorName = "interfaceLanguage";

QLocale::Language wantedLanguage(const QSettings& settings) {
    return languageFor(settings.value(choiceKey).toString(), QLocale::system().uiLanguages());
}

bool canShowChinese() {
    return !QFontDatabase::families(QFontDatabase::SimplifiedChinese).isEmpty();
}

bool installTranslator(const QString& name, const QString& folder) {
    auto translator = std::make_unique<QTranslator>();
    if (!translator->load(name, folder))
        return false;
    translator->setObjectName(translatorName);
    translator->setParent(QCoreApplication::instance());
    return QCoreApplication::installTranslator(translator.release());
}

QString translationsFolder() {
    return QFile::decodeName(folderOf(Shipped::Translations).c_str());
}

/// The system's order of dates is kept where it can be. Numbers have a decimal point, as those in the code do.
QLocale englishLocale() {
    const QLocale system = QLocale::system();
    return system.language() == QLocale::English && system.decimalPoint() == "." ? system : QLocale(QLocale::English);
}

/// Empty if the interface is in the language that is wanted.
QString obstacle(const QSettings& settings) {
    if (wantedLanguage(settings) == QLocale().language())
        return {};
    if (!canShowChinese())
        return Language::tr("No font here has Chinese characters, so Loopscope stays in English. Install one (on "
                            "Debian and Ubuntu: sudo apt install fonts-wqy-microhei), and start Loopscope again.");
    return Language::tr("The translation is missing from %1, so Loopscope stays in English. Install Loopscope again.")
        .arg(translationsFolder());
}

/// It does not wait for an answer, as the window may be replaced meanwhile.
void explain(const QString& why, QWidget* parent) {
    auto* box = new QMessageBox(QMessageBox::Warning, Language::tr("Language"), why, QMessageBox::Ok, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->show();
}

} // namespace

QLocale::Language languageFor(const QString& choice, const QStringList& systemLanguages) {
    for (const QString& name : choice == "en" || choice == "zh_CN" ? QStringList(choice) : systemLanguages) {
        const QLocale locale(name);
        if (locale.language() == QLocale::English ||
            (locale.language() == QLocale::Chinese && locale.script() == QLocale::SimplifiedHanScript))
            return locale.language();
    }
    return QLocale::English;
}

void adoptLanguage(const QSettings& settings) {
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>(translatorName, Qt::FindDirectChildrenOnly));
    const bool chinese = wantedLanguage(settings) == QLocale::Chinese && canShowChinese() &&
                         installTranslator("loopscope_zh_CN", translationsFolder());
    if (chinese)
        installTranslator("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    QLocale::setDefault(chinese ? QLocale(QLocale::Chinese, QLocale::China) : englishLocale());
}

void addLanguageMenu(QMenu& viewMenu, QSettings& settings) {
    viewMenu.addSeparator();
    QMenu* menu = viewMenu.addMenu(Language::tr("L&anguage"));
    auto* group = new QActionGroup(menu);
    const auto add = [&](const QString& choice, const QString& text) {
        QAction* action = group->addAction(menu->addAction(text, menu, [&settings, menu, choice] {
            settings.setValue(choiceKey, choice);
            adoptLanguage(settings);
            if (const QString why = obstacle(settings); !why.isEmpty())
                explain(why, menu->parentWidget());
        }));
        action->setObjectName("language " + choice);
        action->setCheckable(true);
        // The first entry stands for any choice that no later one matches.
        action->setChecked(group->checkedAction() == nullptr || settings.value(choiceKey) == choice);
    };
    add("system", Language::tr("&System"));
    // Each language names itself, so that its readers find it whichever is in force.
    add("en", "&English");
    add("zh_CN", canShowChinese() ? "简体中文(&C)" : Language::tr("Simplified &Chinese (needs a font)"));
}

} // namespace loopscope::views
