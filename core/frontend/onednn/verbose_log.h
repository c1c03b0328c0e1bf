// What oneDNN prints under ONEDNN_VERBOSE, in the forms of versions 2 and 3, amid any other output.
#pragma once

#include "frontend/onednn/operation.h"
#include "ir/result.h"

#include <map>

namespace loopscope::onednn {

/// All runs of one primitive. Its text is the log's.
struct LogRow {
    struct Tensor {
        std::string type;   ///< "bf16"
        std::string layout; ///< "acdb"; empty unless it is dense.
        std::string extra;  ///< "f0_mask2"
    };
    std::string engine;                    ///< "cpu"
    std::string primitive;                 ///< "convolution"
    std::string implementation;            ///< "jit:avx512_core_amx_bf16"
    std::string propagation;               ///< "forward_inference"
    std::map<std::string, Tensor> tensors; ///< By "src", "wei", "bia", "dst" and so on.
    std::string attributes;
    std::string problem;
    std::int64_t calls = 0;
    double seconds = 0; ///< Of all calls.

    /// "bf16 × bf16 → f32"
    std::string typesText() const;
};

struct VerboseLog {
    std::string version;      ///< Empty if the log does not say.
    std::string isa;          ///< Likewise.
    std::vector<LogRow> rows; ///< The longest first.
    /// Lines of runs that were cut off or run into other output, from 1.
    std::vector<int> unreadLines;

    double seconds() const;
};

/// Fails with Kind::Input if the text has no run of a primitive.
Result<VerboseLog> readVerboseLog(std::string_view text);

struct AmxUse {
    enum class Kind { Used, NotUsed, Unknown, NoContraction };
    Kind kind = Kind::NoContraction;
    Message text; ///< "AMX used", "not used, because its inputs are f32"; empty for NoContraction.
};
AmxUse amxUseOf(const LogRow& row, const VerboseLog& log);

/// The time in all, AMX's share of it, and what could not be read.
std::vector<Message> summaryOf(const VerboseLog& log);

struct OpenedRow {
    GeneratedKernel kernel;
    std::vector<Message> notes; ///< Where it differs from the primitive.
};
/// For forward matrix products, inner products and convolutions. Otherwise it fails with the reason.
Result<OpenedRow> openRow(const LogRow& row);

} // namespace loopscope::onednn
