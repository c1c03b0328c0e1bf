// The command line of `tune_benchmark`. It is read word by word, since `--size` holds for the files after it.
#pragma once

#include "frontend/frontend.h"

namespace loopscope {

struct TuneOptions {
    struct File {
        std::string path;
        std::string function;
        Values sizes;
    };
    std::vector<File> files;
    double budgetSeconds = 60;
    int threads = 1;
    bool reassociate = false;
    bool withCompilers = true;
    ReadOptions reading;
    std::string saveFolder;
};

/// Without files, it takes the shipped examples.
TuneOptions parseTuneOptions(const std::vector<std::string>& words);

} // namespace loopscope
