// Lessons to and from their files, which are Markdown. docs/lessons.md describes the format.
#pragma once

#include "lesson/lesson.h"

namespace loopscope::lesson {

/// The newest format that this program reads, and the one that it writes.
inline constexpr int formatVersion = 1;

/// By its ending.
bool isLessonPath(const std::string& path);

/// `path` only names the text in failures, which have a line. Nothing is compiled or run.
Result<Lesson> parseLesson(const std::string& text, const std::string& path);
Result<Lesson> readLesson(const std::string& path);

struct ShippedLesson {
    std::string name; ///< "01-unrolling", the same in every language.
    std::string path;
};

/// In their order. `language` is a folder's name, such as "zh_CN"; a lesson that it lacks comes in English.
std::vector<ShippedLesson> shippedLessons(const std::string& language);

struct Written {
    std::string text;
    std::vector<Message> omissions; ///< What the document has, but one file cannot take along.
};

/// A page for the kernel, and one with a question for each enabled step. The steps' comments become the text.
/// `say` words what this adds.
Result<Written> lessonFrom(saved::Document document, const std::string& title, const std::vector<DeviceKind>& devices,
                           const std::function<std::string(const Message&)>& say);

} // namespace loopscope::lesson
