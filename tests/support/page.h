// Reads an HTML report with a real parser. Reports are well-formed XML too, and one that is not throws.
#pragma once

#include <QSet>
#include <QXmlStreamReader>

#include <map>
#include <stdexcept>

namespace loopscope::test {

struct Page {
    explicit Page(const QByteArray& html) {
        QXmlStreamReader reader(html);
        QString section;
        while (!reader.atEnd()) {
            reader.readNext();
            if (reader.isStartElement()) {
                elements << reader.name().toString();
                const QXmlStreamAttributes found = reader.attributes();
                for (const QXmlStreamAttribute& attribute : found)
                    attributes[attribute.name().toString()] << attribute.value().toString();
                if (reader.name() == u"section")
                    section = found.value("id").toString();
            } else if (reader.isCharacters()) {
                text += reader.text();
                sections[section] += reader.text();
            } else if (reader.isEndElement() && reader.name() == u"section") {
                section.clear();
            }
        }
        if (reader.hasError())
            throw std::runtime_error(reader.errorString().toStdString());
    }

    QStringList elements;                        ///< In order, with repeats.
    std::map<QString, QSet<QString>> attributes; ///< The values that each has anywhere.
    QString text;
    std::map<QString, QString> sections; ///< The text of each, by its id.
};

} // namespace loopscope::test
