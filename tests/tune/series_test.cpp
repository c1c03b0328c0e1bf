// The course of a sweep and its advice, with scripted measurements.
#include "device/profile_verdict.h"
#include "ir/opencl_origin.h"
#include "support/programs.h"
#include "support/suite.h"
#include "tune/advice.h"
#include "tune/notes.h"
#include "tune/ranges.h"
#include "tune/wording.h"

using namespace loopscope;
using namespace loopscope::tune;

namespace {

const Failure tooLarge{.kind = Failure::Kind::Device, .message = message("Large."), .cause = Failure::Cause::CodeSize};
const Failure crashed{.kind = Failure::Kind::Device, .message = message("Crashed.")};

Measurement taking(double seconds) {
    return {.verified = true, .timing = Timing{seconds, seconds, 0.01, 5, true}};
}

Measurement wrong() {
    return {.mismatch = message("Differs.")};
}

/// The number at the end of that step.
int numberIn(const Program& program, std::size_t step = 0) {
    return std::stoi(program.steps.at(step).substr(program.steps.at(step).rfind(' ')));
}

QString statusesOf(const Sweep& sweep) {
    QStringList statuses;
    for (const Trial& trial : sweep.trials)
        statuses << QString::fromStdString(statusOf(trial));
    return statuses.join(' ');
}

QString taken(const Sweep& sweep, std::size_t series = 0) {
    const auto index = sweep.series.at(series).recommended;
    return index ? QString::fromStdString(choiceText(sweep, sweep.trials[*index])) : "none";
}

using Script = std::function<Result<Measurement>(const Program&, const MeasureOptions&)>;

SweepRequest requestFor(const std::string& steps, const std::string& source = test::caseKernel("matmul")) {
    return {.space = *parseRangedSchedule(steps), .devices = {{.id = "cpu"}}, .read = [source](const auto& defines) {
                return readKernel("kernel.c", source, {.defines = defines});
            }};
}

Result<Sweep> play(const SweepRequest& request, const Script& script, const SweepProgress& progress = {}) {
    const auto complete = [](const Kernel& kernel, const Values& given, const Device&) -> Result<Values> {
        // As with real defaults, the open sizes depend on the given ones.
        Values sizes = given;
        for (const Variable& variable : kernel.variables)
            if (variable.role == Variable::Role::Size)
                sizes.emplace(variable.name, given.empty() ? 10 : 1000 / given.begin()->second);
        return sizes;
    };
    const auto measure = [&](const Program& program, const MeasureOptions& options) {
        Result<Measurement> result = script(program, options);
        if (result)
            result->sizes = options.sizes;
        return result;
    };
    return sweep(request, {complete, measure}, progress);
}

const char* const scaling = "void f(int n, int m, float X[n][m]) {\n"
                            "  for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) X[i][j] *= 2;\n}\n";

} // namespace

class SeriesTest : public QObject {
    Q_OBJECT

private slots:
    void theSmallestWithinNoiseIsRecommended() {
        const std::map<int, double> seconds{{1, 2}, {2, 1.2}, {4, 1.015}, {8, 1}, {16, 1.01}};
        std::vector<int> order;
        const Sweep found = *play(requestFor("unroll k {16,1,8,2,4}"), [&](const Program& program, const auto&) {
            return taking(seconds.at(order.emplace_back(numberIn(program))));
        });
        QCOMPARE(taken(found), "unroll k = 4");
        QCOMPARE(found.series[0].best, 3);
        QVERIFY(found.finished && found.series[0].confirmed);
        // Up once, and then only the close ones, down and up.
        QCOMPARE(order, (std::vector{1, 2, 4, 8, 16, 16, 8, 4, 2, 2, 4, 8, 16}));
        QCOMPARE(adviceOf(found, found.series[0]).text(),
                 "Take unroll k = 4: it is the smallest within noise of the fastest, unroll k = 8.");
    }

    void noiseIsNotPassedOffAsAdvice() {
        const Sweep found = *play(requestFor("unroll k {1,2}"), [&](const Program& program, const auto&) {
            const double seconds = numberIn(program) == 1 ? 3 : 1;
            return Measurement{.verified = true, .timing = Timing{seconds, 0.5, 5, 9, false}};
        });
        QVERIFY(isTooNoisy(found, found.series[0]));
        QVERIFY(adviceOf(found, found.series[0]).text().starts_with("The times are too noisy to compare"));
        QCOMPARE(verdictOf(found, 0).text(), "a guess");
    }

    void aHostThatSpeedsUpDoesNotFavourTheLast() {
        int calls = 0;
        const Sweep found = *play(requestFor("unroll k {1,2,4}"), [&](const Program& program, const auto&) {
            return taking((numberIn(program) == 4 ? 1.15 : 1) * (++calls <= 2 ? 1.25 : 1));
        });
        QCOMPARE(taken(found), "unroll k = 1");
        QCOMPARE(found.trials[0].timing()->median, 1.0);
    }

