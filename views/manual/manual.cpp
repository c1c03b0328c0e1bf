#include "manual/manual.h"

#include "device/installation.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>
#include <QUrl>

#include <map>

namespace loopscope::views {
namespace {

QDir installedRoot() {
    // In a build folder it is a link into the sources, where the README is.
    std::error_code ignored;
    return {std::filesystem::weakly_canonical(folderOf(Shipped::Manual), ignored).parent_path()};
}

QString anchorOf(const QString& heading) {
    static const QRegularExpression dropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

QString excerptOf(const QString& text, const QString& word) {
    constexpr qsizetype before = 8;
    constexpr qsizetype length = 160;
    const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive);
    const qsizetype start = at > before ? text.lastIndexOf(' ', at - before) + 1 : 0;
    return (start > 0 ? "…" : "") + text.mid(start, length).simplified();
}

QStringList linksIn(const QTextBlock& block) {
    QStringList links;
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        if (range.format.isImageFormat())
            links << range.format.toImageFormat().name();
        else if (!range.format.anchorHref().isEmpty())
            links << range.format.anchorHref();
    }
    return links;
}

} // namespace

Manual::Manual() : Manual(installedRoot()) {}

Manual::Manual(const QDir& root) : root_(root) {
    add("README.md");
    const QStringList linked = pages_.empty() ? QStringList() : pages_.front().links;
    QStringList names = QDir(root_.filePath("docs")).entryList({"*.md"}, QDir::Files);
    // The README's table has the last link to each page.
    std::ranges::stable_sort(names, {}, [&](const QString& name) {
        const qsizetype place = linked.lastIndexOf("docs/" + name);
        return place < 0 ? linked.size() : place;
    });
    for (const QString& name : names)
        add("docs/" + name);
    if (!pages_.empty())
        add("LICENSE");
}

void Manual::add(const QString& path) {
    QFile file(root_.filePath(path));
    if (!file.open(QIODevice::ReadOnly))
        return;
    Page page{.path = path, .markdown = QString::fromUtf8(file.readAll())};
    if (!path.endsWith(".md"))
        page.markdown = "# License\n\n~~~\n" + page.markdown + "\n~~~\n";
    QTextDocument document;
    load(page, document);
    page.sections.push_back({.address = path, .title = path, .level = 1});
    QHash<QString, int> uses;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        page.links << linksIn(block);
        const int level = block.blockFormat().headingLevel();
        if (level == 0 || block.text().isEmpty()) {
            page.sections.back().text += block.text().remove(QChar::ObjectReplacementCharacter) + ' ';
            continue;
        }
        if (uses.isEmpty() && page.sections.front().text.trimmed().isEmpty())
            page.sections.clear();
        QString anchor = anchorOf(block.text());
        if (const int earlier = uses[anchor]++; earlier > 0)
            anchor += '-' + QString::number(earlier);
        page.sections.push_back(
            {.address = path + '#' + anchor, .title = block.text(), .level = level, .block = block.blockNumber()});
    }
    pages_.push_back(std::move(page));
}

void Manual::load(const Page& page, QTextDocument& document) {
    document.setMarkdown(page.markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
}

const Manual::Page* Manual::pageAt(const QString& address) const {
    const auto found = std::ranges::find(pages_, address.section('#', 0, 0), &Page::path);
    return found == pages_.end() ? nullptr : &*found;
}

const Manual::Section* Manual::sectionAt(const QString& address) const {
    const Page* page = pageAt(address);
    if (page == nullptr)
        return nullptr;
    const auto found =
        address == page->path ? page->sections.begin() : std::ranges::find(page->sections, address, &Section::address);
    return found == page->sections.end() ? nullptr : &*found;
}

QString Manual::fileAt(const QString& address) const {
    const QFileInfo file(root_.filePath(address));
    return address.startsWith("docs/") && file.isFile() ? file.filePath() : QString();
}

QString Manual::resolve(const QString& page, const QString& link) {
    const QUrl url(link);
    if (!url.isRelative() || !url.host().isEmpty() || url.path().startsWith('/'))
        return {};
    const QString path = url.path().isEmpty() ? page : QDir::cleanPath(QFileInfo(page).path() + '/' + url.path());
    if (path.startsWith(".."))
        return {};
    return url.fragment().isEmpty() ? path : path + '#' + url.fragment();
}

std::vector<Manual::Hit> Manual::search(const QStringList& words) const {
    constexpr qsizetype titleWeight = 20;
    std::multimap<qsizetype, Hit, std::greater<>> ranked;
    for (const Page& page : pages_)
        for (const Section& section : page.sections) {
            qsizetype score = 0;
            const auto has = [&](const QString& word) {
                const qsizetype weight = (titleWeight * section.title.count(word, Qt::CaseInsensitive)) +
                                         section.text.count(word, Qt::CaseInsensitive);
                score += weight;
                return weight > 0;
            };
            if (!words.isEmpty() && std::ranges::all_of(words, has))
                ranked.emplace(score, Hit{&page, &section, excerptOf(section.text, words.front())});
        }
    std::vector<Hit> hits;
    hits.reserve(ranked.size());
    for (const auto& [score, hit] : ranked)
        hits.push_back(hit);
    return hits;
}

} // namespace loopscope::views
