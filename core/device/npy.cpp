#include "device/npy.h"

#include "device/size_rules.h"
#include "ir/result.h"
#include "runner/narrow.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>

namespace loopscope::device {
namespace {

using Shape = std::vector<std::int64_t>;

constexpr std::string_view magic = "\x93NUMPY";
constexpr char ownOrder = std::endian::native == std::endian::little ? '<' : '>';

/// "f4"
std::string codeOf(Type type) {
    return fmt::format("{}{}", isFloating(type) ? 'f' : isUnsigned(type) ? 'u' : 'i', bytesOf(type));
}

/// "float32" for "f4".
std::string numpyName(const std::string& code) {
    static const std::map<char, std::string> families{{'f', "float"}, {'i', "int"}, {'u', "uint"}, {'c', "complex"}};
    const auto family = families.find(code[0]);
    std::uint8_t bytes = 0;
    std::from_chars(code.data() + 1, code.data() + code.size(), bytes);
    return family == families.end() || bytes == 0 ? code : family->second + std::to_string(8 * bytes);
}

std::string shapeText(const Shape& shape) {
    return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

struct Header {
    char order = '|';
    std::string code;
    bool columnMajor = false;
    Shape shape;
};

/// "(2,3)". Python 2 wrote an L after each extent.
std::optional<Shape> shapeIn(std::string_view text) {
    constexpr std::size_t mostAxes = 64; // As in NumPy.
    if (!text.starts_with('('))
        return {};
    Shape shape;
    for (text.remove_prefix(1); !text.starts_with(')');) {
        std::int64_t& extent = shape.emplace_back();
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), extent);
        text.remove_prefix(end - text.data());
        text.remove_prefix(text.starts_with('L') ? 1 : 0);
        if (error != std::errc() || extent < 0 || shape.size() > mostAxes || text.find_first_of(",)") != 0)
            return {};
        text.remove_prefix(text.starts_with(',') ? 1 : 0);
    }
    return shape;
}

/// The text is a Python dictionary.
std::optional<Header> headerIn(std::string text) {
    std::erase_if(text, [](char each) { return std::string_view(" \t\r\n").find(each) != std::string_view::npos; });
    std::ranges::replace(text, '"', '\'');
    const auto after = [&](std::string_view key) {
        const std::size_t at = text.find(key);
        return at == std::string::npos ? std::string_view() : std::string_view(text).substr(at + key.size());
    };
    std::string_view type = after("'descr':'");
    type = type.substr(0, type.find('\''));
    const std::string_view fortran = after("'fortran_order':");
    const std::optional<Shape> shape = shapeIn(after("'shape':"));
    if (type.size() < 2 || type.find_first_of("<>|=") != 0 ||
        !std::ranges::all_of(type, [](char each) { return each > ' ' && each <= '~'; }) ||
        (!fortran.starts_with("True") && !fortran.starts_with("False")) || !shape)
        return {};
    return Header{type[0], std::string(type.substr(1)), fortran.starts_with("True"), *shape};
}

std::optional<Header> readHeader(std::istream& file) {
    constexpr std::size_t longestHeader = 1 << 16;
    std::string lead(magic.size() + 2, '\0');
    if (!file.read(lead.data(), std::ssize(lead)) || !lead.starts_with(magic))
        return {};
    std::size_t length = 0;
    for (int byte = 0; byte < (lead[magic.size()] == 1 ? 2 : 4); ++byte)
        length |= static_cast<std::size_t>(file.get() & 0xff) << 8 * byte;
    if (length > longestHeader)
        return {};
    std::string text(length, '\0');
    return file.read(text.data(), std::ssize(text)) ? headerIn(text) : std::nullopt;
}

std::int64_t bytesLeftIn(std::istream& file) {
    const std::streampos here = file.tellg();
    const std::streampos end = file.seekg(0, std::ios::end).tellg();
    file.seekg(here);
    return end - here;
}

/// Leaves the file at its first cell.
Header openNpy(std::ifstream& file, const std::string& path) {
    // The file is read once for its shape and again for its cells.
    if (std::error_code ignored; std::filesystem::is_other(path, ignored))
        fail(Failure::Kind::Input, message("%1 is a pipe or a device, and an array needs a plain file.", path));
    file.open(path, std::ios::binary);
    if (!file)
        fail(Failure::Kind::Input, message("%1 cannot be read: %2.", path, std::strerror(errno)));
    const std::optional<Header> header = readHeader(file);
    if (!header)
        fail(Failure::Kind::Input, message("%1 is not a .npy file, as numpy.save writes them.", path));
    return *header;
}

/// If one size of the extent is still open, gives it the least value at which the extent has that length.
void solve(const Kernel& kernel, const Expr& extent, std::int64_t length, Values& sizes) {
    std::vector<std::string> unknown = sizeNamesOf(kernel);
    std::erase_if(unknown, [&](const std::string& size) { return sizes.contains(size) || !mentions(extent, size); });
    if (unknown.size() != 1)
        return;
    auto lengthAt = [&, tried = sizes](std::int64_t value) mutable {
        tried[unknown[0]] = value;
        return evaluate(extent, tried);
    };
    // An extent such as `n * n` must not overflow, so the search starts low.
    std::int64_t low = 0;
    std::int64_t high = 0;
    for (; high < std::int64_t{1} << 40 && lengthAt(high) < length; high = 2 * high + 1)
        low = high + 1;
    while (low < high) {
        const std::int64_t middle = (low + high) / 2;
        if (lengthAt(middle) < length)
            low = middle + 1;
        else
            high = middle;
    }
    if (lengthAt(low) == length)
        sizes[unknown[0]] = low;
}

runner::Bytes toRowMajor(const runner::Bytes& cells, const Shape& shape, std::size_t cellBytes) {
    runner::Bytes result(cells.size());
    for (std::size_t from = 0; from < cells.size() / cellBytes; ++from) {
        std::size_t rest = from;
        std::size_t to = 0;
        for (const std::int64_t extent : shape) {
            to = to * extent + rest % extent;
            rest /= extent;
        }
        std::memcpy(&result[to * cellBytes], &cells[from * cellBytes], cellBytes);
    }
    return result;
}

runner::Bytes widened(const runner::Bytes& halves) {
    runner::Bytes floats(2 * halves.size());
    for (std::size_t at = 0; at < halves.size(); at += 2) {
        std::uint16_t bits = 0;
        std::memcpy(&bits, &halves[at], sizeof bits);
        const float value = runner::valueOfBits(Type::F16, bits);
        std::memcpy(&floats[2 * at], &value, sizeof value);
    }
    return floats;
}

} // namespace

