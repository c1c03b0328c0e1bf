// Pieces of a page. Markup comes only from string literals, and every other string is escaped, so nothing that a user
// or a driver wrote can become markup.
#pragma once

#include "report/report.h"

#include <variant>

namespace loopscope::report {

class Html {
public:
    struct Literal {
        consteval Literal(const char* literal) : text(literal) {}
        const char* text;
    };
    struct Attribute {
        Literal name;
        std::string value; ///< If it is empty, the attribute is left out.
    };

    Html() = default;
    Html(Message text) : pieces_{std::move(text)} {}
    Html(std::string text) : Html(verbatim(std::move(text))) {}
    Html(const char* text) : Html(std::string(text)) {}

    static Html markup(Literal literal);
    static Html element(Literal name, const std::vector<Attribute>& attributes, const Html& content);

    Html& operator+=(const Html& more);
    friend Html operator+(Html first, const Html& second) { return first += second; }

    bool empty() const;
    std::string text(Translate translate) const;

private:
    /// A string is markup.
    std::vector<std::variant<std::string, Message>> pieces_;
};

inline Html tag(Html::Literal name, const Html& content) {
    return Html::element(name, {}, content);
}

inline Html tag(Html::Literal name, const std::string& classes, const Html& content) {
    return Html::element(name, {{"class", classes}}, content);
}

/// Nothing if there are no items.
Html listOf(const std::vector<Html>& items, const std::string& classes = {});

/// The first cell of a row heads it.
class Table {
public:
    struct Column {
        Message heading;
        bool holdsNumbers = true;
    };

    explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

    /// Cells may be missing at the end.
    void add(std::vector<Html> row);
    /// Without the columns that hold nothing.
    Html html() const;

private:
    std::vector<Column> columns_;
    std::vector<std::vector<Html>> rows_;
};

} // namespace loopscope::report
