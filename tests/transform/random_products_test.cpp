// Random contractions under `amx` or `dot` and random other steps. The emitted file runs on the software model under
// the sanitizers, and must match the original exactly: bytes take their full range, and floats are small whole numbers
// with a few infinities and NaNs, whose sums are the same in any order.
//
// LOOPSCOPE_RANDOM=FIRST:COUNT picks other seeds, for a long run.

#include "emit/drop_in.h"
#include "emit/emit.h"
#include "runner/instruction_model.h"
#include "support/programs.h"
#include "support/suite.h"

#include <fmt/format.h>
#include <random>
#include <utility>

using namespace loopscope;
using namespace loopscope::test;

namespace {

constexpr const char* driver = R"(
#include <stdio.h>
#include <stdlib.h>
static struct { TA A[3][150][150]; TB B[3][150][150]; TC C[3][150][150], V[150]; signed char O[150][150]; } start, a, b;
#define EACH(array, type) for (int at = 0; at < sizeof a.array / sizeof(type); at++)
#define CELL(data, array, type) ((type *)data.array)[at]
#define FILL(array, type, rarity) EACH(array, type) CELL(start, array, type) = (type)0.5 == 0 ? lrand48() % 256 - 128 \
  : lrand48() % rarity ? lrand48() % 15 - 7 : lrand48() % 2 ? __builtin_inff() : __builtin_nanf("");
#define CHECK(array, type) EACH(array, type) { const type x = CELL(a, array, type), y = CELL(b, array, type); \
  if (x != y && (x == x || y == y)) return printf("%s differs at %d in run %d\n", #array, at, run); }
int main(void) {
  static const int sizes[][3] = {{0, 3, 3}, {3, 3, 0}, {-2, 4, -9}, {1, 1, 1}, {5, 2, 9}, {32, 32, 64}, {33, 17, 65},
                                 {7, 67, 30}, {66, 35, 3}, {33, 17, 65}};
  FILL(A, TA, 500) FILL(B, TB, 500) FILL(C, TC, 9999) FILL(V, TC, 9999)
  for (int run = 0; run < 10; run++) {
    const int *s = sizes[run];
    a = b = start;
    original(s[0], s[1], s[2], a.A, a.B, a.C, a.V, a.O, 3 + run, 300 - run);
    kernel(s[0], s[1], s[2], b.A, b.B, b.C, b.V, b.O, 3 + run, 300 - run);
    if (loopscope_model_fault) return puts(loopscope_model_fault);
    CHECK(A, TA) CHECK(C, TC) CHECK(O, signed char)
  }
  return 0;
}
)";

class RandomProduct {
public:
    explicit RandomProduct(unsigned seed) : random_(seed), floats_(chance(35)) {}

    std::string types() {
        const auto operand = [&] { return floats_ ? "float" : oneOf({"signed char", "unsigned char"}); };
        const std::string a = operand();
        return fmt::format("typedef {} TA; typedef {} TB; typedef {} TC;\n", a, operand(), floats_ ? "float" : "int");
    }

    std::string function() {
        const bool taps = chance(35);
        const bool batches = chance(30);
        const std::string tap = taps ? "t" : "0";
        const std::string batch = batches ? "b" : "0";
        const std::string row = taps ? oneOf({"i + t - 1", "2 * i + 2 * t - 2"}) : oneOf({"i", "i", "2 * i + 1"});
        std::string a = cell("A", batch, row, "k");
        if (!floats_ && chance(35))
            a = "(" + a + oneOf({" - zero)", " - 5)", " - wide)"});
        const std::string b = cell("B", taps ? tap : oneOf({batch, "0"}), "k", oneOf({"j", "j", "j + 3"}));
        const bool hasLocal = chance(20);
        const bool chooses = taps && chance(30);
        const std::string inside = fmt::format("{0} >= 0 && {0} < n", row);
        const std::string local = hasLocal ? "TC x = " + std::exchange(a, "x") + "; " : "";
        std::string term = oneOf({a + " * " + b, b + " * " + a, "2 * " + a + " * " + b});
        if (chooses && !hasLocal)
            term = floats_ || chance(50) ? fmt::format("({} ? {} : 0)", inside, term)
                                         : fmt::format("({} ? {} : 0) * {}", inside, a, b);
        const std::string guard = chooses && !hasLocal ? ""
                                  : taps               ? "if (" + inside + ") "
                                         : oneOf({"", "", "", "", "if (k <= i) ", "if (k % 3 != 1) ", "if (j > k) "});

        const bool tiled = chance(15);
        std::string summed = tiled ? "for (int k = kk; k < kk + 24 && k < p; k++) "
                                   : oneOf({"for (int k = 0; k < p; k++) ", "for (int k = 0; k < p; k++) ",
                                            "for (int k = p - 1; k >= 2; k--) "});
        if (taps)
            summed.insert(chance(50) ? 0 : summed.size(), "for (int t = 0; t < 3; t++) ");
        const std::string rows = oneOf({"for (int i = 0; i < n; i++) ", "for (int i = 3; i < n; i++) "});
        const std::string columns =
            oneOf({"for (int j = 0; j < m; j++) ", "for (int j = 0; j < m; j++) ", "for (int j = 0; j <= i; j++) "});
        const std::string out = cell("C", oneOf({batch, "1"}), "i", "j");
        const std::string update = oneOf({" += ", " += ", " -= "}) + term + ";";
        std::string nest;
        if (chance(50))
            nest =
                rows + (chance(50) ? columns + summed : summed + columns) + guard + "{ " + local + out + update + " }";
        else
            nest = rows + columns + "{ TC s = V[j]; " + summed + guard + "{ " + local + "s" + update + " } " +
                   oneOf({out + " = s;", out + " += s > 0 ? s : 0;",
                          "s /= 64; O[i][j] = s > 127 ? 127 : s > -128 ? s : -128;"}) +
                   " }";
        if (tiled)
            nest = "for (int kk = 0; kk < p; kk += 24) " + nest;
        if (batches)
            nest = "for (int b = 0; b < 3; b++) { " + oneOf({"", "", "A[2 - b][4][0] = b; "}) + nest + " }";
        return "void kernel(int n, int m, int p, TA A[3][150][150], TB B[3][150][150], TC C[3][150][150], TC V[150],\n"
               "            signed char O[150][150], TA zero, int wide) {\n  " +
               nest + "\n}\n";
    }