    void oneNoisyTimeDoesNotRuleOutASmallerFactor() {
        for (const Timing& first : {Timing{1.8, 1.7, 0.02, 3, false}, Timing{1.8, 1.1, 0.15, 9, true}}) {
            int calls = 0;
            const Sweep found = *play(requestFor("unroll k {1,2}"), [&](const auto&, const auto&) {
                return ++calls == 1 ? Measurement{.verified = true, .timing = first} : taking(1);
            });
            QCOMPARE(taken(found), "unroll k = 1");
            QVERIFY(found.series[0].confirmed);
            // The two quiet timings stand for it.
            QCOMPARE(found.trials[0].timing()->spread, 0.01);
        }
    }

    void everyCloseSmallerFactorGetsItsTurnButThereIsAnEnd() {
        for (const int last : {10, 40}) {
            int calls = 0;
            const Sweep found = *play(requestFor("unroll k {1.." + std::to_string(last) + "}"),
                                      [&](const Program& program, const auto&) {
                                          ++calls;
                                          return taking(numberIn(program) == last ? 1 : 1.2);
                                      });
            const bool allAgain =
                std::ranges::all_of(found.trials, [](const Trial& each) { return each.timings.size() >= 3; });
            QCOMPARE(allAgain, last == 10);
            QCOMPARE(found.series[0].confirmed, allAgain);
            QCOMPARE_LE(calls, last + 36);
        }
    }

    void aProfilesObjectionIsNoBuildFailureAndNotesNameTheirPoints() {
        const auto profile = *loadProfile("fictional-phone");
        Sweep found =
            *play(requestFor("unroll k {1,2,4,8}"), [&](const Program& program, const auto&) -> Result<Measurement> {
                if (numberIn(program) > 2)
                    return device::objectionOf(*profile, tooLarge);
                Measurement measured = taking(1);
                measured.notes = {device::approvalOf(*profile), message("Fine.")};
                return measured;
            });
        found.profiles = {profile};
        QVERIFY(adviceOf(found, found.series[0])
                    .text()
                    .ends_with("At unroll k = 4 the code is over the budget of the profile Fictional phone (a check, "
                               "not a real build failure)."));
        QCOMPARE(verdictOf(found, 2).text(), "over profile's budget");
        QCOMPARE(reasonOf(found, found.trials[3]).text(),
                 "The code was already over the budget of the profile Fictional phone at unroll k = 4.");
        QCOMPARE(notesOf(found).size(), 1);
        QCOMPARE(notesOf(found)[0].text(), "At unroll k = 1, 2: Fine.");
    }

    void largeCodeEndsTheSeriesAndOtherFailuresDoNot() {
        const Sweep found = *play(requestFor("unroll k {1..32*2}"), [](const Program& program, const auto&) {
            const int factor = numberIn(program);
            return factor == 2 ? crashed : (factor == 8 ? tooLarge : Result(taking(1.0 / factor)));
        });
        QCOMPARE(statusesOf(found), "measured failed measured too_large not_tried not_tried");
        QCOMPARE(taken(found), "unroll k = 4");
        QCOMPARE(reasonOf(found, found.trials[5]).text(), "The code was already too large at unroll k = 8.");
    }

    void withTwoFactorsOnlyWhatIsLargerInBothIsLeftOut() {
        const Sweep found =
            *play(requestFor("jam i {1,2,4}; unroll k {1,4,16}"), [](const Program& program, const auto&) {
                const int copies = numberIn(program, 0) * numberIn(program, 1);
                return copies > 4 ? tooLarge : Result(taking(copies == 1 ? 2 : 1));
            });
        QCOMPARE(statusesOf(found),
                 "measured measured too_large measured too_large not_tried measured not_tried not_tried");
        QCOMPARE(taken(found), "jam i = 2, unroll k = 1");
    }

    void aResultThatIsEverWrongIsNotRecommended() {
        int calls = 0;
        const Sweep found = *play(requestFor("unroll k {1,2,4}"), [&](const Program& program, const auto&) {
            ++calls;
            if (numberIn(program) == 1)
                return calls == 1 ? taking(1) : wrong();
            return numberIn(program) == 2 ? wrong() : taking(1.1);
        });
        QCOMPARE(statusesOf(found), "wrong wrong measured");
        QCOMPARE(taken(found), "unroll k = 4");
    }

    void aRefusedPointIsSkippedButAllRefusedIsARefusal() {
        const auto any = [](const auto&, const auto&) { return taking(1); };
        const std::string source = test::caseKernel("tile_skew");
        QCOMPARE(statusesOf(*play(requestFor("skew c r {-1,1}; reorder c r", source), any)), "refused measured");
        const Result<Sweep> refused = play(requestFor("tile r={4,8} c=8", source), any);
        QVERIFY(!refused && refused.failure().kind == Failure::Kind::Refused);
        QVERIFY(refused.failure().repair.starts_with("skew"));
    }

