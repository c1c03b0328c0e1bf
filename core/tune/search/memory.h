// What earlier searches found under the same conditions, so that a search goes on where the last one stopped.
//
// One file for each set of conditions has a line of JSON for each piece of generated code. Lines are only appended, and
// those that cannot be read are passed over, so neither a kill nor a second search at the same time does harm.
#pragma once

#include "tune/search.h"

namespace loopscope::tune {

class Memory {
public:
    Memory(const SearchRequest& request, const Device& device);

    /// Fills in the state, time, size and problem of a candidate with this code. False if it is new.
    bool recall(const std::string& code, Candidate& candidate, bool& sizeIsOfSource) const;
    /// False if the file cannot be written.
    bool keep(const std::string& code, const Candidate& candidate, bool sizeIsOfSource) const;

private:
    struct Entry {
        Candidate result;
        bool sizeIsOfSource = false;
    };

    std::string path_; ///< Empty if nothing is kept.
    std::map<std::string, Entry> entries_;
};

} // namespace loopscope::tune