void writeNpy(const std::string& path, Type type, const Shape& shape, const runner::Bytes& cells) {
    std::string text = fmt::format("{{'descr': '{}{}', 'fortran_order': False, 'shape': {}, }}",
                                   bytesOf(type) == 1 ? '|' : ownOrder, codeOf(type), shapeText(shape));
    // The cells start on a multiple of 64 bytes.
    text.append(63 - (magic.size() + 4 + text.size()) % 64, ' ').push_back('\n');
    std::ofstream file(path, std::ios::binary);
    file << magic << '\1' << '\0' << static_cast<char>(text.size() & 0xff) << static_cast<char>(text.size() >> 8)
         << text;
    file.write(reinterpret_cast<const char*>(cells.data()), std::ssize(cells));
    file.close();
    if (!file)
        fail(Failure::Kind::Input, message("%1 cannot be written: %2.", path, std::strerror(errno)));
}

runner::Bytes readNpy(const std::string& path, const Variable& variable, const Shape& shape) {
    std::ifstream file;
    const Header header = openNpy(file, path);
    const bool holdsHalves = variable.storedAs == Type::F16 && header.code == codeOf(Type::F16);
    if (header.code != codeOf(variable.type) && !holdsHalves)
        fail(Failure::Kind::Input,
             message("%1 holds %2, but %3 needs %4.", path, numpyName(header.code), variable.name,
                     numpyName(codeOf(variable.storedAs == Type::F16 ? Type::F16 : variable.type))));
    const std::int64_t count = runner::elementsOf(shape);
    const bool anyShape = shape.size() < 2 || (variable.flat && header.shape.size() == 1);
    if (anyShape ? runner::elementsOf(header.shape) != count : header.shape != shape)
        fail(Failure::Kind::Input, message("%1 has the shape %2, but at these sizes %3 needs %4.", path,
                                           shapeText(header.shape), variable.name, shapeText(shape)));
    const int cellBytes = bytesOf(holdsHalves ? Type::F16 : variable.type);
    // The header alone must not decide how much memory is taken.
    const bool isWhole = bytesLeftIn(file) >= count * cellBytes;
    runner::Bytes cells(isWhole ? count * cellBytes : 0);
    if (!isWhole || !file.read(reinterpret_cast<char*>(cells.data()), std::ssize(cells)))
        fail(Failure::Kind::Input, message("%1 ends before its last element.", path));
    if ((header.order == '<' || header.order == '>') && header.order != ownOrder)
        for (auto cell = cells.begin(); cell != cells.end(); cell += cellBytes)
            std::reverse(cell, cell + cellBytes);
    if (header.columnMajor)
        cells = toRowMajor(cells, header.shape, cellBytes);
    return holdsHalves ? widened(cells) : cells;
}

Values sizesFromFiles(const Kernel& kernel, const std::map<std::string, std::string>& paths, Values given) {
    std::vector<std::pair<Expr, std::int64_t>> lengths;
    for (const auto& [name, path] : paths) {
        std::ifstream file;
        const Shape shape = openNpy(file, path).shape;
        const Variable* array = kernel.find(name);
        if (array == nullptr || array->extents.empty())
            continue;
        if (array->extents.size() == 1)
            lengths.emplace_back(array->extents[0], runner::elementsOf(shape));
        else if (array->extents.size() == shape.size())
            for (std::size_t axis = 0; axis < shape.size(); ++axis)
                lengths.emplace_back(array->extents[axis], shape[axis]);
    }
    // One size can settle another, as in the extents `n + k - 1` and `k`.
    for (std::size_t round = 0; round < lengths.size(); ++round)
        for (const auto& [extent, length] : lengths)
            solve(kernel, extent, length, given);
    return given;
}

} // namespace loopscope::device
