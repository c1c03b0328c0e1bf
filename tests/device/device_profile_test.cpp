// Profiles as files, and what they do to builds and measurements.
#include "cli/programs.h"
#include "device/bench.h"
#include "device/device_profile.h"
#include "device/profile_verdict.h"
#include "device/size_limit_layer.h"
#include "support/programs.h"
#include "support/suite.h"

#include <QStringEncoder>
#include <ctime>

using namespace loopscope;
using namespace loopscope::test;

namespace {

const std::string head = "version = 1\napi = opencl\n";

Program matmul(const std::string& steps = {}) {
    return programFrom(readTextFile("resources/examples/matmul.c")->text, steps);
}

MeasureOptions on(const std::string& device, const std::string& profile = {}) {
    MeasureOptions options{.device = device, .budgetSeconds = 0.01};
    for (const auto& [name, value] : estimatedSizes(*matmul().kernel))
        options.sizes[name] = 32;
    if (!profile.empty())
        options.profile = std::make_shared<DeviceProfile>(*parseProfile(profile, "trial.profile"));
    return options;
}

template <class T>
QString textOf(const Result<T>& result) {
    return result ? "no failure" : QString::fromStdString(result.failure().text());
}

QString textOf(const std::vector<Message>& notes) {
    QString text;
    for (const Message& note : notes)
        text += QString::fromStdString(note.text()) + '\n';
    return text;
}

} // namespace

class DeviceProfileTest : public QObject {
    Q_OBJECT

    const Scratch scratch;

private slots:
    void readsFilesAsPeopleSaveThem() {
        const QString text = "# Mine\r\n\r\n  Version=1\r\nAPI = Vulkan  # a comment\r\nname = 手机 C#\r\n"
                             "Local-Memory\t= 32 KiB\r\ngroup extents = 256x128x64\r\nfeatures = FP16,images\r\n"
                             "caches = 1M:?:64\r\nstorage = Image\r\nbudget_spirv_words = 900#words";
        const QByteArray utf16 = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
        for (const QByteArray& bytes : {text.toUtf8(), QByteArray("\xEF\xBB\xBF" + text.toUtf8()), utf16}) {
            const auto profile = *loadProfile(scratch.write("my phone.profile", bytes).toStdString());
            QCOMPARE(profile->id, "my phone");
            QCOMPARE(profile->name, "手机 C#");
            QCOMPARE(profile->kind, Device::Kind::Vulkan);
            QCOMPARE(profile->limits.localBytes, 32768);
            QCOMPARE(profile->limits.groupExtents[1], 128);
            QVERIFY((profile->limits.features == std::set{Feature::HalfArithmetic, Feature::Images}));
            QCOMPARE(profile->caches.at(0).bytes, 1 << 20);
            QCOMPARE(profile->budget.at(SizeMeasure::SpirvWords), 900);
            QVERIFY(profile->prefersImages);
        }
    }

    void namesTheLineThatIsWrong_data() {
        QTest::addColumn<QString>("cause");
        QTest::newRow("group_size = many") << "3:14: group_size is 'many'";
        QTest::newRow("group_size = -4") << "above 0";
        QTest::newRow("group_size = 99999999999999999999") << "whole number";
        QTest::newRow("group_size =") << "has no value";
        QTest::newRow("group_counts = 1, 2") << "3 whole numbers";
        QTest::newRow("memory = 4 apples") << "number of bytes";
        QTest::newRow("grup_size = 4") << "3:1: A profile has no key grup_size";
        QTest::newRow("api = vulkan") << "already set in line 2";
        QTest::newRow("features = fp128") << "one of: fp64";
        QTest::newRow("caches = 32K") << "size:ways:line";
        QTest::newRow("[limits]") << "key = value";
        QTest::newRow("budget_spirv_words = 5") << "api = vulkan";
    }

    void namesTheLineThatIsWrong() {
        QFETCH(QString, cause);
        const QString said = textOf(parseProfile(head + QTest::currentDataTag(), "p.profile"));
        VERIFY_CONTAINS(said, "p.profile:3:");
        VERIFY_CONTAINS(said, cause);
    }

