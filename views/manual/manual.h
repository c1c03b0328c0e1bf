// The pages of the manual, with their sections and links. An address is a page's path from the README's folder, and
// perhaps an anchor as GitHub makes them: "docs/window.md#your-own-code".
#pragma once

#include <QDir>
#include <QStringList>

class QTextDocument;

namespace loopscope::views {

class Manual {
public:
    struct Section {
        QString address;
        QString title;
        int level = 0;
        int block = 0; ///< The number of its heading's block in the page's document.
        QString text;
    };
    struct Page {
        QString path;
        QString markdown;
        std::vector<Section> sections; ///< The first has the page's title.
        QStringList links;             ///< As written, with those of pictures.
    };
    struct Hit {
        const Page* page = nullptr;
        const Section* section = nullptr;
        QString excerpt;
    };

    /// The one that is installed with the program.
    Manual();
    /// `root` holds README.md and docs.
    explicit Manual(const QDir& root);

    /// The README, and then the others in the order of its table. Empty if none is installed.
    const std::vector<Page>& pages() const { return pages_; }
    QString folder() const { return root_.absolutePath(); }
    /// Null if there is none at that address.
    const Page* pageAt(const QString& address) const;
    const Section* sectionAt(const QString& address) const;
    /// The file of a picture, or nothing if the manual has no such file.
    QString fileAt(const QString& address) const;
    /// The sections that have all the words, with the likeliest first.
    std::vector<Hit> search(const QStringList& words) const;

    /// Where a link on that page leads. Empty if that is outside the manual.
    static QString resolve(const QString& page, const QString& link);
    static void load(const Page& page, QTextDocument& document);

private:
    void add(const QString& path);

    QDir root_;
    std::vector<Page> pages_;
};

} // namespace loopscope::views