    std::string firstSteps() const { return floats_ ? "precision A bf16; precision B bf16; allow reassociate" : ""; }

    std::string productStep(const Program& program) {
        const auto part = [&](const std::string& loop) { return findLoop(program.body, loop) ? loop : loop + "_i"; };
        if (chance(50))
            return fmt::format("amx {} {} {}", part("i"), part("j"), part("k")) +
                   oneOf({"", "", " block 1 3", " block 3 1", " block 1 1"});
        return "dot " + part("k") + oneOf({"", "", " block 2 3"}) + oneOf({"", " with avx512", " with avx512"});
    }

    std::string otherStep(const Program& program) {
        std::vector<std::string> loops;
        for (const Placed& placed : loopsOf(program.body))
            loops.push_back(placed.node->loop->name);
        const std::string loop = oneOf(loops);
        return oneOf({"tile i=32 j=48", "tile k=32 j=20 i=7", "strip k 16", "strip j 40", "reorder j i",
                      "reorder " + loop + " " + oneOf(loops), "parallel " + loop, "parallel " + loops.front(),
                      "stage " + oneOf({"A", "B", "C"}) + " at " + loops.front(), "stage B at top", "constant B",
                      "constant B", "constant A", "unroll " + loop + " 2", "peel " + loop + " first 1",
                      "shift " + loop + " 5", "specialize n=33 m=17 p=65", "layout B 0 2 1", "reverse " + loop});
    }

private:
    bool chance(unsigned percent) { return random_() % 100 < percent; }
    std::string oneOf(const std::vector<std::string>& choices) { return choices[random_() % choices.size()]; }

    std::string cell(const std::string& array, const std::string& plane, std::string row, std::string column) {
        if (chance(25))
            std::swap(row, column);
        return fmt::format("{}[{}][{}][{}]", array, plane, row, column);
    }

    std::mt19937 random_;
    bool floats_;
};

} // namespace

class RandomProductsTest : public QObject {
    Q_OBJECT

    int products_ = 0;
    int cases_ = 0;

    static bool tryOn(Program& program, const std::string& text) {
        Result<Program> next = applySteps(program, *parseSchedule(text), Repairs::Skip);
        if (!next && next.failure().kind == Failure::Kind::Internal)
            fail(Failure::Kind::Internal, message("%1: %2", text, next.failure().message));
        if (!next)
            return false;
        program = *std::move(next);
        return true;
    }

private slots:
    void acceptedProductsKeepTheResult_data() {
        const QStringList range = qEnvironmentVariable("LOOPSCOPE_RANDOM", "0:40").split(':');
        QTest::addColumn<unsigned>("seed");
        for (unsigned done = 0; done < range.last().toUInt(); ++done)
            QTest::addRow("%u", range.first().toUInt() + done) << range.first().toUInt() + done;
    }

    void acceptedProductsKeepTheResult() {
        QFETCH(const unsigned, seed);
        RandomProduct random(seed);
        const std::string types = random.types();
        const std::string function = random.function();
        Program program = programFrom(types + function, random.firstSteps());
        ++cases_;
        for (unsigned step = 0; step < seed % 3; ++step)
            tryOn(program, random.otherStep(program));
        if (!tryOn(program, random.productStep(program)))
            return;
        ++products_;
        for (unsigned step = 0; step < seed % 4; ++step)
            tryOn(program, random.otherStep(program));

        const auto code = emitCpu(program, {.vectorBytes = 16 << (seed / 4 % 3), .dots = {.avxVnni = seed % 5 == 0}});
        const std::string fault =
            !code ? code.failure().text()
                  : faultOfRunning(
                        {runner::withInstructionModel(code->file.text) + "#define kernel original\n" + function +
                         "#undef kernel\n" + driver},
                        {"-O0", "-w", "-fopenmp", "-fsanitize=address,bounds,vla-bound", "-fno-sanitize-recover=all"});
        QVERIFY2(fault.empty(),
                 fmt::format("{}{}{}\n{}", types, function, fmt::join(program.steps, "; "), fault).c_str());
    }

    void cleanupTestCase() const {
        qInfo("%d of %d cases took amx or dot", products_, cases_);
        QVERIFY(2 * products_ >= cases_);
    }
};

LOOPSCOPE_SUITE(RandomProductsTest)
#include "random_products_test.moc"
