// An example as the gallery shows it: its words, its source, and the ways to open it.
#pragma once

#include "gallery/example_texts.h"

#include <functional>

namespace loopscope::views {

struct Exhibit {
    Q_DECLARE_TR_FUNCTIONS(Exhibit)
public:
    struct Way {
        QString label; ///< With a mnemonic.
        QString steps;
        /// Starts a new document, without asking.
        std::function<void(Document&)> open;
    };

    Exhibit(const ExampleTexts::Entry& entry, QString themeTitle);

    /// Whether each word is somewhere in its texts, source or steps.
    bool matches(const QStringList& words) const;

    QString name;
    QString theme;
    QString title;
    QString description;
    QString source;
    std::vector<Way> ways; ///< The usual one is first.
};

/// A bf16 or int8 example with its steps, and only the devices ticked that heed them.
void openGenerated(Document& document, const QString& name, bool onAmx);

} // namespace loopscope::views
