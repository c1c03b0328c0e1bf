#include "report/html.h"

#include <algorithm>

namespace loopscope::report {
namespace {

/// The bytes of the first character, or 0 if the text does not start with UTF-8.
std::size_t characterLength(std::string_view text) {
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(at < text.size() ? text[at] : 0); };
    const unsigned lead = byte(0);
    if (lead < 0x80)
        return 1;
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    // Overlong forms, surrogates and what lies beyond Unicode all show in the second byte.
    const unsigned least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const unsigned most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (byte(1) < least || byte(1) > most)
        return 0;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t at = 2; at < length; ++at)
        if ((byte(at) & 0xC0) != 0x80)
            return 0;
    return length;
}

/// File names and drivers' logs need not be UTF-8, and may hold control characters.
std::string escaped(std::string_view text) {
    static const std::map<char, const char*> entities{
        {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}};
    std::string safe;
    while (!text.empty()) {
        const char first = text.front();
        const std::size_t length = characterLength(text);
        const bool isControl =
            (static_cast<unsigned char>(first) < ' ' && first != '\n' && first != '\t') || first == '\x7F';
        if (entities.contains(first))
            safe += entities.at(first);
        else if (first == '\r' || first == '\f')
            safe += ' ';
        else
            safe += length == 0 || isControl ? "\uFFFD" : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return safe;
}

} // namespace

Html Html::markup(Literal literal) {
    Html html;
    html.pieces_.emplace_back(std::string(literal.text));
    return html;
}

Html Html::element(Literal name, const std::vector<Attribute>& attributes, const Html& content) {
    std::string opening = std::string("<") + name.text;
    for (const Attribute& attribute : attributes)
        if (!attribute.value.empty())
            opening += std::string(" ") + attribute.name.text + "=\"" + escaped(attribute.value) + '"';
    Html html;
    html.pieces_.emplace_back(opening + '>');
    html += content;
    html.pieces_.emplace_back(std::string("</") + name.text + '>');
    return html;
}

Html& Html::operator+=(const Html& more) {
    pieces_.insert(pieces_.end(), more.pieces_.begin(), more.pieces_.end());
    return *this;
}

bool Html::empty() const {
    return std::ranges::all_of(
        pieces_, [](const auto& piece) { return std::visit([](const auto& each) { return each.empty(); }, piece); });
}

std::string Html::text(Translate translate) const {
    std::string page;
    for (const auto& piece : pieces_) {
        if (const Message* words = std::get_if<Message>(&piece))
            page += escaped(translate != nullptr ? words->text(translate) : words->text());
        else
            page += std::get<std::string>(piece);
    }
    return page;
}

Html listOf(const std::vector<Html>& items, const std::string& classes) {
    Html content;
    for (const Html& item : items)
        content += tag("li", item) + "\n";
    return items.empty() ? Html() : tag("ul", classes, content);
}

void Table::add(std::vector<Html> row) {
    row.resize(columns_.size());
    rows_.push_back(std::move(row));
}

Html Table::html() const {
    Html headings;
    std::vector<Html> lines(rows_.size());
    for (std::size_t at = 0; at < columns_.size(); ++at) {
        if (std::ranges::all_of(rows_, [at](const std::vector<Html>& row) { return row[at].empty(); }))
            continue;
        const std::string classes = columns_[at].holdsNumbers ? "number" : "";
        headings += Html::element("th", {{"scope", "col"}, {"class", classes}}, columns_[at].heading);
        for (std::size_t row = 0; row < rows_.size(); ++row)
            lines[row] +=
                at == 0 ? Html::element("th", {{"scope", "row"}}, rows_[row][at]) : tag("td", classes, rows_[row][at]);
    }
    Html body;
    for (const Html& line : lines)
        body += tag("tr", line) + "\n";
    return tag("div", "scrolls", tag("table", tag("thead", tag("tr", headings)) + "\n" + tag("tbody", body)));
}

} // namespace loopscope::report
