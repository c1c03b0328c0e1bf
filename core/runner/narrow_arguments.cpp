#include "runner/narrow_arguments.h"

#include "runner/narrow.h"

#include <algorithm>
#include <cstring>

namespace loopscope::runner {
namespace {

void narrow(const Array& wide, const Array& stored) {
    if (const std::optional<Type> type = wide.argument->storedAs)
        std::ranges::transform(wide.as<float>(), stored.as<std::uint16_t>().begin(),
                               [&](float value) { return bitsOf(*type, value); });
    else
        std::memcpy(stored.data, wide.data, wide.bytes);
}

void widen(const Array& stored, const Array& wide) {
    if (const std::optional<Type> type = wide.argument->storedAs)
        std::ranges::transform(stored.as<std::uint16_t>(), wide.as<float>().begin(),
                               [&](std::uint16_t bits) { return valueOfBits(*type, bits); });
    else
        std::memcpy(wide.data, stored.data, wide.bytes);
}

class NarrowRun final : public Run {
public:
    NarrowRun(Executable& kernel, const Values& sizes, const Arrays& inputs, const Arrays& arrays, Placement placement,
              Watch& watch)
        : wide_(arrays), watch_(watch) {
        for (const Array& input : inputs) {
            Argument& argument = job_.arguments.emplace_back(*input.argument);
            argument.type = argument.storedAs.value_or(argument.type);
            argument.contents.reset();
        }
        inputs_ = allocate(job_, sizes, Placement::Aligned);
        for (std::size_t at = 0; at < inputs.size(); ++at)
            narrow(inputs[at], inputs_[at]);
        arrays_ = copyOf(inputs_, job_, sizes, placement);
        watch_.guard(arrays_);
        run_ = kernel.attach(sizes, inputs_, arrays_, placement);
    }

    const Array* fetch() override {
        const Array* overrun = run_->fetch();
        for (std::size_t at = 0; at < arrays_.size(); ++at) {
            const Array& array = arrays_[at];
            if (overrun == nullptr && !array.marginsIntact())
                overrun = &array;
            // The checks must also see a change to an array that is only to be read.
            if (array.argument->written || std::memcmp(array.data, inputs_[at].data, array.bytes) != 0)
                widen(array, wide_[at]);
        }
        return overrun == nullptr ? nullptr : &wide_[overrun - arrays_.data()];
    }

    std::vector<Message> prepareTiming(double firstSeconds) override {
        watch_.guard(arrays_);
        return run_->prepareTiming(firstSeconds);
    }

    double once() override { return run_->once(); }
    Message chillCaches() override { return run_->chillCaches(); }
    std::vector<DispatchTime> dispatches(double seconds) const override { return run_->dispatches(seconds); }
    std::optional<double> conversionSeconds() const override { return run_->conversionSeconds(); }
    std::optional<double> prepare() override { return run_->prepare(); }
    std::vector<ProductUse> products() const override { return run_->products(); }
    std::optional<StageTimes> transferTimes() const override { return run_->transferTimes(); }
    std::optional<Timeline> timeline(double budgetSeconds, bool warm) override {
        return run_->timeline(budgetSeconds, warm);
    }

private:
    const Arrays& wide_;
    Watch& watch_;
    Job job_; ///< Only its arguments, in their declared types.
    Arrays inputs_;
    Arrays arrays_;
    std::unique_ptr<Run> run_;
};

class NarrowExecutable final : public Executable {
public:
    NarrowExecutable(std::unique_ptr<Executable> kernel, Watch& watch)
        : Executable(*kernel), kernel_(std::move(kernel)), watch_(watch) {}

    std::unique_ptr<Run> attach(const Values& sizes, const Arrays& inputs, const Arrays& arrays,
                                Placement placement) override {
        return std::make_unique<NarrowRun>(*kernel_, sizes, inputs, arrays, placement, watch_);
    }

    void keep() override { kernel_->keep(); }
    Message likelyCause(const Values& sizes) const override { return kernel_->likelyCause(sizes); }

private:
    std::unique_ptr<Executable> kernel_;
    Watch& watch_;
};

Bytes halvesOf(const Bytes& floats) {
    Bytes halves(floats.size() / 2);
    for (std::size_t at = 0; at < halves.size(); at += 2) {
        float value = 0;
        std::memcpy(&value, &floats[2 * at], sizeof value);
        const std::uint16_t bits = bitsOf(Type::F16, value);
        std::memcpy(&halves[at], &bits, sizeof bits);
    }
    return halves;
}

} // namespace

std::unique_ptr<Executable> buildForFloats(Backend& backend, const Job& job, Rounding rounding, Worker& worker) {
    std::unique_ptr<Executable> kernel = backend.build(job, rounding, worker);
    if (std::ranges::none_of(job.arguments, [](const Argument& argument) { return argument.storedAs.has_value(); }))
        return kernel;
    return std::make_unique<NarrowExecutable>(std::move(kernel), worker.watch);
}

void restoreHalves(const Argument& argument, Snapshot& snapshot) {
    if (argument.storedAs != Type::F16)
        return;
    snapshot.type = Type::F16;
    snapshot.before = halvesOf(snapshot.before);
    if (snapshot.after)
        snapshot.after = halvesOf(*snapshot.after);
}

} // namespace loopscope::runner
