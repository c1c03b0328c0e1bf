// Generated GLSL means what the C means. Each kernel runs on lavapipe, under the validation layer.
#include "device/jobs.h"
#include "device/vulkan.h"
#include "support/suite.h"

#include <cmath>
#include <cstring>
#include <fmt/format.h>

using namespace loopscope;
using namespace loopscope::test;

namespace {

struct MathCase {
    const char* call;
    double (*reference)(double x, double y);
    double units; ///< In the last place.
};

// clang-format off
#define UNARY(name, units) MathCase{#name "@(x)", [](double x, double) { return std::name(x); }, units}
#define BINARY(name, units) MathCase{#name "@(x, y)", [](double x, double y) { return std::name(x, y); }, units}
const std::vector exactFunctions{
    UNARY(ceil, 0), UNARY(floor, 0), UNARY(trunc, 0), UNARY(round, 0), UNARY(rint, 0), UNARY(nearbyint, 0),
    UNARY(fabs, 0), UNARY(logb, 0), UNARY(sqrt, 1), BINARY(copysign, 0), BINARY(fmin, 0), BINARY(fmax, 0),
    BINARY(fdim, 0), BINARY(fmod, 0), BINARY(remainder, 0), BINARY(hypot, 2)};
const std::vector seriesFunctions{
    UNARY(exp, 2), UNARY(exp2, 2), UNARY(expm1, 4), UNARY(log, 3), UNARY(log2, 3), UNARY(log10, 4), UNARY(log1p, 4),
    UNARY(cbrt, 2), UNARY(sin, 3), UNARY(cos, 3), UNARY(tan, 5), UNARY(asin, 4), UNARY(acos, 4), UNARY(atan, 3),
    UNARY(sinh, 4), UNARY(cosh, 4), UNARY(tanh, 4), UNARY(asinh, 4), UNARY(acosh, 4), UNARY(atanh, 4), UNARY(erf, 4),
    UNARY(erfc, 8), UNARY(tgamma, 16), BINARY(atan2, 4), BINARY(pow, 16)};
// clang-format on

/// Every pair of special values, then pairs of all sizes.
template <class T>
std::pair<std::vector<T>, std::vector<T>> mathArguments() {
    std::vector<T> special{std::numeric_limits<T>::quiet_NaN()};
    for (const double size : {0.0, 1e-30, 1e-5, 0.49999997, 0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 17.0, 88.5, 100.0, 1000.0,
                              8388609.0, 1e30, 3e38, HUGE_VAL})
        special.insert(special.end(), {static_cast<T>(size), static_cast<T>(-size)});
    std::vector<T> xs;
    std::vector<T> ys;
    for (const T x : special) {
        xs.insert(xs.end(), special.size(), x);
        ys.insert(ys.end(), special.begin(), special.end());
    }
    for (int at = 1; at <= 20000; ++at) {
        xs.push_back(static_cast<T>(std::ldexp(std::sin(at), at % 10 == 0 ? at / 10 % 200 - 100 : at % 13 - 4)));
        ys.push_back(static_cast<T>(std::ldexp(std::cos(3.0 * at), at % 7 - 2)));
    }
    return {xs, ys};
}

template <class T>
runner::Bytes bytesOf(const std::vector<T>& values) {
    const auto* start = reinterpret_cast<const std::uint8_t*>(values.data());
    return {start, start + values.size() * sizeof(T)};
}

/// Devices may flush denormals.
template <class T>
double unitsBetween(T got, double exact) {
    const auto wanted = static_cast<T>(exact);
    const T least = std::numeric_limits<T>::min();
    if (got == wanted || (std::isnan(got) && std::isnan(wanted)) ||
        (std::abs(wanted) <= least && std::abs(got) <= least))
        return 0;
    if (!std::isfinite(got) || !std::isfinite(wanted) || wanted == 0)
        return HUGE_VAL;
    return std::ldexp(std::abs(got - exact), std::numeric_limits<T>::digits - 1 - std::ilogb(wanted));
}

} // namespace

class GlslTest : public QObject {
    Q_OBJECT

    Bench bench;