    void eachDeviceAndSizeHasItsOwnAdvice() {
        SweepRequest request = requestFor("unroll j {1,2}", scaling);
        request.space.add(*parseFactor(Factor::Kind::Size, "n", "{10,20}"));
        request.devices.push_back({.id = "opencl:0", .kind = Device::Kind::OpenCl});
        std::set<std::int64_t> open;
        const Sweep found = *play(request, [&](const Program& program, const MeasureOptions& options) {
            open.insert(options.sizes.at("m"));
            const bool helps = options.device == "cpu" && options.sizes.at("n") == 20;
            return taking(helps && numberIn(program) == 2 ? 0.5 : 1);
        });
        QCOMPARE(found.series.size(), 4);
        for (std::size_t series = 0; series < 4; ++series)
            QCOMPARE(taken(found, series), series == 1 ? "unroll j = 2" : "unroll j = 1");
        QCOMPARE(open, std::set<std::int64_t>{50});
    }

    void sizesAreComparedByRate() {
        SweepRequest request = requestFor("", scaling);
        request.space.add(*parseFactor(Factor::Kind::Size, "n", "{10,20,40}"));
        const auto script = [](const auto&, const MeasureOptions& options) {
            return taking(std::max(static_cast<double>(options.sizes.at("n")), 20.0));
        };
        QCOMPARE(taken(*play(request, script)), "n = 20");
        QCOMPARE(taken(*play(requestFor("specialize n={10,20,40}", scaling), script)), "specialize n = 20");
    }

    void threadsAloneAreChosenAmong() {
        SweepRequest request = requestFor("parallel i");
        request.space.add(*parseFactor(Factor::Kind::Threads, "threads", "{1,2,4}"));
        const auto script = [](const auto&, const MeasureOptions& options) {
            return taking(options.threads == 1 ? 2 : 1);
        };
        QCOMPARE(taken(*play(request, script)), "threads = 2");
        request.devices[0].kind = Device::Kind::OpenCl;
        QVERIFY(!play(request, script));
    }

    void aMacroThatChangesTheProblemIsASize() {
        SweepRequest request = requestFor("", "void f(float X[N]) { for (int i = 0; i < N; i++) X[i] *= S; }");
        request.space.add(*parseFactor(Factor::Kind::Macro, "N", "{8,16}"));
        request.space.add(*parseFactor(Factor::Kind::Macro, "S", "{2,3}"));
        const Sweep found = *play(request, [](const auto&, const auto&) { return taking(1); });
        QCOMPARE(found.chosen, (std::vector{false, true}));
        QCOMPARE(settingText(found, found.series.at(1)), "N = 16");
    }

    void withoutAnOriginalTheFirstGoodVariantIsTheStandard() {
        SweepRequest request = requestFor("");
        request.space.add(*parseFactor(Factor::Kind::Macro, "TS", "{1,2,3}"));
        request.read = [](const auto& defines) {
            return std::make_shared<const Kernel>(
                Kernel{.name = defines[0],
                       .openCl = std::make_shared<OpenClOrigin>(OpenClOrigin{.obstacle = message("Opaque.")})});
        };
        for (const bool agrees : {true, false}) {
            std::set<std::string> pairs;
            const Sweep found =
                *play(request, [&](const Program& program, const MeasureOptions& options) -> Result<Measurement> {
                    if (program.kernel->name == "TS=1")
                        return crashed;
                    pairs.insert(program.kernel->name + " " + (options.baseline ? options.baseline->name : "-"));
                    if (options.baseline)
                        return agrees ? taking(1) : wrong();
                    return Measurement{.standard = Measurement::Standard::None, .timing = taking(1).timing};
                });
            QCOMPARE(pairs, (std::set<std::string>{"TS=2 -", "TS=3 TS=2"}));
            // Of two that differ, either may be the wrong one.
            QCOMPARE(taken(found), agrees ? "TS = 2" : "none");
        }
    }

    void aStopKeepsWhatThereIs() {
        std::stop_source stop;
        const auto script = [&](const Program& program, const auto&) {
            if (numberIn(program) == 4)
                stop.request_stop();
            return stop.stop_requested() ? Failure{.kind = Failure::Kind::Canceled} : Result(taking(1));
        };
        const Sweep found = *play(requestFor("unroll k {1,2,4,8}"), script, {.stop = stop.get_token()});
        QCOMPARE(statusesOf(found), "measured measured stopped stopped");
        QVERIFY(!found.finished);
        QVERIFY(adviceOf(found, found.series[0]).text().ends_with("Some points have not been measured."));
    }

    void tooManyPointsAreAnError() {
        const Result<Sweep> found = play(requestFor("tile i={1..30} j={1..30}"), {});
        QVERIFY(!found && found.failure().text().starts_with("This sweep would measure 900 points"));
    }
};

LOOPSCOPE_SUITE(SeriesTest)
#include "series_test.moc"
