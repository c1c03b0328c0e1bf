// A lesson, as plain values: pages, each with a state of the explorer, text, and maybe a question. It holds no figure.
// Sizes are formulas over the reader's caches, and the text has probes where measurements go.
#pragma once

#include "saved/document.h"

namespace loopscope::lesson {

/// Always on this machine: a lesson reaches no other.
enum class DeviceKind { Cpu, Amx, OpenCl, Vulkan };

/// Rows count from the original, so row 1 is the state after the first step.
inline constexpr int pinnedRow = -1;

/// A figure that the text shows or a question is judged by.
struct Probe {
    enum class Kind {
        Number,     ///< A formula's value.
        Bytes,      ///< Likewise, as a size.
        Time,       ///< Of one run.
        Gain,       ///< The first row's time over the second's.
        Rate,       ///< Operations a second.
        Code,       ///< The bytes of machine code, or of source on a compute device.
        Growth,     ///< The second row's code over the first's.
        Build,      ///< The time to compile.
        StartUp,    ///< That, counted in runs.
        Conversion, ///< The time to bring arrays into their layout or storage, and back.
        Check,      ///< Whether it ran and was right.
        Fastest,    ///< Which of the rows.
        Dispatches, ///< How many different ones.
        Busiest,    ///< The share of the time that the longest dispatch takes.
        Ran,        ///< How `amx` or `dot` ran.
    };
    Kind kind = Kind::Number;
    std::string formula;
    std::vector<int> rows;
    std::optional<DeviceKind> device; ///< Unset for the page's first.

    bool isMeasured() const { return kind != Kind::Number && kind != Kind::Bytes; }
    bool operator==(const Probe&) const = default;
};

/// Markdown, and the probes between its parts.
using Text = std::vector<std::variant<std::string, Probe>>;

struct Choice {
    Text text;
    /// It comes true if the probe's value is in [least, below), or if its outcome is one of these words.
    std::optional<std::pair<double, double>> range;
    std::vector<std::string> words;
    bool expected = false; ///< The one that the explanation is written for.
};

struct Question {
    Text text;
    std::vector<Choice> choices;
    std::optional<Probe> judge; ///< Without one, the reader compares the prediction with the picture.
};

struct Picture {
    enum class Kind {
        Source,
        Loops,
        C,
        OpenCl,
        Glsl,
        Assembly,
        Pinned,
        Timings,
        CacheFit,
        CodeSize,
        Misses,
        Accesses,
        Iterations,
        Roofline,
        Tune,
        Sweep,
        Storage,
        Devices,
        Profile,
        MatrixUnit,
    };
    Kind kind = Kind::Loops;
    std::string argument; ///< The steps of a sweep, or a step to preview among the iterations.

    bool operator==(const Picture&) const = default;
};

/// What a page puts in the explorer.
struct Setup {
    saved::Document document;                               ///< Without sizes, steps and pin.
    std::vector<std::pair<std::string, std::string>> sizes; ///< Each formula may use the sizes before it.
    std::string steps;                                      ///< As in a .sched file, with formulas in {{ }}.
    std::optional<std::string> pinnedSteps;
    std::vector<DeviceKind> devices{DeviceKind::Cpu};
    std::optional<int> row; ///< The one to view; unset for the last.
    bool refused = false;   ///< The last step is there to be refused.
};

struct Page {
    std::string title;
    int line = 0;
    Setup setup;
    Text text;
    Picture picture;
    std::optional<Question> question;
    /// These two follow the answer.
    Text explanation;
    Picture revealed{Picture::Kind::Timings};
};

struct Lesson {
    std::string title;
    std::vector<Page> pages;        ///< Never empty.
    std::vector<Message> omissions; ///< What the file has but may not run.
};

} // namespace loopscope::lesson