    template <class T>
    void checkFunctions(const std::vector<MathCase>& functions) {
        const std::string type = sizeof(T) == 4 ? "float" : "double";
        std::string body = type + " x = X[i], y = Y[i];";
        for (std::size_t row = 0; row < functions.size(); ++row)
            body += fmt::format("R[{}][i] = {};", row,
                                QString(functions[row].call).replace("@", sizeof(T) == 4 ? "f" : "").toStdString());
        const Program program =
            nestOf(fmt::format("int n, {0} X[n], {0} Y[n], {0} R[{1}][n]", type, functions.size()), each(body));
        const auto [xs, ys] = mathArguments<T>();
        std::vector<Message> notes;
        runner::Job job =
            device::jobFor(program, *bench.device(deviceFor("llvmpipe")), onLavapipe(program, std::ssize(xs)), notes);
        job.checks.clear();
        job.wantsSnapshots = true;
        job.arguments[1].contents = bytesOf(xs);
        job.arguments[2].contents = bytesOf(ys);
        const runner::Bytes results = *device::Connection().perform(job).snapshots.at(2).after;

        std::string faults;
        for (std::size_t row = 0; row < functions.size(); ++row) {
            double worst = functions[row].units;
            std::string fault;
            for (std::size_t at = 0; at < xs.size(); ++at) {
                T got = 0;
                std::memcpy(&got, &results.at((row * xs.size() + at) * sizeof got), sizeof got);
                const double exact = functions[row].reference(xs[at], ys[at]);
                if (const double units = unitsBetween(got, exact); units > worst) {
                    worst = units;
                    fault = fmt::format("\n{} at {}, {} is {} and not {}: {:.1f} units", functions[row].call, xs[at],
                                        ys[at], got, exact, units);
                }
            }
            faults += fault;
        }
        QVERIFY2(faults.empty(), faults.c_str());
    }

private slots:
    void initTestCase() {
        validateVulkan(true);
        if (!bench.device(deviceFor("llvmpipe")))
            QSKIP("lavapipe is not installed.");
    }

    void computesAsC_data() {
        QTest::addColumn<QString>("parameters");
        QTest::addColumn<QString>("body");
        const auto row = [](const char* name, const char* parameters, const char* body) {
            QTest::newRow(name) << parameters << body;
        };
        row("division", "int A[n], int B[n], int C[6][n]",
            "C[0][i] = A[i] / 3; C[1][i] = A[i] % 7; C[2][i] = A[i] % -4; C[3][i] %= B[i] - 2000;"
            "C[4][i] = (i - 9) % 4 + (i - 9) / 2; C[5][i] = A[i] / 2u % 1000u;");
        row("truth", "int A[n], float X[n], int C[7][n], float Y[n]",
            "C[0][i] = A[i] < 3; C[1][i] = !A[i] + !X[i] * 2 - (A[i] > 0 == X[i] > 0);"
            "C[2][i] = A[i] && X[i] || i % 3; C[3][i] += A[i] > 1; C[4][i] = X[i] ? A[i] > 2 : i < 5;"
            "int both = (A[i] > 0) & (X[i] < 0); if (A[i] & 1) C[5][i] = both << (A[i] < 0);"
            "if (X[i]) C[6][i] = -(i > 2) ^ ~(A[i] != 1); Y[i] = (X[i] > 0) * X[i] + Y[i];");
        row("narrow integers",
            "int8_t A[n], uint8_t B[n], int16_t S[n], uint16_t U[n], int C[4][n], uint8_t k, short h",
            "int8_t t = A[i] * B[i]; uint16_t u = t; u += 70000; C[0][i] = t + u; C[1][i] = (uint8_t)~B[i] + ~B[i];"
            "C[2][i] = (short)(B[i] << 9) / 3; C[3][i] = (uint8_t)i * 9 + (int8_t)(i * 9) + k - h;"
            "A[i] += B[i]; B[i] = -B[i] >> 1; S[i] *= 300; U[i] -= A[i]; if (B[i] > 200) U[i] = S[i];");
        row("wide integers", "int A[n], unsigned U[n], int64_t L[5][n], uint64_t W[n], long k",
            "L[0][i] = (int64_t)A[i] << 40 >> (i & 7); L[1][i] = L[1][i] * 5000000000 % 7777777777 + A[i] * k;"
            "L[2][i] = U[i] - 100u; L[3][i] = llabs(L[3][i]) + abs(A[i]) + INT64_MIN + (A[i] < U[i]);"
            "L[4][i] = (A[i] > 0 ? INT32_MIN : 0xffffffff) + (1 << (W[i] & 15)); W[i] = (W[i] + A[i]) / 3 ^ ~0ull;");
        row("conversions", "float X[n], int C[4][n], float Y[3][n], double D[3][n]",
            "C[0][i] = X[i] * 7; C[1][i] += X[i]; C[2][i] = (uint8_t)fabsf(X[i] / 8); C[3][i] = lroundf(X[i] * 8) + "
            "lrint(X[i] * 8); Y[0][i] = (unsigned)i - 5u; Y[1][i] = 0x1.8p-3f * i + 1e3f + .5f + 2.f; Y[2][i] += "
            "D[0][i];"
            "D[1][i] = X[i] * 0.1 + 0.1f; D[2][i] = pow(D[2][i], 2) + (double)(1.0f / 3) + sqrtf(2);");
        row("choices", "float X[n], double D[n], int8_t A[n], float Y[n]",
            "float t = X[i] > 0.5f ? X[i] : -INFINITY; if (D[i] < 0 && A[i] || !(t > 0)) { D[i] = -D[i]; A[i] = 1; }"
            "else A[i] = A[i] / 2; Y[i] = fmaxf(t, -1) + fmaf(X[i], 2, 1) + nextafterf(X[i], 0) + nextafter(D[i], 9);");
        row("indirect", "uint8_t P[n], int64_t Q[n], unsigned R[n], float T[256][4], float Y[n]",
            "float own[4]; for (int e = 0; e < 4; e++) own[e] = T[P[i]][e];"
            "Y[i] = own[Q[i] & 3] + T[R[i] % 256][P[i] > 9] + T[Q[i] & 255][3];");
        row("names",
            "float in[n], float out[n], float gl_Position, float a__b, float _, int sample, float mix, "
            "float dot, float step, float ls_rem, float sampler2D, float GL_core_profile, float größe, float $x",
            "float vec4 = in[i] * gl_Position, min = a__b + _, input = mix * dot + step, gl_ = vec4 + sample % 3;"
            "for (int main = 0; main < 2; main++)"
            "out[i] += gl_ * min + input + ls_rem + sampler2D * GL_core_profile + größe * $x + fminf(in[i], 0);");
    }

