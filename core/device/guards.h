// How sizes decide whether the work under a condition runs, as in `if (y + i - pad >= 0 && y + i - pad < H)`.
#pragma once

#include "ir/kernel.h"

namespace loopscope::device {

class Guards {
public:
    explicit Guards(const Kernel& kernel);

    enum class Effect {
        None,
        Opens,  ///< More of it lets some array be read more often, like `H`.
        Shifts, ///< It opens nothing, and more of it can shut reads out, like `pad`.
    };
    Effect effectOf(const std::string& size) const;

    /// The least value, from 1, at which `size` shuts out no read while the other sizes are these.
    std::int64_t widestNeedOf(const std::string& size, Values sizes) const;

private:
    /// The comparisons around one read of an array, each as an expression that is not negative where it lets it run.
    struct Guard {
        const Statement* statement = nullptr;
        std::vector<Expr> margins;
    };

    void addReads(const Stmt& stmt, const Guard& around);
    void addReads(const Expr& expr, const Guard& around);
    int slopeOf(const Expr& margin, const std::string& size) const;

    const Kernel& kernel_;
    std::vector<Guard> guards_;
};

} // namespace loopscope::device
