// The fuzzer's properties on each parser's seeds, and on a few hundred seeded mutations of them.
#include "fuzz/parsers.h"
#include "support/suite.h"

#include <random>

using namespace loopscope;
using namespace loopscope::fuzz;

namespace {

std::string mutated(std::string text, const std::string& donor, std::mt19937& random) {
    static const Texts extremes{"0", "-1", "2147483648", "9223372036854775807", "1e308", "\n", "\xFF", {'\0'}};
    const std::size_t at = random() % text.size();
    const std::size_t length = 1 + random() % 8;
    switch (random() % 6) {
    case 0: return text.substr(0, at);
    case 1: return text.erase(at, length);
    case 2: return text.insert(at, donor, random() % donor.size(), 4 * length);
    case 3: return text.replace(at, 1, 1, static_cast<char>(random()));
    case 4: return text.replace(at, 1, 1, static_cast<char>(text[at] ^ 1 << random() % 8));
    default:
        return text.replace(std::min(text.find_first_of("0123456789", at), text.size()), 1,
                            extremes[random() % extremes.size()]);
    }
}

} // namespace

class MutatedInputTest : public QObject {
    Q_OBJECT

private slots:
    void propertiesHold_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; const Parser& parser : parsers())
            QTest::newRow(parser.name.c_str()) << index++;
    }
    void propertiesHold() {
        QFETCH(const int, index);
        const Parser parser = parsers().at(index);
        const Texts seeds = parser.seeds();
        QVERIFY(!seeds.empty());
        constexpr std::size_t mutations = 400;
        std::mt19937 random(index);
        std::size_t refused = 0;
        for (std::size_t round = 0; round < seeds.size() + mutations; ++round) {
            const std::string& seed = seeds[round % seeds.size()];
            const std::string input =
                round < seeds.size() ? seed : mutated(seed, seeds[random() % seeds.size()], random);
            const Result<bool> accepted = attempt([&] { return parser.read(input); });
            const QByteArray shown = QByteArray::fromStdString(input).toPercentEncoding(" ");
            if (!accepted)
                QFAIL(accepted.failure().text().c_str() + (" on " + shown));
            QVERIFY2(*accepted || round >= seeds.size(), "This seed is refused: " + shown);
            refused += *accepted ? 0 : 1;
        }
        QVERIFY(refused > 0 && refused < mutations);
    }
};

LOOPSCOPE_SUITE(MutatedInputTest)
#include "mutated_input_test.moc"