    void computesAsC() {
        QFETCH(const QString, parameters);
        QFETCH(const QString, body);
        for (const char* steps : {"", "vectorize i 2", "vectorize i 8"}) {
            const Program program = nestOf("int n, " + parameters.toStdString(), each(body.toStdString()),
                                           body.contains("for (") ? "" : steps);
            VERIFY_SAYS(bench.measure(program, onLavapipe(program)), "verified");
            if (body.contains("for ("))
                break;
        }
    }

    void keepsVectorsWhole() {
        // Each lane reads what the next one overwrites, so all must be read before any is written.
        const Program shifted =
            nestOf("int n, float A[n + 1]", "for (int i = n - 1; i >= 0; i--) A[i + 1] = A[i] * 2;", "vectorize i 16");
        VERIFY_SAYS(bench.measure(shifted, onLavapipe(shifted)), "verified");
        const Program folded = nestOf("long n, size_t m, int A[n][m], int S[n], int M[n]",
                                      "for (long i = 0; i < n; i++) for (size_t j = 0; j < m; j++) {"
                                      "S[i] += A[i][j] % 5 + j; M[i] = A[i][j] > M[i] ? A[i][j] : M[i]; }",
                                      "vectorize j 16");
        VERIFY_SAYS(bench.measure(folded, onLavapipe(folded)), "verified");
    }

    void hasTheMathOfFloats() {
        checkFunctions<float>(exactFunctions);
        checkFunctions<float>(seriesFunctions);
    }

    void hasTheExactMathOfDoubles() { checkFunctions<double>(exactFunctions); }

    void namesTheMathThatDoublesLack() {
        const auto code = emitGlsl(nestOf("int n, float A[n]", each("A[i] = exp(A[i]);")));
        QVERIFY(!code);
        QVERIFY(code.failure().text().starts_with("GLSL has no exp for doubles"));
        QVERIFY(code.failure().text().find("expf") != std::string::npos);
    }

    void needsOnlyWhatItUses() {
        const auto needs = [](const std::string& parameters, const std::string& body) {
            return emitGlsl(nestOf("int n, " + parameters, each(body)))->plan.needs;
        };
        QCOMPARE(needs("float A[n], short k", "A[i] = A[i] > 0 ? k : (float)0.5;"), std::set<Feature>());
        QCOMPARE(needs("float A[n]", "A[i] *= 0.1;"), std::set{Feature::Double});
        QCOMPARE(needs("uint8_t A[n], short B[n]", "A[i] = B[i];"), std::set({Feature::Storage8, Feature::Storage16}));
        QCOMPARE(needs("int A[n]", "A[i] = A[i] * 5000000000 >> 33;"), std::set{Feature::Integer64});
    }
};

LOOPSCOPE_SUITE(GlslTest)
#include "glsl_test.moc"
