// Where lessons are found.
#include "device/installation.h"
#include "frontend/text_file.h"
#include "lesson/file.h"

#include <algorithm>

namespace loopscope::lesson {

bool isLessonPath(const std::string& path) {
    std::string ending = std::filesystem::path(path).extension();
    std::ranges::transform(ending, ending.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return ending == ".md";
}

Result<Lesson> readLesson(const std::string& path) {
    return attempt([&] { return *parseLesson(readTextFile(path)->text, path); });
}

std::vector<ShippedLesson> shippedLessons(const std::string& language) {
    std::map<std::string, std::string> paths;
    std::error_code absent;
    for (const std::string& folder : {std::string("en"), language})
        for (const auto& file : std::filesystem::directory_iterator(folderOf(Shipped::Lessons) / folder, absent))
            if (isLessonPath(file.path()))
                paths[file.path().stem()] = file.path();
    std::vector<ShippedLesson> found;
    found.reserve(paths.size());
    for (const auto& [name, path] : paths)
        found.push_back({name, path});
    return found;
}

} // namespace loopscope::lesson
