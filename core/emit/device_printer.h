// What the languages of compute devices share: the grid's indices, flat buffers, and the text around the entry points.
#pragma once

#include "emit/emit.h"
#include "emit/printer.h"
#include "lower/lower.h"

namespace loopscope {

class DevicePrinter : public Printer {
public:
    DevicePrinter(const Program& program, const DeviceCode& code, std::set<std::string> reserved);

    /// Prints every entry point, under a comment that says how to launch them.
    DeviceSource printAll();

protected:
    virtual void printEntryPoint(const DeviceCode::EntryPoint& entry) = 0;
    /// The work-item's index along the axis, in the kernel's index type.
    virtual std::string spellAxis(GridAxis axis) = 0;
    /// The lines between the comment and the code. Asked for last, when `needs` is complete.
    virtual std::string preamble() = 0;

    std::string spellCell(const Expr& cell) override;
    void printLoop(const Code& code) override;

    bool isBuffer(const std::string& name) const { return buffers_.contains(name); }
    Expr offsetInBuffer(const Expr& cell) const { return flatOffset(cell, buffers_.at(cell->text)); }
    /// Null if the name is not an image's.
    const ScratchImage* image(const std::string& name) const;
    /// Whether the cell is one of private memory that holds whole vectors.
    bool isVectorVariable(const Expr& cell) const;

    std::set<Feature> needs_;

private:
    void bindParameters();

    const DeviceCode& code_;
    std::map<std::string, std::vector<Expr>> buffers_; ///< Their extents. A buffer has one subscript.
};

} // namespace loopscope
