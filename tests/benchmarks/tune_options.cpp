#include "tune_options.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <sstream>

namespace loopscope {
namespace {

[[noreturn]] void reject(const std::string& problem) {
    fail(Failure::Kind::Input,
         verbatim(problem + "\nUsage: tune_benchmark [--budget SECONDS] [--threads N] [--reassociate] [--no-compilers] "
                            "[-I DIR] [-D X=1] [--save DIR] [[--size n=1,m=2] FILE[:FUNCTION]]..."));
}

template <class Number>
Number positive(const std::string& option, const std::string& text) {
    Number number{};
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, number).ptr != end || !std::isfinite(number) || number <= 0)
        reject(option + " needs a number above zero, not \"" + text + "\".");
    return number;
}

Values sizesIn(const std::string& text) {
    Values sizes;
    std::istringstream items(text);
    for (std::string item; std::getline(items, item, ',');) {
        const std::size_t sign = item.find('=');
        if (sign == std::string::npos)
            reject("--size needs NAME=VALUE, not \"" + item + "\".");
        sizes[item.substr(0, sign)] = positive<std::int64_t>("--size", item.substr(sign + 1));
    }
    return sizes;
}

TuneOptions::File fileIn(const std::string& word, const Values& sizes) {
    const std::size_t colon = word.rfind(':');
    if (std::error_code ignored; colon == std::string::npos || std::filesystem::exists(word, ignored))
        return {word, {}, sizes};
    return {word.substr(0, colon), word.substr(colon + 1), sizes};
}

std::vector<TuneOptions::File> shippedExamples(const Values& sizes) {
    std::vector<TuneOptions::File> files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("resources/examples", ignored))
        if (entry.path().extension() == ".c")
            files.push_back({entry.path(), {}, sizes});
    if (files.empty())
        reject("Name a kernel, or run this from the project's root to take the examples.");
    std::ranges::sort(files, {}, &TuneOptions::File::path);
    return files;
}

} // namespace

TuneOptions parseTuneOptions(const std::vector<std::string>& words) {
    TuneOptions options;
    Values sizes;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string& word = words[at];
        const auto value = [&] {
            if (word.size() > 2 && word[1] != '-')
                return word.substr(2);
            if (++at == words.size())
                reject(word + " needs a value.");
            return words[at];
        };
        if (word == "--budget")
            options.budgetSeconds = positive<double>(word, value());
        else if (word == "--threads")
            options.threads = positive<int>(word, value());
        else if (word == "--reassociate")
            options.reassociate = true;
        else if (word == "--no-compilers")
            options.withCompilers = false;
        else if (word == "--size")
            sizes = sizesIn(value());
        else if (word == "--save")
            options.saveFolder = value();
        else if (word.starts_with("-I"))
            options.reading.includeFolders.push_back(value());
        else if (word.starts_with("-D"))
            options.reading.defines.push_back(value());
        else if (word.starts_with('-'))
            reject("There is no option " + word + ".");
        else
            options.files.push_back(fileIn(word, sizes));
    }
    if (options.files.empty())
        options.files = shippedExamples(sizes);
    return options;
}

} // namespace loopscope
