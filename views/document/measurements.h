// Keeps the document's stages measured on the chosen devices: the shown stage first, then the others. Nothing is
// measured twice, nor while the window is still being redrawn after an edit. The views' errands go ahead of all that.
#pragma once

#include "device/bench.h"
#include "document/connections.h"
#include "document/draft.h"
#include "document/worker.h"

#include <QHash>
#include <QSet>

#include <deque>

namespace loopscope::views {

class Document;
class Errand;

/// By id, or the best of a kind such as "vulkan": a real device before a software one, and an emulated one last.
const Device* findDevice(const std::vector<Device>& devices, const std::string& name);

/// What is known about one stage on one device.
struct Figure {
    std::shared_ptr<const Result<Measurement>> result;
    /// It is from before the latest change.
    bool stale = false;

    /// Each is null where there is none.
    const Measurement* measurement() const { return result && *result ? &**result : nullptr; }
    const Failure* failure() const { return result && !*result ? &result->failure() : nullptr; }
    const Timing* timing() const { return measurement() && measurement()->timing ? &*measurement()->timing : nullptr; }
};

class Measurements : public QObject {
    Q_OBJECT
public:
    explicit Measurements(Document& document);

    Connections& connections() { return connections_; }
    /// This machine's come first.
    const std::vector<Device>& devices() const { return devices_; }
    const std::vector<Device>& localDevices() const { return localDevices_; }
    /// The processor that the cache model follows: a connected one if it is chosen and this machine's is not. Null
    /// until the devices are known.
    const Device* leadingCpu() const;
    /// Those that are chosen and can run the kernel.
    std::vector<Device> chosenDevices() const;
    /// A `.cl` kernel that was not lifted runs only on OpenCL.
    bool canRun(const Device& device) const;
    bool isChosen(const Device& device) const { return chosen_.contains(device.id); }
    void choose(const Device& device, bool chosen);

    /// While a lesson waits for a prediction, the stages are measured but have no figures, and errands wait.
    void conceal(bool concealed);
    bool isConcealed() const { return concealed_; }

    Figure figure(const Stage& stage, const Device& device) const;
    /// oneDNN's time on that machine, with as many threads as the shown stage. Null if there is none.
    const Measurement* library(const Host& host = {}) const;
    /// The sizes for the document's replay, once they have been found.
    std::optional<Values> defaultSizes() const;
    /// With the document's sizes and options, less those that this program has no use for.
    MeasureOptions optionsFor(const Program& program, const std::string& device) const;
    /// The sizes, the options and that device as a key. After a Variant::work, it names one measurement.
    QByteArray conditions(const std::string& device) const { return keyOf({}, device); }
    /// Calls `act` once the document has stages, sizes and devices. Stop, or another document, drops the call.
    void whenReady(std::function<void()> act);

    struct Finding {
        Result<Measurement> result;
        /// Equal where the device ran the same code under the same conditions.
        QByteArray code;
    };
    /// It generates the code, so it belongs on the worker's thread.
    static Finding findingOf(Result<Measurement> result, const Variant& variant, const Device& device,
                             const MeasureOptions& options, const QByteArray& conditions);

    /// A profile is a measurement with a timeline. It becomes its stage's figure, so all views show one time.
    void keepProfile(const QByteArray& key, const Finding& finding);
    /// Null if there is none.
    std::shared_ptr<const Result<Measurement>> profile(const Stage& stage, const std::string& device) const;
    QList<QByteArray> profiledKeys() const { return profiled_.values(); }
    /// They stay the stages' figures.
    void forgetProfiles() { profiled_.clear(); }

    struct Status {
        QString doing; ///< Empty while idle.
        int done = 0;
        int total = 0;
        bool stopped = false;
        bool onErrand = false; ///< The stages wait meanwhile.
    };
    Status status() const;
    /// Ends the errands, and holds the rest until the next edit.
    void stop();
    /// Goes on after a stop; otherwise forgets every figure and starts again.
    void measureAgain();

signals:
    void devicesChanged();
    void choiceChanged();
    void sizesFound();
    void figuresChanged();
    void statusChanged();

private:
    friend class Errand;
    void submit(Errand& errand);
    void withdraw(Errand& errand);
    void endErrands();
    void runErrand();

    struct Job {
        Stage stage;
        Device device;
        QByteArray key;
    };
    /// Most wanted first.
    std::vector<Job> jobs() const;
    QByteArray keyOf(const QByteArray& work, const std::string& device) const;
    QByteArray sizesKey() const;
    QByteArray libraryKey(const Variant& variant, const Host& host) const;
    void interrupt();
    void reconsider();
    void advance();
    void findDevices();
    /// The CPU, and one compute device: a real one if there is any.
    void chooseUsualOf(const std::vector<Device>& devices);
    void gatherDevices();
    void followConnections();
    /// A figure that a lost link has cost is measured again after a pause, which doubles while the machine stays away.
    void noteLink(const QByteArray& key, const Device& device, const Result<Measurement>& result);
    void forgetLostLinks();
    /// Sees to it, once for each kernel from a `.cl` file, that an OpenCL device is chosen.
    void suitKernel();
    void findSizes();
    void measure(const Job& job);
    /// All results of the same code get its time.
    void keep(const QByteArray& key, const Finding& finding);
    void begin(const QByteArray& key, const QString& doing);
    void finish();

    Document& document_;
    std::vector<Device> localDevices_;
    std::vector<Device> devices_;
    /// For each connected machine, how often its settings have changed. It is part of the keys of its figures.
    std::map<std::string, int> editions_;
    QSet<QByteArray> lostLinks_;
    bool devicesKnown_ = false;
    std::set<std::string> chosen_;
    enum class Origin { C, Lifted, Unlifted };
    Origin suited_ = Origin::C;
    QHash<QByteArray, Values> sizes_;
    QHash<QByteArray, std::shared_ptr<const Result<Measurement>>> results_;
    QHash<QByteArray, Measurement> libraries_;
    /// The keys of the timed results, by Finding::code. Two timings of the same code could differ only by noise, which
    /// is no speed-up.
    QHash<QByteArray, QSet<QByteArray>> sameCode_;
    QSet<QByteArray> profiled_;
    /// What each stage last showed on each device, to stand in for a figure that is yet to come.
    mutable std::map<std::pair<int, std::string>, std::shared_ptr<const Result<Measurement>>> lastShown_;

    std::vector<std::function<void()>> waiters_;
    std::deque<Errand*> errands_;
    struct Running {
        Errand* errand = nullptr;
        std::uint64_t ticket = 0;
        QString doing;
        int done = 0;
        int total = 0;
    };
    std::optional<Running> errand_;
    std::uint64_t lastTicket_ = 0;

    QByteArray running_;
    QString doing_;
    bool stopped_ = false;
    bool concealed_ = false;
    QTimer* pause_;
    QTimer* retry_;
    Bench bench_; ///< Used only on the threads of the workers.
    Connections connections_{bench_};
    Worker worker_;
};

} // namespace loopscope::views
