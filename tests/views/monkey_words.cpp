#include "monkey_words.h"

#include "monkey_sandbox.h"
#include "transform/schedule.h"

namespace loopscope::test {

const QList<QByteArray>& smallKernels() {
    static const QList<QByteArray> kernels{
        R"(void product(int n, int m, int p, float A[n][p], float B[p][m], float C[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        C[i][j] += A[i][k] * B[k][j];
}
)",
        R"(void two(int n, int m, float a, float X[n][m], float T[n][m], float Y[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      T[i][j] = a * X[i][j];
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      Y[i][j] = T[i][j] + X[i][j];
}
)",
        R"(void front(int n, int m, double A[n][m]) {
  for (int i = 1; i < n; i++)
    for (int j = 0; j < m - 1; j++)
      A[i][j] = 0.5 * (A[i - 1][j + 1] + A[i][j]);
}
)",
        R"(void bytes(int n, int m, int p, unsigned char A[n][p], signed char B[p][m], int C[n][m]) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      for (int k = 0; k < p; k++)
        C[i][j] += A[i][k] * B[k][j];
}
)"};
    return kernels;
}

QByteArray smallDocument(int n) {
    return "format = 1\nsteps = 'reorder i k j'\n[sizes]\nn = " + QByteArray::number(n) +
           "\nm = 24\np = 20\n[source]\nfile = 'product.c'\ntext = '''\n" + smallKernels()[0] + "'''\n";
}

void writeStartingFiles(const Sandbox& sandbox) {
    sandbox.write("small.loopscope", smallDocument(32));
    sandbox.write("cut.loopscope", smallDocument(32).chopped(40));
    sandbox.write("two.c", smallKernels()[1]);
    sandbox.write("two.sched", "# Both nests\nunroll j 2\n# off: parallel i\n");
    sandbox.write("odd.sched", "reorder j i\nnonsense\ntile i=4 j=4\n");
    sandbox.write("scale.cl", "// loopscope: global = n\nkernel void scale(global float *X, int n) {\n"
                              "  int i = get_global_id(0);\n  if (i < n) X[i] *= 2;\n}\n");
    sandbox.write("run.log", "onednn_verbose,exec,cpu,matmul,gemm:jit,undef,src_f32::blocked:ab:f0 "
                             "wei_f32::blocked:ab:f0 dst_f32::blocked:ab:f0,,,16x24:24x8:16x8,0.5\n");
    sandbox.write("empty.c", {});
    sandbox.write("binary.npy", QByteArray("\0\1\xff\xfe", 4));
}

QString anyStep(const Program* program, Dice& dice) {
    const std::vector<Placed> loops = program != nullptr ? loopsOf(program->body) : std::vector<Placed>();
    if (loops.empty() || dice.chance(15))
        return dice.oneOf({"unroll", "tile i=0", "reorder i i", "unroll nowhere 4", "strip i -3", "平铺 i", "; ;",
                           "strip i 99999999999999999999", "unroll i {", "amx i j k", "# nothing"});
    const std::string loop = dice.oneOf(loops).node->loop->name;
    if (dice.chance(8))
        return QString::fromStdString("unroll " + loop + " {1,2,4}");
    if (dice.chance(15))
        return QString::fromStdString(dice.oneOf(stepDescriptions())->example);
    const std::vector<Step> steps = stepsFor(*program, loop);
    return steps.empty() ? QString() : QString::fromStdString(dice.oneOf(steps).text());
}

QString anyWord(const Program* program, Dice& dice) {
    return dice.chance(40) ? anyStep(program, dice)
                           : dice.oneOf({"", "n", "tile", "1,2,4", "2..8", "1.5", "-1", "16K", "-O1", "N=4", "缓存",
                                         "<b>&", "%1", "L1=4K:4"});
}

} // namespace loopscope::test
