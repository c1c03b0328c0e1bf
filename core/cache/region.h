// The iterations that some conditions allow, and the addresses that they reach.
//
// Counters fall into groups that no condition connects, and an address is a sum of one part from each group. Most
// groups are one counter between two constants, which takes only arithmetic. The others go to isl, once each.
#pragma once

#include "cache/lines.h"
#include "ir/index.h"

#include <set>

namespace loopscope::cache {

/// `first, first + stride, …`
struct Progression {
    std::int64_t first = 0;
    std::int64_t stride = 1;
    std::int64_t count = 1;

    std::int64_t at(std::int64_t index) const { return first + index * stride; }
    std::int64_t last() const { return at(count - 1); }
};

/// A quasi-affine subscript, and how far apart the addresses of its neighbouring values are.
struct Axis {
    Expr subscript;
    std::int64_t pitch = 1;
};

class Group;

/// Groups that have been analysed, by their conditions. It stays on one thread, within a poly::Budget.
using KnownGroups = std::map<std::string, std::shared_ptr<Group>>;

class Region {
public:
    /// The conditions mention only counters. The counters within each of `ties` come into one group: every atom of a
    /// subscript that is more than a name has to be among them.
    Region(const std::vector<Expr>& conditions, const std::vector<Expr>& ties, KnownGroups& known);

    bool isEmpty() const { return empty_; }
    /// Covers the counter's values, and starts and ends with one of them. The region is not empty.
    Progression valuesOf(const std::string& counter) const;
    /// Covers the addresses `Σ subscript * pitch`. The region is not empty.
    std::vector<Box> addressesOf(const std::vector<Axis>& axes) const;

private:
    bool empty_ = false;
    std::map<std::string, Progression> lone_;
    std::map<std::string, std::shared_ptr<Group>> grouped_;
};

std::set<std::string> namesIn(const Expr& expr);

} // namespace loopscope::cache
