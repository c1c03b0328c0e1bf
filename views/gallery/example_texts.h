// What is said about each shipped example, in the user's language. A new example needs an entry in example_texts.cpp.
#pragma once

#include "document/field_reports.h"

#include <QCoreApplication>

namespace loopscope::views {

class ExampleTexts {
    Q_DECLARE_TR_FUNCTIONS(ExampleTexts)
public:
    struct Entry {
        QString name; ///< For Files::openExample, or that of a field report.
        QString subject;
        QString approach; ///< Empty where the subject is the whole title.
        QString description;

        QString title() const;
    };
    struct Theme {
        QString title;
        std::vector<Entry> entries;
    };
    /// From the simplest on. The best steps found for a kernel have no entry of their own.
    static std::vector<Theme> themes();
};

/// `name` is one for Files::openExample, or that of a field report. Empty if there is no such example.
QString exampleTitle(const QString& name);
/// With its title and story in the user's language.
FieldReport translated(FieldReport report);

} // namespace loopscope::views