    void aLongLineTakesNoLongerThanItsText() {
        const std::string name = "x" + std::string(400'000, '#');
        const std::clock_t start = std::clock();
        QVERIFY(parseProfile("version = 1\napi = cpu\nname" + std::string(400'000, ' ') + "=" + name, "a")->name ==
                name);
        QVERIFY(std::clock() - start < 5 * CLOCKS_PER_SEC);
    }

    void needsAVersionThatItKnows() {
        VERIFY_CONTAINS(textOf(parseProfile("", "p")), "version = 1");
        VERIFY_CONTAINS(textOf(parseProfile("version = 2\nnew_key = 1", "p")), "only up to version 1");
    }

    void onlyTheFictionalShippedProfileHasABudget() {
        const FreshFolders folders;
        QVERIFY(profileIds().size() >= 4);
        for (const std::string& id : profileIds()) {
            const auto profile = *loadProfile(id);
            QVERIFY(!profile->source.empty());
            QCOMPARE(profile->budget.empty(), !profile->fictional);
        }
        QCOMPARE(parseProfile(head + "name = X\nfictional = yes", "p")->title().text(), "X (fictional)");
    }

    void aUsersFileHidesAShippedOne() {
        const FreshFolders folders;
        *saveProfile(head + "name = Mine", userProfilePath("vulkan-minimum"));
        QCOMPARE((*loadProfile("Vulkan-Minimum"))->name, "Mine");
        VERIFY_CONTAINS(textOf(saveProfile("nonsense", userProfilePath("vulkan-minimum"))), "key = value");
        QCOMPARE((*loadProfile("vulkan-minimum"))->name, "Mine");
        VERIFY_CONTAINS(textOf(loadProfile("nothing")), "fictional-phone");
    }

    void everyDeviceCanBeSavedAndReadBack() {
        for (const Device& device : *Bench().devices()) {
            const DeviceProfile profile = *parseProfile(profileTextOf(device), "p");
            QCOMPARE(profile.kind, device.kind);
            QCOMPARE(profile.limits.bufferBytes, device.limits.bufferBytes);
            QCOMPARE(profile.limits.groupExtents, device.limits.groupExtents);
            QVERIFY(profile.limits.features == device.limits.features);
            QVERIFY(profile.budget.empty());
        }
    }

    void theFictionalBudgetTakes8ButNot64() {
        Bench bench;
        MeasureOptions options = on("");
        options.profile = *loadProfile("fictional-phone");
        QVERIFY(bench.build(matmul("unroll k 8"), options));
        const SizeCheck checked = *bench.check(matmul("unroll k 64"), options);
        QCOMPARE(checked.problems.size(), 1U);
        QCOMPARE(checked.problems[0].cause, Failure::Cause::CodeSize);
        QVERIFY(!checked.built);
        for (const QString& part : {QString("Fictional"), QString::number(checked.code.sourceBytes),
                                    QString::number(options.profile->budget.at(SizeMeasure::SourceBytes))})
            VERIFY_CONTAINS(textOf(Result<int>(checked.problems[0])), part);
    }

    void spirvWordsNeedNoDriver() {
        FreshFolders folders;
        folders.set("VK_ICD_FILENAMES", "/nonexistent");
        Bench bench;
        VERIFY_CONTAINS(textOf(bench.device("vulkan")), "mesa-vulkan-drivers");
        const auto words = bench.build(matmul(), on("", "version = 1\napi = vulkan"))->spirvWords;
        QVERIFY(words > 100);
        const auto options = on("", "version = 1\napi = vulkan\nbudget_spirv_words = " + std::to_string(*words));
        QVERIFY(bench.build(matmul(), options));
        VERIFY_CONTAINS(textOf(bench.build(matmul("unroll k 4"), options)), "SPIR-V words, but the budget");
    }

    void aProfileHoldsAConnectedDevice() {
        const FreshFolders folders;
        Bench bench;
        const Measurement small = *bench.measure(matmul(), on("opencl", head + "group_size = 8"));
        QVERIFY(small.verified);
        const auto& group = small.dispatches.at(0).groupSize;
        QVERIFY(group[0] * group[1] * group[2] <= 8);
        const auto refused = bench.measure(matmul(), on("opencl", head + "buffer_range = 1K"));
        VERIFY_CONTAINS(textOf(refused), "4 KiB, but the profile allows 1 KiB. It would fit at");
        VERIFY_CONTAINS(textOf(refused), "The profile trial rules this out (a check, not a real build failure).");
        QCOMPARE(device::objectingProfile(refused.failure()).value().text(), "trial");
        QVERIFY(device::objectingProfile(bench.build(matmul(), on("", head + "buffer_range = 1K")).failure()));
        QCOMPARE(refused.failure().cause, Failure::Cause::Limit);
        VERIFY_CONTAINS(textOf(bench.measure(matmul(), on("opencl", head + "budget_binary_bytes = 10"))), "of binary");
        VERIFY_CONTAINS(textOf(bench.measure(matmul(), on("cpu", head + "buffer_range = 1K"))->notes),
                        "does not apply");
    }

    void aDevicesOwnProfileAppliesUnasked() {
        const FreshFolders folders;
        Bench bench;
        const std::string path = userProfilePath(ownProfileId(*bench.device("opencl")));
        *saveProfile(head + "budget_source_bytes = 10", path);
        QCOMPARE(bench.measure(matmul(), on("opencl")).failure().cause, Failure::Cause::CodeSize);
        *writeTextFile(path, {.text = head + "budget = 10"});
        VERIFY_CONTAINS(textOf(bench.measure(matmul(), on("opencl"))), ".profile:3:1");
    }

    void aFailedBuildIsRecordedAndWarnedOf() {
        const auto bytesAt = [](const std::string& steps) {
            return Bench().build(matmul(steps), on("", head))->sourceBytes;
        };
        const SizeLimitLayer layer(bytesAt("unroll k 24"));
        const std::int64_t built = Bench().build(matmul("unroll k 8"), on("opencl"))->sourceBytes;
        Bench bench;
        const Device device = *bench.device("opencl");
        QVERIFY(!*ownProfile(device));

        const auto failed = bench.measure(matmul("unroll k 64"), on("opencl"));
        VERIFY_CONTAINS(textOf(failed), "CL_OUT_OF_HOST_MEMORY");
        VERIFY_CONTAINS(textOf(failed), QString("known to build there has %1.").arg(built));
        QCOMPARE(failed.failure().cause, Failure::Cause::CodeSize);
        QVERIFY(!device::objectingProfile(failed.failure()));
        const auto first = *ownProfile(device);
        QCOMPARE(first->largestBuilt, built);
        QCOMPARE(first->smallestFailed, bytesAt("unroll k 64"));
        QVERIFY(first->budget.empty());

        const auto edited = [&](std::int64_t largest, std::int64_t smallest) {
            return head + "# my note\nLargest-Built=" + std::to_string(largest) +
                   "  # mine\nsmallest_failed = " + std::to_string(smallest) + "\nname = Mine\n";
        };
        *writeTextFile(first->path, {edited(built, first->smallestFailed), {.crlf = true}});
        QVERIFY(!bench.build(matmul("unroll k 32"), on("opencl")));
        VERIFY_CONTAINS(textOf(bench.check(matmul("unroll k 16"), on("opencl"))->notes), "has failed");
        const TextFile file = *readTextFile(first->path);
        QCOMPARE(file.text, edited(bytesAt("unroll k 16"), bytesAt("unroll k 32")));
        QVERIFY(file.format.crlf);
        QCOMPARE(textOf(bench.check(matmul("unroll k 16"), on("opencl"))->notes), "");
    }
};

LOOPSCOPE_SUITE(DeviceProfileTest)
#include "device_profile_test.moc"
