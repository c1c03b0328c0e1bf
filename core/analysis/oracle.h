// Answers questions about pairs of runs. Most come up again, for other accesses and for neighbouring statements.
#pragma once

#include "analysis/instance.h"

#include <map>
#include <tuple>

namespace loopscope {

struct Question {
    const LeafModel* first;
    const LeafModel* second;
    std::vector<Expr> conditions;
};

class Oracle {
public:
    /// Whether a run of the first leaf, in role 0, and one of the second, in role 1, meet all the conditions.
    bool canHappen(const Question& question);

private:
    /// The first leaf that was asked about and has the same runs.
    const LeafModel* standInFor(const LeafModel* leaf);

    using Key = std::tuple<const LeafModel*, const LeafModel*, std::size_t>; ///< With a hash of the conditions.
    std::multimap<Key, std::pair<Expr, bool>> answers_;
    std::map<const LeafModel*, const LeafModel*> standIns_;
};

} // namespace loopscope
