// What the user points at, shared by all views.
#pragma once

#include "ir/program.h"
#include "runner/report.h"

#include <QObject>

namespace loopscope::views {

/// A loop with its counterparts in the source or in the program, or a statement.
struct Highlight {
    std::set<std::string> loops;
    std::set<int> sourceLoops;
    int statement = -1;

    static Highlight ofLoop(const Program* program, const std::string& name);
    static Highlight ofSourceLoop(const Program* program, int index);
    bool operator==(const Highlight&) const = default;
};

/// A kind of generated code.
struct Target {
    enum class Form { Outline, Source, Assembly };
    Form form = Form::Outline;
    Device::Kind kind = Device::Kind::Cpu;

    static Target outline() { return {}; }
    static Target source(Device::Kind device) { return {Form::Source, device}; }
    static Target c() { return source(Device::Kind::Cpu); }
    static Target assembly() { return {Form::Assembly}; }
    /// In the order of their tabs.
    static std::vector<Target> all();

    /// Its place among all.
    int index() const;
    bool operator==(const Target&) const = default;
};

class Selection : public QObject {
    Q_OBJECT
public:
    const Highlight& highlight() const { return highlight_; }
    void setHighlight(const Highlight& highlight);

    /// The loop that the toolbar's steps start from. It may be empty, or no longer exist.
    const std::string& loop() const { return loop_; }
    void setLoop(const std::string& loop);

    Target target() const { return target_; }
    void setTarget(Target target);

signals:
    void highlightChanged();
    void loopChanged();
    void targetChanged();

private:
    Highlight highlight_;
    std::string loop_;
    Target target_;
};

} // namespace loopscope::views
