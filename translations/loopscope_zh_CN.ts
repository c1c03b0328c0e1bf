<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>AccessPane</name>
    <message>
        <source>%1 misses, %2 hits, in %3 of %4 accesses</source>
        <translation>缺失 %1 次，命中 %2 次；已访问 %3 次，共 %4 次</translation>
    </message>
    <message>
        <source>: %1 misses</source>
        <translation>：缺失 %1 次</translation>
    </message>
    <message>
        <source>Last access: %1</source>
        <translation>上次访问：%1</translation>
    </message>
    <message>
        <source>Line %1 of set %2, not cached</source>
        <translation>第 %2 组的缓存行 %1，不在缓存中</translation>
    </message>
    <message>
        <source>Line %1, cached in set %2</source>
        <translation>缓存行 %1，位于第 %2 组</translation>
    </message>
    <message>
        <source>Not used yet</source>
        <translation>尚未使用</translation>
    </message>
    <message>
        <source>in the cache, in the array&apos;s colour</source>
        <translation>在缓存中（数组的颜色）</translation>
    </message>
    <message>
        <source>last access hit</source>
        <translation>上次访问命中</translation>
    </message>
    <message>
        <source>last access missed</source>
        <translation>上次访问缺失</translation>
    </message>
    <message>
        <source>read %1: %2</source>
        <translation>读 %1：%2</translation>
    </message>
    <message>
        <source>this access</source>
        <translation>本次访问</translation>
    </message>
    <message>
        <source>write %1: %2</source>
        <translation>写 %1：%2</translation>
    </message>
</context>
<context>
    <name>Builder</name>
    <message>
        <source>%1 GFLOP/s</source>
        <translation>%1 GFLOP/s</translation>
    </message>
    <message>
        <source>%1 GOP/s</source>
        <translation>%1 GOP/s</translation>
    </message>
    <message>
        <source>%1 times as long</source>
        <translation>耗时为 %1 倍</translation>
    </message>
    <message>
        <source>%1, earlier</source>
        <translation>%1，先前</translation>
    </message>
    <message>
        <source>%1, emulated</source>
        <translation>%1，仿真</translation>
    </message>
    <message>
        <source>%1, software device</source>
        <translation>%1，软件设备</translation>
    </message>
    <message>
        <source>%1, some units idle</source>
        <translation>%1，部分单元空闲</translation>
    </message>
    <message>
        <source>16-bit storage</source>
        <translation>16 位存储</translation>
    </message>
    <message>
        <source>8-bit storage</source>
        <translation>8 位存储</translation>
    </message>
    <message>
        <source>All memory</source>
        <translation>全部内存</translation>
    </message>
    <message>
        <source>Allocation</source>
        <translation>分配</translation>
    </message>
    <message>
        <source>Below 1, some compute units have nothing to do. Vulkan drivers need not tell their units.</source>
        <translation>小于 1 时，部分计算单元无事可做。Vulkan 驱动不一定报告计算单元数。</translation>
    </message>
    <message>
        <source>Binary</source>
        <translation>二进制</translation>
    </message>
    <message>
        <source>Bringing arrays into their layout, storage or precision, and back.</source>
        <translation>把数组转成所需的布局、存储方式或精度，再转回来。</translation>
    </message>
    <message>
        <source>Buffers in a dispatch</source>
        <translation>每次派发的缓冲区数</translation>
    </message>
    <message>
        <source>Build</source>
        <translation>构建</translation>
    </message>
    <message>
        <source>Burst</source>
        <translation>突发</translation>
    </message>
    <message>
        <source>CPU, from C</source>
        <translation>CPU，由 C 编译</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Code size</source>
        <translation>代码大小</translation>
    </message>
    <message>
        <source>Compute units</source>
        <translation>计算单元</translation>
    </message>
    <message>
        <source>Conversion</source>
        <translation>转换</translation>
    </message>
    <message>
        <source>Copying the arrays to the device.</source>
        <translation>把数组复制到设备。</translation>
    </message>
    <message>
        <source>Copying the results back.</source>
        <translation>把结果复制回来。</translation>
    </message>
    <message>
        <source>Dispatch %1</source>
        <translation>派发 %1</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>Driver</source>
        <translation>驱动</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>特性</translation>
    </message>
    <message>
        <source>From one work-item&apos;s cell to its neighbour&apos;s along x, worked out from the code. A GPU serves adjacent cells in one memory access: it coalesces them. A gap wastes part of each access, unless the work-item uses the cells within it, as in a vector.</source>
        <translation>沿 x 方向相邻两个工作项所访问元素的距离，由代码推算。GPU 用一次访存处理相邻的元素，即合并访问。有间隔时每次访存都有一部分被浪费，除非工作项也用到间隔内的元素（如向量）。</translation>
    </message>
    <message>
        <source>From the source to code that the device can run.</source>
        <translation>从源代码到设备可运行的代码。</translation>
    </message>
    <message>
        <source>Group size</source>
        <translation>工作组大小</translation>
    </message>
    <message>
        <source>Groups along each axis</source>
        <translation>各轴的工作组数</translation>
    </message>
    <message>
        <source>Groups per compute unit</source>
        <translation>每个计算单元的工作组数</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>工作组</translation>
    </message>
    <message>
        <source>In its largest call.</source>
        <translation>按其最大的一次调用计。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Integer rate</source>
        <translation>整数速率</translation>
    </message>
    <message>
        <source>Kernel against the fastest</source>
        <translation>内核与最快者相比</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限制</translation>
    </message>
    <message>
        <source>Local memory</source>
        <translation>局部内存</translation>
    </message>
    <message>
        <source>Making the device&apos;s buffers and images.</source>
        <translation>创建设备的缓冲区和图像。</translation>
    </message>
    <message>
        <source>Measured time (bars share a logarithmic scale)</source>
        <translation>实测时间（各条共用对数刻度）</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Of one group: as the driver reports it, or else as the code declares it.</source>
        <translation>单个工作组的用量：取驱动报告的值，否则取代码声明的值。</translation>
    </message>
    <message>
        <source>One buffer</source>
        <translation>单个缓冲区</translation>
    </message>
    <message>
        <source>Packing the constant arrays, which is done once.</source>
        <translation>打包常量数组，只做一次。</translation>
    </message>
    <message>
        <source>Packing</source>
        <translation>打包</translation>
    </message>
    <message>
        <source>Private memory</source>
        <translation>私有内存</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>SPIR-V words</source>
        <translation>SPIR-V 字数</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Stride, reading %1</source>
        <translation>读 %1 的步长</translation>
    </message>
    <message>
        <source>Stride, writing %1</source>
        <translation>写 %1 的步长</translation>
    </message>
    <message>
        <source>Summed over its calls; the median of the timed runs.</source>
        <translation>各次调用之和；取计时运行的中位数。</translation>
    </message>
    <message>
        <source>Sustained</source>
        <translation>持续</translation>
    </message>
    <message>
        <source>Texels of an image</source>
        <translation>图像的纹素数</translation>
    </message>
    <message>
        <source>The kernel&apos;s machine code on the CPU, and the driver&apos;s binary elsewhere.</source>
        <translation>在 CPU 上是内核的机器码，在其他设备上是驱动生成的二进制。</translation>
    </message>
    <message>
        <source>The median of the first tenth of the runs.</source>
        <translation>前十分之一运行的中位数。</translation>
    </message>
    <message>
        <source>The median of the last third of the runs.</source>
        <translation>后三分之一运行的中位数。</translation>
    </message>
    <message>
        <source>The median time of one run.</source>
        <translation>单次运行时间的中位数。</translation>
    </message>
    <message>
        <source>The operations of the contractions, over the kernel&apos;s time.</source>
        <translation>缩并的运算次数除以内核时间。</translation>
    </message>
    <message>
        <source>The source&apos;s floating-point operations, over the kernel&apos;s time.</source>
        <translation>源代码的浮点运算次数除以内核时间。</translation>
    </message>
    <message>
        <source>The time of an earlier build. This run took the program from the cache on disk.</source>
        <translation>先前一次构建的时间。本次运行的程序取自磁盘缓存。</translation>
    </message>
    <message>
        <source>The whole grid of its largest call. Where a loop does not fill its last group, some of them do nothing.</source>
        <translation>其最大一次调用的整个网格。循环填不满最后一个工作组时，部分工作项空转。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Upload</source>
        <translation>上传</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Work-items along each axis</source>
        <translation>各轴的工作项数</translation>
    </message>
    <message>
        <source>Work-items in a group</source>
        <translation>每个工作组的工作项数</translation>
    </message>
    <message>
        <source>Work-items</source>
        <translation>工作项</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>not measured yet</source>
        <translation>尚未测量</translation>
    </message>
    <message>
        <source>not reported</source>
        <translation>未报告</translation>
    </message>
    <message>
        <source>the driver&apos;s choice</source>
        <translation>由驱动决定</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>too noisy to compare</source>
        <translation>噪声过大，无法比较</translation>
    </message>
</context>
<context>
    <name>Candidates</name>
    <message>
        <source>%1 (new step)</source>
        <translation>%1（新步骤）</translation>
    </message>
    <message>
        <source>%1 (new step, with %2)</source>
        <translation>%1（新步骤，连同 %2）</translation>
    </message>
    <message>
        <source>%1 (step %2)</source>
        <translation>%1（步骤 %2）</translation>
    </message>
    <message>
        <source>macro %1</source>
        <translation>宏 %1</translation>
    </message>
    <message>
        <source>size %1</source>
        <translation>规模 %1</translation>
    </message>
    <message>
        <source>threads</source>
        <translation>线程数</translation>
    </message>
</context>
<context>
    <name>Charter</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Bringing the caller&apos;s arrays into their storage and back, once a call.</source>
        <translation>把调用方的数组转成所需的存储方式再转回来，每次调用一次。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>开销</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>From the source to the end of a first run, less the kernel&apos;s time.</source>
        <translation>从源代码到首次运行结束的时间，减去内核时间。</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Seconds</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>离散度</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储方式</translation>
    </message>
    <message>
        <source>The dispatches that compute, on the device&apos;s clock.</source>
        <translation>执行计算的派发，按设备时钟计。</translation>
    </message>
    <message>
        <source>The same with the program&apos;s binary from the cache on disk.</source>
        <translation>同上，但程序的二进制取自磁盘缓存。</translation>
    </message>
    <message>
        <source>What each call costs if its arrays come and go as buffers.</source>
        <translation>数组以缓冲区形式传入传出时，每次调用的开销。</translation>
    </message>
    <message>
        <source>buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>measured time, log scale · ✓ same results as the original</source>
        <translation>实测时间，对数刻度 · ✓ 结果与原始代码相同</translation>
    </message>
    <message>
        <source>measuring…</source>
        <translation>测量中…</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>too noisy</source>
        <translation>噪声过大</translation>
    </message>
    <message>
        <source>×%1 faster</source>
        <translation>加速 ×%1</translation>
    </message>
    <message>
        <source>✗ wrong result</source>
        <translation>✗ 结果错误</translation>
    </message>
</context>
<context>
    <name>Engine</name>
    <message>
        <source>#pragma omp %1 belongs to a parallel region around the loop nest, and new loops cannot keep it. Use #pragma omp parallel for, or remove it.</source>
        <translation>#pragma omp %1 属于循环嵌套外层的并行区域，新循环无法保留它。请改用 #pragma omp parallel for，或将其删除。</translation>
    </message>
    <message>
        <source>#pragma scop must stand in a block, before a loop.</source>
        <translation>#pragma scop 必须位于代码块中、循环之前。</translation>
    </message>
    <message>
        <source>%1 % of that was in implementations that name AMX.</source>
        <translation>其中 %1 % 花在名称含 AMX 的实现上。</translation>
    </message>
    <message>
        <source>%1 %2 was not lifted into loops, so it runs only as it is written, on OpenCL. %3</source>
        <translation>%1%2 未被提升为循环，因此只能在 OpenCL 上按原样运行。%3</translation>
    </message>
    <message>
        <source>%1 %2: read, then overwritten</source>
        <translation>%1 %2：先读后写</translation>
    </message>
    <message>
        <source>%1 %2: written twice</source>
        <translation>%1 %2：写后再写</translation>
    </message>
    <message>
        <source>%1 %2: written, then read</source>
        <translation>%1 %2：先写后读</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1%2</translation>
    </message>
    <message>
        <source>%1 (%2): %3 × %4 → %5, in blocks of %6 × %7 sums</source>
        <translation>%1（%2）：%3 × %4 → %5，每块 %6 × %7 个累加和</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 (fallback)</source>
        <translation>%1（后备代码）</translation>
    </message>
    <message>
        <source>%1 (fictional)</source>
        <translation>%1（虚构）</translation>
    </message>
    <message>
        <source>%1 (software device)</source>
        <translation>%1（软件设备）</translation>
    </message>
    <message>
        <source>%1 (within noise of another)</source>
        <translation>%1（与另一项的差别在噪声之内）</translation>
    </message>
    <message>
        <source>%1 = %2</source>
        <translation>%1 = %2</translation>
    </message>
    <message>
        <source>%1 A texel is written whole, so each work-item needs a few aligned groups of four cells to itself, and here it has not.</source>
        <translation>%1纹素必须整体写入，因此每个工作项需要独占几组对齐的四元素，而这里做不到。</translation>
    </message>
    <message>
        <source>%1 At %2 it breaks a limit of the profile %3 (a check, not a real build failure).</source>
        <translation>%1在 %2 时，它违反了设备档案 %3 的限制（这是检查结果，并非真正的构建失败）。</translation>
    </message>
    <message>
        <source>%1 At %2 the code is over the budget of the profile %3 (a check, not a real build failure).</source>
        <translation>%1在 %2 时，代码超出设备档案 %3 的预算（这是检查结果，并非真正的构建失败）。</translation>
    </message>
    <message>
        <source>%1 At %2 the code is too large.</source>
        <translation>%1在 %2 时，代码过大。</translation>
    </message>
    <message>
        <source>%1 Choose from %2.</source>
        <translation>%1可选的有：%2。</translation>
    </message>
    <message>
        <source>%1 Did you mean %2?</source>
        <translation>%1是不是 %2？</translation>
    </message>
    <message>
        <source>%1 Further measurements have not confirmed this.</source>
        <translation>%1后续测量未能证实这一点。</translation>
    </message>
    <message>
        <source>%1 If %2 converts 16-bit floating-point numbers, declare them as __bf16 or _Float16 and cast them, or declare them as float and use the step precision.</source>
        <translation>%1如果 %2 用于转换 16 位浮点数，请把它们声明为 __bf16 或 _Float16 并做类型转换，或声明为 float 并使用 precision 步骤。</translation>
    </message>
    <message>
        <source>%1 It reaches %2.</source>
        <translation>%1它达到了%2。</translation>
    </message>
    <message>
        <source>%1 It would fit at %2.</source>
        <translation>%1在 %2 时可以容纳。</translation>
    </message>
    <message>
        <source>%1 SPIR-V words</source>
        <translation>%1 个 SPIR-V 字</translation>
    </message>
    <message>
        <source>%1 So this report holds no generated code.</source>
        <translation>%1因此本报告不含生成的代码。</translation>
    </message>
    <message>
        <source>%1 Some points have not been measured.</source>
        <translation>%1部分点尚未测量。</translation>
    </message>
    <message>
        <source>%1 The model expects %2 times the speed%3.</source>
        <translation>%1模型预计速度为原来的 %2 倍%3。</translation>
    </message>
    <message>
        <source>%1 The sizes that can be set do not change that.</source>
        <translation>%1调整可设置的规模也无济于事。</translation>
    </message>
    <message>
        <source>%1 These times are the fallback&apos;s, and say nothing about %2.</source>
        <translation>%1这些是后备代码的时间，不能说明 %2 的情况。</translation>
    </message>
    <message>
        <source>%1 This cannot be recorded in the device&apos;s profile: %2</source>
        <translation>%1这无法记入设备档案：%2</translation>
    </message>
    <message>
        <source>%1 This is recorded in %2.</source>
        <translation>%1这已记录在 %2 中。</translation>
    </message>
    <message>
        <source>%1 Write it as &quot;%2&quot;, for example &quot;%3&quot;.</source>
        <translation>%1请写成“%2”，例如“%3”。</translation>
    </message>
    <message>
        <source>%1 already has the threads. It shares them with %2 only if the two loops form a rectangle, one directly inside the other.</source>
        <translation>线程已分给 %1。只有当两个循环构成矩形且直接嵌套时，它才会与 %2 共用线程。</translation>
    </message>
    <message>
        <source>%1 already serves other instructions or another block</source>
        <translation>%1 已用于其他指令或另一个块</translation>
    </message>
    <message>
        <source>%1 and %2 can share the axis %3 only if one holds nothing but the other</source>
        <translation>只有当 %1 和 %2 中的一个仅包含另一个时，它们才能共用轴 %3</translation>
    </message>
    <message>
        <source>%1 and %2 may point into the same memory.</source>
        <translation>%1 和 %2 可能指向同一块内存。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>%1 answers, and runs %2.</source>
        <translation>%1 有应答，运行的是 %2。</translation>
    </message>
    <message>
        <source>%1 bits</source>
        <translation>%1 位</translation>
    </message>
    <message>
        <source>%1 bytes of binary</source>
        <translation>%1 字节的二进制</translation>
    </message>
    <message>
        <source>%1 bytes of source</source>
        <translation>%1 字节的源代码</translation>
    </message>
    <message>
        <source>%1 bytes</source>
        <translation>%1 字节</translation>
    </message>
    <message>
        <source>%1 calls itself, so it cannot be inlined.</source>
        <translation>%1 调用了自身，因此无法内联。</translation>
    </message>
    <message>
        <source>%1 cannot be reached.</source>
        <translation>无法连接到 %1。</translation>
    </message>
    <message>
        <source>%1 cannot be reached: %2</source>
        <translation>无法连接到 %1：%2</translation>
    </message>
    <message>
        <source>%1 cannot be read: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>%1 cannot be removed: %2.</source>
        <translation>无法删除 %1：%2。</translation>
    </message>
    <message>
        <source>%1 cannot be started: %2. It is built and installed with Loopscope, and has to stay beside it.</source>
        <translation>无法启动 %1：%2。它随 Loopscope 一起构建和安装，必须与其放在一起。</translation>
    </message>
    <message>
        <source>%1 cannot be started: %2.</source>
        <translation>无法启动 %1：%2。</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>%1 cannot both be part of a contraction and have the mark &quot;%2&quot;</source>
        <translation>%1 不能既属于缩并又带有标记“%2”</translation>
    </message>
    <message>
        <source>%1 cannot use &quot;%2&quot;.</source>
        <translation>%1 不能使用“%2”。</translation>
    </message>
    <message>
        <source>%1 changes the problem, so it is treated as a size.</source>
        <translation>%1 会改变问题本身，因此按规模处理。</translation>
    </message>
    <message>
        <source>%1 changes with %2, which is summed over</source>
        <translation>%1 随求和循环 %2 变化</translation>
    </message>
    <message>
        <source>%1 changes with both %2 and %3; name the loops in the order rows, columns, summed</source>
        <translation>%1 同时随 %2 和 %3 变化；请按行、列、求和的顺序写出循环</translation>
    </message>
    <message>
        <source>%1 crashed (%2). It may have reached far outside an array, or its work-groups may need too much private memory.</source>
        <translation>%1 崩溃了（%2）。它可能严重越界访问了数组，也可能是其工作组需要的私有内存过多。</translation>
    </message>
    <message>
        <source>%1 crashed (%2).</source>
        <translation>%1 崩溃了（%2）。</translation>
    </message>
    <message>
        <source>%1 did not answer within %2 s.</source>
        <translation>%1 在 %2 s 内没有应答。</translation>
    </message>
    <message>
        <source>%1 did not finish within %2 s and was stopped.</source>
        <translation>%1 未能在 %2 s 内完成，已被停止。</translation>
    </message>
    <message>
        <source>%1 did not run</source>
        <translation>%1 未运行</translation>
    </message>
    <message>
        <source>%1 does more than add one term to a sum</source>
        <translation>%1 不只是向累加和加上一项</translation>
    </message>
    <message>
        <source>%1 does not go with one cell of the result</source>
        <translation>%1 不对应结果的单个元素</translation>
    </message>
    <message>
        <source>%1 does not have a cell for each sum</source>
        <translation>%1 没有为每个累加和各留一个元素</translation>
    </message>
    <message>
        <source>%1 does not move forwards in even steps</source>
        <translation>%1 不是以均匀的步长向前移动</translation>
    </message>
    <message>
        <source>%1 does not run once for each cell of the result</source>
        <translation>%1 不是对结果的每个元素各执行一次</translation>
    </message>
    <message>
        <source>%1 emulated</source>
        <translation>%1 仿真</translation>
    </message>
    <message>
        <source>%1 ended the process with status %2.</source>
        <translation>%1 以状态 %2 结束了进程。</translation>
    </message>
    <message>
        <source>%1 ends before its last element.</source>
        <translation>%1 在最后一个元素之前就结束了。</translation>
    </message>
    <message>
        <source>%1 for sums, %2 + %3 for operands</source>
        <translation>%1 个存累加和，%2 + %3 个存操作数</translation>
    </message>
    <message>
        <source>%1 gave status %2.</source>
        <translation>%1 返回状态 %2。</translation>
    </message>
    <message>
        <source>%1 gives the right result.</source>
        <translation>%1 的结果正确。</translation>
    </message>
    <message>
        <source>%1 has a zero point, so its loop has to be the rows</source>
        <translation>%1 有零点，因此它的循环必须是行</translation>
    </message>
    <message>
        <source>%1 has more than the %2 dimensions that the self-check takes.</source>
        <translation>%1 的维数超过了自检程序支持的 %2 维。</translation>
    </message>
    <message>
        <source>%1 has no %2 device.</source>
        <translation>%1 没有 %2 设备。</translation>
    </message>
    <message>
        <source>%1 has no AMX that works.</source>
        <translation>%1 没有可用的 AMX。</translation>
    </message>
    <message>
        <source>%1 has no C compiler, so the original ran on this machine, and its results were sent there.</source>
        <translation>%1 没有 C 编译器，因此原始代码在本机运行，再把结果发送过去。</translation>
    </message>
    <message>
        <source>%1 has no array %2.</source>
        <translation>%1 没有数组 %2。</translation>
    </message>
    <message>
        <source>%1 has no program %2.</source>
        <translation>%1 上没有程序 %2。</translation>
    </message>
    <message>
        <source>%1 has no runner, and there is none here for %2.</source>
        <translation>%1 上没有运行器，本机也没有适用于 %2 的运行器。</translation>
    </message>
    <message>
        <source>%1 has no scalar %2.</source>
        <translation>%1 没有标量 %2。</translation>
    </message>
    <message>
        <source>%1 has no size %2. Its sizes are: %3.</source>
        <translation>%1 没有规模 %2。它的规模有：%3。</translation>
    </message>
    <message>
        <source>%1 has no size %2; it has no sizes at all.</source>
        <translation>%1 没有规模 %2；它没有任何规模。</translation>
    </message>
    <message>
        <source>%1 has no value. Give one, or remove the line.</source>
        <translation>%1 没有值。请给出一个值，或删除该行。</translation>
    </message>
    <message>
        <source>%1 has no value.</source>
        <translation>%1 没有取值。</translation>
    </message>
    <message>
        <source>%1 has not answered for %2 s.</source>
        <translation>%1 已有 %2 s 没有应答。</translation>
    </message>
    <message>
        <source>%1 has the shape %2, but at these sizes %3 needs %4.</source>
        <translation>%1 的形状是 %2，但在这些规模下 %3 需要 %4。</translation>
    </message>
    <message>
        <source>%1 holds %2 numbers here, and %3 there</source>
        <translation>%1 在这里有 %2 个数，在那里有 %3 个</translation>
    </message>
    <message>
        <source>%1 holds %2, but %3 needs %4.</source>
        <translation>%1 存放的是 %2，但 %3 需要 %4。</translation>
    </message>
    <message>
        <source>%1 holds integers, and only floating-point numbers can be rounded</source>
        <translation>%1 存放整数，而只有浮点数才能舍入</translation>
    </message>
    <message>
        <source>%1 holds more than one loop or statement; split it</source>
        <translation>%1 中的循环或语句不止一个；请拆分它</translation>
    </message>
    <message>
        <source>%1 holds the bits of bf16 numbers, so the nest can only pass its cells to the helper that widens them. To do more, declare it as __bf16.</source>
        <translation>%1 保存的是 bf16 数的位模式，因此嵌套只能把它的元素传给用于扩宽的辅助函数。若要做更多操作，请把它声明为 __bf16。</translation>
    </message>
    <message>
        <source>%1 in a loop of its own</source>
        <translation>%1 单独成一个循环</translation>
    </message>
    <message>
        <source>%1 innermost, without vectors</source>
        <translation>%1 在最内层，不做向量化</translation>
    </message>
    <message>
        <source>%1 is %2 and %3 is %4</source>
        <translation>%1 是 %2，%3 是 %4</translation>
    </message>
    <message>
        <source>%1 is %2 where the first variant gives %3</source>
        <translation>%1 为 %2，而第一个变体给出 %3</translation>
    </message>
    <message>
        <source>%1 is %2 where the original gives %3</source>
        <translation>%1 为 %2，而原始代码给出 %3</translation>
    </message>
    <message>
        <source>%1 is %2, which is no such sum</source>
        <translation>%1 是 %2，不是这种求和</translation>
    </message>
    <message>
        <source>%1 is %2</source>
        <translation>%1 是 %2</translation>
    </message>
    <message>
        <source>%1 is &apos;%2&apos;, but must be %3.</source>
        <translation>%1 是“%2”，但必须是%3。</translation>
    </message>
    <message>
        <source>%1 is a constant of the file. Change it there.</source>
        <translation>%1 是文件中的常量。请在文件中修改。</translation>
    </message>
    <message>
        <source>%1 is a field of %2, which is not a plain struct.</source>
        <translation>%1 是 %2 的字段，而后者不是普通结构体。</translation>
    </message>
    <message>
        <source>%1 is a pipe or a device, and an array needs a plain file.</source>
        <translation>%1 是管道或设备，而数组需要普通文件。</translation>
    </message>
    <message>
        <source>%1 is a scalar of the caller&apos;s, and only arrays and temporaries can be narrowed</source>
        <translation>%1 是调用方的标量，而只有数组和临时变量才能降低精度</translation>
    </message>
    <message>
        <source>%1 is a scalar, and an image holds an array</source>
        <translation>%1 是标量，而图像存放的是数组</translation>
    </message>
    <message>
        <source>%1 is a scalar, which has no layout</source>
        <translation>%1 是标量，没有布局</translation>
    </message>
    <message>
        <source>%1 is already fixed at %2.</source>
        <translation>%1 已固定为 %2。</translation>
    </message>
    <message>
        <source>%1 is already set in line %2.</source>
        <translation>%1 已在第 %2 行设置过。</translation>
    </message>
    <message>
        <source>%1 is chosen twice.</source>
        <translation>%1 被选了两次。</translation>
    </message>
    <message>
        <source>%1 is declared in %2 already; declare it as float to choose its precision here</source>
        <translation>%1 已声明为 %2；要在此处选择精度，请把它声明为 float</translation>
    </message>
    <message>
        <source>%1 is declared in the loop nest and used after it. Declare it before the nest.</source>
        <translation>%1 在循环嵌套中声明，却在其后使用。请在嵌套之前声明它。</translation>
    </message>
    <message>
        <source>%1 is emulated and gives no times, so it has no roofs.</source>
        <translation>%1 是仿真设备，不提供时间，因此没有性能上限。</translation>
    </message>
    <message>
        <source>%1 is emulated and gives no times, so nothing can be tuned on it.</source>
        <translation>%1 是仿真设备，不提供时间，因此无法在其上调优。</translation>
    </message>
    <message>
        <source>%1 is inside %2</source>
        <translation>%1 位于 %2 之内</translation>
    </message>
    <message>
        <source>%1 is jammed</source>
        <translation>%1 已展开并合并</translation>
    </message>
    <message>
        <source>%1 is left out, as are those around it; the nest lies inside. %2</source>
        <translation>%1 及其外层循环未被纳入；嵌套位于其内部。%2</translation>
    </message>
    <message>
        <source>%1 is left out; the nest lies inside it. %2</source>
        <translation>%1 未被纳入；嵌套位于其内部。%2</translation>
    </message>
    <message>
        <source>%1 is missing</source>
        <translation>缺少 %1</translation>
    </message>
    <message>
        <source>%1 is no Android NDK: it has no build/cmake/android.toolchain.cmake.</source>
        <translation>%1 不是 Android NDK：其中没有 build/cmake/android.toolchain.cmake。</translation>
    </message>
    <message>
        <source>%1 is no power of two, which %2 needs.</source>
        <translation>%1 不是 2 的幂，而 %2 需要 2 的幂。</translation>
    </message>
    <message>
        <source>%1 is no temporary: its values enter or leave the nest, so it must keep its cells</source>
        <translation>%1 不是临时变量：它的值会传入或传出循环嵌套，因此必须保留其元素</translation>
    </message>
    <message>
        <source>%1 is not a .npy file, as numpy.save writes them.</source>
        <translation>%1 不是 numpy.save 所写的 .npy 文件。</translation>
    </message>
    <message>
        <source>%1 is not a bias, a scale, a limit such as ReLU, or a rounding</source>
        <translation>%1 不是偏置、缩放、ReLU 之类的限幅或舍入</translation>
    </message>
    <message>
        <source>%1 is not among this page&apos;s devices.</source>
        <translation>%1 不在本页的设备之中。</translation>
    </message>
    <message>
        <source>%1 is not an integer</source>
        <translation>%1 不是整数</translation>
    </message>
    <message>
        <source>%1 is not exported, as a refused step was forced and its results may be wrong.</source>
        <translation>%1不予导出，因为强制执行了被拒绝的步骤，其结果可能有误。</translation>
    </message>
    <message>
        <source>%1 is not exported, as it has not passed its check. %2</source>
        <translation>%1未通过检查，因此不予导出。%2</translation>
    </message>
    <message>
        <source>%1 is not inside the rows and the columns; name the loops in the order rows, columns, summed, or split and reorder them so</source>
        <translation>%1 不在行循环和列循环之内；请按行、列、求和的顺序写出循环，或通过拆分和重排使其如此</translation>
    </message>
    <message>
        <source>%1 is not known before the kernel runs, so %2 %3 may be the same cell as %4 %5</source>
        <translation>内核运行前无法得知 %1，因此 %2（%3 访问）可能与 %4（%5 访问）是同一个元素</translation>
    </message>
    <message>
        <source>%1 is not staged, as a device needs a buffer of constant size, and the box around its cells grows with the sizes. Strip each loop inside that moves over it; accesses that lie far apart cannot share a buffer.</source>
        <translation>%1 未被暂存，因为设备需要大小固定的缓冲区，而其元素的包围盒随规模增长。请对内部每个遍历它的循环分段；相距很远的访问不能共用缓冲区。</translation>
    </message>
    <message>
        <source>%1 is not staged, as each work-item would need %2 bytes for it, and has %3.</source>
        <translation>%1 未被暂存，因为每个工作项需要 %2 字节来存放它，却只有 %3。</translation>
    </message>
    <message>
        <source>%1 is not staged, as its buffer would serve more than one work-group.</source>
        <translation>%1 未被暂存，因为其缓冲区要服务于不止一个工作组。</translation>
    </message>
    <message>
        <source>%1 is not the standard library&apos;s function of that name.</source>
        <translation>%1 不是标准库中的同名函数。</translation>
    </message>
    <message>
        <source>%1 is not used inside the loop %2</source>
        <translation>循环 %2 中没有用到 %1</translation>
    </message>
    <message>
        <source>%1 is not used inside the nest</source>
        <translation>循环嵌套中没有用到 %1</translation>
    </message>
    <message>
        <source>%1 is now read along its rows</source>
        <translation>%1 现在按行读取</translation>
    </message>
    <message>
        <source>%1 is now used again while it is still cached</source>
        <translation>%1 现在趁还在缓存中时就得到复用</translation>
    </message>
    <message>
        <source>%1 is now used from a dense buffer</source>
        <translation>%1 现在从紧凑的缓冲区中取用</translation>
    </message>
    <message>
        <source>%1 is now walked down its columns, using %2 of each line</source>
        <translation>%1 现在按列遍历，每条缓存行只用到 %2</translation>
    </message>
    <message>
        <source>%1 is now written along its rows</source>
        <translation>%1 现在按行写入</translation>
    </message>
    <message>
        <source>%1 is out of range: %2 needs a number from %3 to %4.</source>
        <translation>%1 超出范围：%2 需要 %3 到 %4 之间的数。</translation>
    </message>
    <message>
        <source>%1 is packed or converted once, where amx, dot, layout or precision asks for that. Later calls with the same address and sizes do not see changes to it.</source>
        <translation>当 amx、dot、layout 或 precision 需要时，%1 只打包或转换一次。之后以相同地址和规模调用时，看不到对它的修改。</translation>
    </message>
    <message>
        <source>%1 is padded with its zero point, so %2 has to be one value of the type %3</source>
        <translation>%1 用其零点填充，因此 %2 必须是 %3 类型的单个值</translation>
    </message>
    <message>
        <source>%1 is reached through data, and causes %2 of the %3 misses.</source>
        <translation>%1 是间接访问的，造成了 %2 的 %3 缺失。</translation>
    </message>
    <message>
        <source>%1 is read %2 and overwritten %3</source>
        <translation>%1 %2 读取，随后%3 覆盖</translation>
    </message>
    <message>
        <source>%1 is read from one image and written to a second. What each dispatch wrote is then copied to the first, which counts as conversion.</source>
        <translation>%1 从一个图像读取，写入另一个图像。每次派发写入的内容随后复制回第一个图像，这计入转换时间。</translation>
    </message>
    <message>
        <source>%1 is read from one image and written to a second.</source>
        <translation>%1 从一个图像读取，写入另一个图像。</translation>
    </message>
    <message>
        <source>%1 is rounded to %2 after every term; sum in a float, and store that</source>
        <translation>%1 每加一项就舍入为 %2；请用 float 求和后再存储</translation>
    </message>
    <message>
        <source>%1 is rounded to %2, which changes the result. Each measurement reports by how much.</source>
        <translation>%1 被舍入为 %2，这会改变结果。每次测量都会报告改变了多少。</translation>
    </message>
    <message>
        <source>%1 is rounded to %2.</source>
        <translation>%1 被舍入为 %2。</translation>
    </message>
    <message>
        <source>%1 is the same for all of %2, so the copies share it in a register.</source>
        <translation>%1 在整个 %2 中不变，因此各副本可在寄存器中共用它。</translation>
    </message>
    <message>
        <source>%1 is there.</source>
        <translation>%1 已就位。</translation>
    </message>
    <message>
        <source>%1 is timed in a copy of %2 of its own, so it shares no cache lines with the other fields.</source>
        <translation>计时时 %1 使用自己的一份 %2 副本，因此不与其他字段共用缓存行。</translation>
    </message>
    <message>
        <source>%1 is used before its declaration ends.</source>
        <translation>%1 在其声明结束之前就被使用了。</translation>
    </message>
    <message>
        <source>%1 is used in a subscript, which rounding could move out of its array</source>
        <translation>%1 用在下标中，舍入可能使下标越界</translation>
    </message>
    <message>
        <source>%1 is walked down its columns, using %2 of each line, and causes %3 of the %4 misses.</source>
        <translation>%1 按列遍历，每条缓存行只用到 %2，造成了 %3 的 %4 缺失。</translation>
    </message>
    <message>
        <source>%1 is written %2 and again %3</source>
        <translation>%1 %2 写入，随后%3 再次写入</translation>
    </message>
    <message>
        <source>%1 is written %2 and read %3</source>
        <translation>%1 %2 写入，随后%3 读取</translation>
    </message>
    <message>
        <source>%1 is written %2 and still needed when %3 is written %4</source>
        <translation>%1 %2 写入，而当 %3 %4 写入时仍需用到它</translation>
    </message>
    <message>
        <source>%1 is written in a buffer, and converted for the dispatches that only read it.</source>
        <translation>%1 写入缓冲区，再为只读取它的派发做转换。</translation>
    </message>
    <message>
        <source>%1 is written inside %2</source>
        <translation>%1 在 %2 内部被写入</translation>
    </message>
    <message>
        <source>%1 leaves %2 before it is used again, and causes %3 of the misses there.</source>
        <translation>%1 还没复用就被逐出 %2，造成了那里 %3 的缺失。</translation>
    </message>
    <message>
        <source>%1 leaves the loop early, so its iterations cannot be known in advance.</source>
        <translation>%1 会提前退出循环，因此无法预先知道其迭代。</translation>
    </message>
    <message>
        <source>%1 may have at most %2 characters.</source>
        <translation>%1最多只能有 %2 个字符。</translation>
    </message>
    <message>
        <source>%1 means devices of this machine, so it cannot name another.</source>
        <translation>%1 指的是本机的设备，因此不能用作其他机器的名称。</translation>
    </message>
    <message>
        <source>%1 misses %2</source>
        <translation>%1 缺失%2</translation>
    </message>
    <message>
        <source>%1 misses fall from %2 to %3</source>
        <translation>%1 缺失从 %2 降到 %3</translation>
    </message>
    <message>
        <source>%1 mixes pointers and arrays in a way that cannot be followed.</source>
        <translation>%1 混用指针和数组的方式无法跟踪。</translation>
    </message>
    <message>
        <source>%1 moves by %2 along %3, a multiple of a large power of two, so its lines fall into %4 of the %5 sets of %6. %7 of its misses there are conflicts.</source>
        <translation>%1 沿 %3 每次移动 %2，这是一个很大的 2 的幂的倍数，因此其缓存行只落在 %6 的 %5 个组中的 %4 个。它在那里的缺失有 %7 是冲突缺失。</translation>
    </message>
    <message>
        <source>%1 must be %2</source>
        <translation>%1 必须是%2</translation>
    </message>
    <message>
        <source>%1 needs %2 buffers, but %3 allows %4 in one dispatch. With %5 of them in images, or the nest split, it would fit.</source>
        <translation>%1 需要 %2 个缓冲区，但 %3 每次派发只允许 %4 个。把其中 %5 个改为图像，或拆分循环嵌套即可。</translation>
    </message>
    <message>
        <source>%1 needs %2 of local memory, but %3 has %4. Tiles with 1/%5 of the cells (%6) would fit.</source>
        <translation>%1 需要 %2 局部内存，但 %3 只有 %4。把分块的元素数减到 1/%5（%6）即可容纳。</translation>
    </message>
    <message>
        <source>%1 needs %2 of local memory, but the device has %3. Local arrays of 1/%4 the size would fit.</source>
        <translation>%1 需要 %2 局部内存，但设备只有 %3。局部数组缩小到 1/%4 即可容纳。</translation>
    </message>
    <message>
        <source>%1 needs %2 where &quot;%3&quot; stands.</source>
        <translation>%1 在“%3”处需要%2。</translation>
    </message>
    <message>
        <source>%1 needs %2 work-groups along %3, but %4 allows %5.</source>
        <translation>%1 沿 %3 需要 %2 个工作组，但 %4 只允许 %5 个。</translation>
    </message>
    <message>
        <source>%1 needs %2.</source>
        <translation>%1 需要%2。</translation>
    </message>
    <message>
        <source>%1 needs a buffer of %2, but %3 allows %4.</source>
        <translation>%1 需要 %2 的缓冲区，但 %3 只允许 %4。</translation>
    </message>
    <message>
        <source>%1 needs an image of %2 × %3 texels, but %4 allows %5 × %6.</source>
        <translation>%1 需要 %2 × %3 纹素的图像，但 %4 只允许 %5 × %6。</translation>
    </message>
    <message>
        <source>%1 needs its launch size.</source>
        <translation>%1 需要启动规模。</translation>
    </message>
    <message>
        <source>%1 needs no image, as it never leaves a work-item or its group.</source>
        <translation>%1 从不离开工作项或其工作组，因此不需要图像。</translation>
    </message>
    <message>
        <source>%1 needs work-groups of %2 items along %3, but %4 allows %5. Groups of %6 would fit.</source>
        <translation>%1 的每个工作组沿 %3 需要 %2 个工作项，但 %4 只允许 %5 个。%6 的工作组可以容纳。</translation>
    </message>
    <message>
        <source>%1 needs work-groups of %2 items, but %3 allows %4. Groups of %5 would fit.</source>
        <translation>%1 的每个工作组需要 %2 个工作项，但 %3 只允许 %4 个。%5 的工作组可以容纳。</translation>
    </message>
    <message>
        <source>%1 needs work-groups of %2 items, but the device allows it %3. Groups of %4 × %5 × %6 would fit.</source>
        <translation>%1 的每个工作组需要 %2 个工作项，但设备只允许 %3 个。%4 × %5 × %6 的工作组可以容纳。</translation>
    </message>
    <message>
        <source>%1 now leaves the cache before it is used again</source>
        <translation>%1 现在还没复用就被逐出缓存</translation>
    </message>
    <message>
        <source>%1 of %2 tile registers: %3</source>
        <translation>%2 个 tile 寄存器中用了 %1 个：%3</translation>
    </message>
    <message>
        <source>%1 of %2 vector registers: %3</source>
        <translation>%2 个向量寄存器中用了 %1 个：%3</translation>
    </message>
    <message>
        <source>%1 of a nominal %2 operations a cycle (%3), at a measured %4 GHz</source>
        <translation>每周期 %1 次运算，标称 %2 次（%3），实测频率 %4 GHz</translation>
    </message>
    <message>
        <source>%1 of the %2 roof</source>
        <translation>%2 带宽上限的 %1</translation>
    </message>
    <message>
        <source>%1 of the arithmetic roof</source>
        <translation>算力上限的 %1</translation>
    </message>
    <message>
        <source>%1 of the cells of %2 overflow to infinity or become NaN, where the original&apos;s are finite. f16 holds numbers up to 65504.</source>
        <translation>%2 中有 %1 个元素溢出为无穷大或变成 NaN，而原始代码中它们是有限值。f16 最大只能表示 65504。</translation>
    </message>
    <message>
        <source>%1 of the misses of %2 in %3 are conflicts: its lines compete for their sets with other rows or arrays.</source>
        <translation>%2 在 %3 中的缺失有 %1 是冲突缺失：它的缓存行与其他行或其他数组争用相同的组。</translation>
    </message>
    <message>
        <source>%1 ran</source>
        <translation>%1 已运行</translation>
    </message>
    <message>
        <source>%1 reached before the start of %2 and crashed (%3).</source>
        <translation>%1 访问到 %2 的起点之前而崩溃（%3）。</translation>
    </message>
    <message>
        <source>%1 reached past the end of %2 and crashed (%3).</source>
        <translation>%1 访问到 %2 的末尾之后而崩溃（%3）。</translation>
    </message>
    <message>
        <source>%1 reaches outside its row, which has %2 elements.</source>
        <translation>%1 越出了所在的行，该行有 %2 个元素。</translation>
    </message>
    <message>
        <source>%1 reads %2 images, but the device allows %3. Keep some arrays in buffers.</source>
        <translation>%1 读取 %2 个图像，但设备只允许 %3 个。请把部分数组留在缓冲区中。</translation>
    </message>
    <message>
        <source>%1 runs %2 iterations at once, in vectors.</source>
        <translation>%1 用向量一次执行 %2 次迭代。</translation>
    </message>
    <message>
        <source>%1 runs %2, but the runner needs Linux or Android.</source>
        <translation>%1 运行的是 %2，但运行器需要 Linux 或 Android。</translation>
    </message>
    <message>
        <source>%1 runs only as it is written, since it cannot be lifted into loops. %2</source>
        <translation>%1 无法提升为循环，因此只能按原样运行。%2</translation>
    </message>
    <message>
        <source>%1 sets %2 twice.</source>
        <translation>%1 把 %2 设置了两次。</translation>
    </message>
    <message>
        <source>%1 stands between the rows and the columns</source>
        <translation>%1 位于行循环和列循环之间</translation>
    </message>
    <message>
        <source>%1 stays in a buffer.</source>
        <translation>%1 留在缓冲区中。</translation>
    </message>
    <message>
        <source>%1 steps by %2; strip it first</source>
        <translation>%1 的步长为 %2；请先对它分段</translation>
    </message>
    <message>
        <source>%1 takes NAME=VALUE, not &apos;%2&apos;.</source>
        <translation>%1 接受 NAME=VALUE，而不是“%2”。</translation>
    </message>
    <message>
        <source>%1 takes rows of another length than %2 has.</source>
        <translation>%1 所接受的行长与 %2 的行长不同。</translation>
    </message>
    <message>
        <source>%1 uses %2 axes, so it needs as many numbers</source>
        <translation>%1 使用 %2 个轴，因此需要同样多的数</translation>
    </message>
    <message>
        <source>%1 uses images of several channel types, and which image has which is not known.</source>
        <translation>%1 使用了多种通道类型的图像，但不知道哪个图像是哪种类型。</translation>
    </message>
    <message>
        <source>%1 was %2 and then %3</source>
        <translation>%1 先是 %2，后是 %3</translation>
    </message>
    <message>
        <source>%1 was stopped after %2 s, as too slow to win.</source>
        <translation>%1 太慢，不可能胜出，已在 %2 s 后停止。</translation>
    </message>
    <message>
        <source>%1 were copied to %2.</source>
        <translation>已把 %1 复制到 %2。</translation>
    </message>
    <message>
        <source>%1 whole numbers above 0, with commas between them</source>
        <translation>%1 个大于 0 的整数，以逗号分隔</translation>
    </message>
    <message>
        <source>%1 would fill %2 work-items, but the device&apos;s groups leave it %3, so each takes several iterations.</source>
        <translation>%1 需要 %2 个工作项，但设备的工作组只能给它 %3 个，因此每个工作项执行多次迭代。</translation>
    </message>
    <message>
        <source>%1 would have a negative extent.</source>
        <translation>%1 的某一维长度会是负数。</translation>
    </message>
    <message>
        <source>%1 would hold more than %2 lines, which is too many to simulate.</source>
        <translation>%1 将容纳超过 %2 条缓存行，太多而无法模拟。</translation>
    </message>
    <message>
        <source>%1 writes %2 images, but the device allows %3. Keep some arrays in buffers.</source>
        <translation>%1 写入 %2 个图像，但设备只允许 %3 个。请把部分数组留在缓冲区中。</translation>
    </message>
    <message>
        <source>%1 × %2</source>
        <translation>%1 × %2</translation>
    </message>
    <message>
        <source>%1 “%2” cannot be used: %3.</source>
        <translation>%1“%2”不可用：%3。</translation>
    </message>
    <message>
        <source>%1, %2 for products</source>
        <translation>%1，%2 个存乘积</translation>
    </message>
    <message>
        <source>%1, %2 or %3</source>
        <translation>%1、%2 或 %3</translation>
    </message>
    <message>
        <source>%1, %2 start %3 sooner.</source>
        <translation>%1，%2的启动快 %3。</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1, and results change from run to run</source>
        <translation>%1，而且每次运行的结果都不同</translation>
    </message>
    <message>
        <source>%1, because %2.</source>
        <translation>%1，因为%2。</translation>
    </message>
    <message>
        <source>%1, both start equally soon.</source>
        <translation>%1，两者启动一样快。</translation>
    </message>
    <message>
        <source>%1, on a logarithmic axis</source>
        <translation>%1，对数坐标</translation>
    </message>
    <message>
        <source>%1, the starts are too noisy to compare.</source>
        <translation>%1，启动时间的噪声过大，无法比较。</translation>
    </message>
    <message>
        <source>%1, unchecked</source>
        <translation>%1，未检查</translation>
    </message>
    <message>
        <source>%1, with %2</source>
        <translation>%1，并采用 %2</translation>
    </message>
    <message>
        <source>%1-D convolution with ReLU, channels last</source>
        <translation>带 ReLU 的 %1 维卷积，通道在后</translation>
    </message>
    <message>
        <source>%1-D transposed convolution, channels last</source>
        <translation>%1 维转置卷积，通道在后</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>%1. Add its folder to the include folders (-I).</source>
        <translation>%1。请把它所在的文件夹加入头文件目录（-I）。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>%1: %2, %3 ways, lines of %4 B</source>
        <translation>%1：%2，%3 路，行大小 %4 B</translation>
    </message>
    <message>
        <source>%1: %2, lines of %3 B</source>
        <translation>%1：%2，行大小 %3 B</translation>
    </message>
    <message>
        <source>%1: %2, with %3</source>
        <translation>%1：%2，使用 %3</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: a Loopscope report</source>
        <translation>%1：Loopscope 报告</translation>
    </message>
    <message>
        <source>%1; %2, and %3.</source>
        <translation>%1；%2，且%3。</translation>
    </message>
    <message>
        <source>%1; %2, but %3.</source>
        <translation>%1；%2，但%3。</translation>
    </message>
    <message>
        <source>%1; %2, but those are a small part of the cost.</source>
        <translation>%1；%2，但这只占开销的一小部分。</translation>
    </message>
    <message>
        <source>%1; %2, but waiting for the innermost loop&apos;s sum costs far more than those.</source>
        <translation>%1；%2，但等待最内层循环求和的开销远大于此。</translation>
    </message>
    <message>
        <source>%1; %2.</source>
        <translation>%1；%2。</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>%1; &quot;%2&quot; would round them</source>
        <translation>%1；“%2”可将它们舍入</translation>
    </message>
    <message>
        <source>%1; check the launch size and the lengths</source>
        <translation>%1；请检查启动规模和长度</translation>
    </message>
    <message>
        <source>%1; the kernel magnifies rounding errors so much that this verifies nothing</source>
        <translation>%1；内核对舍入误差的放大过于严重，因此这验证不了什么</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot name a function and its files. Use Latin letters, digits and underscores, and no keyword of C or C++.</source>
        <translation>“%1”不能用作函数及其文件的名称。请使用拉丁字母、数字和下划线，且不要用 C 或 C++ 的关键字。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot name a machine. A name has up to %2 letters from a to z, digits, dots, hyphens and underscores, and starts with a letter or digit.</source>
        <translation>“%1”不能用作机器名。名称最多 %2 个字符，由字母 a 到 z、数字、点、连字符和下划线组成，且以字母或数字开头。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; cannot name a profile: a name is not empty, has no slash and starts with no dot.</source>
        <translation>“%1”不能用作设备档案的名称：名称不能为空，不能含斜杠，也不能以点开头。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no host. Give HOST, USER@HOST, ssh://USER@HOST:PORT, or a name from your ~/.ssh/config, where any other options of ssh belong.</source>
        <translation>“%1”不是主机。请给出 HOST、USER@HOST、ssh://USER@HOST:PORT，或 ~/.ssh/config 中的名称；ssh 的其他选项也应写在该文件中。</translation>
    </message>
    <message>
        <source>&apos;%1&apos; is no serial number. `adb devices` lists them.</source>
        <translation>“%1”不是序列号。`adb devices` 会列出序列号。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be proven to keep the result: %2; %3.</source>
        <translation>无法证明“%1”保持结果不变：%2；%3。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; changes nothing.</source>
        <translation>“%1”没有改变任何东西。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; does not belong in a range. Write whole numbers, as in {1,2,4}, {1..8}, {8..64..8} or {1..64*2}.</source>
        <translation>范围中不能有“%1”。请写整数，例如 {1,2,4}、{1..8}、{8..64..8} 或 {1..64*2}。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is refused: %2.</source>
        <translation>“%1”被拒绝：%2。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; would change the result: %2; %3.</source>
        <translation>“%1”会改变结果：%2；%3。</translation>
    </message>
    <message>
        <source>(emulated, so no time)</source>
        <translation>（仿真，因此没有耗时）</translation>
    </message>
    <message>
        <source>(forced)</source>
        <translation>（强制）</translation>
    </message>
    <message>
        <source>(it did not run)</source>
        <translation>（未能运行）</translation>
    </message>
    <message>
        <source>(no such device here)</source>
        <translation>（本机没有此类设备）</translation>
    </message>
    <message>
        <source>(no such instructions were reached)</source>
        <translation>（未执行到此类指令）</translation>
    </message>
    <message>
        <source>(no time)</source>
        <translation>（没有耗时）</translation>
    </message>
    <message>
        <source>(not checked)</source>
        <translation>（未检查）</translation>
    </message>
    <message>
        <source>(not counted)</source>
        <translation>（未统计）</translation>
    </message>
    <message>
        <source>* The time had not settled when the budget ran out.</source>
        <translation>* 预算用完时，时间尚未稳定。</translation>
    </message>
    <message>
        <source>, with about %1 %2 misses in place of %3</source>
        <translation>，%2 缺失约为 %1 次（原为 %3 次）</translation>
    </message>
    <message>
        <source>, with about %1 loads and stores in place of %2</source>
        <translation>，加载和存储约为 %1 次（原为 %2 次）</translation>
    </message>
    <message>
        <source>0 or more</source>
        <translation>0 或更大的值</translation>
    </message>
    <message>
        <source>1 or more</source>
        <translation>1 或更大的值</translation>
    </message>
    <message>
        <source>16, 32 or 64</source>
        <translation>16、32 或 64</translation>
    </message>
    <message>
        <source>2-D convolution with ReLU, channels first</source>
        <translation>带 ReLU 的 2 维卷积，通道在前</translation>
    </message>
    <message>
        <source>?: cannot choose between structs here. Write it with if.</source>
        <translation>此处不能用 ?: 在结构体之间选择。请改用 if。</translation>
    </message>
    <message>
        <source>A GPU may stay at its idle clock through a short series. Sustain the run for a few seconds to see whether the time falls.</source>
        <translation>在较短的测量序列中，GPU 可能一直停留在空闲频率。请持续运行几秒钟，看看耗时是否下降。</translation>
    </message>
    <message>
        <source>A `lesson` block holds only the line “format: %1”.</source>
        <translation>`lesson` 块只能包含一行“format: %1”。</translation>
    </message>
    <message>
        <source>A `setup` block has no key “%1”.</source>
        <translation>`setup` 块没有键“%1”。</translation>
    </message>
    <message>
        <source>A block has two numbers, for its rows and its columns: &quot;block 2 2&quot;.</source>
        <translation>块需要两个数，分别是行数和列数：“block 2 2”。</translation>
    </message>
    <message>
        <source>A block of %1 (%2) stays in registers while it is summed.</source>
        <translation>%1 的一块（%2）在求和期间留在寄存器中。</translation>
    </message>
    <message>
        <source>A bool that outlives the loop nest can be set only to a comparison, true or false.</source>
        <translation>在循环嵌套结束后仍然存在的 bool 只能赋值为比较结果、true 或 false。</translation>
    </message>
    <message>
        <source>A bound or subscript divides by zero.</source>
        <translation>某个边界或下标除以了零。</translation>
    </message>
    <message>
        <source>A bound or subscript does not fit in 64 bits.</source>
        <translation>某个边界或下标超出了 64 位。</translation>
    </message>
    <message>
        <source>A choice with a condition needs a `judge:` line above it.</source>
        <translation>带条件的选项上方需要有一行 `judge:`。</translation>
    </message>
    <message>
        <source>A comment above the kernel can say it too: %1</source>
        <translation>也可以写在内核上方的注释里：%1</translation>
    </message>
    <message>
        <source>A condition or an extent here has side effects. Make them statements of their own.</source>
        <translation>此处的条件或维长有副作用。请把它们写成单独的语句。</translation>
    </message>
    <message>
        <source>A cool-down or a sustained run has to last between 0 and %1 seconds.</source>
        <translation>冷却或持续运行的时长必须在 0 到 %1 秒之间。</translation>
    </message>
    <message>
        <source>A do loop is not supported. Write it as a for loop.</source>
        <translation>不支持 do 循环。请改写为 for 循环。</translation>
    </message>
    <message>
        <source>A document may have at most %1 tables, lists and fractions.</source>
        <translation>一个文档最多只能有 %1 个表、列表和小数。</translation>
    </message>
    <message>
        <source>A document may hold only compiler flags that choose optimisations, so these are left out: %1</source>
        <translation>文档只能包含用于选择优化的编译选项，因此略去了：%1</translation>
    </message>
    <message>
        <source>A document may hold only macros that are a name and one line of C, so these are left out: %1</source>
        <translation>文档只能包含由名称和一行 C 代码构成的宏，因此略去了：%1</translation>
    </message>
    <message>
        <source>A factor of this loop&apos;s bound may be negative.</source>
        <translation>此循环边界中的某个因子可能为负。</translation>
    </message>
    <message>
        <source>A forced step turns the legality check off, so nothing can be tuned after it.</source>
        <translation>强制步骤会关闭合法性检查，因此其后无法调优。</translation>
    </message>
    <message>
        <source>A formula knows L1, L2, L3, lanes, KiB, MiB and the sizes before it, but not %1.</source>
        <translation>公式中可以使用 L1、L2、L3、lanes、KiB、MiB 以及前面定义的规模，但不能使用 %1。</translation>
    </message>
    <message>
        <source>A formula may have at most %1 characters.</source>
        <translation>公式最多只能有 %1 个字符。</translation>
    </message>
    <message>
        <source>A helper with a loop cannot be called in a condition or an extent.</source>
        <translation>含循环的辅助函数不能在条件或维长中调用。</translation>
    </message>
    <message>
        <source>A jump out of this statement cannot be followed.</source>
        <translation>无法跟踪跳出此语句的跳转。</translation>
    </message>
    <message>
        <source>A length is given for %1, but the pointers of %2 are: %3.</source>
        <translation>为 %1 给出了长度，但 %2 的指针是：%3。</translation>
    </message>
    <message>
        <source>A lesson is one file, so your headers are not in it. Paste what the kernel needs of them into its source.</source>
        <translation>一份课程就是一个文件，不包含你的头文件。请把内核用到的部分粘贴到源代码中。</translation>
    </message>
    <message>
        <source>A lesson may have at most %1 lines.</source>
        <translation>一节课程最多只能有 %1 行。</translation>
    </message>
    <message>
        <source>A lesson neither cools down nor sustains its timings.</source>
        <translation>课程在计时时既不冷却，也不持续运行。</translation>
    </message>
    <message>
        <source>A lesson&apos;s name ends in .md.</source>
        <translation>课程的文件名以 .md 结尾。</translation>
    </message>
    <message>
        <source>A library lacks the function %1.</source>
        <translation>某个库缺少函数 %1。</translation>
    </message>
    <message>
        <source>A line of a profile is `key = value`, or a comment after #.</source>
        <translation>设备档案的每一行应为 `key = value`，或以 # 开头的注释。</translation>
    </message>
    <message>
        <source>A loop nest may have at most %1 statements.</source>
        <translation>一个循环嵌套最多只能有 %1 条语句。</translation>
    </message>
    <message>
        <source>A loop&apos;s condition may change only its counter, and by a constant.</source>
        <translation>循环条件只能改变循环变量，且改变量须为常量。</translation>
    </message>
    <message>
        <source>A macro calls %1 with several types.</source>
        <translation>某个宏以多种类型调用 %1。</translation>
    </message>
    <message>
        <source>A macro shifts by a count that may exceed the width, which means something else in C. Make it a function.</source>
        <translation>某个宏的移位位数可能超过位宽，这在 C 中含义不同。请把它改成函数。</translation>
    </message>
    <message>
        <source>A number of threads has to be between 1 and %1.</source>
        <translation>线程数必须在 1 到 %1 之间。</translation>
    </message>
    <message>
        <source>A page can have only one kernel.</source>
        <translation>一页只能有一个内核。</translation>
    </message>
    <message>
        <source>A page can have only one question.</source>
        <translation>一页只能有一个问题。</translation>
    </message>
    <message>
        <source>A page needs at least one device.</source>
        <translation>一页至少需要一个设备。</translation>
    </message>
    <message>
        <source>A path or command cannot hold a line break or another control character.</source>
        <translation>路径或命令中不能有换行符或其他控制字符。</translation>
    </message>
    <message>
        <source>A path or command of %1 is not in UTF-8.</source>
        <translation>%1 的某个路径或命令不是 UTF-8 编码。</translation>
    </message>
    <message>
        <source>A pointer is stored or used as a number here. A loop nest can only subscript, move and compare pointers.</source>
        <translation>此处存储了指针，或把指针当作数值使用。循环嵌套只能对指针取下标、移动和比较。</translation>
    </message>
    <message>
        <source>A pointer may run from one row of %1 into another. Use a subscript for each dimension.</source>
        <translation>指针可能从 %1 的一行跑到另一行。请为每一维使用一个下标。</translation>
    </message>
    <message>
        <source>A profile has no key %1. Its keys are: %2.</source>
        <translation>设备档案没有键 %1。可用的键有：%2。</translation>
    </message>
    <message>
        <source>A question needs its text, and from 2 to %1 choices that start with “- ”.</source>
        <translation>问题需要有题干，以及 2 到 %1 个以“- ”开头的选项。</translation>
    </message>
    <message>
        <source>A quote is not closed in: %1</source>
        <translation>引号没有闭合：%1</translation>
    </message>
    <message>
        <source>A race saves no arrays, timelines or start-up times. Measure one program.</source>
        <translation>比赛不保存数组、时间线或启动时间。请只测量一个程序。</translation>
    </message>
    <message>
        <source>A range can have at most %1 values.</source>
        <translation>一个范围最多只能有 %1 个值。</translation>
    </message>
    <message>
        <source>A range needs at least one value, as in {1,2,4}.</source>
        <translation>范围至少需要一个值，例如 {1,2,4}。</translation>
    </message>
    <message>
        <source>A range of %1 changes the problem, so its times cannot compete; sweep it instead.</source>
        <translation>%1 的取值范围会改变问题本身，各时间无法相互比较；请改用扫描。</translation>
    </message>
    <message>
        <source>A refused step was forced, and the result is wrong on %1.</source>
        <translation>强制执行了被拒绝的步骤，在 %1 上结果错误。</translation>
    </message>
    <message>
        <source>A refused step was forced, so the results may be wrong.</source>
        <translation>强制执行了被拒绝的步骤，因此结果可能有误。</translation>
    </message>
    <message>
        <source>A refused step was forced. Results may be wrong, even where checks pass.</source>
        <translation>强制执行了被拒绝的步骤。即使检查通过，结果也可能有误。</translation>
    </message>
    <message>
        <source>A reply from %1 was cut short.</source>
        <translation>来自 %1 的应答不完整。</translation>
    </message>
    <message>
        <source>A runner was built for %1.</source>
        <translation>已为 %1 构建运行器。</translation>
    </message>
    <message>
        <source>A schedule for a device needs a part of that device&apos;s name.</source>
        <translation>针对某个设备的调度需要该设备名称的一部分。</translation>
    </message>
    <message>
        <source>A schedule may have at most %1 ranges.</source>
        <translation>一个调度最多只能有 %1 个范围。</translation>
    </message>
    <message>
        <source>A schedule may have at most %1 steps.</source>
        <translation>一个调度最多只能有 %1 个步骤。</translation>
    </message>
    <message>
        <source>A software device: it runs on the CPU, and its times say nothing about a GPU.</source>
        <translation>软件设备：它在 CPU 上运行，其时间不能说明 GPU 的情况。</translation>
    </message>
    <message>
        <source>A software model stood in for %1</source>
        <translation>软件模型代替了 %1</translation>
    </message>
    <message>
        <source>A struct that holds the array of structs %1 cannot be copied.</source>
        <translation>含有结构体数组 %1 的结构体不能复制。</translation>
    </message>
    <message>
        <source>A struct that holds the pointer %1 cannot be copied in a loop nest.</source>
        <translation>含有指针 %1 的结构体不能在循环嵌套中复制。</translation>
    </message>
    <message>
        <source>A sweep needs a range of several values, as in {1,2,4}.</source>
        <translation>扫描需要含多个值的范围，例如 {1,2,4}。</translation>
    </message>
    <message>
        <source>A tie: calls take equally long, within noise. Buffers are the simpler choice.</source>
        <translation>持平：调用耗时的差距在噪声范围内。缓冲区是更简单的选择。</translation>
    </message>
    <message>
        <source>A tile of &quot;%1&quot; touches %2, of the %3 in %4.</source>
        <translation>“%1”的一个分块触及 %2，而 %4 的容量为 %3。</translation>
    </message>
    <message>
        <source>A tile touches %1, too much for %2</source>
        <translation>一个分块触及 %1，%2 放不下</translation>
    </message>
    <message>
        <source>A tile touches %1, which fits %2</source>
        <translation>一个分块触及 %1，可放入 %2</translation>
    </message>
    <message>
        <source>A tile touches up to %1, and uses that again while it is in a cache.</source>
        <translation>一个分块最多触及 %1，并趁这些数据还在缓存中时复用。</translation>
    </message>
    <message>
        <source>A word of a step may have at most %1 bytes.</source>
        <translation>步骤中的一个词最多只能有 %1 字节。</translation>
    </message>
    <message>
        <source>A wrong result</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>A {{ is not closed on its line.</source>
        <translation>有一个 {{ 没有在本行闭合。</translation>
    </message>
    <message>
        <source>AMX has no f32 instructions</source>
        <translation>AMX 没有 f32 指令</translation>
    </message>
    <message>
        <source>AMX needs Linux on an x86-64 processor</source>
        <translation>AMX 需要 x86-64 处理器上的 Linux</translation>
    </message>
    <message>
        <source>AMX not used, because %1</source>
        <translation>未使用 AMX，因为%1</translation>
    </message>
    <message>
        <source>AMX not used</source>
        <translation>未使用 AMX</translation>
    </message>
    <message>
        <source>AMX tiles</source>
        <translation>AMX tile</translation>
    </message>
    <message>
        <source>AMX used</source>
        <translation>使用了 AMX</translation>
    </message>
    <message>
        <source>AVX-VNNI has no instructions for bf16</source>
        <translation>AVX-VNNI 没有 bf16 指令</translation>
    </message>
    <message>
        <source>About as fast</source>
        <translation>差不多一样快</translation>
    </message>
    <message>
        <source>Accesses under a condition on data are taken to happen always.</source>
        <translation>处于数据相关条件下的访问，按总是发生处理。</translation>
    </message>
    <message>
        <source>After a forced step no other can be checked, so none is suggested.</source>
        <translation>强制步骤之后无法再检查其他步骤，因此不作建议。</translation>
    </message>
    <message>
        <source>After the last step</source>
        <translation>最后一个步骤之后</translation>
    </message>
    <message>
        <source>Against oneDNN</source>
        <translation>相对 oneDNN</translation>
    </message>
    <message>
        <source>Against the original</source>
        <translation>相对原始代码</translation>
    </message>
    <message>
        <source>Against the pinned variant</source>
        <translation>与固定的变体相比</translation>
    </message>
    <message>
        <source>All data stays in %1 from one call to the next.</source>
        <translation>在相邻两次调用之间，所有数据都留在 %1 中。</translation>
    </message>
    <message>
        <source>Allow reassociation</source>
        <translation>允许重结合</translation>
    </message>
    <message>
        <source>An OpenCL file has no nest to replace. Export the kernel alone.</source>
        <translation>OpenCL 文件没有可替换的循环嵌套。请只导出内核。</translation>
    </message>
    <message>
        <source>An assignment inside ?:, &amp;&amp; or || is not supported. Write it with if.</source>
        <translation>不支持 ?:、&amp;&amp; 或 || 内部的赋值。请改用 if。</translation>
    </message>
    <message>
        <source>An earlier step replaced the loop %1. Choose from %2.</source>
        <translation>先前的步骤已替换了循环 %1。可选的有：%2。</translation>
    </message>
    <message>
        <source>An emulated device: it checks results, and gives no times.</source>
        <translation>仿真设备：只检查结果，不提供时间。</translation>
    </message>
    <message>
        <source>An iteration of %3 uses up to %1 of %2 again and again; in a buffer they lie side by side.</source>
        <translation>%3 的一次迭代反复使用 %2 中最多 %1 的数据；放入缓冲区后它们彼此相邻。</translation>
    </message>
    <message>
        <source>Another program may hold the device, or you may lack the right to use it.</source>
        <translation>设备可能被其他程序占用，或者你没有使用它的权限。</translation>
    </message>
    <message>
        <source>Arithmetic on 16-bit numbers is done in float; assignments and casts round.</source>
        <translation>16 位数的运算以 float 进行；赋值和类型转换时舍入。</translation>
    </message>
    <message>
        <source>Arithmetic</source>
        <translation>算术运算</translation>
    </message>
    <message>
        <source>Array</source>
        <translation>数组</translation>
    </message>
    <message>
        <source>Arrays from .npy files get test data in a lesson.</source>
        <translation>来自 .npy 文件的数组在课程中改用测试数据。</translation>
    </message>
    <message>
        <source>As it is written, one run takes %1.</source>
        <translation>按原样运行一次耗时 %1。</translation>
    </message>
    <message>
        <source>Asks the CPU for the cache lines of an array that the loop will touch a number of iterations later.</source>
        <translation>提前向 CPU 请求循环在若干次迭代后将触及的数组缓存行。</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>At %1 the code is the same as at %2, so they share one timing.</source>
        <translation>%1 时的代码与 %2 时相同，因此共用一次计时。</translation>
    </message>
    <message>
        <source>At %1, %2.</source>
        <translation>在 %1 时，%2。</translation>
    </message>
    <message>
        <source>At %1, oneDNN</source>
        <translation>在 %1 时，oneDNN</translation>
    </message>
    <message>
        <source>At %1, the kernel</source>
        <translation>在 %1 时，内核</translation>
    </message>
    <message>
        <source>At %1, the original</source>
        <translation>在 %1 时，原始代码</translation>
    </message>
    <message>
        <source>At %1: %2</source>
        <translation>在 %1 时：%2</translation>
    </message>
    <message>
        <source>At least twice as fast</source>
        <translation>至少快一倍</translation>
    </message>
    <message>
        <source>At line %1 of %2: %3</source>
        <translation>%2 的第 %1 行：%3</translation>
    </message>
    <message>
        <source>At line %1, a double is rounded to float and then to %2. A compiler may round it in one step, which now and then gives another last bit. Compute in float to avoid that.</source>
        <translation>在第 %1 行，double 先舍入为 float，再舍入为 %2。编译器可能一步完成舍入，偶尔会使最后一位不同。用 float 计算即可避免。</translation>
    </message>
    <message>
        <source>At line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>At the timed size, the test data had to be mostly zeros to give a result that can be compared. That checks less closely.</source>
        <translation>在计时所用的规模下，测试数据必须大多为零才能得到可比较的结果，因此检查不那么严格。</translation>
    </message>
    <message>
        <source>At these sizes %1 has more elements than an index of type %2 can count.</source>
        <translation>在这些规模下，%1 的元素个数超出了 %2 类型索引的范围。</translation>
    </message>
    <message>
        <source>At these sizes all data fits in %1, so there is nothing to tile.</source>
        <translation>在这些规模下，所有数据都能放入 %1，无需分块。</translation>
    </message>
    <message>
        <source>At these sizes an array is larger than any memory.</source>
        <translation>在这些规模下，有一个数组大到任何内存都放不下。</translation>
    </message>
    <message>
        <source>At these sizes the arrays take %1. A measurement needs four times that, and %2 has %3 of memory.</source>
        <translation>在这些规模下，数组占用 %1。测量需要四倍于此的内存，而 %2 只有 %3。</translation>
    </message>
    <message>
        <source>At these sizes the original runs about %1 iterations, too many to wait for. The most is %2.</source>
        <translation>在这些规模下，原始代码约需迭代 %1 次，等待时间过长。上限是 %2。</translation>
    </message>
    <message>
        <source>At these sizes, %1 is too large for any memory.</source>
        <translation>在这些规模下，%1 大到任何内存都放不下。</translation>
    </message>
    <message>
        <source>At these sizes, a subscript leaves its array.</source>
        <translation>在这些规模下，有下标越出数组。</translation>
    </message>
    <message>
        <source>At these sizes, no loop has an iteration.</source>
        <translation>在这些规模下，所有循环都没有迭代。</translation>
    </message>
    <message>
        <source>Axis</source>
        <translation>轴</translation>
    </message>
    <message>
        <source>Batch of products, added to a batch</source>
        <translation>批量矩阵乘法，逐批累加</translation>
    </message>
    <message>
        <source>Batch of products, all added to one matrix</source>
        <translation>批量矩阵乘法，全部累加到一个矩阵</translation>
    </message>
    <message>
        <source>Batch of products</source>
        <translation>批量矩阵乘法</translation>
    </message>
    <message>
        <source>Before each run, %1 were written to another buffer of the device to empty its caches. No driver promises that this does.</source>
        <translation>每次运行前都向设备的另一个缓冲区写入了 %1，以清空其缓存。没有哪个驱动保证这样做有效。</translation>
    </message>
    <message>
        <source>Below, the lines that a step changed are marked. Beside each loop are the bytes that it touches, and the nearest cache that holds them; these are modelled.</source>
        <translation>下面标出了每个步骤改动的行。每个循环旁边是它触及的字节数，以及能容纳这些数据的最近一级缓存；这些均由模型估算。</translation>
    </message>
    <message>
        <source>Binary</source>
        <translation>二进制</translation>
    </message>
    <message>
        <source>Bind</source>
        <translation>绑定</translation>
    </message>
    <message>
        <source>Block of sums</source>
        <translation>累加和的块</translation>
    </message>
    <message>
        <source>Block: dimension and length</source>
        <translation>块：维和长度</translation>
    </message>
    <message>
        <source>Both give the right result, but this device has no times to compare.</source>
        <translation>两者的结果都正确，但此设备没有可比较的时间。</translation>
    </message>
    <message>
        <source>Both loops use %1, and fused they use it while it is still in a cache.</source>
        <translation>两个循环都使用 %1，融合后可趁它还在缓存中时使用。</translation>
    </message>
    <message>
        <source>Both sides speak protocol %1.</source>
        <translation>双方都使用协议 %1。</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Build time</source>
        <translation>构建时间</translation>
    </message>
    <message>
        <source>Building a runner for %1, which takes a minute or two…</source>
        <translation>正在为 %1 构建运行器，需要一两分钟…</translation>
    </message>
    <message>
        <source>C compiler flags</source>
        <translation>C 编译选项</translation>
    </message>
    <message>
        <source>C: the source file with its nest replaced.</source>
        <translation>C：替换了循环嵌套的源文件。</translation>
    </message>
    <message>
        <source>Cache %1 has %2 bytes, which is no whole number of sets of %3 ways with %4 bytes a line.</source>
        <translation>缓存 %1 有 %2 字节，按每组 %3 路、每行 %4 字节计算，组数不是整数。</translation>
    </message>
    <message>
        <source>Cache %1 is given as &apos;%2&apos;, but needs size:ways:line, such as 32K:8:64.</source>
        <translation>缓存 %1 写成了“%2”，但应为 容量:路数:行大小，例如 32K:8:64。</translation>
    </message>
    <message>
        <source>Cache %1 is smaller than %2; give the nearest level first.</source>
        <translation>缓存 %1 比 %2 小；请先写最近的一级。</translation>
    </message>
    <message>
        <source>Cache fit</source>
        <translation>缓存容纳</translation>
    </message>
    <message>
        <source>Cache misses hardly change, but %1.</source>
        <translation>缓存缺失几乎不变，但%1。</translation>
    </message>
    <message>
        <source>Cache misses, loads and stores hardly change.</source>
        <translation>缓存缺失、加载和存储几乎不变。</translation>
    </message>
    <message>
        <source>Caches of the model</source>
        <translation>模型中的缓存</translation>
    </message>
    <message>
        <source>Calls take equally long, within noise, so the start decides for %1.</source>
        <translation>调用耗时的差距在噪声范围内，因此按启动时间应选%1。</translation>
    </message>
    <message>
        <source>Canceled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Check of the last step</source>
        <translation>最后一个步骤的检查</translation>
    </message>
    <message>
        <source>Check that `adb -s %1 shell true` works in a terminal.</source>
        <translation>请确认 `adb -s %1 shell true` 在终端中能够成功。</translation>
    </message>
    <message>
        <source>Check that `ssh %1 true` works in a terminal without asking anything.</source>
        <translation>请确认 `ssh %1 true` 在终端中无需任何交互即可成功。</translation>
    </message>
    <message>
        <source>Check that it is switched on, and that you are on its network.</source>
        <translation>请确认它已开机，且你与它在同一网络中。</translation>
    </message>
    <message>
        <source>Check that its launcher works there: `%1 true` should end without an error. If it does, the runner may be built for another processor or a newer system. %2</source>
        <translation>请检查它的启动器在那里是否可用：`%1 true` 应当正常结束。如果启动器没有问题，运行器可能是为其他处理器或更新的系统构建的。%2</translation>
    </message>
    <message>
        <source>Check that the C compiler is the one for %1, and has its C library.</source>
        <translation>请确认 C 编译器面向 %1，且带有相应的 C 库。</translation>
    </message>
    <message>
        <source>Check that the launcher %1 is installed there.</source>
        <translation>请确认那里已安装启动器 %1。</translation>
    </message>
    <message>
        <source>Check the host&apos;s spelling, and that you are on its network.</source>
        <translation>请检查主机名的拼写，并确认你与它在同一网络中。</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查</translation>
    </message>
    <message>
        <source>Clang could not read the file.</source>
        <translation>Clang 无法读取该文件。</translation>
    </message>
    <message>
        <source>Clang could not read the file: it is nested too deeply, or too large for the memory.</source>
        <translation>Clang 无法读取该文件：嵌套太深，或者内存容纳不下。</translation>
    </message>
    <message>
        <source>Clang has waited more than %1 seconds for an included file.</source>
        <translation>Clang 等待某个被包含的文件已超过 %1 秒。</translation>
    </message>
    <message>
        <source>Clang needs more than %1 GiB of memory to read the file, with its macros and headers.</source>
        <translation>Clang 读取该文件及其宏和头文件需要超过 %1 GiB 内存。</translation>
    </message>
    <message>
        <source>Clang needs more than %1 seconds to read the file.</source>
        <translation>Clang 读取该文件需要超过 %1 秒。</translation>
    </message>
    <message>
        <source>Code size</source>
        <translation>代码大小</translation>
    </message>
    <message>
        <source>Cold start</source>
        <translation>冷启动</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Compare your prediction with the picture.</source>
        <translation>请把你的预测与图对照。</translation>
    </message>
    <message>
        <source>Compute units</source>
        <translation>计算单元</translation>
    </message>
    <message>
        <source>Constant array</source>
        <translation>常量数组</translation>
    </message>
    <message>
        <source>Contract</source>
        <translation>收缩</translation>
    </message>
    <message>
        <source>Conversion</source>
        <translation>转换</translation>
    </message>
    <message>
        <source>Converting arrays and back takes %1 more, which no speed-up includes.</source>
        <translation>数组的来回转换另需 %1，不计入任何加速比。</translation>
    </message>
    <message>
        <source>Copies the part of an array that one iteration of the loop touches into a dense buffer, and back if it is written. The buffer can be transposed, and its rows padded.</source>
        <translation>把循环一次迭代所触及的那部分数组复制到紧凑的缓冲区，若有写入则再复制回去。缓冲区可以转置，各行可以填充。</translation>
    </message>
    <message>
        <source>Correct its path, or name none, so that Loopscope copies its own.</source>
        <translation>请更正其路径，或留空，让 Loopscope 复制自带的运行器。</translation>
    </message>
    <message>
        <source>Count the bytes of %1 with sizeof here.</source>
        <translation>此处请用 sizeof 计算 %1 的字节数。</translation>
    </message>
    <message>
        <source>Data decides how far the nest reaches into %1, so it is not known how much of it to copy to a device. Declare its extent, as in %1[n], or export for the CPU.</source>
        <translation>循环嵌套访问 %1 的范围由数据决定，因此不知道要向设备复制多少。请声明其长度（如 %1[n]），或为 CPU 导出。</translation>
    </message>
    <message>
        <source>Declare %1 inside the loop nest.</source>
        <translation>请在循环嵌套内部声明 %1。</translation>
    </message>
    <message>
        <source>Declare and fill the array of pointers %1 before the loop nest.</source>
        <translation>请在循环嵌套之前声明并填好指针数组 %1。</translation>
    </message>
    <message>
        <source>Declare the static or extern variable %1 before the loop nest.</source>
        <translation>请在循环嵌套之前声明 static 或 extern 变量 %1。</translation>
    </message>
    <message>
        <source>Device profile</source>
        <translation>设备档案</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Distinct array parameters do not overlap.</source>
        <translation>不同的数组参数互不重叠。</translation>
    </message>
    <message>
        <source>Dot products</source>
        <translation>点积</translation>
    </message>
    <message>
        <source>Drift: %1.</source>
        <translation>漂移：%1。</translation>
    </message>
    <message>
        <source>Driver or compiler</source>
        <translation>驱动或编译器</translation>
    </message>
    <message>
        <source>Drivers</source>
        <translation>驱动</translation>
    </message>
    <message>
        <source>Each condition concerns only one of the three arrays</source>
        <translation>每个条件只涉及三个数组中的一个</translation>
    </message>
    <message>
        <source>Each iteration of %1 waits for the result of the last; copies of %2 fill those gaps.</source>
        <translation>%1 的每次迭代都要等待上一次的结果；%2 的副本可填补这些空档。</translation>
    </message>
    <message>
        <source>Each work-item takes four neighbouring cells of %1, as a texel is written whole. That alone can change the speed.</source>
        <translation>纹素必须整体写入，因此每个工作项处理 %1 中相邻的四个元素。仅此一点就可能改变速度。</translation>
    </message>
    <message>
        <source>End</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Error in %1: at most %2, and %3 as a root mean square, on values of about %4.</source>
        <translation>%1 的误差：最大 %2，均方根 %3，数值量级约为 %4。</translation>
    </message>
    <message>
        <source>Every point keeps to the profile %1.</source>
        <translation>所有点都符合设备档案 %1。</translation>
    </message>
    <message>
        <source>Expand</source>
        <translation>扩展</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>因子</translation>
    </message>
    <message>
        <source>Faster, but less than twice as fast</source>
        <translation>更快，但不到两倍</translation>
    </message>
    <message>
        <source>Few candidates fitted in the budget. Tune again to go on from here, or allow more time.</source>
        <translation>预算内只测了少数候选方案。可再次调优以从此处继续，或增加时间。</translation>
    </message>
    <message>
        <source>Fits</source>
        <translation>容纳</translation>
    </message>
    <message>
        <source>Fixes sizes at compile time. For other values the code falls back on the original nest.</source>
        <translation>在编译时固定规模。对其他取值，代码退回到原始嵌套。</translation>
    </message>
    <message>
        <source>Floating-point sums and products may change order.</source>
        <translation>浮点求和与求积可以改变顺序。</translation>
    </message>
    <message>
        <source>For OpenCL, install its GPU&apos;s driver. If that has an unusual name, give the launcher `env LOOPSCOPE_OPENCL_LIBRARY=PATH`.</source>
        <translation>要使用 OpenCL，请安装其 GPU 驱动。如果驱动的名称不常见，请把启动器设为 `env LOOPSCOPE_OPENCL_LIBRARY=PATH`。</translation>
    </message>
    <message>
        <source>For Vulkan, install its GPU&apos;s driver and the loader; version 1.1 is needed.</source>
        <translation>要使用 Vulkan，请安装其 GPU 驱动和加载器；需要 1.1 版。</translation>
    </message>
    <message>
        <source>From the cache</source>
        <translation>从缓存启动时</translation>
    </message>
    <message>
        <source>Fuse</source>
        <translation>融合</translation>
    </message>
    <message>
        <source>Fused or reordered arithmetic changes this kernel&apos;s results by more than rounding, so these figures are from a build without it.</source>
        <translation>融合乘加或改变运算顺序对此内核结果的影响超出了舍入误差，因此这些数据来自未启用它们的构建。</translation>
    </message>
    <message>
        <source>GLSL compute shader</source>
        <translation>GLSL 计算着色器</translation>
    </message>
    <message>
        <source>GLSL compute shaders for Vulkan.</source>
        <translation>用于 Vulkan 的 GLSL 计算着色器。</translation>
    </message>
    <message>
        <source>GLSL has no %1 for doubles, so this kernel cannot run on Vulkan. Call %2 if single precision will do, or use an OpenCL device.</source>
        <translation>GLSL 没有用于 double 的 %1，因此该内核无法在 Vulkan 上运行。若单精度够用，请调用 %2；否则请使用 OpenCL 设备。</translation>
    </message>
    <message>
        <source>Generated code</source>
        <translation>生成的代码</translation>
    </message>
    <message>
        <source>Given data</source>
        <translation>给定的数据</translation>
    </message>
    <message>
        <source>Given its launch size, and only as it is written. %1</source>
        <translation>需给出启动规模，且只能按原样运行。%1</translation>
    </message>
    <message>
        <source>Given its launch size.</source>
        <translation>需给出启动规模。</translation>
    </message>
    <message>
        <source>Gives a temporary one cell for each iteration of a loop, so that a split or reorder can cut through its live range.</source>
        <translation>让临时变量在循环的每次迭代中各有一个元素，使拆分或重排能够切开它的活跃区间。</translation>
    </message>
    <message>
        <source>Gives each item of the loop&apos;s body a loop of its own, or makes two loops that part after a statement.</source>
        <translation>让循环体中的每一项各成一个循环，或在某条语句之后分成两个循环。</translation>
    </message>
    <message>
        <source>How will the kernel run after `%1`?</source>
        <translation>执行 `%1` 之后，内核会运行得怎样？</translation>
    </message>
    <message>
        <source>How will the result run, compared with the pinned variant?</source>
        <translation>与固定的变体相比，结果会运行得怎样？</translation>
    </message>
    <message>
        <source>In its launch size, %1 must be at least 1.</source>
        <translation>在其启动规模中，%1 至少须为 1。</translation>
    </message>
    <message>
        <source>In keeping with that, %1.</source>
        <translation>与此相符，%1。</translation>
    </message>
    <message>
        <source>In steps, {{ }} can hold only a formula.</source>
        <translation>在步骤中，{{ }} 里只能是公式。</translation>
    </message>
    <message>
        <source>In the first variant, %1, so it is nothing to compare with.</source>
        <translation>在第一个变体中，%1，因此不能用作比较的基准。</translation>
    </message>
    <message>
        <source>In the schedule for %1: %2</source>
        <translation>在 %1 的调度中：%2</translation>
    </message>
    <message>
        <source>Index arithmetic does not overflow.</source>
        <translation>索引运算不会溢出。</translation>
    </message>
    <message>
        <source>Initialise this array of structs before the loop nest.</source>
        <translation>请在循环嵌套之前初始化这个结构体数组。</translation>
    </message>
    <message>
        <source>Install an Android NDK, and name its folder.</source>
        <translation>请安装 Android NDK，并指定它的文件夹。</translation>
    </message>
    <message>
        <source>Install gcc or clang (on Debian and Ubuntu: sudo apt install gcc libc6-dev), or name one in LOOPSCOPE_CC.</source>
        <translation>请安装 gcc 或 clang（Debian 和 Ubuntu：sudo apt install gcc libc6-dev），或在 LOOPSCOPE_CC 中指定一个编译器。</translation>
    </message>
    <message>
        <source>Install gcc or clang there, or name a cross-compiler or an NDK on this machine.</source>
        <translation>请在那里安装 gcc 或 clang，或指定本机上的交叉编译器或 NDK。</translation>
    </message>
    <message>
        <source>Install it (on Debian and Ubuntu: sudo apt install adb), or name it in LOOPSCOPE_ADB.</source>
        <translation>请安装它（Debian 和 Ubuntu：sudo apt install adb），或在 LOOPSCOPE_ADB 中指定它。</translation>
    </message>
    <message>
        <source>Install it (on Debian and Ubuntu: sudo apt install openssh-client).</source>
        <translation>请安装它（Debian 和 Ubuntu：sudo apt install openssh-client）。</translation>
    </message>
    <message>
        <source>Install your GPU&apos;s driver, or PoCL (on Debian and Ubuntu: sudo apt install ocl-icd-libopencl1 pocl-opencl-icd).</source>
        <translation>请安装 GPU 驱动或 PoCL（Debian 和 Ubuntu：sudo apt install ocl-icd-libopencl1 pocl-opencl-icd）。</translation>
    </message>
    <message>
        <source>Install your GPU&apos;s driver, or lavapipe (on Debian and Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers).</source>
        <translation>请安装 GPU 驱动或 lavapipe（Debian 和 Ubuntu：sudo apt install libvulkan1 mesa-vulkan-drivers）。</translation>
    </message>
    <message>
        <source>Instructions: %1, in %2 bytes. Spills and reloads (▶): %3. Bytes in remainders (tinted): %4.</source>
        <translation>指令 %1 条，共 %2 字节。寄存器溢出与重载（▶）：%3。余数部分的字节数（着色）：%4。</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>Internal error: %1</source>
        <translation>内部错误：%1</translation>
    </message>
    <message>
        <source>It calls %1 in a helper function. Pass the value as an argument.</source>
        <translation>它在辅助函数中调用了 %1。请把该值作为实参传入。</translation>
    </message>
    <message>
        <source>It calls %1 with an axis that is not 0, 1 or 2.</source>
        <translation>它调用 %1 时所用的轴不是 0、1 或 2。</translation>
    </message>
    <message>
        <source>It calls %1, which has no counterpart in a loop nest.</source>
        <translation>它调用了 %1，循环嵌套中没有与之对应的写法。</translation>
    </message>
    <message>
        <source>It calls %1, whose precision each device decides for itself.</source>
        <translation>它调用了 %1，其精度由各设备自行决定。</translation>
    </message>
    <message>
        <source>It cannot be raced.</source>
        <translation>它不能参加比赛。</translation>
    </message>
    <message>
        <source>It cannot bring the arrays into the layouts that it needs.</source>
        <translation>它无法把数组转成所需的布局。</translation>
    </message>
    <message>
        <source>It cannot run on the CPU.</source>
        <translation>它无法在 CPU 上运行。</translation>
    </message>
    <message>
        <source>It depends on %1, which is no plain argument.</source>
        <translation>它依赖于 %1，而这不是普通的实参。</translation>
    </message>
    <message>
        <source>It depends on its work-groups, whose size is missing (--local).</source>
        <translation>它依赖于工作组，但缺少工作组大小（--local）。</translation>
    </message>
    <message>
        <source>It does not use OpenMP, so its threads cannot be matched.</source>
        <translation>它不使用 OpenMP，因此无法使线程数一致。</translation>
    </message>
    <message>
        <source>It fuses at most %1 operations after a sum.</source>
        <translation>它在求和之后最多融合 %1 个运算。</translation>
    </message>
    <message>
        <source>It has no %1 of this shape and epilogue.</source>
        <translation>它没有这种形状和后处理的 %1。</translation>
    </message>
    <message>
        <source>It has no time.</source>
        <translation>它没有时间。</translation>
    </message>
    <message>
        <source>It is the same as above.</source>
        <translation>与上面相同。</translation>
    </message>
    <message>
        <source>It keeps “%1” in local memory.</source>
        <translation>它把“%1”放在局部内存中。</translation>
    </message>
    <message>
        <source>It may be built for another processor or a newer system. %1</source>
        <translation>它可能是为其他处理器或更新的系统构建的。%1</translation>
    </message>
    <message>
        <source>It may reorder sums, which can change an unstable kernel&apos;s results that much.</source>
        <translation>它可能改变求和顺序，对数值不稳定的内核而言，结果可以相差这么多。</translation>
    </message>
    <message>
        <source>It only repeats the nest.</source>
        <translation>它只是重复执行该嵌套。</translation>
    </message>
    <message>
        <source>It ran on %1 threads.</source>
        <translation>它用 %1 个线程运行。</translation>
    </message>
    <message>
        <source>It reaches %1 through a macro that cannot be followed.</source>
        <translation>它通过一个无法跟踪的宏用到 %1。</translation>
    </message>
    <message>
        <source>It returns from inside this loop, so its iterations cannot be known in advance.</source>
        <translation>它从此循环内部返回，因此无法预先知道其迭代。</translation>
    </message>
    <message>
        <source>It took %1 before this step, and takes %2 after it.</source>
        <translation>此步骤之前耗时 %1，之后耗时 %2。</translation>
    </message>
    <message>
        <source>It uses images.</source>
        <translation>它使用了图像。</translation>
    </message>
    <message>
        <source>It uses the atomic operation %1.</source>
        <translation>它使用了原子操作 %1。</translation>
    </message>
    <message>
        <source>It uses the program&apos;s variable %1.</source>
        <translation>它使用了程序级变量 %1。</translation>
    </message>
    <message>
        <source>It uses the type half.</source>
        <translation>它使用了 half 类型。</translation>
    </message>
    <message>
        <source>It uses vector types.</source>
        <translation>它使用了向量类型。</translation>
    </message>
    <message>
        <source>It uses what C does not have: %1.</source>
        <translation>它使用了 C 没有的特性：%1。</translation>
    </message>
    <message>
        <source>It was built on this machine for %1, with %2.</source>
        <translation>它是在本机上用 %2 为 %1 构建的。</translation>
    </message>
    <message>
        <source>It was written by a newer Loopscope.</source>
        <translation>它是由较新版本的 Loopscope 写入的。</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Its Android is too old: the runner needs Android 9 or later.</source>
        <translation>它的 Android 太旧：运行器需要 Android 9 或更高版本。</translation>
    </message>
    <message>
        <source>Its body comes from a macro.</source>
        <translation>它的函数体来自宏。</translation>
    </message>
    <message>
        <source>Its code has %1 bytes, and may have %2.</source>
        <translation>其代码有 %1 字节，上限为 %2。</translation>
    </message>
    <message>
        <source>Its folder may forbid running programs. Install a runner elsewhere, and name that one.</source>
        <translation>它所在的文件夹可能禁止运行程序。请把运行器安装到别处并指定它。</translation>
    </message>
    <message>
        <source>Its iterations accumulate into the same cells of %1, and share nothing else.</source>
        <translation>其迭代累加到 %1 的相同元素上，此外没有共用的数据。</translation>
    </message>
    <message>
        <source>Its iterations must keep their order: %1.</source>
        <translation>其迭代必须保持顺序：%1。</translation>
    </message>
    <message>
        <source>Its key is not the one that ssh knows. Find out why before you trust it; `ssh %1` tells more.</source>
        <translation>它的密钥与 ssh 已知的不同。请先查明原因再信任它；`ssh %1` 会给出更多信息。</translation>
    </message>
    <message>
        <source>Its link has to be ssh or adb.</source>
        <translation>它的连接方式必须是 ssh 或 adb。</translation>
    </message>
    <message>
        <source>Its login prints text and then waits. Let its start-up files ask only in an interactive shell.</source>
        <translation>登录时它输出文本后就一直等待。请让其启动文件只在交互式 shell 中提问。</translation>
    </message>
    <message>
        <source>Its login prints text, which Loopscope skips.</source>
        <translation>登录时它会输出文本，Loopscope 将其跳过。</translation>
    </message>
    <message>
        <source>Its parameter %1 holds structs.</source>
        <translation>它的参数 %1 含有结构体。</translation>
    </message>
    <message>
        <source>Its result differs: %1.</source>
        <translation>其结果不同：%1。</translation>
    </message>
    <message>
        <source>Its results change from run to run: %1. Its work-items race, or it depends on the order of atomic operations.</source>
        <translation>其结果每次运行都不同：%1。它的工作项之间有数据竞争，或者依赖原子操作的顺序。</translation>
    </message>
    <message>
        <source>Its results have not been checked against the original&apos;s.</source>
        <translation>其结果尚未与原始代码核对。</translation>
    </message>
    <message>
        <source>Its results match the first variant&apos;s to rounding, not bit for bit.</source>
        <translation>其结果与第一个变体在舍入误差内一致，但并非逐位相同。</translation>
    </message>
    <message>
        <source>Its storage cannot be changed.</source>
        <translation>无法改变其存储方式。</translation>
    </message>
    <message>
        <source>Its tensors have at most %1 dimensions.</source>
        <translation>它的张量最多有 %1 维。</translation>
    </message>
    <message>
        <source>Its traffic cannot be modelled.</source>
        <translation>无法为其访存流量建模。</translation>
    </message>
    <message>
        <source>Its work-items cannot be proven independent of one another.</source>
        <translation>无法证明其工作项相互独立。</translation>
    </message>
    <message>
        <source>Its work-items cooperate, with %1.</source>
        <translation>它的工作项通过 %1 相互协作。</translation>
    </message>
    <message>
        <source>Its work-items may race, which no order of loops stands for. Take the loop %1 over them. %2</source>
        <translation>其工作项之间可能有数据竞争，任何循环顺序都无法表示。以遍历它们的循环 %1 为例：%2</translation>
    </message>
    <message>
        <source>Its work-items wait for one another, with %1.</source>
        <translation>它的工作项通过 %1 相互等待。</translation>
    </message>
    <message>
        <source>Keeps an array in a buffer or an image on a compute device. A texel holds four neighbours along the last axis. The conversion is timed apart, and the CPU ignores this step.</source>
        <translation>在计算设备上把数组存放在缓冲区或图像中。一个纹素存放沿最后一个轴相邻的四个元素。转换单独计时；CPU 忽略此步骤。</translation>
    </message>
    <message>
        <source>Kernel and conversion</source>
        <translation>内核与转换</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Lanes</source>
        <translation>通道数</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Layout</source>
        <translation>布局</translation>
    </message>
    <message>
        <source>Let its start-up files print only in an interactive shell.</source>
        <translation>请让其启动文件只在交互式 shell 中输出。</translation>
    </message>
    <message>
        <source>Let your user open the USB device (on Debian and Ubuntu: sudo apt install android-sdk-platform-tools-common), and plug it in again.</source>
        <translation>请允许你的用户打开该 USB 设备（Debian 和 Ubuntu：sudo apt install android-sdk-platform-tools-common），然后重新插入。</translation>
    </message>
    <message>
        <source>Lets floating-point sums and products change order, which changes their rounding.</source>
        <translation>允许浮点求和与求积改变顺序，这会改变其舍入。</translation>
    </message>
    <message>
        <source>Linear layer with ReLU</source>
        <translation>带 ReLU 的线性层</translation>
    </message>
    <message>
        <source>Lines %1 to %2</source>
        <translation>第 %1 至 %2 行</translation>
    </message>
    <message>
        <source>Long loops are cut off after %1 iterations.</source>
        <translation>较长的循环在 %1 次迭代后被截断。</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Loops and sizes</source>
        <translation>循环和大小</translation>
    </message>
    <message>
        <source>Loops cannot be nested more than %1 deep.</source>
        <translation>循环嵌套不能超过 %1 层。</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Loopscope asks for no password. Put your key there with `ssh-copy-id %1`, and load a key that has a passphrase with `ssh-add`.</source>
        <translation>Loopscope 不会询问密码。请用 `ssh-copy-id %1` 把公钥放到那里；有口令的密钥请用 `ssh-add` 加载。</translation>
    </message>
    <message>
        <source>Loopscope connects again for the next measurement.</source>
        <translation>Loopscope 会在下次测量时重新连接。</translation>
    </message>
    <message>
        <source>Loopscope has no type for %1.</source>
        <translation>Loopscope 没有与 %1 对应的类型。</translation>
    </message>
    <message>
        <source>Loopscope runs only the loop nest, and %1 could run other code.</source>
        <translation>Loopscope 只运行循环嵌套，而 %1 可能会运行其他代码。</translation>
    </message>
    <message>
        <source>Loopscope was built without it; install libdnnl-dev and build again.</source>
        <translation>构建 Loopscope 时没有包含它；请安装 libdnnl-dev 后重新构建。</translation>
    </message>
    <message>
        <source>Macros</source>
        <translation>宏</translation>
    </message>
    <message>
        <source>Made by Loopscope %1 on %2.</source>
        <translation>由 Loopscope %1 于 %2 生成。</translation>
    </message>
    <message>
        <source>Make room in its cache folder, or install a runner there and name that one.</source>
        <translation>请在其缓存文件夹中腾出空间，或在那里安装一个运行器并指定它。</translation>
    </message>
    <message>
        <source>Make this assignment a statement of its own.</source>
        <translation>请把此赋值写成单独的语句。</translation>
    </message>
    <message>
        <source>Matrix product, added to a matrix</source>
        <translation>矩阵乘法，累加到矩阵</translation>
    </message>
    <message>
        <source>Matrix product</source>
        <translation>矩阵乘法</translation>
    </message>
    <message>
        <source>Measured here: %1.</source>
        <translation>本机实测：%1。</translation>
    </message>
    <message>
        <source>Measured time on a software device</source>
        <translation>软件设备上的实测时间</translation>
    </message>
    <message>
        <source>Measured time</source>
        <translation>实测时间</translation>
    </message>
    <message>
        <source>Measurements are hidden until the question is answered, so they can only follow it.</source>
        <translation>回答问题之前测量结果是隐藏的，所以它们只能出现在问题之后。</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Merges two neighbouring loops into the first one named, over the union of their ranges. Equal counter values run together.</source>
        <translation>把两个相邻的循环融合到先写出的那个中，范围取两者的并集。循环变量取值相同的迭代一起执行。</translation>
    </message>
    <message>
        <source>Modelled %1 misses go from %2 to %3.</source>
        <translation>模型估算的 %1 缺失从 %2 变为 %3。</translation>
    </message>
    <message>
        <source>Modelled footprint</source>
        <translation>模型估算的访存足迹</translation>
    </message>
    <message>
        <source>More than %1 nested loops cannot be simulated.</source>
        <translation>无法模拟超过 %1 层的嵌套循环。</translation>
    </message>
    <message>
        <source>Most of its results are infinite or NaN on the test data, and those compare with nothing. Try other scalars or inputs.</source>
        <translation>在测试数据上，其大部分结果为无穷大或 NaN，无法比较。请换用其他标量或输入。</translation>
    </message>
    <message>
        <source>Move this #%1 out of the loop nest.</source>
        <translation>请把这个 #%1 移出循环嵌套。</translation>
    </message>
    <message>
        <source>Moves a statement into the loop beside it, as an extra first or last iteration. That nests loops perfectly where they cannot be split, as in a triangular solver.</source>
        <translation>把语句移入它旁边的循环，作为额外的第一次或最后一次迭代。这样可使无法拆分的循环成为完美嵌套，例如三角求解器。</translation>
    </message>
    <message>
        <source>Name the cross-compiler aarch64-linux-gnu-gcc, and Loopscope builds one (on Debian and Ubuntu: sudo apt install g++-aarch64-linux-gnu). %1</source>
        <translation>请指定交叉编译器 aarch64-linux-gnu-gcc，Loopscope 会构建一个（Debian 和 Ubuntu：sudo apt install g++-aarch64-linux-gnu）。%1</translation>
    </message>
    <message>
        <source>Name the folder of an Android NDK, and Loopscope builds one.</source>
        <translation>请指定 Android NDK 的文件夹，Loopscope 会构建一个。</translation>
    </message>
    <message>
        <source>Name the folder of one version, such as ~/Android/Sdk/ndk/27.2.12479018.</source>
        <translation>请指定某一版本的文件夹，例如 ~/Android/Sdk/ndk/27.2.12479018。</translation>
    </message>
    <message>
        <source>Nearly every miss in %1 is a line&apos;s first use, which no order of the loops avoids.</source>
        <translation>%1 中的缺失几乎都是缓存行的首次使用，任何循环顺序都无法避免。</translation>
    </message>
    <message>
        <source>Neighbour</source>
        <translation>相邻循环</translation>
    </message>
    <message>
        <source>No C compiler was found. %1</source>
        <translation>未找到 C 编译器。%1</translation>
    </message>
    <message>
        <source>No array of this kernel can be an image. %1</source>
        <translation>此内核没有可用作图像的数组。%1</translation>
    </message>
    <message>
        <source>No arrow is violated in this instance. Try a larger side.</source>
        <translation>此实例中没有被违反的依赖箭头。请尝试更大的边长。</translation>
    </message>
    <message>
        <source>No caches are known to hold them against.</source>
        <translation>缓存参数未知，无从对照。</translation>
    </message>
    <message>
        <source>No caches are known, so there are no misses to count.</source>
        <translation>缓存参数未知，因此无法统计缺失。</translation>
    </message>
    <message>
        <source>No folder can be made in %1: %2.</source>
        <translation>无法在 %1 中创建文件夹：%2。</translation>
    </message>
    <message>
        <source>No implementation names AMX.</source>
        <translation>没有名称含 AMX 的实现。</translation>
    </message>
    <message>
        <source>No iteration needs a value from another.</source>
        <translation>各次迭代都不需要其他迭代的值。</translation>
    </message>
    <message>
        <source>No loop is `parallel`, so the number of threads changes nothing.</source>
        <translation>没有循环标为 `parallel`，因此线程数不起作用。</translation>
    </message>
    <message>
        <source>No run in this log is whole; see line %1. Each must stand on one line.</source>
        <translation>此日志中没有一条完整的运行记录；见第 %1 行。每条记录必须写在一行内。</translation>
    </message>
    <message>
        <source>No small sizes suit this kernel, so only the timed size was checked.</source>
        <translation>没有适合此内核的小规模，因此只检查了计时所用的规模。</translation>
    </message>
    <message>
        <source>No step uses AMX. &quot;amx i j k&quot; puts a contraction on its tiles.</source>
        <translation>没有步骤使用 AMX。“amx i j k”可把缩并放到 AMX tile 上。</translation>
    </message>
    <message>
        <source>No temporary folder can be made in %1: %2. Set TMPDIR to a folder that can be written.</source>
        <translation>无法在 %1 中创建临时文件夹：%2。请把 TMPDIR 设为可写的文件夹。</translation>
    </message>
    <message>
        <source>No test data can be made for the parameter “%1”. A kernel can take numbers, vectors, structs of one type of number, pointers to those or to half, and 2D images that it only reads or only writes.</source>
        <translation>无法为参数“%1”生成测试数据。内核可以接受数值、向量、由同一种数值构成的结构体、指向它们或 half 的指针，以及只读或只写的二维图像。</translation>
    </message>
    <message>
        <source>No tile size that was tried has clearly fewer modelled misses in %1 than these loops have already.</source>
        <translation>在尝试过的分块大小中，没有一个能使模型估算的 %1 缺失明显少于当前的循环。</translation>
    </message>
    <message>
        <source>None of the choices foresaw that.</source>
        <translation>没有哪个选项预见到这个结果。</translation>
    </message>
    <message>
        <source>Nothing is recommended: an emulated device gives no times.</source>
        <translation>不作推荐：仿真设备不提供时间。</translation>
    </message>
    <message>
        <source>Nothing is recommended: no point has a time.</source>
        <translation>不作推荐：所有点都没有时间。</translation>
    </message>
    <message>
        <source>Nothing is recommended: no variant&apos;s outputs could be confirmed.</source>
        <translation>不作推荐：没有任何变体的输出得到确认。</translation>
    </message>
    <message>
        <source>Nothing is recommended: this kernel&apos;s work cannot be counted, so sizes cannot be compared.</source>
        <translation>不作推荐：此内核的工作量无法统计，因此不同规模无法比较。</translation>
    </message>
    <message>
        <source>Nothing was measured.</source>
        <translation>没有任何测量。</translation>
    </message>
    <message>
        <source>Nothing was written to this pipe within %1 seconds.</source>
        <translation>%1 秒内没有任何内容写入此管道。</translation>
    </message>
    <message>
        <source>Offset</source>
        <translation>偏移量</translation>
    </message>
    <message>
        <source>Once it is innermost, %1 can run %2 iterations at once, in vectors.</source>
        <translation>放到最内层后，%1 可用向量一次执行 %2 次迭代。</translation>
    </message>
    <message>
        <source>One iteration</source>
        <translation>一次迭代</translation>
    </message>
    <message>
        <source>One operand follows the rows, the other the columns, and the sum stays in one place</source>
        <translation>一个操作数随行变化，另一个随列变化，累加和的位置不变</translation>
    </message>
    <message>
        <source>One statement adds a product of two array elements to a sum</source>
        <translation>一条语句把两个数组元素的乘积加到累加和上</translation>
    </message>
    <message>
        <source>Only %1 has a time.</source>
        <translation>只有 %1 有时间。</translation>
    </message>
    <message>
        <source>Only a `question` block can have a `judge:` line.</source>
        <translation>只有 `question` 块才能有 `judge:` 行。</translation>
    </message>
    <message>
        <source>Only a project holds the schedules for other devices. This is the default one.</source>
        <translation>只有项目才包含其他设备的调度。这里是默认调度。</translation>
    </message>
    <message>
        <source>Only an array of fixed extents can be initialised, and only by a list in braces.</source>
        <translation>只有各维长度固定的数组才能初始化，且只能用花括号列表。</translation>
    </message>
    <message>
        <source>Only as it is written. %1</source>
        <translation>只能按原样运行。%1</translation>
    </message>
    <message>
        <source>Only code for `api = vulkan` has SPIR-V words.</source>
        <translation>只有 `api = vulkan` 的代码才有 SPIR-V 字数。</translation>
    </message>
    <message>
        <source>Only forward passes open as kernels.</source>
        <translation>只有前向计算能作为内核打开。</translation>
    </message>
    <message>
        <source>Only if %1 is the same from call to call: up to %2 are then packed just once.</source>
        <translation>仅当 %1 在各次调用间不变时适用：这样最多 %2 的数据只需打包一次。</translation>
    </message>
    <message>
        <source>Only matrix products, inner products and convolutions open as kernels.</source>
        <translation>只有矩阵乘法、内积和卷积能作为内核打开。</translation>
    </message>
    <message>
        <source>Only pointers into one row of one array can be compared or subtracted.</source>
        <translation>只有指向同一数组同一行的指针才能比较或相减。</translation>
    </message>
    <message>
        <source>Only sweeps and tuning take a range in braces. Here, a step needs one number.</source>
        <translation>只有扫描和调优接受花括号中的范围。此处的步骤需要单个数。</translation>
    </message>
    <message>
        <source>Only the rows have a zero point, and any padding can be filled with it</source>
        <translation>只有行有零点，且所有填充都可以用它来填</translation>
    </message>
    <message>
        <source>Only the title and the `lesson` block may come before the first “## ” heading.</source>
        <translation>第一个“## ”标题之前只能有课程标题和 `lesson` 块。</translation>
    </message>
    <message>
        <source>OpenCL C.</source>
        <translation>OpenCL C。</translation>
    </message>
    <message>
        <source>OpenCL C</source>
        <translation>OpenCL C</translation>
    </message>
    <message>
        <source>OpenCL has no images of %1.</source>
        <translation>OpenCL 没有 %1 类型的图像。</translation>
    </message>
    <message>
        <source>OpenCL&apos;s %1 failed with %2.</source>
        <translation>OpenCL 的 %1 失败，返回 %2。</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>顺序</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>Other loop</source>
        <translation>另一循环</translation>
    </message>
    <message>
        <source>Packing is at most 5 % of all the time from %1.</source>
        <translation>从%1起，打包最多占总时间的 5 %。</translation>
    </message>
    <message>
        <source>Packing the constant arrays takes %1 more, once.</source>
        <translation>打包常量数组另需 %1，只做一次。</translation>
    </message>
    <message>
        <source>Padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Parallelize</source>
        <translation>并行化</translation>
    </message>
    <message>
        <source>Peel</source>
        <translation>剥离</translation>
    </message>
    <message>
        <source>Permission</source>
        <translation>许可</translation>
    </message>
    <message>
        <source>Plain char is signed on x86 and unsigned on Arm, so the source means one thing here and another on %1. Write `signed char` or `unsigned char`.</source>
        <translation>普通 char 在 x86 上有符号，在 Arm 上无符号，因此源代码在本机和 %1 上的含义不同。请写 `signed char` 或 `unsigned char`。</translation>
    </message>
    <message>
        <source>Plug it in again, or run `adb reconnect offline`.</source>
        <translation>请重新插入，或运行 `adb reconnect offline`。</translation>
    </message>
    <message>
        <source>Plug it in and turn on USB debugging; `adb devices` lists the serial numbers. Over Wi-Fi, run `adb connect` first.</source>
        <translation>请插入设备并开启 USB 调试；`adb devices` 会列出序列号。通过 Wi-Fi 连接时，请先运行 `adb connect`。</translation>
    </message>
    <message>
        <source>PoCL 3.1 optimises some kernels with barriers wrongly. Another device, or POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable in the environment, tells whether this is one.</source>
        <translation>PoCL 3.1 会错误地优化某些带屏障的内核。换一个设备，或在环境中设置 POCL_EXTRA_BUILD_FLAGS=-cl-opt-disable，即可判断是否属于这种情况。</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>Prefetch</source>
        <translation>预取</translation>
    </message>
    <message>
        <source>Promises that the array is the same from call to call, so that it is packed and converted only once.</source>
        <translation>承诺数组在各次调用间不变，从而只打包和转换一次。</translation>
    </message>
    <message>
        <source>Puts perfectly nested loops in this order, outermost first, in the places they held.</source>
        <translation>把完美嵌套的循环按此顺序（从外到内）放回它们原先所占的位置。</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Reach</source>
        <translation>连通性</translation>
    </message>
    <message>
        <source>Reorder</source>
        <translation>重排</translation>
    </message>
    <message>
        <source>Reordered sums changed the results by more than rounding, so the search left out &quot;allow reassociate&quot;.</source>
        <translation>改变求和顺序对结果的影响超出了舍入误差，因此搜索没有使用“allow reassociate”。</translation>
    </message>
    <message>
        <source>Repeats the loop&apos;s body, with a remainder loop for the iterations left over. Without a factor the loop disappears wholly, if a constant bounds its trip count.</source>
        <translation>重复循环体，剩余的迭代由余数循环处理。不给因子时，若迭代次数有常量上界，则循环被完全展开。</translation>
    </message>
    <message>
        <source>Replace it, or let Loopscope copy its own.</source>
        <translation>请替换它，或让 Loopscope 复制自带的运行器。</translation>
    </message>
    <message>
        <source>Replaces the loop i by i_o, which counts blocks, and i_i, which counts from 0 within one.</source>
        <translation>把循环 i 替换为对块计数的 i_o，和在块内从 0 计数的 i_i。</translation>
    </message>
    <message>
        <source>Results cannot be kept in %1, so a later search will start afresh.</source>
        <translation>结果无法保存到 %1，因此以后的搜索将从头开始。</translation>
    </message>
    <message>
        <source>Reverse</source>
        <translation>反转</translation>
    </message>
    <message>
        <source>Rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>Runner</source>
        <translation>运行器</translation>
    </message>
    <message>
        <source>Runs a contraction of 8-bit integers or bf16 on AMX tiles, with packing and edges. The block is the rows and columns of tiles that hold sums.</source>
        <translation>在 AMX tile 上执行 8 位整数或 bf16 的缩并，含打包和边缘处理。块是存放累加和的 tile 的行数和列数。</translation>
    </message>
    <message>
        <source>Runs an innermost loop in vector lanes, as many as the device has unless a number is given.</source>
        <translation>用向量通道执行最内层循环；未给出数目时，通道数取设备的宽度。</translation>
    </message>
    <message>
        <source>Runs iteration c at c plus a multiple of another loop&apos;s counter, which can make the two loops fit for tiling or reordering.</source>
        <translation>让迭代 c 在 c 加上另一循环变量的倍数处执行，可使两个循环能够分块或重排。</translation>
    </message>
    <message>
        <source>Runs iteration j at j plus an offset, which changes the iterations that a later fuse puts together.</source>
        <translation>让迭代 j 在 j 加偏移量处执行，从而改变之后融合时配对的迭代。</translation>
    </message>
    <message>
        <source>Runs that are cut off or mixed with other output are left out: %1, the first on line %2.</source>
        <translation>被截断或与其他输出混杂的记录已略去：共 %1 条，第一条在第 %2 行。</translation>
    </message>
    <message>
        <source>Runs the loop backwards.</source>
        <translation>反向执行循环。</translation>
    </message>
    <message>
        <source>Runs the loop&apos;s iterations on the work-groups or work-items of an OpenCL or Vulkan device. Several loops, as in n,c, are collapsed onto one axis. The CPU ignores it.</source>
        <translation>在 OpenCL 或 Vulkan 设备的工作组或工作项上执行循环的迭代。多个循环（如 n,c）会折叠到一个轴上。CPU 忽略此步骤。</translation>
    </message>
    <message>
        <source>Runs: %1, which took %2 ms by the log&apos;s own times.</source>
        <translation>运行 %1 次，按日志自身的时间共用时 %2 ms。</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>SIGABRT, a failed internal check</source>
        <translation>SIGABRT，内部检查失败</translation>
    </message>
    <message>
        <source>SIGBUS, an invalid memory access</source>
        <translation>SIGBUS，非法内存访问</translation>
    </message>
    <message>
        <source>SIGFPE, such as an integer division by zero</source>
        <translation>SIGFPE，例如整数除以零</translation>
    </message>
    <message>
        <source>SIGILL, an instruction that this processor does not run</source>
        <translation>SIGILL，此处理器无法执行的指令</translation>
    </message>
    <message>
        <source>SIGKILL, perhaps for want of memory</source>
        <translation>SIGKILL，可能是内存不足</translation>
    </message>
    <message>
        <source>SIGSEGV, an invalid memory access</source>
        <translation>SIGSEGV，非法内存访问</translation>
    </message>
    <message>
        <source>SPIR-V words</source>
        <translation>SPIR-V 字数</translation>
    </message>
    <message>
        <source>Sets the first or last iterations of a loop apart. The main part keeps all loop names and its neighbours.</source>
        <translation>把循环最前或最后的几次迭代分离出来。主体部分保留所有循环名及其相邻关系。</translation>
    </message>
    <message>
        <source>Shaders need a Vulkan device to run on.</source>
        <translation>着色器需要 Vulkan 设备才能运行。</translation>
    </message>
    <message>
        <source>Shift</source>
        <translation>平移</translation>
    </message>
    <message>
        <source>Shrinks a temporary array to the cells that are live at one time, and uses those in rotation.</source>
        <translation>把临时数组缩小到同时活跃的那些元素，并轮流使用它们。</translation>
    </message>
    <message>
        <source>Sink</source>
        <translation>下沉</translation>
    </message>
    <message>
        <source>Size of the binary</source>
        <translation>二进制大小</translation>
    </message>
    <message>
        <source>Size of the source</source>
        <translation>源代码大小</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Sizes on %1</source>
        <translation>%1 上的规模</translation>
    </message>
    <message>
        <source>Sizes, flags and hardware</source>
        <translation>规模、编译选项与硬件</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>规模</translation>
    </message>
    <message>
        <source>Skew</source>
        <translation>倾斜</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>更慢</translation>
    </message>
    <message>
        <source>Some of its results are infinite or NaN on the test data.</source>
        <translation>在测试数据上，其部分结果为无穷大或 NaN。</translation>
    </message>
    <message>
        <source>Some results are infinite or NaN, as they are in the original.</source>
        <translation>部分结果为无穷大或 NaN，原始代码也是如此。</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Specialize</source>
        <translation>特化</translation>
    </message>
    <message>
        <source>Speed-up of the step</source>
        <translation>本步骤的加速比</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Spills</source>
        <translation>寄存器溢出</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>拆分</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>离散度</translation>
    </message>
    <message>
        <source>Spreads the loop&apos;s iterations over threads.</source>
        <translation>把循环的迭代分给多个线程。</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>暂存</translation>
    </message>
    <message>
        <source>Start from the cache</source>
        <translation>从缓存启动</translation>
    </message>
    <message>
        <source>Start the SSH server there, or give its port as ssh://HOST:PORT.</source>
        <translation>请在那里启动 SSH 服务器，或以 ssh://HOST:PORT 的形式给出端口。</translation>
    </message>
    <message>
        <source>Start-up was not timed, since the kernel did not start in a second process.</source>
        <translation>内核未能在第二个进程中启动，因此没有测量启动时间。</translation>
    </message>
    <message>
        <source>Statement</source>
        <translation>语句</translation>
    </message>
    <message>
        <source>Step %1: %2</source>
        <translation>步骤 %1：%2</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Steps %1: %2</source>
        <translation>步骤 %1：%2</translation>
    </message>
    <message>
        <source>Steps need loops.</source>
        <translation>步骤需要循环。</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Storage</source>
        <translation>存储方式</translation>
    </message>
    <message>
        <source>Stores a whole array with its dimensions in this order. &quot;block 1 4&quot; also cuts dimension 1 into blocks of 4, which go last; &quot;pad&quot; lengthens the rows. The caller&apos;s layout stays, and the conversion is timed apart.</source>
        <translation>按此维顺序存储整个数组。“block 1 4”还会把第 1 维切成长度为 4 的块并放到最后；“pad”加长各行。调用方的布局不变，转换单独计时。</translation>
    </message>
    <message>
        <source>Stores an array in 16 bits, so that every value in it is rounded. With &quot;arithmetic&quot;, the sums and products of its values are too. This changes the result; the error is reported.</source>
        <translation>用 16 位存储数组，其中每个值都会被舍入。加上“arithmetic”后，这些值的和与积也会被舍入。这会改变结果；误差会被报告。</translation>
    </message>
    <message>
        <source>Strip-mine</source>
        <translation>分段</translation>
    </message>
    <message>
        <source>Strip-mines each loop and moves the block loops outside, so that the work of one tile can stay in a cache.</source>
        <translation>对每个循环分段，并把块循环移到外层，使一个分块的数据能留在缓存中。</translation>
    </message>
    <message>
        <source>Subscripts of %1 depend on data, and are taken to be random.</source>
        <translation>%1 的下标取决于数据，按随机处理。</translation>
    </message>
    <message>
        <source>Subscripts of %1 depend on data, so its arrows may be missing.</source>
        <translation>%1 的下标取决于数据，因此可能缺少它的箭头。</translation>
    </message>
    <message>
        <source>Subscripts stay within their extents.</source>
        <translation>下标不超出各维的长度。</translation>
    </message>
    <message>
        <source>Suggestions need loops.</source>
        <translation>需要有循环才能给出建议。</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>Summed loop</source>
        <translation>求和循环</translation>
    </message>
    <message>
        <source>Sums 8-bit integers or bf16 along the loop with the processor&apos;s dot-product instructions, with packing and edges. The block is the rows and columns of vectors that hold sums.</source>
        <translation>用处理器的点积指令沿循环对 8 位整数或 bf16 求和，含打包和边缘处理。块是存放累加和的向量的行数和列数。</translation>
    </message>
    <message>
        <source>Sums may be reordered, so results are compared to rounding and not bit for bit.</source>
        <translation>求和可以改变顺序，因此结果按舍入误差比较，而不是逐位比较。</translation>
    </message>
    <message>
        <source>Take %1: it is the fastest, and nothing smaller is within noise of it.</source>
        <translation>建议取 %1：它最快，且更小的点与它的差距都超出噪声。</translation>
    </message>
    <message>
        <source>Take %1: it is the smallest within noise of the fastest, %2.</source>
        <translation>建议取 %1：在与最快者（%2）的差距不超过噪声的点中，它最小。</translation>
    </message>
    <message>
        <source>Temporary</source>
        <translation>临时变量</translation>
    </message>
    <message>
        <source>Test the connection, which builds one.</source>
        <translation>请测试连接，测试时会构建一个。</translation>
    </message>
    <message>
        <source>Test this pointer before the loop nest.</source>
        <translation>请在循环嵌套之前检测此指针。</translation>
    </message>
    <message>
        <source>That is a fault in Loopscope, the compiler or the driver.</source>
        <translation>这是 Loopscope、编译器或驱动的缺陷。</translation>
    </message>
    <message>
        <source>That is not what you predicted.</source>
        <translation>这与你的预测不同。</translation>
    </message>
    <message>
        <source>That is unusual, but the times varied widely. Close other programs, and measure again.</source>
        <translation>这不常见，但耗时波动很大。请关闭其他程序后重新测量。</translation>
    </message>
    <message>
        <source>That needs a C++20 compiler for it, CMake, Ninja and some headers (on Debian and Ubuntu: sudo apt install cmake ninja-build libfmt-dev nlohmann-json3-dev opencl-c-headers libvulkan-dev).</source>
        <translation>这需要面向它的 C++20 编译器、CMake、Ninja 和一些头文件（Debian 和 Ubuntu：sudo apt install cmake ninja-build libfmt-dev nlohmann-json3-dev opencl-c-headers libvulkan-dev）。</translation>
    </message>
    <message>
        <source>The %1 threads share %2 cores.</source>
        <translation>%1 个线程共用 %2 个核心。</translation>
    </message>
    <message>
        <source>The %1 work-items along %2 are rounded up to %3, for whole groups of %4.</source>
        <translation>沿 %2 的 %1 个工作项向上取整为 %3 个，以凑成大小为 %4 的完整工作组。</translation>
    </message>
    <message>
        <source>The C code tests this, and runs the original nest otherwise.</source>
        <translation>C 代码会检测这一点，不满足时运行原始嵌套。</translation>
    </message>
    <message>
        <source>The C compiler %1 cannot be started: %2. Install gcc or clang, or name another in LOOPSCOPE_CC.</source>
        <translation>无法启动 C 编译器 %1：%2。请安装 gcc 或 clang，或在 LOOPSCOPE_CC 中指定其他编译器。</translation>
    </message>
    <message>
        <source>The C compiler %1 cannot be started: %2.</source>
        <translation>无法启动 C 编译器 %1：%2。</translation>
    </message>
    <message>
        <source>The C compiler builds for another processor than the device&apos;s %1.</source>
        <translation>C 编译器的目标处理器不是该设备的 %1。</translation>
    </message>
    <message>
        <source>The C compiler cannot build the kernel: %1</source>
        <translation>C 编译器无法构建内核：%1</translation>
    </message>
    <message>
        <source>The C compiler cannot build the original: %1</source>
        <translation>C 编译器无法构建原始代码：%1</translation>
    </message>
    <message>
        <source>The C compiler does not preprocess the original when given -E.</source>
        <translation>给出 -E 时，C 编译器没有对原始代码做预处理。</translation>
    </message>
    <message>
        <source>The C compiler</source>
        <translation>C 编译器</translation>
    </message>
    <message>
        <source>The C library or the self-check has the name %1 already, so the export is called %1_tuned.</source>
        <translation>C 库或自检程序已使用名称 %1，因此导出的名称为 %1_tuned。</translation>
    </message>
    <message>
        <source>The C library or the self-check has the name %1 already. Choose another.</source>
        <translation>C 库或自检程序已使用名称 %1。请另选一个。</translation>
    </message>
    <message>
        <source>The CPU has no images, so %1 stays in plain memory.</source>
        <translation>CPU 没有图像，因此 %1 留在普通内存中。</translation>
    </message>
    <message>
        <source>The CPU has no images. Choose an OpenCL or Vulkan device.</source>
        <translation>CPU 没有图像。请选择 OpenCL 或 Vulkan 设备。</translation>
    </message>
    <message>
        <source>The SPIR-V was made on this machine, so build and start-up times leave that out.</source>
        <translation>SPIR-V 是在本机生成的，因此构建和启动时间不含这部分。</translation>
    </message>
    <message>
        <source>The address of %1 cannot be followed.</source>
        <translation>无法跟踪 %1 的地址。</translation>
    </message>
    <message>
        <source>The array of structs %1 cannot be followed: it lies in another, or in a copy of one.</source>
        <translation>无法跟踪结构体数组 %1：它位于另一个结构体数组或结构体的副本中。</translation>
    </message>
    <message>
        <source>The arrays have more than %1 cache lines, which is too many to simulate.</source>
        <translation>数组占用的缓存行超过 %1 条，太多而无法模拟。</translation>
    </message>
    <message>
        <source>The arrays may be too large for the memory that is free: try smaller sizes.</source>
        <translation>空闲内存可能放不下这些数组：请尝试更小的规模。</translation>
    </message>
    <message>
        <source>The arrays need %1 in all, but %2 has %3.</source>
        <translation>数组共需 %1，但 %2 只有 %3。</translation>
    </message>
    <message>
        <source>The arrays probably do not fit in memory: try smaller sizes.</source>
        <translation>内存很可能放不下这些数组：请尝试更小的规模。</translation>
    </message>
    <message>
        <source>The block fits in the registers</source>
        <translation>块能放入寄存器</translation>
    </message>
    <message>
        <source>The bounds and conditions of this loop nest are too intricate to analyse: %1.</source>
        <translation>此循环嵌套的边界和条件过于复杂，无法分析：%1。</translation>
    </message>
    <message>
        <source>The braces in &quot;%1&quot; do not enclose one range.</source>
        <translation>“%1”中的花括号没有恰好括住一个范围。</translation>
    </message>
    <message>
        <source>The braces of this list do not follow the array&apos;s shape.</source>
        <translation>此列表的花括号与数组的形状不符。</translation>
    </message>
    <message>
        <source>The braces of this list do not follow the struct&apos;s shape.</source>
        <translation>此列表的花括号与结构体的形状不符。</translation>
    </message>
    <message>
        <source>The budget for the binary is not checked, as no driver has told its size.</source>
        <translation>没有驱动报告二进制的大小，因此未检查其预算。</translation>
    </message>
    <message>
        <source>The buffer that stages %1 would take more than %2 MiB. Use smaller tiles.</source>
        <translation>暂存 %1 的缓冲区将超过 %2 MiB。请使用更小的分块。</translation>
    </message>
    <message>
        <source>The built kernel cannot be loaded: %1</source>
        <translation>无法加载构建好的内核：%1</translation>
    </message>
    <message>
        <source>The bytes that one whole run of each loop touches, after the last step. The small dot marks those of one iteration.</source>
        <translation>最后一个步骤之后，每个循环完整执行一遍所触及的字节数。小圆点表示一次迭代的字节数。</translation>
    </message>
    <message>
        <source>The cache model needs loops.</source>
        <translation>缓存模型需要循环。</translation>
    </message>
    <message>
        <source>The caches are not this machine&apos;s.</source>
        <translation>这些缓存不是本机的。</translation>
    </message>
    <message>
        <source>The caches are those of one CPU core.</source>
        <translation>缓存按单个 CPU 核心计。</translation>
    </message>
    <message>
        <source>The call of %1 cannot be followed: it is not a plain function of this file.</source>
        <translation>无法跟踪对 %1 的调用：它不是本文件中的普通函数。</translation>
    </message>
    <message>
        <source>The code is nested more than %1 levels deep.</source>
        <translation>代码的嵌套超过了 %1 层。</translation>
    </message>
    <message>
        <source>The code is probably too large for the device, or needs too many registers for its work-group: try less unrolling or smaller groups.</source>
        <translation>代码对设备而言很可能过大，或其工作组需要的寄存器过多：请减少循环展开或缩小工作组。</translation>
    </message>
    <message>
        <source>The code is probably too large for the driver: try less unrolling.</source>
        <translation>代码对驱动而言很可能过大：请减少循环展开。</translation>
    </message>
    <message>
        <source>The code limit is &apos;%1&apos;, but must be a number of bytes, such as 4096 or 16K.</source>
        <translation>代码上限为“%1”，但必须是字节数，例如 4096 或 16K。</translation>
    </message>
    <message>
        <source>The code may be too large for the driver&apos;s compiler: try less unrolling.</source>
        <translation>代码对驱动的编译器而言可能过大：请减少循环展开。</translation>
    </message>
    <message>
        <source>The code took its fallback in plain loops</source>
        <translation>代码改走了普通循环的后备路径</translation>
    </message>
    <message>
        <source>The code was already over the budget of the profile %1 at %2.</source>
        <translation>在 %2 时，代码已超出设备档案 %1 的预算。</translation>
    </message>
    <message>
        <source>The code was already too large at %1.</source>
        <translation>在 %1 时，代码已经过大。</translation>
    </message>
    <message>
        <source>The comparison found %1.</source>
        <translation>比较的结论是：%1。</translation>
    </message>
    <message>
        <source>The compiler flag %1 is left out of CMakeLists.txt, as it has special characters.</source>
        <translation>编译选项 %1 含有特殊字符，未写入 CMakeLists.txt。</translation>
    </message>
    <message>
        <source>The compiler may fuse a multiply with an add.</source>
        <translation>编译器可以把乘法和加法融合。</translation>
    </message>
    <message>
        <source>The construct that starts with “%1” is not supported in a loop nest.</source>
        <translation>循环嵌套中不支持以“%1”开头的结构。</translation>
    </message>
    <message>
        <source>The copies of %1 share the upkeep of the loops inside.</source>
        <translation>%1 的各副本分摊内层循环的开销。</translation>
    </message>
    <message>
        <source>The counter %1 depends on data here. Loop bounds may use only sizes and outer counters.</source>
        <translation>循环变量 %1 在此处取决于数据。循环边界只能使用规模和外层循环变量。</translation>
    </message>
    <message>
        <source>The counter %1 may wrap around before this loop ends.</source>
        <translation>循环变量 %1 可能在此循环结束前回绕。</translation>
    </message>
    <message>
        <source>The counter %1 must change by the same constant in every iteration: a number, a macro or a const.</source>
        <translation>循环变量 %1 每次迭代必须改变同一个常量：数字、宏或 const。</translation>
    </message>
    <message>
        <source>The cross-compiler %1 of %2 does not run on this machine. Install it, or correct its name.</source>
        <translation>%2 的交叉编译器 %1 无法在本机运行。请安装它，或更正其名称。</translation>
    </message>
    <message>
        <source>The data given for %1 does not have its size.</source>
        <translation>为 %1 提供的数据与其大小不符。</translation>
    </message>
    <message>
        <source>The device %1 is not there.</source>
        <translation>设备 %1 不存在。</translation>
    </message>
    <message>
        <source>The device has no images of this type: use a buffer.</source>
        <translation>设备不支持这种类型的图像：请使用缓冲区。</translation>
    </message>
    <message>
        <source>The device has no kind of memory that suits the arrays.</source>
        <translation>设备上没有适合这些数组的内存类型。</translation>
    </message>
    <message>
        <source>The device has no time stamps, so each dispatch is submitted alone and timed on the host&apos;s clock. That includes the driver&apos;s delays.</source>
        <translation>设备不支持时间戳，因此每次派发单独提交，并按主机时钟计时，其中包含驱动的延迟。</translation>
    </message>
    <message>
        <source>The device may be busy, or closed to this user: vulkaninfo shows whether it opens.</source>
        <translation>设备可能正忙，或不对此用户开放：可用 vulkaninfo 查看能否打开。</translation>
    </message>
    <message>
        <source>The device may be out of memory, or the kernel may have reached outside an array or run for longer than the driver allows.</source>
        <translation>可能是设备内存不足，也可能是内核访问数组越界，或运行时间超过了驱动的限制。</translation>
    </message>
    <message>
        <source>The device&apos;s driver</source>
        <translation>设备的驱动</translation>
    </message>
    <message>
        <source>The dispatches are too short for the device&apos;s clock, so the time is rough.</source>
        <translation>派发的时间短于设备时钟的分辨能力，因此时间较粗略。</translation>
    </message>
    <message>
        <source>The document is damaged: %1.</source>
        <translation>文档已损坏：%1。</translation>
    </message>
    <message>
        <source>The document is damaged: a key has more than %1 parts.</source>
        <translation>文档已损坏：某个键超过 %1 段。</translation>
    </message>
    <message>
        <source>The document is in format %1, and this Loopscope reads formats up to %2. Open it with a newer release.</source>
        <translation>文档的格式为 %1，而此 Loopscope 最高只能读取格式 %2。请用较新的版本打开。</translation>
    </message>
    <message>
        <source>The driver does not accept one of the build options.</source>
        <translation>驱动不接受某个构建选项。</translation>
    </message>
    <message>
        <source>The driver has reset the device, most often because a dispatch ran for seconds or reached outside its memory: try smaller sizes. The next run opens the device anew.</source>
        <translation>驱动重置了设备，多半是因为某次派发运行了数秒或访问越界：请尝试更小的规模。下次运行会重新打开设备。</translation>
    </message>
    <message>
        <source>The driver lacks something that it announces: try a newer one.</source>
        <translation>驱动缺少它声称支持的功能：请尝试较新的驱动。</translation>
    </message>
    <message>
        <source>The driver reads the kernel&apos;s parameters differently; a macro may change them.</source>
        <translation>驱动对内核参数的解读不同；可能被宏改变了。</translation>
    </message>
    <message>
        <source>The driver&apos;s compiler gave up without a log. Less unrolling may help.</source>
        <translation>驱动的编译器中止了，且没有日志。减少循环展开或许有用。</translation>
    </message>
    <message>
        <source>The driver&apos;s compiler rejected the source; its log says why.</source>
        <translation>驱动的编译器拒绝了源代码；原因见其日志。</translation>
    </message>
    <message>
        <source>The driver&apos;s compiler rejects the shader: try less unrolling or staging, or another device.</source>
        <translation>驱动的编译器拒绝了该着色器：请减少循环展开或暂存，或换用其他设备。</translation>
    </message>
    <message>
        <source>The explanation describes the usual outcome, and this machine differs from it.</source>
        <translation>下面的解释针对通常的结果，而本机与之不同。</translation>
    </message>
    <message>
        <source>The export would overwrite its own source, %1. Choose another place or name.</source>
        <translation>导出会覆盖其自身的源文件 %1。请另选位置或名称。</translation>
    </message>
    <message>
        <source>The extents of %1 must be expressions of sizes.</source>
        <translation>%1 的各维长度必须是规模的表达式。</translation>
    </message>
    <message>
        <source>The fields of a struct or union without a name cannot be followed.</source>
        <translation>无法跟踪匿名结构体或联合体的字段。</translation>
    </message>
    <message>
        <source>The file cannot be read: %1.</source>
        <translation>无法读取文件：%1。</translation>
    </message>
    <message>
        <source>The file cannot be written: %1.</source>
        <translation>无法写入文件：%1。</translation>
    </message>
    <message>
        <source>The file defines %1 itself, so every point would be the same. Put &quot;#ifndef %1&quot; and &quot;#endif&quot; around that line.</source>
        <translation>文件自己定义了 %1，因此所有点都会相同。请用“#ifndef %1”和“#endif”包住那一行。</translation>
    </message>
    <message>
        <source>The file does not compile: %1.</source>
        <translation>文件无法编译：%1。</translation>
    </message>
    <message>
        <source>The file has no function with a loop.</source>
        <translation>文件中没有含循环的函数。</translation>
    </message>
    <message>
        <source>The file has no kernel function.</source>
        <translation>文件中没有内核函数。</translation>
    </message>
    <message>
        <source>The file is a bare loop nest, which is marked. The rest was inferred.</source>
        <translation>该文件只是一个循环嵌套，已标出。其余部分由推断得出。</translation>
    </message>
    <message>
        <source>The file is larger than %1 MiB.</source>
        <translation>文件大于 %1 MiB。</translation>
    </message>
    <message>
        <source>The file itself does not mention %1.</source>
        <translation>文件本身没有提到 %1。</translation>
    </message>
    <message>
        <source>The file would not open again. %1</source>
        <translation>该文件将无法再次打开。%1</translation>
    </message>
    <message>
        <source>The finals could not be held, so the best rests on one brief time and was not compared with the original. %1</source>
        <translation>决赛未能进行，因此最佳方案只依据一次粗测，且未与原始代码比较。%1</translation>
    </message>
    <message>
        <source>The first page needs a `c kernel` block.</source>
        <translation>第一页需要一个 `c kernel` 块。</translation>
    </message>
    <message>
        <source>The first variant&apos;s results change from run to run, so they are nothing to compare with.</source>
        <translation>第一个变体的结果每次运行都不同，因此不能用作比较的基准。</translation>
    </message>
    <message>
        <source>The folder %1 cannot be made: %2.</source>
        <translation>无法创建文件夹 %1：%2。</translation>
    </message>
    <message>
        <source>The formula “%1” has no value, or one too large.</source>
        <translation>公式“%1”没有值，或者值太大。</translation>
    </message>
    <message>
        <source>The generated code needs %1, which these sizes do not meet.</source>
        <translation>生成的代码要求 %1，而这些规模不满足。</translation>
    </message>
    <message>
        <source>The global size %1 must be a multiple of the local size %2, as no guard is seen to stop the work-items beyond it.</source>
        <translation>全局大小 %1 必须是局部大小 %2 的倍数，因为没有发现能拦住多余工作项的边界检查。</translation>
    </message>
    <message>
        <source>The global size is missing (--global).</source>
        <translation>缺少全局大小（--global）。</translation>
    </message>
    <message>
        <source>The global size is missing (--global); its guards suggest %1.</source>
        <translation>缺少全局大小（--global）；从其边界检查看，应为 %1。</translation>
    </message>
    <message>
        <source>The global size</source>
        <translation>全局大小</translation>
    </message>
    <message>
        <source>The hardware executed %1.</source>
        <translation>硬件执行了 %1。</translation>
    </message>
    <message>
        <source>The header %1 passes for one of the system&apos;s, but lies outside their folders.</source>
        <translation>头文件 %1 被当作系统头文件，却不在系统目录中。</translation>
    </message>
    <message>
        <source>The host is missing.</source>
        <translation>缺少主机。</translation>
    </message>
    <message>
        <source>The image is too large for the device: use a buffer, or smaller sizes.</source>
        <translation>图像对该设备而言过大：请使用缓冲区或更小的规模。</translation>
    </message>
    <message>
        <source>The innermost loop now stays on one cell of %1</source>
        <translation>最内层循环现在停留在 %1 的同一个元素上</translation>
    </message>
    <message>
        <source>The iterations of %1 are independent, so %2 threads can share them.</source>
        <translation>%1 的各次迭代相互独立，可由 %2 个线程分担。</translation>
    </message>
    <message>
        <source>The kernel alone is %1 faster with %2, which pays where the arrays need no conversion between calls.</source>
        <translation>仅就内核而言，使用%2快 %1；当各次调用之间无需转换数组时，这是划算的。</translation>
    </message>
    <message>
        <source>The kernel breaks a rule of AMX: %1.</source>
        <translation>内核违反了 AMX 的规则：%1。</translation>
    </message>
    <message>
        <source>The kernel changes nothing on the test data, so its time may say little. Check its launch size and scalars.</source>
        <translation>内核没有改变任何测试数据，其时间可能意义不大。请检查启动规模和标量。</translation>
    </message>
    <message>
        <source>The kernel has %1 bytes of source. On %2, a build of %3 bytes has failed, and the largest before this to work had %4.</source>
        <translation>内核的源代码有 %1 字节。在 %2 上，曾有 %3 字节的构建失败，此前成功的最大构建为 %4 字节。</translation>
    </message>
    <message>
        <source>The kernel has %1 bytes of source. On %2, a build of %3 bytes has failed.</source>
        <translation>内核的源代码有 %1 字节。在 %2 上，曾有 %3 字节的构建失败。</translation>
    </message>
    <message>
        <source>The kernel has %1, but the budget is %2. Smaller factors for unroll and jam make less code.</source>
        <translation>内核有 %1，但预算是 %2。减小 unroll 和 jam 的因子可使代码变小。</translation>
    </message>
    <message>
        <source>The kernel is ahead of the original from %1. %2</source>
        <translation>从%1起，内核领先于原始代码。%2</translation>
    </message>
    <message>
        <source>The kernel is too short for this machine&apos;s clock: its time is an upper bound.</source>
        <translation>内核的运行时间短于本机时钟的分辨能力：所得时间是上界。</translation>
    </message>
    <message>
        <source>The kernel keeps its sums in %1, where oneDNN converts them to %2.</source>
        <translation>内核以 %1 保存累加和，而 oneDNN 会把它们转换为 %2。</translation>
    </message>
    <message>
        <source>The kernel keeps to the profile %1.</source>
        <translation>内核符合设备档案 %1。</translation>
    </message>
    <message>
        <source>The kernel leaves out %1.</source>
        <translation>内核略去了 %1。</translation>
    </message>
    <message>
        <source>The kernel leaves out the bias.</source>
        <translation>内核略去了偏置。</translation>
    </message>
    <message>
        <source>The kernel needs %1.</source>
        <translation>内核要求 %1。</translation>
    </message>
    <message>
        <source>The kernel needs 64-bit integers, which %1 lacks. Counters, sizes and data of type int would fit.</source>
        <translation>内核需要 64 位整数，而 %1 不支持。循环变量、规模和数据改用 int 即可。</translation>
    </message>
    <message>
        <source>The kernel needs buffers of 16-bit cells, which %1 lacks. Cells of 32 bits would fit.</source>
        <translation>内核需要 16 位元素的缓冲区，而 %1 不支持。改用 32 位元素即可。</translation>
    </message>
    <message>
        <source>The kernel needs buffers of 8-bit cells, which %1 lacks. Cells of 32 bits would fit.</source>
        <translation>内核需要 8 位元素的缓冲区，而 %1 不支持。改用 32 位元素即可。</translation>
    </message>
    <message>
        <source>The kernel needs double precision (fp64), which %1 lacks. With float, and an f after each constant, it would fit.</source>
        <translation>内核需要双精度（fp64），而 %1 不支持。改用 float 并在每个常量后加 f 即可。</translation>
    </message>
    <message>
        <source>The kernel needs half arithmetic (fp16), which %1 lacks. `precision` without `arithmetic` would fit.</source>
        <translation>内核需要半精度运算（fp16），而 %1 不支持。使用不带 `arithmetic` 的 `precision` 即可。</translation>
    </message>
    <message>
        <source>The kernel needs images, which %1 lacks. Buffers would fit.</source>
        <translation>内核需要图像，而 %1 不支持。改用缓冲区即可。</translation>
    </message>
    <message>
        <source>The kernel never catches up with the original. %1</source>
        <translation>内核始终追不上原始代码。%1</translation>
    </message>
    <message>
        <source>The kernel&apos;s arrays are plain, where oneDNN had some packed in blocks.</source>
        <translation>内核的数组是普通布局，而 oneDNN 把其中一些按块打包了。</translation>
    </message>
    <message>
        <source>The kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>The kernels are a tie; the difference is the conversion.</source>
        <translation>内核时间持平；差别在于转换。</translation>
    </message>
    <message>
        <source>The last step gives a wrong result on %1.</source>
        <translation>最后一个步骤在 %1 上结果错误。</translation>
    </message>
    <message>
        <source>The last step was meant to be refused, but it applies.</source>
        <translation>最后一步本应被拒绝，却可以应用。</translation>
    </message>
    <message>
        <source>The launch size names %1, which the kernel does not declare. Each is taken as a size.</source>
        <translation>启动规模中出现了 %1，但内核没有声明。它们均按规模处理。</translation>
    </message>
    <message>
        <source>The leading finalists&apos; times are too noisy to rank. Tune again on a quiet machine.</source>
        <translation>领先的入围方案的时间噪声过大，无法排名。请在空闲的机器上重新调优。</translation>
    </message>
    <message>
        <source>The length of %1</source>
        <translation>%1 的长度</translation>
    </message>
    <message>
        <source>The length of the rows of %1 is not an expression of sizes that stay fixed.</source>
        <translation>%1 的行长不是由固定不变的规模构成的表达式。</translation>
    </message>
    <message>
        <source>The lesson has no pages. Each starts with a line like “## Title”.</source>
        <translation>课程没有任何页。每页以形如“## 标题”的一行开始。</translation>
    </message>
    <message>
        <source>The lesson has no title. That is a line like “# Title”.</source>
        <translation>课程没有标题。标题是形如“# 标题”的一行。</translation>
    </message>
    <message>
        <source>The library, %1, took %2 %3 for the same work. %4.</source>
        <translation>库（%1）完成同样的工作用时 %2 %3。%4。</translation>
    </message>
    <message>
        <source>The line of cache %1 is &apos;%2&apos;, but must be a power of two from 8 to 4096.</source>
        <translation>缓存 %1 的行大小为“%2”，但必须是 8 到 4096 之间的 2 的幂。</translation>
    </message>
    <message>
        <source>The lines of %1 no longer crowd into a few sets of %2</source>
        <translation>%1 的缓存行不再挤在 %2 的少数几个组中</translation>
    </message>
    <message>
        <source>The lines of %1 now crowd into a few sets of %2</source>
        <translation>%1 的缓存行现在挤在 %2 的少数几个组中</translation>
    </message>
    <message>
        <source>The local size</source>
        <translation>局部大小</translation>
    </message>
    <message>
        <source>The login on %1 prints text without end.</source>
        <translation>登录 %1 时不停地输出文本。</translation>
    </message>
    <message>
        <source>The loop %1 at %2</source>
        <translation>位于%2的循环 %1</translation>
    </message>
    <message>
        <source>The loop %1 holds no statement %2. Choose from %3.</source>
        <translation>循环 %1 中没有语句 %2。可选的有：%3。</translation>
    </message>
    <message>
        <source>The loop %1 is named twice.</source>
        <translation>循环 %1 出现了两次。</translation>
    </message>
    <message>
        <source>The loop %1 runs in a single work-item, as none of its iterations are independent.</source>
        <translation>循环 %1 没有相互独立的迭代，因此在单个工作项中运行。</translation>
    </message>
    <message>
        <source>The loop at %1</source>
        <translation>位于%1的循环</translation>
    </message>
    <message>
        <source>The loop nest calls %1, whose effects are not known. It can call the functions that this file defines, and those of &lt;math.h&gt; that compute a real number from others.</source>
        <translation>循环嵌套调用了 %1，其作用未知。嵌套只能调用本文件定义的函数，以及 &lt;math.h&gt; 中由实数计算实数的函数。</translation>
    </message>
    <message>
        <source>The loop nest changes %1, and later code may read it. Give the nest a counter or pointer of its own.</source>
        <translation>循环嵌套改变了 %1，而后面的代码可能读取它。请让嵌套使用自己的循环变量或指针。</translation>
    </message>
    <message>
        <source>The loop nest is marked.</source>
        <translation>循环嵌套已标出。</translation>
    </message>
    <message>
        <source>The loop nest is part of a larger macro, so its text cannot be replaced.</source>
        <translation>循环嵌套是一个更大的宏的一部分，因此无法替换其文本。</translation>
    </message>
    <message>
        <source>The loop nest is too large to follow: with its helpers, it has more than %1 parts.</source>
        <translation>循环嵌套太大，无法跟踪：连同辅助函数在内超过 %1 个部分。</translation>
    </message>
    <message>
        <source>The loop nest lies in an included file. Open that file instead.</source>
        <translation>循环嵌套位于被包含的文件中。请改为打开那个文件。</translation>
    </message>
    <message>
        <source>The loop nest needs a variable %1 that another of that name hides.</source>
        <translation>循环嵌套需要变量 %1，但它被另一个同名变量遮蔽了。</translation>
    </message>
    <message>
        <source>The loops %1 cannot be tiled together, nor after any split, fuse or skew that was tried.</source>
        <translation>循环 %1 不能一起分块，尝试过的拆分、融合或倾斜之后也不能。</translation>
    </message>
    <message>
        <source>The loops next to this nest are left out. %1</source>
        <translation>与此嵌套相邻的循环未被纳入。%1</translation>
    </message>
    <message>
        <source>The loops of rows and columns are nested directly, around the summed loops</source>
        <translation>行循环和列循环直接嵌套，并位于求和循环之外</translation>
    </message>
    <message>
        <source>The measured times are too noisy to compare.</source>
        <translation>实测时间噪声过大，无法比较。</translation>
    </message>
    <message>
        <source>The median time of one call after each step, on %1. Whiskers show the spread.</source>
        <translation>每个步骤之后，在 %1 上一次调用的时间中位数。误差线表示离散度。</translation>
    </message>
    <message>
        <source>The model counts one core, whose misses, loads and stores hardly change.</source>
        <translation>模型只统计一个核心，其缺失、加载和存储几乎不变。</translation>
    </message>
    <message>
        <source>The model expects a gain, but %1: something other than these accesses sets the pace.</source>
        <translation>模型预计会变快，但%1：瓶颈不在这些访问上。</translation>
    </message>
    <message>
        <source>The model expects a loss, but %1: prefetching or the compiler may hide it.</source>
        <translation>模型预计会变慢，但%1：可能被预取或编译器掩盖了。</translation>
    </message>
    <message>
        <source>The model expects little change, but %1.</source>
        <translation>模型预计变化不大，但%1。</translation>
    </message>
    <message>
        <source>The nest is not reached at these sizes.</source>
        <translation>在这些规模下不会执行到该循环嵌套。</translation>
    </message>
    <message>
        <source>The nest that stands in for the original differs from it by more than its roundings: %1.</source>
        <translation>代替原始代码的循环嵌套与它的差异超出了舍入误差：%1。</translation>
    </message>
    <message>
        <source>The number of elements behind %1 is missing (--length), as the kernel cannot be lifted into loops that would tell. %2</source>
        <translation>缺少 %1 所指的元素个数（--length），因为内核无法提升为循环，无从推算。%2</translation>
    </message>
    <message>
        <source>The number of threads is %1, but has to be between 1 and %2.</source>
        <translation>线程数为 %1，但必须在 1 到 %2 之间。</translation>
    </message>
    <message>
        <source>The operands are both 8-bit integers, or both bf16</source>
        <translation>两个操作数都是 8 位整数，或都是 bf16</translation>
    </message>
    <message>
        <source>The operands have known subscripts, and do not change meanwhile</source>
        <translation>操作数的下标已知，且其值在此期间不变</translation>
    </message>
    <message>
        <source>The order must name each dimension of %1 once; they are numbered from 0 to %2.</source>
        <translation>顺序中必须把 %1 的每一维各写一次；维的编号从 0 到 %2。</translation>
    </message>
    <message>
        <source>The original could not be timed beside the finalists. %1</source>
        <translation>未能把原始代码与入围方案一起计时。%1</translation>
    </message>
    <message>
        <source>The original&apos;s code is over the limit, so it could not win.</source>
        <translation>原始代码超出了大小上限，因此不能胜出。</translation>
    </message>
    <message>
        <source>The pinned variant is left out, as it has another source.</source>
        <translation>固定的变体来自另一份源代码，因此未包含在内。</translation>
    </message>
    <message>
        <source>The pointer %1 cannot be followed: it lies in an array of structs, or in a copy of one.</source>
        <translation>无法跟踪指针 %1：它位于结构体数组或结构体的副本中。</translation>
    </message>
    <message>
        <source>The profile %1 allows %2.</source>
        <translation>设备档案 %1 允许 %2。</translation>
    </message>
    <message>
        <source>The profile %1 is for %2 devices, so it does not apply to this one.</source>
        <translation>设备档案 %1 针对 %2 设备，因此不适用于此设备。</translation>
    </message>
    <message>
        <source>The profile %1 rules this out (a check, not a real build failure). %2</source>
        <translation>设备档案 %1 不允许这样（这是检查结果，并非真正的构建失败）。%2</translation>
    </message>
    <message>
        <source>The profile has version %1, but this Loopscope reads only up to version %2.</source>
        <translation>设备档案的版本为 %1，但此 Loopscope 最高只能读取版本 %2。</translation>
    </message>
    <message>
        <source>The profile lacks a line `api = opencl`, or vulkan, or cpu.</source>
        <translation>设备档案缺少 `api = opencl`（或 vulkan、cpu）这一行。</translation>
    </message>
    <message>
        <source>The profile lacks the line `version = %1`.</source>
        <translation>设备档案缺少 `version = %1` 这一行。</translation>
    </message>
    <message>
        <source>The program has no kernel of that name; a macro may hide it.</source>
        <translation>程序中没有该名称的内核；可能被宏隐藏了。</translation>
    </message>
    <message>
        <source>The programs of a race have to come from the same loop nest.</source>
        <translation>参加比赛的程序必须来自同一个循环嵌套。</translation>
    </message>
    <message>
        <source>The programs of a race need the same sizes, but one has %1 and another %2.</source>
        <translation>参加比赛的程序须有相同的规模，但一个是 %1，另一个是 %2。</translation>
    </message>
    <message>
        <source>The rate at %1 is already within noise of the highest, at %2.</source>
        <translation>%1 时的速率与最高值（%2 时）的差距已在噪声范围内。</translation>
    </message>
    <message>
        <source>The rate is highest at %1.</source>
        <translation>速率在 %1 时最高。</translation>
    </message>
    <message>
        <source>The result is inexact. It is checked against the original on rounded inputs.</source>
        <translation>结果不精确。它与原始代码在舍入后的输入上进行核对。</translation>
    </message>
    <message>
        <source>The result is inexact. It is checked against the plain nest with the same roundings.</source>
        <translation>结果不精确。它与做了相同舍入的普通循环嵌套进行核对。</translation>
    </message>
    <message>
        <source>The result is wrong on %1, so there are no figures.</source>
        <translation>在 %1 上结果错误，因此没有数据。</translation>
    </message>
    <message>
        <source>The roofs of %1 cannot be measured. %2</source>
        <translation>无法测量 %1 的性能上限。%2</translation>
    </message>
    <message>
        <source>The rows of %1 are measured side by side in one block; yours may be scattered.</source>
        <translation>测量时 %1 的各行连续存放在一块内存中；你的程序中它们可能是分散的。</translation>
    </message>
    <message>
        <source>The runner %1 is missing or empty.</source>
        <translation>运行器 %1 不存在或为空。</translation>
    </message>
    <message>
        <source>The runner announces a reply of %1, but this request needs at most %2.</source>
        <translation>运行器声明的应答有 %1，但此请求最多只需要 %2。</translation>
    </message>
    <message>
        <source>The runner asks for results at sizes that are not in the job.</source>
        <translation>运行器请求的结果所对应的规模不在任务之中。</translation>
    </message>
    <message>
        <source>The runner does not start on %1.</source>
        <translation>运行器无法在 %1 上启动。</translation>
    </message>
    <message>
        <source>The runner does not start on %1: %2</source>
        <translation>运行器无法在 %1 上启动：%2</translation>
    </message>
    <message>
        <source>The runner for %1 cannot be built.</source>
        <translation>无法为 %1 构建运行器。</translation>
    </message>
    <message>
        <source>The runner is emulated, so it checks results and gives no times.</source>
        <translation>运行器是仿真运行的，因此只检查结果，不提供时间。</translation>
    </message>
    <message>
        <source>The runner on %1 has ended, or the link has broken.</source>
        <translation>%1 上的运行器已退出，或连接已断开。</translation>
    </message>
    <message>
        <source>The runner on %1 is from another version of Loopscope.</source>
        <translation>%1 上的运行器来自另一个版本的 Loopscope。</translation>
    </message>
    <message>
        <source>The runner ran out of memory.</source>
        <translation>运行器内存不足。</translation>
    </message>
    <message>
        <source>The runner&apos;s stream holds unexpected text: %1</source>
        <translation>运行器的数据流中有意外的文本：%1</translation>
    </message>
    <message>
        <source>The runner&apos;s stream is damaged.</source>
        <translation>运行器的数据流已损坏。</translation>
    </message>
    <message>
        <source>The runner</source>
        <translation>运行器</translation>
    </message>
    <message>
        <source>The runs grew slower within a series, as when a device heats up. A cool-down before each timing makes the points comparable.</source>
        <translation>同一系列的运行越来越慢，像是设备在发热。每次计时前先冷却，可使各点具有可比性。</translation>
    </message>
    <message>
        <source>The same results</source>
        <translation>结果相同</translation>
    </message>
    <message>
        <source>The scalar %1 is %2, which its type %3 cannot hold.</source>
        <translation>标量 %1 为 %2，超出了其类型 %3 的范围。</translation>
    </message>
    <message>
        <source>The schedule for %1</source>
        <translation>%1 的调度</translation>
    </message>
    <message>
        <source>The schedule is larger than %1 MiB.</source>
        <translation>调度大于 %1 MiB。</translation>
    </message>
    <message>
        <source>The schedule, as a .sched file has it:</source>
        <translation>调度（.sched 文件的写法）：</translation>
    </message>
    <message>
        <source>The schedules for particular devices are left out.</source>
        <translation>针对特定设备的调度未包含在内。</translation>
    </message>
    <message>
        <source>The search ended before it was measured.</source>
        <translation>还没测量到它，搜索就结束了。</translation>
    </message>
    <message>
        <source>The search ended early. %1</source>
        <translation>搜索提前结束。%1</translation>
    </message>
    <message>
        <source>The serial number is missing.</source>
        <translation>缺少序列号。</translation>
    </message>
    <message>
        <source>The shape &quot;%1&quot; cannot be read, or has an extent of 0.</source>
        <translation>形状“%1”无法解析，或有一维的长度为 0。</translation>
    </message>
    <message>
        <source>The side of a small instance must be from 2 to %1.</source>
        <translation>小实例的边长必须在 2 到 %1 之间。</translation>
    </message>
    <message>
        <source>The size %1 has no value.</source>
        <translation>规模 %1 没有取值。</translation>
    </message>
    <message>
        <source>The size %1 is %2, but sizes cannot be negative.</source>
        <translation>规模 %1 为 %2，但规模不能为负。</translation>
    </message>
    <message>
        <source>The size %1 is %2, but the steps have specialized it to %3.</source>
        <translation>规模 %1 为 %2，但步骤已把它特化为 %3。</translation>
    </message>
    <message>
        <source>The size %1 is %2, which its type %3 cannot hold.</source>
        <translation>规模 %1 为 %2，超出了其类型 %3 的范围。</translation>
    </message>
    <message>
        <source>The size of cache %1 is &apos;%2&apos;, but must be a number of bytes, such as 32K or 1M.</source>
        <translation>缓存 %1 的容量为“%2”，但必须是字节数，例如 32K 或 1M。</translation>
    </message>
    <message>
        <source>The size of the code after each step, for %1.</source>
        <translation>每个步骤之后的代码大小，针对 %1。</translation>
    </message>
    <message>
        <source>The sizes are %1.</source>
        <translation>规模为 %1。</translation>
    </message>
    <message>
        <source>The source has %1 bytes, and the largest known to build there has %2.</source>
        <translation>源代码有 %1 字节，而已知能在那里构建的最大源代码为 %2 字节。</translation>
    </message>
    <message>
        <source>The source has %1 bytes.</source>
        <translation>源代码有 %1 字节。</translation>
    </message>
    <message>
        <source>The source is larger than %1 MiB.</source>
        <translation>源代码大于 %1 MiB。</translation>
    </message>
    <message>
        <source>The span %1 has more than %2 values. One like {1..1024*2} doubles, and one like {64..1024..64} takes larger strides.</source>
        <translation>区间 %1 的取值超过 %2 个。{1..1024*2} 这样的区间逐次翻倍，{64..1024..64} 这样的区间步长更大。</translation>
    </message>
    <message>
        <source>The span %1 would never reach its end.</source>
        <translation>区间 %1 永远到不了终点。</translation>
    </message>
    <message>
        <source>The spread is half the interquartile range of the runs. A speed-up below ×1 is a loss, and two times within their noise are a tie. A wrong result gets no figures.</source>
        <translation>离散度是各次运行四分位距的一半。加速比低于 ×1 表示变慢，两个时间的差距在噪声范围内则为持平。结果错误时不给出数据。</translation>
    </message>
    <message>
        <source>The starts could not be timed.</source>
        <translation>未能测量启动时间。</translation>
    </message>
    <message>
        <source>The steps after the tiles cure conflict misses.</source>
        <translation>分块之后的步骤用于消除冲突缺失。</translation>
    </message>
    <message>
        <source>The steps are still being applied. Try again in a moment.</source>
        <translation>步骤仍在应用中。请稍后再试。</translation>
    </message>
    <message>
        <source>The structs in %1 are packed, which code that does not know their type cannot follow. Export your file with the nest replaced.</source>
        <translation>%1 中的结构体是紧凑排列的，不知道其类型的代码无法处理。请导出替换了循环嵌套的源文件。</translation>
    </message>
    <message>
        <source>The subscript %1 would leave the extent %2 of %3.</source>
        <translation>下标 %1 会超出 %3 的维长 %2。</translation>
    </message>
    <message>
        <source>The sum along %1 has %2 products of narrow numbers, for which the processor has instructions.</source>
        <translation>沿 %1 的求和含 %2 个窄类型数的乘积，处理器对此有专用指令。</translation>
    </message>
    <message>
        <source>The sum is an int for integers, and a float for bf16</source>
        <translation>整数的累加和是 int，bf16 的累加和是 float</translation>
    </message>
    <message>
        <source>The sums in %1 need different blocks on this processor. Give each the same &quot;block&quot; and &quot;with&quot;, or split the loop.</source>
        <translation>%1 中的各个求和在此处理器上需要不同的块。请为它们指定相同的“block”和“with”，或拆分该循环。</translation>
    </message>
    <message>
        <source>The system does not let threads be pinned, so times may vary more.</source>
        <translation>系统不允许把线程绑定到核心，因此时间波动可能更大。</translation>
    </message>
    <message>
        <source>The system refused %1: %2.</source>
        <translation>系统拒绝了 %1：%2。</translation>
    </message>
    <message>
        <source>The text has characters that the file&apos;s encoding, %1, lacks.</source>
        <translation>文本中有文件编码 %1 无法表示的字符。</translation>
    </message>
    <message>
        <source>The tiles are shrunk to suit this instance: %1.</source>
        <translation>分块已缩小以适应此实例：%1。</translation>
    </message>
    <message>
        <source>The time after which a run is stopped has to be a number of seconds, not below zero.</source>
        <translation>运行的超时时间必须是不小于零的秒数。</translation>
    </message>
    <message>
        <source>The time budget has to be a number of seconds above zero.</source>
        <translation>时间预算必须是大于零的秒数。</translation>
    </message>
    <message>
        <source>The time budget has to be a number of seconds, not below zero.</source>
        <translation>时间预算必须是不小于零的秒数。</translation>
    </message>
    <message>
        <source>The time is the sum of %1 dispatches on the device, without the gaps between them.</source>
        <translation>该时间是设备上 %1 次派发的时间之和，不含其间的空隙。</translation>
    </message>
    <message>
        <source>The times are too noisy to compare, so %1 is only a guess. Measure again on a quieter machine, or at a larger size.</source>
        <translation>时间噪声过大，无法比较，因此 %1 只是猜测。请在更空闲的机器上或以更大的规模重新测量。</translation>
    </message>
    <message>
        <source>The times are too noisy to tell. Close other programs, and measure again.</source>
        <translation>耗时的噪声太大，无法判断。请关闭其他程序后重新测量。</translation>
    </message>
    <message>
        <source>The times of a call are too noisy to compare. Measure again on a quieter machine, or at larger sizes.</source>
        <translation>调用时间的噪声过大，无法比较。请在更空闲的机器上或以更大的规模重新测量。</translation>
    </message>
    <message>
        <source>The type %1 is not supported. Use integers of 8 to 64 bits, float, double, _Float16 or __bf16.</source>
        <translation>不支持类型 %1。请使用 8 到 64 位的整数、float、double、_Float16 或 __bf16。</translation>
    </message>
    <message>
        <source>The value of %1 grows too large an expression.</source>
        <translation>%1 的值展开后的表达式过大。</translation>
    </message>
    <message>
        <source>The values of its constant %1 cannot be followed.</source>
        <translation>无法跟踪其常量 %1 的值。</translation>
    </message>
    <message>
        <source>The ways of %1 are not known. It is taken to be fully associative, and so has no conflict misses.</source>
        <translation>%1 的路数未知。按全相联处理，因此没有冲突缺失。</translation>
    </message>
    <message>
        <source>The ways of cache %1 are &apos;%2&apos;, but must be a number from 1 to %3.</source>
        <translation>缓存 %1 的路数为“%2”，但必须是 1 到 %3 之间的数。</translation>
    </message>
    <message>
        <source>The work-group is too large for the device, or is not the size that the kernel requires.</source>
        <translation>工作组对该设备而言过大，或不是内核要求的大小。</translation>
    </message>
    <message>
        <source>There are about as many cache misses, but fewer of them come in order, which costs more.</source>
        <translation>缓存缺失的次数差不多，但按顺序发生的变少了，代价因此更高。</translation>
    </message>
    <message>
        <source>There are about as many cache misses, but more of them come in order, which costs less.</source>
        <translation>缓存缺失的次数差不多，但按顺序发生的变多了，代价因此更低。</translation>
    </message>
    <message>
        <source>There are more work-items than the device can count.</source>
        <translation>工作项数超出了设备的计数范围。</translation>
    </message>
    <message>
        <source>There are no loops to tune; sweep its macros instead.</source>
        <translation>没有可调优的循环；请改为扫描它的宏。</translation>
    </message>
    <message>
        <source>There are too many paths through the jumps around this statement.</source>
        <translation>此语句周围的跳转产生的路径过多。</translation>
    </message>
    <message>
        <source>There are two schedules for %1.</source>
        <translation>%1 有两个调度。</translation>
    </message>
    <message>
        <source>There can be at most %1 levels of cache.</source>
        <translation>缓存最多只能有 %1 级。</translation>
    </message>
    <message>
        <source>There is no %1 device.</source>
        <translation>没有 %1 设备。</translation>
    </message>
    <message>
        <source>There is no %1 for it.</source>
        <translation>它没有对应的 %1 代码。</translation>
    </message>
    <message>
        <source>There is no AMX device, nor a model of one, on this machine.</source>
        <translation>本机既没有 AMX 设备，也没有它的软件模型。</translation>
    </message>
    <message>
        <source>There is no C compiler for %1, so its CPU cannot be timed.</source>
        <translation>没有适用于 %1 的 C 编译器，因此无法在其 CPU 上计时。</translation>
    </message>
    <message>
        <source>There is no C compiler, so no step can be checked or timed.</source>
        <translation>没有 C 编译器，因此无法检查任何步骤或为其计时。</translation>
    </message>
    <message>
        <source>There is no C for it.</source>
        <translation>它没有对应的 C 代码。</translation>
    </message>
    <message>
        <source>There is no `%1` block. Did you mean `%2`?</source>
        <translation>没有 `%1` 块。你是指 `%2` 吗？</translation>
    </message>
    <message>
        <source>There is no array or temporary %1.</source>
        <translation>没有数组或临时变量 %1。</translation>
    </message>
    <message>
        <source>There is no code for this device, as it could not be checked there. %1</source>
        <translation>没有此设备的代码，因为无法在其上检查。%1</translation>
    </message>
    <message>
        <source>There is no connected machine %1, nor any other.</source>
        <translation>没有名为 %1 的已连接机器，也没有其他机器。</translation>
    </message>
    <message>
        <source>There is no connected machine %1. The machines are: %2.</source>
        <translation>没有名为 %1 的已连接机器。现有机器：%2。</translation>
    </message>
    <message>
        <source>There is no device %1. The devices are: %2.</source>
        <translation>没有设备 %1。现有设备：%2。</translation>
    </message>
    <message>
        <source>There is no file %1, so %2 gets test data.</source>
        <translation>没有文件 %1，因此 %2 使用测试数据。</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>文件夹 %1 不存在。</translation>
    </message>
    <message>
        <source>There is no folder for profiles: set HOME or XDG_CONFIG_HOME.</source>
        <translation>没有存放设备档案的文件夹：请设置 HOME 或 XDG_CONFIG_HOME。</translation>
    </message>
    <message>
        <source>There is no folder for runners: set HOME or XDG_DATA_HOME.</source>
        <translation>没有存放运行器的文件夹：请设置 HOME 或 XDG_DATA_HOME。</translation>
    </message>
    <message>
        <source>There is no folder for settings: set HOME or XDG_CONFIG_HOME.</source>
        <translation>没有存放设置的文件夹：请设置 HOME 或 XDG_CONFIG_HOME。</translation>
    </message>
    <message>
        <source>There is no function %1 with a loop. These have loops: %2.</source>
        <translation>没有含循环的函数 %1。含循环的函数有：%2。</translation>
    </message>
    <message>
        <source>There is no function with the signature of %1, because %2. Call %3 in place of the nest, or export your file with the nest replaced.</source>
        <translation>没有与 %1 签名相同的函数，因为%2。请在循环嵌套处改为调用 %3，或导出替换了循环嵌套的源文件。</translation>
    </message>
    <message>
        <source>There is no kernel %1. The kernels are: %2.</source>
        <translation>没有内核 %1。现有内核：%2。</translation>
    </message>
    <message>
        <source>There is no loop %1.</source>
        <translation>没有循环 %1。</translation>
    </message>
    <message>
        <source>There is no profile %1. A lesson can bring its own in a `profile` block.</source>
        <translation>没有设备档案 %1。课程可以在 `profile` 块中自带档案。</translation>
    </message>
    <message>
        <source>There is no profile or file %1. The profiles are: %2.</source>
        <translation>没有设备档案或文件 %1。现有档案：%2。</translation>
    </message>
    <message>
        <source>There is no size %1.</source>
        <translation>没有规模 %1。</translation>
    </message>
    <message>
        <source>There is no step &quot;%1&quot;. Choose from %2.</source>
        <translation>没有步骤“%1”。可选的有：%2。</translation>
    </message>
    <message>
        <source>There is no step &quot;%1&quot;. Did you mean %2?</source>
        <translation>没有步骤“%1”。是不是 %2？</translation>
    </message>
    <message>
        <source>There is nothing to compare, as no array ends up in an image. %1</source>
        <translation>没有数组最终存入图像，因此无从比较。%1</translation>
    </message>
    <message>
        <source>There is nothing to draw until the source can be read.</source>
        <translation>源代码可读取之后才能绘制。</translation>
    </message>
    <message>
        <source>There is nothing to play until the source can be read.</source>
        <translation>源代码可读取之后才能播放。</translation>
    </message>
    <message>
        <source>These figures are modelled, not measured: the bytes touched, in whole cache lines. %1</source>
        <translation>这些数据由模型估算，并非实测：按整条缓存行计的触及字节数。%1</translation>
    </message>
    <message>
        <source>These instructions add in another order, and may flush denormals to zero, so results match the original&apos;s only to rounding.</source>
        <translation>这些指令以另一种顺序相加，还可能把非规格化数清零，因此结果与原始代码只在舍入误差内一致。</translation>
    </message>
    <message>
        <source>These integers are no part of the launch size and have not been set, so they get small test values: %1.</source>
        <translation>这些整数不属于启动规模，也未设置，因此使用较小的测试值：%1。</translation>
    </message>
    <message>
        <source>These loops are too irregular to be sampled. Simulate them exactly, or at smaller sizes.</source>
        <translation>这些循环太不规则，无法采样。请精确模拟，或使用更小的规模。</translation>
    </message>
    <message>
        <source>These loops step by one, and have no marks but threads on the rows or columns</source>
        <translation>这些循环的步长为 1，除行或列上的多线程外没有其他标记</translation>
    </message>
    <message>
        <source>These loops store nothing that outlives them.</source>
        <translation>这些循环没有存储任何在其结束后仍然存在的值。</translation>
    </message>
    <message>
        <source>These roofs do not apply to %1.</source>
        <translation>这些性能上限不适用于 %1。</translation>
    </message>
    <message>
        <source>These settings cannot be used. %1</source>
        <translation>这些设置不可用。%1</translation>
    </message>
    <message>
        <source>These sizes do not suit %1. %2</source>
        <translation>这些规模不适合 %1。%2</translation>
    </message>
    <message>
        <source>This #%1 is only partly inside the loop nest. Mark the nest with #pragma scop and #pragma endscop.</source>
        <translation>这个 #%1 只有一部分在循环嵌套内。请用 #pragma scop 和 #pragma endscop 标出嵌套。</translation>
    </message>
    <message>
        <source>This argument does not have the type that %1 takes.</source>
        <translation>此实参的类型不是 %1 所接受的类型。</translation>
    </message>
    <message>
        <source>This block is never closed.</source>
        <translation>这个块没有结束。</translation>
    </message>
    <message>
        <source>This build of it cannot be capped at %1.</source>
        <translation>此版本无法把指令集上限设为 %1。</translation>
    </message>
    <message>
        <source>This call of %1 cannot be read as a loop. It must clear or copy whole elements or rows of one type.</source>
        <translation>对 %1 的这次调用无法解读为循环。它必须清零或复制同一类型的完整元素或整行。</translation>
    </message>
    <message>
        <source>This cannot be judged here %1.</source>
        <translation>这在本机上无法判定%1。</translation>
    </message>
    <message>
        <source>This cannot be written: %1.</source>
        <translation>无法写入：%1。</translation>
    </message>
    <message>
        <source>This choice needs a range, such as [..0.9], [0.9..1.2] or [1.2..].</source>
        <translation>此选项需要一个范围，例如 [..0.9]、[0.9..1.2] 或 [1.2..]。</translation>
    </message>
    <message>
        <source>This choice needs one of the judge&apos;s outcomes, such as [%1].</source>
        <translation>此选项需要判定的某一种结果，例如 [%1]。</translation>
    </message>
    <message>
        <source>This code is right only if it is built without fused or reordered arithmetic, as by -ffp-contract=off -fno-tree-vectorize for C.</source>
        <translation>只有在构建时不融合、不重排算术运算，此代码才正确；对 C 可使用 -ffp-contract=off -fno-tree-vectorize。</translation>
    </message>
    <message>
        <source>This continue is not supported here. Write it with if and else.</source>
        <translation>此处不支持这个 continue。请改用 if 和 else。</translation>
    </message>
    <message>
        <source>This driver cannot time its commands.</source>
        <translation>此驱动无法为其命令计时。</translation>
    </message>
    <message>
        <source>This driver was installed without its compiler.</source>
        <translation>安装此驱动时没有安装其编译器。</translation>
    </message>
    <message>
        <source>This holds no run of a oneDNN primitive. Run the program with ONEDNN_VERBOSE=1, and keep its standard output.</source>
        <translation>其中没有 oneDNN 原语的运行记录。请用 ONEDNN_VERBOSE=1 运行程序，并保留其标准输出。</translation>
    </message>
    <message>
        <source>This instance has more than %1 accesses, which is too many to play. Take a smaller side.</source>
        <translation>此实例的访问超过 %1 次，太多而无法播放。请减小边长。</translation>
    </message>
    <message>
        <source>This instance has more than %1 iterations, which is too many to draw. Take a smaller side.</source>
        <translation>此实例的迭代超过 %1 次，太多而无法绘制。请减小边长。</translation>
    </message>
    <message>
        <source>This is %1, of the file&apos;s kernels %2.</source>
        <translation>这是 %1；文件中的内核有 %2。</translation>
    </message>
    <message>
        <source>This is likely a fault of the driver: try another device.</source>
        <translation>这很可能是驱动的缺陷：请尝试其他设备。</translation>
    </message>
    <message>
        <source>This is no Loopscope document, or a damaged one: it names no format.</source>
        <translation>这不是 Loopscope 文档，或者已损坏：其中没有注明格式。</translation>
    </message>
    <message>
        <source>This is no lesson: it lacks a `lesson` block with the line “format: %1”.</source>
        <translation>这不是课程：缺少含有“format: %1”一行的 `lesson` 块。</translation>
    </message>
    <message>
        <source>This is not a text file in UTF-8, UTF-16, GBK or Latin-1.</source>
        <translation>这不是 UTF-8、UTF-16、GBK 或 Latin-1 编码的文本文件。</translation>
    </message>
    <message>
        <source>This is the kernel as it is written, launched with %1.</source>
        <translation>这是按原样运行的内核，以 %1 启动。</translation>
    </message>
    <message>
        <source>This is the nest of %1, as that of %2 cannot be read. %3</source>
        <translation>这是 %1 的循环嵌套，因为 %2 的嵌套无法读取。%3</translation>
    </message>
    <message>
        <source>This kind of expression is not supported in a loop nest.</source>
        <translation>循环嵌套中不支持这种表达式。</translation>
    </message>
    <message>
        <source>This lesson has format %1, and this Loopscope reads up to format %2. It needs a newer one.</source>
        <translation>此课程的格式为 %1，而这个 Loopscope 最高只能读取格式 %2。需要更新的版本。</translation>
    </message>
    <message>
        <source>This loop has no counter: its condition must test an integer or a pointer that it steps.</source>
        <translation>此循环没有循环变量：其条件必须检测一个由它步进的整数或指针。</translation>
    </message>
    <message>
        <source>This loop may never end.</source>
        <translation>此循环可能永不结束。</translation>
    </message>
    <message>
        <source>This loop must start at a sum of multiples of sizes and outer counters.</source>
        <translation>此循环的起点必须是规模和外层循环变量的倍数之和。</translation>
    </message>
    <message>
        <source>This loop&apos;s bound is not a sum of multiples of sizes and outer counters.</source>
        <translation>此循环的边界不是规模和外层循环变量的倍数之和。</translation>
    </message>
    <message>
        <source>This loop&apos;s condition can turn true again after it has turned false.</source>
        <translation>此循环的条件变为假之后还可能再变为真。</translation>
    </message>
    <message>
        <source>This loop&apos;s end depends on data. Its bounds may use only outer counters, and sizes that are in variables before the nest starts.</source>
        <translation>此循环的终点取决于数据。其边界只能使用外层循环变量，以及嵌套开始前已存入变量的规模。</translation>
    </message>
    <message>
        <source>This page has no `steps pinned` block.</source>
        <translation>本页没有 `steps pinned` 块。</translation>
    </message>
    <message>
        <source>This page has no step %1.</source>
        <translation>本页没有步骤 %1。</translation>
    </message>
    <message>
        <source>This pointer does not point into an array.</source>
        <translation>此指针没有指向数组。</translation>
    </message>
    <message>
        <source>This pointer is converted to another type. Convert it once, before the loop nest.</source>
        <translation>此指针被转换成了另一种类型。请在循环嵌套之前转换一次。</translation>
    </message>
    <message>
        <source>This program cannot be kept in the cache, so every start is a cold one.</source>
        <translation>此程序无法存入缓存，因此每次都是冷启动。</translation>
    </message>
    <message>
        <source>This range has no closing }.</source>
        <translation>此范围缺少结尾的 }。</translation>
    </message>
    <message>
        <source>This reaches beyond the single value %1.</source>
        <translation>此访问越出了单个值 %1。</translation>
    </message>
    <message>
        <source>This row does not describe its tensor %1.</source>
        <translation>此行没有描述其张量 %1。</translation>
    </message>
    <message>
        <source>This runner was built without glslang, so it cannot compile shaders.</source>
        <translation>构建此运行器时没有包含 glslang，因此它无法编译着色器。</translation>
    </message>
    <message>
        <source>This step keeps the result, so it needed no force.</source>
        <translation>此步骤保持结果不变，无需强制。</translation>
    </message>
    <message>
        <source>This sweep would measure %1 points, and the most is %2. Take fewer values: a span like {1..64*2} doubles.</source>
        <translation>此次扫描要测量 %1 个点，而上限是 %2。请减少取值：像 {1..64*2} 这样的区间会逐次翻倍。</translation>
    </message>
    <message>
        <source>This switch holds a loop, a break inside an if, or effects in its operand. Write it with if and else.</source>
        <translation>这个 switch 含有循环、if 中的 break，或其操作数有副作用。请改用 if 和 else。</translation>
    </message>
    <message>
        <source>This variant cannot be compared with the first one: %1.</source>
        <translation>此变体无法与第一个变体比较：%1。</translation>
    </message>
    <message>
        <source>This } closes no range.</source>
        <translation>这个 } 没有对应的范围。</translation>
    </message>
    <message>
        <source>Threads can be swept only on the CPU; %1 chooses its own.</source>
        <translation>只能在 CPU 上扫描线程数；%1 自行决定线程数。</translation>
    </message>
    <message>
        <source>Threads from gcc&apos;s OpenMP and from clang&apos;s cannot be timed in one race. Build all parallel kernels with one compiler.</source>
        <translation>gcc 与 clang 的 OpenMP 线程不能在同一轮比赛中计时。请用同一个编译器构建所有并行内核。</translation>
    </message>
    <message>
        <source>Threads of parallel loops</source>
        <translation>并行循环的线程数</translation>
    </message>
    <message>
        <source>Tile</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>Tiling needs two nested loops that are no part of a tile already, and there are none at %1.</source>
        <translation>分块需要两层尚未分块的嵌套循环，而 %1 处没有。</translation>
    </message>
    <message>
        <source>Timed with: %1.</source>
        <translation>计时条件：%1。</translation>
    </message>
    <message>
        <source>Timed with</source>
        <translation>计时条件</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>To build one there, copy %1, run `cmake --preset runner` and `cmake --build --preset runner` in it, and name build-runner/bin/loopscope-runner as the runner there.</source>
        <translation>要在那里构建，请复制 %1，在其中运行 `cmake --preset runner` 和 `cmake --build --preset runner`，再把 build-runner/bin/loopscope-runner 指定为远端运行器。</translation>
    </message>
    <message>
        <source>Transpose</source>
        <translation>转置</translation>
    </message>
    <message>
        <source>Trial kernel</source>
        <translation>试运行内核</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Two small kernels are added to fill and read its images. They count towards the code&apos;s size, and are timed apart.</source>
        <translation>添加了两个小内核来填充和读取其图像。它们计入代码大小，但单独计时。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Unless the CPU has instructions for half arithmetic, the compiler does it in float and rounds after each operation, which is slow.</source>
        <translation>除非 CPU 有半精度运算指令，否则编译器会以 float 运算并在每次运算后舍入，速度很慢。</translation>
    </message>
    <message>
        <source>Unlock the phone, and allow USB debugging when it asks.</source>
        <translation>请解锁手机，并在它询问时允许 USB 调试。</translation>
    </message>
    <message>
        <source>Unroll and jam</source>
        <translation>展开并合并</translation>
    </message>
    <message>
        <source>Unroll</source>
        <translation>循环展开</translation>
    </message>
    <message>
        <source>Unrolls an outer loop and merges the copies of the loops inside it, so that they share their loads.</source>
        <translation>展开外层循环，并合并其内层循环的各个副本，使它们共用加载。</translation>
    </message>
    <message>
        <source>Update the driver of %1.</source>
        <translation>请更新 %1 的驱动。</translation>
    </message>
    <message>
        <source>Use %1 for %2 calls or more: they save %3 on each call, but start later. For fewer calls, use %4.</source>
        <translation>调用 %2 次或更多时请用%1：每次调用节省 %3，但启动较慢。调用较少时请用%4。</translation>
    </message>
    <message>
        <source>Use %1: only they work here.</source>
        <translation>请用%1：此处只有它可行。</translation>
    </message>
    <message>
        <source>Use %1: they save %2 on each call, which at once makes up for their slower start.</source>
        <translation>请用%1：每次调用节省 %2，立刻就能弥补较慢的启动。</translation>
    </message>
    <message>
        <source>Use %1: they save %2 on each call.</source>
        <translation>请用%1：每次调用节省 %2。</translation>
    </message>
    <message>
        <source>Values of the ranges that are refused were left out. The first: %1</source>
        <translation>范围中被拒绝的取值已略去。第一个：%1</translation>
    </message>
    <message>
        <source>Vector and jam marks are left out: a temporary is too large to have a copy for each lane.</source>
        <translation>向量化和展开并合并的标记已略去：有一个临时变量太大，无法为每个通道各留一份副本。</translation>
    </message>
    <message>
        <source>Vectorize</source>
        <translation>向量化</translation>
    </message>
    <message>
        <source>Vectors</source>
        <translation>向量</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Versions %1 and %2 of the runner&apos;s protocol do not match. Install Loopscope and loopscope-runner from the same build.</source>
        <translation>运行器协议的版本 %1 与 %2 不匹配。请安装同一次构建的 Loopscope 和 loopscope-runner。</translation>
    </message>
    <message>
        <source>Vulkan&apos;s %1 failed with %2. %3</source>
        <translation>Vulkan 的 %1 失败，返回 %2。%3</translation>
    </message>
    <message>
        <source>Vulkan&apos;s validation layer reports an error, so no result of this run is trusted.</source>
        <translation>Vulkan 验证层报告了错误，因此本次运行的结果均不可信。</translation>
    </message>
    <message>
        <source>What %1 returns cannot be followed.</source>
        <translation>无法跟踪 %1 的返回值。</translation>
    </message>
    <message>
        <source>What will the comparison with the original find after `%1`?</source>
        <translation>执行 `%1` 之后，与原始代码比较会得到什么结论？</translation>
    </message>
    <message>
        <source>Where %1 points cannot be followed. A pointer must stay in one array, and move by the same amount in every iteration.</source>
        <translation>无法跟踪 %1 指向何处。指针必须始终位于同一个数组内，且每次迭代移动相同的距离。</translation>
    </message>
    <message>
        <source>Which array this points into cannot be followed.</source>
        <translation>无法跟踪它指向哪个数组。</translation>
    </message>
    <message>
        <source>Which loops are parallel is not known: %1.</source>
        <translation>无法确定哪些循环是并行的：%1。</translation>
    </message>
    <message>
        <source>Whole loop</source>
        <translation>整个循环</translation>
    </message>
    <message>
        <source>With %1 further out, each launch has %2 work-items, not %3.</source>
        <translation>把 %1 外移后，每次启动有 %2 个工作项，而不是 %3 个。</translation>
    </message>
    <message>
        <source>With %1 innermost, data is used again sooner.</source>
        <translation>把 %1 放到最内层后，数据更快得到复用。</translation>
    </message>
    <message>
        <source>With %1 innermost, no iteration waits for the result of the last.</source>
        <translation>把 %1 放到最内层后，各次迭代不必等待上一次的结果。</translation>
    </message>
    <message>
        <source>With %1 innermost, the stride of %2 changes from %3 to %4.</source>
        <translation>把 %1 放到最内层后，%2 的步长从 %3 变为 %4。</translation>
    </message>
    <message>
        <source>With %1: %2</source>
        <translation>使用%1时：%2</translation>
    </message>
    <message>
        <source>With all that its pages and steps inherit, the lesson is larger than %1 MiB.</source>
        <translation>算上各页和各步骤继承的内容，这节课程超过了 %1 MiB。</translation>
    </message>
    <message>
        <source>With these flags the C compiler makes no shared library.</source>
        <translation>使用这些选项时，C 编译器不会生成共享库。</translation>
    </message>
    <message>
        <source>With these flags the compiler&apos;s assembly cannot be read; -flto and -s hide it.</source>
        <translation>使用这些选项时无法读取编译器的汇编；-flto 和 -s 会隐藏它。</translation>
    </message>
    <message>
        <source>With threads, %1.</source>
        <translation>使用多线程后，%1。</translation>
    </message>
    <message>
        <source>Without a cache</source>
        <translation>没有缓存时</translation>
    </message>
    <message>
        <source>Without an original to check it against, a kernel is not exported.</source>
        <translation>没有可供核对的原始代码，内核不予导出。</translation>
    </message>
    <message>
        <source>Yet %1, which the cache model does not explain: look at the generated code.</source>
        <translation>然而%1，缓存模型无法解释这一点：请查看生成的代码。</translation>
    </message>
    <message>
        <source>You predicted it.</source>
        <translation>你预测对了。</translation>
    </message>
    <message>
        <source>Your file gets C for the CPU, so it has to be checked on the CPU or on AMX.</source>
        <translation>写入你的文件的是面向 CPU 的 C 代码，因此必须在 CPU 或 AMX 上检查。</translation>
    </message>
    <message>
        <source>Your steps have marked the innermost loop %1 (%2), so the search leaves its nest much as it is. Start from fewer steps for a wider search.</source>
        <translation>你的步骤已标记最内层循环 %1（%2），因此搜索基本不会改动它所在的循环嵌套。从更少的步骤开始，可以搜索得更广。</translation>
    </message>
    <message>
        <source>`%1` takes one step number.</source>
        <translation>`%1` 需要一个步骤编号。</translation>
    </message>
    <message>
        <source>`%1` takes two or more step numbers.</source>
        <translation>`%1` 需要两个或更多步骤编号。</translation>
    </message>
    <message>
        <source>`%1` takes two step numbers.</source>
        <translation>`%1` 需要两个步骤编号。</translation>
    </message>
    <message>
        <source>a block of %1×%2 needs %3 of %4 vector registers, %5 of them for the sums</source>
        <translation>%1×%2 的块需要 %4 个向量寄存器中的 %3 个，其中 %5 个存累加和</translation>
    </message>
    <message>
        <source>a block of %1×%2 needs %3 of 8 tiles: %4 for the sums, and %1 and %2 for the operands</source>
        <translation>%1×%2 的块需要 8 个 tile 中的 %3 个：%4 个存累加和，%1 个和 %2 个存操作数</translation>
    </message>
    <message>
        <source>a block would span more than %1 iterations</source>
        <translation>一个块将跨越超过 %1 次迭代</translation>
    </message>
    <message>
        <source>a call through a pointer</source>
        <translation>通过指针的调用</translation>
    </message>
    <message>
        <source>a condition leaves out terms, and is not the padding of a convolution</source>
        <translation>有一个条件略去了一些项，而它不是卷积的填充</translation>
    </message>
    <message>
        <source>a date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>a dimension of %1 whose subscript depends on data cannot be blocked</source>
        <translation>%1 中下标取决于数据的维不能分块</translation>
    </message>
    <message>
        <source>a few random changes</source>
        <translation>若干随机改动</translation>
    </message>
    <message>
        <source>a guess</source>
        <translation>猜测</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>a loop</source>
        <translation>一个循环</translation>
    </message>
    <message>
        <source>a name without a slash</source>
        <translation>不含斜杠的名称</translation>
    </message>
    <message>
        <source>a number is missing</source>
        <translation>缺少一个数</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>一个数</translation>
    </message>
    <message>
        <source>a pointer takes one number, as in “n * m”</source>
        <translation>指针需要一个数，例如“n * m”</translation>
    </message>
    <message>
        <source>a size</source>
        <translation>一个规模</translation>
    </message>
    <message>
        <source>a statement</source>
        <translation>一条语句</translation>
    </message>
    <message>
        <source>a subscript of %1 depends on data</source>
        <translation>%1 的某个下标取决于数据</translation>
    </message>
    <message>
        <source>a subscript of %1 depends on the sums</source>
        <translation>%1 的某个下标取决于累加和</translation>
    </message>
    <message>
        <source>a table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>a tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>a whole number above 0</source>
        <translation>大于 0 的整数</translation>
    </message>
    <message>
        <source>a whole number of bytes above 0, such as 4096, 32K or 1.5G</source>
        <translation>大于 0 的整数字节数，例如 4096、32K 或 1.5G</translation>
    </message>
    <message>
        <source>a whole number</source>
        <translation>一个整数</translation>
    </message>
    <message>
        <source>a work-group&apos;s size must be made of numbers and defined macros</source>
        <translation>工作组大小只能由数字和已定义的宏构成</translation>
    </message>
    <message>
        <source>a wrong result</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>above the %1 roof, so it has less traffic there than modelled</source>
        <translation>高于 %1 的带宽上限，说明它在那里的流量少于模型估算</translation>
    </message>
    <message>
        <source>after a rest of %1 s</source>
        <translation>先休息 %1 s</translation>
    </message>
    <message>
        <source>after repeated runs, %1</source>
        <translation>多次运行后，%1</translation>
    </message>
    <message>
        <source>amx and dot are for CPUs, so this device runs their loops as they stand.</source>
        <translation>amx 和 dot 只用于 CPU，因此此设备按原样运行这些循环。</translation>
    </message>
    <message>
        <source>an array</source>
        <translation>一个数组</translation>
    </message>
    <message>
        <source>an attribute with such a literal</source>
        <translation>带有这种字面量的属性</translation>
    </message>
    <message>
        <source>an image takes a width and a height, as in “w, h”</source>
        <translation>图像需要宽和高，例如“w, h”</translation>
    </message>
    <message>
        <source>any cache</source>
        <translation>任一级缓存</translation>
    </message>
    <message>
        <source>approximate</source>
        <translation>近似</translation>
    </message>
    <message>
        <source>assert may end the program inside the loop nest. Define NDEBUG (-D) to turn it off.</source>
        <translation>assert 可能在循环嵌套内终止程序。请定义 NDEBUG（-D）将其关闭。</translation>
    </message>
    <message>
        <source>at %1</source>
        <translation>在 %1 时</translation>
    </message>
    <message>
        <source>at most %1</source>
        <translation>不超过 %1 的值</translation>
    </message>
    <message>
        <source>bf16 arithmetic is done in float and rounded after each operation. That shows its error, but not its speed.</source>
        <translation>bf16 运算以 float 进行，每次运算后舍入。这能反映其误差，但不能反映其速度。</translation>
    </message>
    <message>
        <source>block columns</source>
        <translation>块的列数</translation>
    </message>
    <message>
        <source>block needs a dimension of %1, from 0 to %2, and then a length, as in &quot;block 0 4&quot;.</source>
        <translation>block 需要 %1 的一个维（0 到 %2）和一个长度，例如“block 0 4”。</translation>
    </message>
    <message>
        <source>block rows</source>
        <translation>块的行数</translation>
    </message>
    <message>
        <source>both operands change with %1</source>
        <translation>两个操作数都随 %1 变化</translation>
    </message>
    <message>
        <source>both operands have a zero point, and only one can</source>
        <translation>两个操作数都有零点，但只能有一个</translation>
    </message>
    <message>
        <source>buffers</source>
        <translation>缓冲区</translation>
    </message>
    <message>
        <source>burst %1, sustained %2 (%3 % slower)</source>
        <translation>突发 %1，持续 %2（慢 %3 %）</translation>
    </message>
    <message>
        <source>burst %1, sustained %2 (no clear drift)</source>
        <translation>突发 %1，持续 %2（无明显漂移）</translation>
    </message>
    <message>
        <source>by %1 at %2</source>
        <translation>在 %2 时被 %1</translation>
    </message>
    <message>
        <source>by %1</source>
        <translation>被 %1</translation>
    </message>
    <message>
        <source>call %1</source>
        <translation>第 %1 次调用</translation>
    </message>
    <message>
        <source>capacity miss</source>
        <translation>容量缺失</translation>
    </message>
    <message>
        <source>cells a work-item</source>
        <translation>每个工作项的元素数</translation>
    </message>
    <message>
        <source>cold caches</source>
        <translation>冷缓存</translation>
    </message>
    <message>
        <source>cold miss</source>
        <translation>冷缺失</translation>
    </message>
    <message>
        <source>conflict miss</source>
        <translation>冲突缺失</translation>
    </message>
    <message>
        <source>contract</source>
        <translation>收缩</translation>
    </message>
    <message>
        <source>depth unrolled</source>
        <translation>展开深度循环</translation>
    </message>
    <message>
        <source>depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>dot-product instructions</source>
        <translation>点积指令</translation>
    </message>
    <message>
        <source>emulated, so not timed</source>
        <translation>仿真，因此未计时</translation>
    </message>
    <message>
        <source>emulated</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>en</source>
        <translation>zh-CN</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>fall %1-fold</source>
        <translation>降至原来的 1/%1</translation>
    </message>
    <message>
        <source>fall by %1</source>
        <translation>减少 %1</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>force needs a step after it.</source>
        <translation>force 后面需要一个步骤。</translation>
    </message>
    <message>
        <source>forced</source>
        <translation>强制</translation>
    </message>
    <message>
        <source>from 0 to %1</source>
        <translation>0 到 %1 之间的值</translation>
    </message>
    <message>
        <source>from data</source>
        <translation>取决于数据</translation>
    </message>
    <message>
        <source>fuse along %1</source>
        <translation>沿 %1 融合</translation>
    </message>
    <message>
        <source>glslang cannot compile the shader %1.</source>
        <translation>glslang 无法编译着色器 %1。</translation>
    </message>
    <message>
        <source>goto is not supported in a loop nest. Write it with if and else.</source>
        <translation>循环嵌套中不支持 goto。请改用 if 和 else。</translation>
    </message>
    <message>
        <source>hit</source>
        <translation>命中</translation>
    </message>
    <message>
        <source>images</source>
        <translation>图像</translation>
    </message>
    <message>
        <source>in %1</source>
        <translation>位于 %1</translation>
    </message>
    <message>
        <source>it calls %1, which another file defines</source>
        <translation>它调用了由另一个文件定义的 %1</translation>
    </message>
    <message>
        <source>it calls %1, which keeps a state in %2</source>
        <translation>它调用了 %1，后者在 %2 中保存状态</translation>
    </message>
    <message>
        <source>it cannot be proven that %1 has all the cells that are used only under a condition on data</source>
        <translation>无法证明 %1 含有所有仅在数据相关条件下才用到的元素</translation>
    </message>
    <message>
        <source>it cannot be proven that %1 is written before it is read, as a subscript depends on data</source>
        <translation>有下标取决于数据，无法证明 %1 先写后读</translation>
    </message>
    <message>
        <source>it cannot be proven which cells of %1 are live, as a subscript depends on data</source>
        <translation>有下标取决于数据，无法证明 %1 的哪些元素是活跃的</translation>
    </message>
    <message>
        <source>it cannot be proven which cells of %1 are used, as a subscript depends on data</source>
        <translation>有下标取决于数据，无法证明用到了 %1 的哪些元素</translation>
    </message>
    <message>
        <source>it cannot be proven, as more than %1 pairs of accesses to %2 would have to be compared</source>
        <translation>无法证明，因为需要比较的对 %2 的访问超过 %1 对</translation>
    </message>
    <message>
        <source>it cannot be proven, as the analysis would take too long (more than %1 seconds, or %2 million operations of isl)</source>
        <translation>无法证明，因为分析耗时过长（超过 %1 秒，或 isl 的 %2 百万次运算）</translation>
    </message>
    <message>
        <source>it does not build as a C file of its own (%1)</source>
        <translation>它无法作为独立的 C 文件构建（%1）</translation>
    </message>
    <message>
        <source>it has more than three axes</source>
        <translation>它的轴多于三个</translation>
    </message>
    <message>
        <source>it has no %1 of type %2</source>
        <translation>它没有类型为 %2 的 %1</translation>
    </message>
    <message>
        <source>it has no arrays of %1, such as %2</source>
        <translation>它不支持 %1 类型的数组，例如 %2</translation>
    </message>
    <message>
        <source>it has no products of %1 and %2 with sums in %3</source>
        <translation>它不支持 %1 与 %2 相乘并以 %3 求和</translation>
    </message>
    <message>
        <source>it has zero points only for integers, and %1 has another</source>
        <translation>它只对整数支持零点，而 %1 的零点不是整数</translation>
    </message>
    <message>
        <source>it is %1, and must be at least 1</source>
        <translation>它是 %1，但至少须为 1</translation>
    </message>
    <message>
        <source>it is %1, which is more than an int can count</source>
        <translation>它是 %1，超出了 int 的范围</translation>
    </message>
    <message>
        <source>it is no plain function</source>
        <translation>它不是普通函数</translation>
    </message>
    <message>
        <source>it must be a number, or a C expression of the kernel&apos;s integer parameters and macros</source>
        <translation>它必须是数字，或由内核的整数参数和宏构成的 C 表达式</translation>
    </message>
    <message>
        <source>it must be a whole number, made with + - * / %, shifts, min and max</source>
        <translation>它必须是整数，且只用 + - * / %、移位、min 和 max 构成</translation>
    </message>
    <message>
        <source>it must have as many axes as the global size, which has %1</source>
        <translation>它的轴数必须与全局大小相同，即 %1 个</translation>
    </message>
    <message>
        <source>it ran on a GPU</source>
        <translation>它在 GPU 上运行</translation>
    </message>
    <message>
        <source>it runs %1 times as fast</source>
        <translation>速度为原来的 %1 倍</translation>
    </message>
    <message>
        <source>it takes %1 times as long</source>
        <translation>耗时为原来的 %1 倍</translation>
    </message>
    <message>
        <source>it takes a variable number of arguments</source>
        <translation>它接受可变数量的实参</translation>
    </message>
    <message>
        <source>it uses %1, which other files cannot reach</source>
        <translation>它使用了其他文件无法访问的 %1</translation>
    </message>
    <message>
        <source>it writes fields of several types in %1, which a device holds apart</source>
        <translation>它写入 %1 中多种类型的字段，而设备把这些字段分开存放</translation>
    </message>
    <message>
        <source>its channels or groups are not evenly spaced in memory</source>
        <translation>其通道或分组在内存中不是等距的</translation>
    </message>
    <message>
        <source>its convolutions have at most three dimensions</source>
        <translation>它的卷积最多只有三维</translation>
    </message>
    <message>
        <source>its inputs are %1</source>
        <translation>它的输入是 %1</translation>
    </message>
    <message>
        <source>its launch size does not use %1</source>
        <translation>它的启动规模没有用到 %1</translation>
    </message>
    <message>
        <source>its profile cannot be read (%1)</source>
        <translation>无法读取其设备档案（%1）</translation>
    </message>
    <message>
        <source>its results change from run to run, as the first variant&apos;s do not: %1</source>
        <translation>它的结果每次运行都不同，而第一个变体并非如此：%1</translation>
    </message>
    <message>
        <source>its sum of products is neither a matrix product nor a convolution</source>
        <translation>其乘积之和既不是矩阵乘法也不是卷积</translation>
    </message>
    <message>
        <source>jam</source>
        <translation>展开并合并</translation>
    </message>
    <message>
        <source>lavapipe silently ends a work-item&apos;s loops once they have made 65,535 iterations in all. If a work-item has that much to do, try smaller sizes, unrolling, or another device.</source>
        <translation>一个工作项的循环总共迭代 65,535 次后，lavapipe 会不加提示地终止它们。如果单个工作项的工作量有这么大，请尝试更小的规模、循环展开或其他设备。</translation>
    </message>
    <message>
        <source>lavapipe silently ends a work-item&apos;s loops once they have made 65,535 iterations in all. If a work-item has that much to do, try unrolling, more work-items, or another device. These sizes are a check&apos;s own.</source>
        <translation>一个工作项的循环总共迭代 65,535 次后，lavapipe 会不加提示地终止它们。如果单个工作项的工作量有这么大，请尝试循环展开、更多的工作项或其他设备。这些规模是检查自行选定的。</translation>
    </message>
    <message>
        <source>line %1, column %2 of %3</source>
        <translation>文件 %3 第 %1 行第 %2 列</translation>
    </message>
    <message>
        <source>line %1, column %2</source>
        <translation>第 %1 行第 %2 列</translation>
    </message>
    <message>
        <source>loads and stores %1</source>
        <translation>加载和存储%1</translation>
    </message>
    <message>
        <source>loops cannot be nested more than %1 deep</source>
        <translation>循环嵌套不能超过 %1 层</translation>
    </message>
    <message>
        <source>loopscope-runner ended unexpectedly. It will be started again.</source>
        <translation>loopscope-runner 意外退出，将重新启动它。</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>mostly %1</source>
        <translation>多为 %1</translation>
    </message>
    <message>
        <source>move %1 outwards</source>
        <translation>把 %1 外移</translation>
    </message>
    <message>
        <source>neighbouring cells</source>
        <translation>相邻元素</translation>
    </message>
    <message>
        <source>no constant bounds the trip count of %1, so it cannot be unrolled wholly; give a factor, or strip or specialize it first</source>
        <translation>%1 的迭代次数没有常量上界，因此不能完全展开；请给出展开因子，或先对它分段（strip）或特化（specialize）</translation>
    </message>
    <message>
        <source>no image has bf16 channels; use f16 for %1, or a buffer</source>
        <translation>没有 bf16 通道的图像；请对 %1 使用 f16，或使用缓冲区</translation>
    </message>
    <message>
        <source>no image has channels of 64 bits, as the cells of %1 are</source>
        <translation>没有 64 位通道的图像，而 %1 的元素是 64 位的</translation>
    </message>
    <message>
        <source>no image has channels of 64 bits; make %1 float, or first say &quot;precision %1 f16&quot;</source>
        <translation>没有 64 位通道的图像；请把 %1 改为 float，或先写“precision %1 f16”</translation>
    </message>
    <message>
        <source>no statement %1 stands beside the loop %2, in the same body</source>
        <translation>同一循环体中，循环 %2 旁边没有语句 %1</translation>
    </message>
    <message>
        <source>not checked: there is no original</source>
        <translation>未检查：没有原始代码</translation>
    </message>
    <message>
        <source>not known: this implementation does not name its instructions</source>
        <translation>未知：此实现没有标明所用的指令</translation>
    </message>
    <message>
        <source>not known</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>not tried</source>
        <translation>未尝试</translation>
    </message>
    <message>
        <source>not used, because %1</source>
        <translation>未使用，因为%1</translation>
    </message>
    <message>
        <source>one for each core</source>
        <translation>每个核心一个</translation>
    </message>
    <message>
        <source>one line of plain text</source>
        <translation>一行纯文本</translation>
    </message>
    <message>
        <source>one nest in blocks, with vectors along %1</source>
        <translation>整个嵌套分块，并沿 %1 向量化</translation>
    </message>
    <message>
        <source>one of: %1</source>
        <translation>下列之一：%1</translation>
    </message>
    <message>
        <source>oneDNN cannot sum over a batch, so its time includes copying the batch into one matrix.</source>
        <translation>oneDNN 不能跨批次求和，因此其时间包含了把整批复制成一个矩阵的时间。</translation>
    </message>
    <message>
        <source>oneDNN chose %1, which does not name it</source>
        <translation>oneDNN 选择了 %1，其名称中没有它</translation>
    </message>
    <message>
        <source>oneDNN chose other instructions</source>
        <translation>oneDNN 选择了其他指令</translation>
    </message>
    <message>
        <source>oneDNN gives only %1, while the kernel also fills %2.</source>
        <translation>oneDNN 只给出 %1，而内核还填充了 %2。</translation>
    </message>
    <message>
        <source>oneDNN had %1 threads, and this kernel one.</source>
        <translation>oneDNN 用了 %1 个线程，而此内核只用一个。</translation>
    </message>
    <message>
        <source>oneDNN has no fast %1 on the instructions that it may use here, so its line is that of f32 on the same values.</source>
        <translation>在此处允许的指令上，oneDNN 没有快速的 %1 实现，因此其基准线是对相同数值做 f32 计算的时间。</translation>
    </message>
    <message>
        <source>oneDNN has no fast implementation for the layouts of %1 and %2, so its time includes reordering them.</source>
        <translation>oneDNN 没有适用于 %1 和 %2 布局的快速实现，因此其时间包含了重排它们的时间。</translation>
    </message>
    <message>
        <source>oneDNN has no instruction set %1. Its caps are: %2.</source>
        <translation>oneDNN 没有指令集 %1。可用的上限有：%2。</translation>
    </message>
    <message>
        <source>oneDNN has only its reference implementation for this, which is not made for speed.</source>
        <translation>oneDNN 对此只有参考实现，而参考实现不追求速度。</translation>
    </message>
    <message>
        <source>oneDNN is capped at %1</source>
        <translation>oneDNN 的指令集上限为 %1</translation>
    </message>
    <message>
        <source>oneDNN is timed only beside kernels on the CPU.</source>
        <translation>只有 CPU 上的内核才会与 oneDNN 对比计时。</translation>
    </message>
    <message>
        <source>oneDNN ran f32 in place of %1</source>
        <translation>oneDNN 用 f32 代替了 %1</translation>
    </message>
    <message>
        <source>oneDNN was not timed. %1</source>
        <translation>未对 oneDNN 计时。%1</translation>
    </message>
    <message>
        <source>oneDNN was not timed: %1.</source>
        <translation>未对 oneDNN 计时：%1。</translation>
    </message>
    <message>
        <source>oneDNN&apos;s result is wrong on full-range data here: %1. Without VNNI it adds pairs of 8-bit products in 16 bits. It was checked with even weights of 7 bits instead.</source>
        <translation>oneDNN 在此处对全范围数据的结果有误：%1。没有 VNNI 时，它用 16 位累加成对的 8 位乘积。因此改用 7 位的偶数权重来检查。</translation>
    </message>
    <message>
        <source>oneDNN&apos;s time includes copying %1 into the result.</source>
        <translation>oneDNN 的时间包含了把 %1 复制到结果中的时间。</translation>
    </message>
    <message>
        <source>oneDNN&apos;s time leaves out its reordering of %1, while the kernel&apos;s includes any packing. The step “constant %1” sets that apart too.</source>
        <translation>oneDNN 的时间不含重排 %1 的时间，而内核的时间包含打包。步骤“constant %1”可把打包也单独计时。</translation>
    </message>
    <message>
        <source>only an innermost loop can be vectorized, but %1 would hold the loop %2</source>
        <translation>只有最内层循环才能向量化，但 %1 会包含循环 %2</translation>
    </message>
    <message>
        <source>original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>outer jam</source>
        <translation>外层展开并合并</translation>
    </message>
    <message>
        <source>over profile&apos;s budget</source>
        <translation>超出档案预算</translation>
    </message>
    <message>
        <source>over profile&apos;s limit</source>
        <translation>超出档案限制</translation>
    </message>
    <message>
        <source>pack</source>
        <translation>打包</translation>
    </message>
    <message>
        <source>panel columns</source>
        <translation>面板列数</translation>
    </message>
    <message>
        <source>panel</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>panels first</source>
        <translation>面板在最外层</translation>
    </message>
    <message>
        <source>prefetch sums</source>
        <translation>预取累加和</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>register tiles of %1, with the statements around the sum</source>
        <translation>%1 的寄存器分块，含求和前后的语句</translation>
    </message>
    <message>
        <source>register tiles of %1</source>
        <translation>%1 的寄存器分块</translation>
    </message>
    <message>
        <source>reverse %1</source>
        <translation>反转 %1</translation>
    </message>
    <message>
        <source>rise %1-fold</source>
        <translation>增至原来的 %1 倍</translation>
    </message>
    <message>
        <source>rise by %1</source>
        <translation>增加 %1</translation>
    </message>
    <message>
        <source>row tile</source>
        <translation>行分块</translation>
    </message>
    <message>
        <source>same cell</source>
        <translation>同一元素</translation>
    </message>
    <message>
        <source>same code</source>
        <translation>代码相同</translation>
    </message>
    <message>
        <source>several work-groups of %1 would update the same cell of %2; only the work-items of one group can share a sum</source>
        <translation>%1 的多个工作组会更新 %2 的同一个元素；只有同一工作组的工作项才能共同求和</translation>
    </message>
    <message>
        <source>shift and fuse along %1</source>
        <translation>沿 %1 平移并融合</translation>
    </message>
    <message>
        <source>signal %1, %2</source>
        <translation>信号 %1，%2</translation>
    </message>
    <message>
        <source>skew by %1</source>
        <translation>按 %1 倾斜</translation>
    </message>
    <message>
        <source>software</source>
        <translation>软件</translation>
    </message>
    <message>
        <source>something stands between the loops %1 and %2</source>
        <translation>循环 %1 和 %2 之间还有其他内容</translation>
    </message>
    <message>
        <source>space tile %1</source>
        <translation>空间分块 %1</translation>
    </message>
    <message>
        <source>split %1</source>
        <translation>拆分 %1</translation>
    </message>
    <message>
        <source>split parts the statements of a body. To cut a loop&apos;s range into blocks, use strip.</source>
        <translation>split 拆分的是循环体中的语句。要把循环的范围切成块，请用 strip。</translation>
    </message>
    <message>
        <source>ssh does not know this host yet. Run `ssh %1` once in a terminal, and check its fingerprint.</source>
        <translation>ssh 还不认识此主机。请在终端中运行一次 `ssh %1`，并核对其指纹。</translation>
    </message>
    <message>
        <source>strip length</source>
        <translation>分段长度</translation>
    </message>
    <message>
        <source>sustained for %1 s</source>
        <translation>持续 %1 s</translation>
    </message>
    <message>
        <source>text in quotes</source>
        <translation>带引号的文本</translation>
    </message>
    <message>
        <source>the CPU has none, or the ISA is capped</source>
        <translation>CPU 不支持，或指令集设有上限</translation>
    </message>
    <message>
        <source>the arithmetic on %1 is already in %2, and a nest computes in one narrow type</source>
        <translation>对 %1 的运算已经采用 %2，而一个循环嵌套只能用一种窄类型计算</translation>
    </message>
    <message>
        <source>the arithmetic on %1 is done in 16 bits</source>
        <translation>对 %1 的运算以 16 位进行</translation>
    </message>
    <message>
        <source>the attribute %1</source>
        <translation>属性 %1</translation>
    </message>
    <message>
        <source>the automatic mapping</source>
        <translation>自动映射</translation>
    </message>
    <message>
        <source>the blocks of %1 could run the two in either order</source>
        <translation>%1 的各块可能以任意顺序执行这两者</translation>
    </message>
    <message>
        <source>the code was built to leave them out</source>
        <translation>构建代码时排除了这些指令</translation>
    </message>
    <message>
        <source>the code would hold more than %1 copies of statements</source>
        <translation>代码中的语句副本将超过 %1 份</translation>
    </message>
    <message>
        <source>the condition %1 depends on data, or on a product of counters and sizes, as with a stride that is no constant</source>
        <translation>条件 %1 取决于数据，或取决于循环变量与规模的乘积（例如步长不是常量）</translation>
    </message>
    <message>
        <source>the condition %1 is not the padding of a convolution</source>
        <translation>条件 %1 不是卷积的填充</translation>
    </message>
    <message>
        <source>the contraction is not reached at these sizes</source>
        <translation>在这些规模下不会执行到该缩并</translation>
    </message>
    <message>
        <source>the convolution has no terms at these sizes</source>
        <translation>在这些规模下，卷积没有任何项</translation>
    </message>
    <message>
        <source>the first call</source>
        <translation>第一次调用</translation>
    </message>
    <message>
        <source>the format has no key %1</source>
        <translation>该格式没有键 %1</translation>
    </message>
    <message>
        <source>the innermost loop no longer waits for each addition to its sum</source>
        <translation>最内层循环不再等待每一次累加</translation>
    </message>
    <message>
        <source>the innermost loop now waits for each addition to its sum</source>
        <translation>最内层循环现在要等待每一次累加</translation>
    </message>
    <message>
        <source>the instructions work on several sums at once, but no loop around %1 gives more than one; vectorize it instead</source>
        <translation>这些指令同时处理多个累加和，但 %1 的外层循环都给不出一个以上；请改用向量化</translation>
    </message>
    <message>
        <source>the kernel adds to %1, but its result is %2</source>
        <translation>内核累加到 %1，但其结果是 %2</translation>
    </message>
    <message>
        <source>the kernel changed %1, which the original only reads</source>
        <translation>内核改变了 %1，而原始代码只读取它</translation>
    </message>
    <message>
        <source>the kernel cuts off fractions where oneDNN rounds to nearest, as rintf does</source>
        <translation>内核截去小数部分，而 oneDNN 像 rintf 那样就近舍入</translation>
    </message>
    <message>
        <source>the kernel has more than one sum of products</source>
        <translation>内核中的乘积之和不止一个</translation>
    </message>
    <message>
        <source>the kernel is neither a matrix product nor a convolution</source>
        <translation>内核既不是矩阵乘法也不是卷积</translation>
    </message>
    <message>
        <source>the kernel lets %1 values wrap around where oneDNN saturates</source>
        <translation>内核让 %1 的值回绕，而 oneDNN 做饱和处理</translation>
    </message>
    <message>
        <source>the kernel wrote outside %1</source>
        <translation>内核写到了 %1 之外</translation>
    </message>
    <message>
        <source>the kernel&apos;s fixed size</source>
        <translation>内核的固定规模</translation>
    </message>
    <message>
        <source>the kernel&apos;s reqd_work_group_size is %1</source>
        <translation>内核的 reqd_work_group_size 是 %1</translation>
    </message>
    <message>
        <source>the lanes of %1 would run the two at once</source>
        <translation>%1 的各通道会同时执行这两者</translation>
    </message>
    <message>
        <source>the layout is channels-first, and oneDNN&apos;s AMX code needs channels-last</source>
        <translation>布局是通道在前，而 oneDNN 的 AMX 代码需要通道在后</translation>
    </message>
    <message>
        <source>the loop %1 cannot both be bound and be unrolled wholly</source>
        <translation>循环 %1 不能既绑定又完全展开</translation>
    </message>
    <message>
        <source>the loop %1 cannot both run on threads and be unrolled wholly</source>
        <translation>循环 %1 不能既用多线程运行又完全展开</translation>
    </message>
    <message>
        <source>the loop %1 does not count up between fixed bounds</source>
        <translation>循环 %1 不是在固定边界之间递增</translation>
    </message>
    <message>
        <source>the loop %1 is empty at these sizes</source>
        <translation>在这些规模下，循环 %1 为空</translation>
    </message>
    <message>
        <source>the loop %1 never runs</source>
        <translation>循环 %1 从不执行</translation>
    </message>
    <message>
        <source>the loop %1 would be cut off from the sum that it runs with; take this step first</source>
        <translation>循环 %1 会与同它一起执行的求和分开；请先执行此步骤</translation>
    </message>
    <message>
        <source>the loops %1 and %2 are not nested in one another</source>
        <translation>循环 %1 和 %2 没有相互嵌套</translation>
    </message>
    <message>
        <source>the loops %1 and %2 do not stand side by side in one body</source>
        <translation>循环 %1 和 %2 不是同一循环体中的并列循环</translation>
    </message>
    <message>
        <source>the loops around %1 already belong to another contraction</source>
        <translation>%1 的外层循环已属于另一个缩并</translation>
    </message>
    <message>
        <source>the loops as they are</source>
        <translation>保持循环原样</translation>
    </message>
    <message>
        <source>the loops must be perfectly nested, but %1 holds more than the loop %2; split %1 first, or fuse the loops in it</source>
        <translation>循环必须是完美嵌套，但 %1 中除循环 %2 外还有其他内容；请先拆分 %1，或融合其中的循环</translation>
    </message>
    <message>
        <source>the measured times are a tie</source>
        <translation>实测时间持平</translation>
    </message>
    <message>
        <source>the name of a file</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>the name of a function</source>
        <translation>函数名</translation>
    </message>
    <message>
        <source>the nest writes %1</source>
        <translation>循环嵌套会写入 %1</translation>
    </message>
    <message>
        <source>the original changes nothing, so there is nothing to verify</source>
        <translation>原始代码不改变任何数据，因此没有可验证的内容</translation>
    </message>
    <message>
        <source>the original gives infinities or NaNs on the test data, and those verify nothing; try other sizes, scalars or inputs</source>
        <translation>原始代码在测试数据上得出无穷大或 NaN，无法用于验证；请换用其他规模、标量或输入</translation>
    </message>
    <message>
        <source>the original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>the pinned variant</source>
        <translation>固定的变体</translation>
    </message>
    <message>
        <source>the profile</source>
        <translation>设备档案</translation>
    </message>
    <message>
        <source>the same results as the original</source>
        <translation>结果与原始代码相同</translation>
    </message>
    <message>
        <source>the sums of products are not stored</source>
        <translation>乘积之和没有被存储</translation>
    </message>
    <message>
        <source>the sums of products do not reach %1</source>
        <translation>乘积之和没有传到 %1</translation>
    </message>
    <message>
        <source>the system refuses the use of tiles, as Linux before 5.16 and some sandboxes do</source>
        <translation>系统不允许使用 tile 寄存器（5.16 之前的 Linux 和某些沙箱如此）</translation>
    </message>
    <message>
        <source>the terms are computed in %1</source>
        <translation>各项以 %1 计算</translation>
    </message>
    <message>
        <source>the terms depend on the sum %1</source>
        <translation>各项依赖于累加和 %1</translation>
    </message>
    <message>
        <source>the threads of %1 could run the two in either order</source>
        <translation>%1 的各线程可能以任意顺序执行这两者</translation>
    </message>
    <message>
        <source>the two would no longer share a cell</source>
        <translation>两者将不再共用一个元素</translation>
    </message>
    <message>
        <source>the two would share a cell</source>
        <translation>两者会共用一个元素</translation>
    </message>
    <message>
        <source>the use of %1</source>
        <translation>使用 %1</translation>
    </message>
    <message>
        <source>the vector loop %1 cannot also be jammed; unroll it instead</source>
        <translation>向量循环 %1 不能同时展开并合并；请改用循环展开（unroll）</translation>
    </message>
    <message>
        <source>the vector loop %1 cannot also stage or prefetch; do that at a loop around it</source>
        <translation>向量循环 %1 不能同时暂存或预取；请在其外层循环上进行</translation>
    </message>
    <message>
        <source>the word &quot;%1&quot;</source>
        <translation>单词“%1”</translation>
    </message>
    <message>
        <source>the work-groups of %1 cannot lie inside the work-items of %2</source>
        <translation>%1 的工作组不能位于 %2 的工作项之内</translation>
    </message>
    <message>
        <source>the work-groups of %1 could run the two in either order</source>
        <translation>%1 的各工作组可能以任意顺序执行这两者</translation>
    </message>
    <message>
        <source>the work-items of %1 could run the two in either order</source>
        <translation>%1 的各工作项可能以任意顺序执行这两者</translation>
    </message>
    <message>
        <source>the work-items of %1 would update the same cells of %2; they can share a sum only if it goes to one cell</source>
        <translation>%1 的工作项会更新 %2 的相同元素；只有当和写入单个元素时，它们才能共同求和</translation>
    </message>
    <message>
        <source>the zero point %1 is not the same throughout</source>
        <translation>零点 %1 并非处处相同</translation>
    </message>
    <message>
        <source>these sizes break the conditions under which the nest was read</source>
        <translation>这些规模违反了读取该循环嵌套时的前提条件</translation>
    </message>
    <message>
        <source>this build of oneDNN does not detect it</source>
        <translation>此版本的 oneDNN 检测不到它</translation>
    </message>
    <message>
        <source>this device models all such instructions</source>
        <translation>此设备用软件模拟所有此类指令</translation>
    </message>
    <message>
        <source>this machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>this order would overwrite it first</source>
        <translation>按此顺序会先覆盖它</translation>
    </message>
    <message>
        <source>this order would read it first</source>
        <translation>按此顺序会先读取它</translation>
    </message>
    <message>
        <source>this order would swap the two writes</source>
        <translation>按此顺序这两次写入会颠倒</translation>
    </message>
    <message>
        <source>this processor advertises AMX, but a trial instruction failed</source>
        <translation>此处理器声称支持 AMX，但试探指令失败了</translation>
    </message>
    <message>
        <source>this processor has no %1</source>
        <translation>此处理器没有 %1</translation>
    </message>
    <message>
        <source>this processor has no AMX</source>
        <translation>此处理器没有 AMX</translation>
    </message>
    <message>
        <source>threads along %1</source>
        <translation>沿 %1 使用多线程</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>tile columns</source>
        <translation>分块列数</translation>
    </message>
    <message>
        <source>tile rows</source>
        <translation>分块行数</translation>
    </message>
    <message>
        <source>tile shape</source>
        <translation>分块形状</translation>
    </message>
    <message>
        <source>tile</source>
        <translation>分块</translation>
    </message>
    <message>
        <source>tiles of %1 in local memory</source>
        <translation>局部内存中 %1 的分块</translation>
    </message>
    <message>
        <source>time tile</source>
        <translation>时间分块</translation>
    </message>
    <message>
        <source>too large for the device&apos;s budget or limits</source>
        <translation>超出设备的预算或限制</translation>
    </message>
    <message>
        <source>too large</source>
        <translation>过大</translation>
    </message>
    <message>
        <source>too noisy to tell</source>
        <translation>噪声太大，无法判断</translation>
    </message>
    <message>
        <source>too noisy</source>
        <translation>噪声过大</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>two or more loops</source>
        <translation>两个或更多循环</translation>
    </message>
    <message>
        <source>unchecked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>unroll depth</source>
        <translation>求和循环的展开因子</translation>
    </message>
    <message>
        <source>unroll</source>
        <translation>展开因子</translation>
    </message>
    <message>
        <source>vectors along %1</source>
        <translation>沿 %1 向量化</translation>
    </message>
    <message>
        <source>waits for the innermost loop&apos;s sum %1</source>
        <translation>对最内层循环求和的等待%1</translation>
    </message>
    <message>
        <source>which terms are added depends on the row, the column and the summed loops together</source>
        <translation>累加哪些项同时取决于行、列和求和循环</translation>
    </message>
    <message>
        <source>with %1, %2</source>
        <translation>当 %1 时，%2</translation>
    </message>
    <message>
        <source>work-groups cannot wait for one another, so %1 can hold nothing but %2 and other loops of groups; reorder or split first</source>
        <translation>工作组之间不能相互等待，因此 %1 中只能有 %2 和其他工作组循环；请先重排或拆分</translation>
    </message>
    <message>
        <source>work-items</source>
        <translation>工作项数</translation>
    </message>
    <message>
        <source>wrong result</source>
        <translation>结果错误</translation>
    </message>
    <message>
        <source>your steps</source>
        <translation>你的步骤</translation>
    </message>
    <message>
        <source>“%1” is no formula. One reads like 2*L2/4.</source>
        <translation>“%1”不是公式。公式形如 2*L2/4。</translation>
    </message>
    <message>
        <source>“%1” is no number.</source>
        <translation>“%1”不是数字。</translation>
    </message>
    <message>
        <source>“%1” is no whole number from 0 to %2.</source>
        <translation>“%1”不是 0 到 %2 之间的整数。</translation>
    </message>
    <message>
        <source>“%1” is not NAME = VALUE. A launch comment reads: // loopscope: global = n, m; local = 16, 16; A = n * m</source>
        <translation>“%1”不是 NAME = VALUE 的形式。启动注释的写法是：// loopscope: global = n, m; local = 16, 16; A = n * m</translation>
    </message>
    <message>
        <source>“%1” is not one of: %2.</source>
        <translation>“%1”不是以下之一：%2。</translation>
    </message>
    <message>
        <source>“%1” lacks a “%2”.</source>
        <translation>“%1”缺少“%2”。</translation>
    </message>
    <message>
        <source>✓ same results to rounding</source>
        <translation>✓ 结果在舍入误差内相同</translation>
    </message>
    <message>
        <source>✓ same results to within %1</source>
        <translation>✓ 结果相同，误差在 %1 以内</translation>
    </message>
    <message>
        <source>✓ same results</source>
        <translation>✓ 结果相同</translation>
    </message>
    <message>
        <source>✗ failed</source>
        <translation>✗ 失败</translation>
    </message>
    <message>
        <source>✗ wrong result</source>
        <translation>✗ 结果错误</translation>
    </message>
</context>
<context>
    <name>ExampleTexts</name>
    <message>
        <source>%1: %2</source>
        <extracomment>An example&apos;s kernel, and what its steps do.</extracomment>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1: the best steps found</source>
        <translation>%1：已找到的最佳步骤</translation>
    </message>
    <message>
        <source>1x1 convolution</source>
        <translation>1x1 卷积</translation>
    </message>
    <message>
        <source>3x3 convolution</source>
        <translation>3x3 卷积</translation>
    </message>
    <message>
        <source>4-bit weights</source>
        <translation>4 位权重</translation>
    </message>
    <message>
        <source>A kernel with local memory and barriers runs only as written, but its macros can still be swept.</source>
        <translation>带局部内存和屏障的内核只能按原样运行，但仍可扫描它的宏。</translation>
    </message>
    <message>
        <source>A matrix is multiplied by its own transpose. A staged copy lets both operands be read along rows.</source>
        <translation>矩阵与自身的转置相乘。暂存一份副本，两个操作数就都能按行读取。</translation>
    </message>
    <message>
        <source>A matrix is read one column after another. Reordering the loops uses the whole of each cache line.</source>
        <translation>矩阵被逐列读取。重排循环后，每条缓存行都能得到充分利用。</translation>
    </message>
    <message>
        <source>A plain OpenCL kernel is read as a loop nest, so that every step works on it.</source>
        <translation>普通的 OpenCL 内核被读作循环嵌套，因此所有步骤都适用于它。</translation>
    </message>
    <message>
        <source>A scalar sum keeps the loops in their order. Expanding it to a row lets them be split, reordered and vectorized.</source>
        <translation>标量累加和使循环的顺序无法改变。把它扩展为一行后，循环即可拆分、重排和向量化。</translation>
    </message>
    <message>
        <source>An OpenCL matmul, unrolled by 64, built on one phone and failed on another, where unrolling by 8 ran about as fast. This sweep raises the factor gradually on your device, under the code-size budget of a fictional profile.</source>
        <translation>一个展开 64 次的 OpenCL 矩阵乘法在一部手机上构建成功，在另一部上却失败了，而在那里展开 8 次几乎一样快。此扫描在你的设备上逐步增大展开因子，并受一个虚构设备档案的代码大小预算约束。</translation>
    </message>
    <message>
        <source>An operation that PyTorch sends to AMX, on 8-bit integers. Run it on AMX tiles or on dot-product instructions, and compare it with oneDNN.</source>
        <translation>PyTorch 会交给 AMX 的一种运算，操作数为 8 位整数。可在 AMX tile 或点积指令上运行，并与 oneDNN 比较。</translation>
    </message>
    <message>
        <source>An operation that PyTorch sends to AMX, on bf16 operands. Run it on AMX tiles or on dot-product instructions, and compare it with oneDNN.</source>
        <translation>PyTorch 会交给 AMX 的一种运算，操作数为 bf16。可在 AMX tile 或点积指令上运行，并与 oneDNN 比较。</translation>
    </message>
    <message>
        <source>Blur</source>
        <translation>模糊</translation>
    </message>
    <message>
        <source>Buffers or images, start-up included</source>
        <translation>缓冲区还是图像，含启动时间</translation>
    </message>
    <message>
        <source>Cache blocks, packed panels and a tile in registers, as a BLAS library has them, sized for AVX-512.</source>
        <translation>像 BLAS 库那样的缓存分块、打包面板和寄存器分块，大小按 AVX-512 选取。</translation>
    </message>
    <message>
        <source>Cache blocks, packed panels and a tile in registers, as a BLAS library has them, sized for AVX2.</source>
        <translation>像 BLAS 库那样的缓存分块、打包面板和寄存器分块，大小按 AVX2 选取。</translation>
    </message>
    <message>
        <source>Channels come last, four to a texel, so the same kernel can run on buffers or on images.</source>
        <translation>通道在后，每个纹素四个通道，因此同一个内核既能用缓冲区也能用图像运行。</translation>
    </message>
    <message>
        <source>Dense layer</source>
        <translation>全连接层</translation>
    </message>
    <message>
        <source>Distances</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>Each addition waits for the one before. Summing eight rows side by side keeps the pipeline full.</source>
        <translation>每次加法都要等待前一次。八行并排求和可使流水线保持满载。</translation>
    </message>
    <message>
        <source>Each cell needs its upper right neighbour. Swap the loops to see a refusal, its reason and its repair.</source>
        <translation>每个元素都依赖其右上方的相邻元素。交换两个循环，即可看到拒绝、原因和修复方案。</translation>
    </message>
    <message>
        <source>Each operator of each layer is a dispatch. Fusion and a new layout change where the time goes.</source>
        <translation>每一层的每个算子都是一次派发。融合和新的布局会改变时间的分布。</translation>
    </message>
    <message>
        <source>Each row has a longer sum than the last, and four of them still share their loads.</source>
        <translation>每一行的求和都比上一行长，但四行仍可共用加载。</translation>
    </message>
    <message>
        <source>Each row needs those above it, but the columns are independent, so they become the vector loop.</source>
        <translation>每一行都依赖其上方各行，但各列相互独立，因此列成为向量循环。</translation>
    </message>
    <message>
        <source>Each vector lane follows a body of its own, so no sum has to change its order.</source>
        <translation>每个向量通道负责一个天体，因此任何求和都不必改变顺序。</translation>
    </message>
    <message>
        <source>Edges</source>
        <translation>边缘检测</translation>
    </message>
    <message>
        <source>Field reports</source>
        <translation>实战案例</translation>
    </message>
    <message>
        <source>Fusion and dependences</source>
        <translation>融合与依赖</translation>
    </message>
    <message>
        <source>GEMV on 4-bit weights</source>
        <translation>4 位权重的 GEMV</translation>
    </message>
    <message>
        <source>GEMV, transposed</source>
        <translation>转置 GEMV</translation>
    </message>
    <message>
        <source>GEMV</source>
        <translation>GEMV</translation>
    </message>
    <message>
        <source>GPUs and OpenCL</source>
        <translation>GPU 与 OpenCL</translation>
    </message>
    <message>
        <source>Gaussian elimination</source>
        <translation>高斯消元</translation>
    </message>
    <message>
        <source>Heat on a plate</source>
        <translation>平板热传导</translation>
    </message>
    <message>
        <source>In MNN on Mali GPUs, buffers and images ran about equally fast and images cost conversions, yet with a program cache buffers were seen to start more slowly. This measures all four costs on your own device.</source>
        <translation>在 Mali GPU 上的 MNN 中，缓冲区和图像的运行速度相近，图像还需要转换；但启用程序缓存后，有人发现缓冲区启动得更慢。此示例在你自己的设备上测量全部四项开销。</translation>
    </message>
    <message>
        <source>Matrix product on 4-bit weights</source>
        <translation>4 位权重的矩阵乘法</translation>
    </message>
    <message>
        <source>Matrix product</source>
        <translation>矩阵乘法</translation>
    </message>
    <message>
        <source>N bodies</source>
        <translation>N 体问题</translation>
    </message>
    <message>
        <source>OpenCL on a CPU</source>
        <translation>CPU 上的 OpenCL</translation>
    </message>
    <message>
        <source>OpenCL with local memory, as written</source>
        <translation>使用局部内存的 OpenCL，按原样运行</translation>
    </message>
    <message>
        <source>Order and vectors</source>
        <translation>顺序与向量</translation>
    </message>
    <message>
        <source>Sharpen</source>
        <translation>锐化</translation>
    </message>
    <message>
        <source>Small network</source>
        <translation>小型网络</translation>
    </message>
    <message>
        <source>The centres lie the wrong way round for vectors, so a transposed copy of them is staged first.</source>
        <translation>中心点的存放方向不利于向量化，因此先暂存一份转置副本。</translation>
    </message>
    <message>
        <source>The passes of an image pipeline are shifted and fused, and their temporaries shrink to a few rows.</source>
        <translation>图像流水线的各遍经过平移和融合，其临时数组收缩为几行。</translation>
    </message>
    <message>
        <source>The same product for an OpenCL driver that runs on the CPU, with vectors and a tile in registers.</source>
        <translation>同一个乘法，面向在 CPU 上运行的 OpenCL 驱动，使用向量和寄存器分块。</translation>
    </message>
    <message>
        <source>The second sweep of a stencil needs neighbours from the first. Shifting it makes their fusion legal.</source>
        <translation>模板计算的第二遍需要第一遍的相邻元素。平移之后，两者的融合才合法。</translation>
    </message>
    <message>
        <source>The small loops of the filter are unrolled, so that a row of the output can be computed in vectors.</source>
        <translation>展开卷积核的小循环，使输出的一行可以用向量计算。</translation>
    </message>
    <message>
        <source>The textbook product walks B down its columns. Swapping two loops makes every access run along a row, ready for vectors.</source>
        <translation>教科书式的乘法按列遍历 B。交换两个循环后，所有访问都按行进行，便于向量化。</translation>
    </message>
    <message>
        <source>Tiled matmul</source>
        <translation>分块矩阵乘法</translation>
    </message>
    <message>
        <source>Tiles and copies</source>
        <translation>分块与副本</translation>
    </message>
    <message>
        <source>Tiles are bound to work-groups and staged in local memory, and each work-item sums a small block.</source>
        <translation>分块绑定到工作组并暂存在局部内存中，每个工作项对一小块求和。</translation>
    </message>
    <message>
        <source>Transpose</source>
        <translation>转置</translation>
    </message>
    <message>
        <source>Triangular product</source>
        <translation>三角矩阵乘法</translation>
    </message>
    <message>
        <source>Triangular solver</source>
        <translation>三角求解器</translation>
    </message>
    <message>
        <source>Triangular update</source>
        <translation>三角更新</translation>
    </message>
    <message>
        <source>Two passes go over one image. Fuse them yourself, so that a row is still cached when it is read again.</source>
        <translation>对同一幅图像处理两遍。请自己动手融合它们，使一行再次被读取时仍在缓存中。</translation>
    </message>
    <message>
        <source>Two sweeps of a stencil in three dimensions are shifted and fused, so that the fields are read once for both.</source>
        <translation>三维模板计算的两遍经过平移和融合，各个场只需读取一次。</translation>
    </message>
    <message>
        <source>Unroll and jam updates four rows for each load of the pivot row, in loops that shrink as they go.</source>
        <translation>展开并合并后，每加载一次主元行就更新四行；循环的范围逐步缩小。</translation>
    </message>
    <message>
        <source>Unrolled by 64, it fails on one phone</source>
        <translation>展开 64 次，在一部手机上失败</translation>
    </message>
    <message>
        <source>Unrolling and registers</source>
        <translation>循环展开与寄存器</translation>
    </message>
    <message>
        <source>Unrolling by 64 makes code that is too large for some drivers. Compare its size and time with smaller factors.</source>
        <translation>展开 64 次得到的代码对某些驱动而言过大。可与较小的展开因子比较其大小和时间。</translation>
    </message>
    <message>
        <source>Users of MNN&apos;s Vulkan profiler wanted a timeline, a heat map and the profiler&apos;s own cost. Click a column of the heat map to see that step&apos;s run.</source>
        <translation>MNN 的 Vulkan 剖析器的用户希望看到时间线、热力图和剖析器自身的开销。单击热力图的某一列即可查看该步骤的运行。</translation>
    </message>
    <message>
        <source>Wave in a box</source>
        <translation>箱中波动</translation>
    </message>
    <message>
        <source>Wavefront</source>
        <translation>波前</translation>
    </message>
    <message>
        <source>What a language model does for a prompt: each unpacked weight serves a whole tile of sums.</source>
        <translation>语言模型处理提示词时的运算：每个解包后的权重服务于一整块累加和。</translation>
    </message>
    <message>
        <source>What a language model does for each token: weights are unpacked and scaled in vectors, with the sum reordered.</source>
        <translation>语言模型生成每个词元时的运算：用向量解包并缩放权重，求和顺序有所改变。</translation>
    </message>
    <message>
        <source>Where does the time go? A profile on Vulkan</source>
        <translation>时间花在哪里？Vulkan 上的性能剖析</translation>
    </message>
    <message>
        <source>Whichever loop is inside, one array is walked down a column. Tiles help both arrays.</source>
        <translation>无论哪个循环在内层，总有一个数组按列遍历。分块对两个数组都有利。</translation>
    </message>
    <message>
        <source>a pipeline fused row by row</source>
        <translation>逐行融合的流水线</translation>
    </message>
    <message>
        <source>a row of sums at once</source>
        <translation>一次算一行累加和</translation>
    </message>
    <message>
        <source>a tile in registers</source>
        <translation>寄存器分块</translation>
    </message>
    <message>
        <source>a transposed copy for vectors</source>
        <translation>用转置副本做向量化</translation>
    </message>
    <message>
        <source>all columns at once</source>
        <translation>一次处理所有列</translation>
    </message>
    <message>
        <source>an OpenCL kernel, lifted into loops</source>
        <translation>提升为循环的 OpenCL 内核</translation>
    </message>
    <message>
        <source>an order that is refused</source>
        <translation>一种会被拒绝的顺序</translation>
    </message>
    <message>
        <source>bf16 on matrix units</source>
        <translation>矩阵单元上的 bf16</translation>
    </message>
    <message>
        <source>eight sums side by side</source>
        <translation>八个累加和并排计算</translation>
    </message>
    <message>
        <source>first steps</source>
        <translation>入门步骤</translation>
    </message>
    <message>
        <source>four channels for each work-item</source>
        <translation>每个工作项处理四个通道</translation>
    </message>
    <message>
        <source>four rows at once</source>
        <translation>一次四行</translation>
    </message>
    <message>
        <source>four rows for each pivot row</source>
        <translation>每个主元行处理四行</translation>
    </message>
    <message>
        <source>int8 on matrix units</source>
        <translation>矩阵单元上的 int8</translation>
    </message>
    <message>
        <source>local memory, for a GPU</source>
        <translation>面向 GPU 的局部内存</translation>
    </message>
    <message>
        <source>one in each lane</source>
        <translation>每个通道一个天体</translation>
    </message>
    <message>
        <source>several dispatches</source>
        <translation>多个派发</translation>
    </message>
    <message>
        <source>tiles that fit the cache</source>
        <translation>能放入缓存的分块</translation>
    </message>
    <message>
        <source>tuned for 256-bit vectors</source>
        <translation>针对 256 位向量调优</translation>
    </message>
    <message>
        <source>tuned for 512-bit vectors</source>
        <translation>针对 512 位向量调优</translation>
    </message>
    <message>
        <source>two passes to fuse</source>
        <translation>两遍待融合</translation>
    </message>
    <message>
        <source>two sweeps in one pass</source>
        <translation>两遍合为一遍</translation>
    </message>
    <message>
        <source>unrolled too far for a phone</source>
        <translation>对手机而言展开过度</translation>
    </message>
    <message>
        <source>vectors along a row</source>
        <translation>沿行向量化</translation>
    </message>
    <message>
        <source>walk along the rows</source>
        <translation>按行遍历</translation>
    </message>
</context>
<context>
    <name>Exhibit</name>
    <message>
        <source>&amp;Plain</source>
        <translation>不带步骤(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Replay the report</source>
        <translation>重现案例(&amp;R)</translation>
    </message>
    <message>
        <source>On &amp;AMX</source>
        <translation>在 AMX 上(&amp;A)</translation>
    </message>
    <message>
        <source>With &amp;dot products</source>
        <translation>用点积指令(&amp;D)</translation>
    </message>
    <message>
        <source>With its &amp;steps</source>
        <translation>带示例步骤(&amp;S)</translation>
    </message>
    <message>
        <source>With the &amp;best steps found</source>
        <translation>带已找到的最佳步骤(&amp;B)</translation>
    </message>
    <message>
        <source>remove the steps</source>
        <translation>移除步骤</translation>
    </message>
</context>
<context>
    <name>Figures</name>
    <message>
        <source>%1 (emulated)</source>
        <translation>%1（仿真）</translation>
    </message>
    <message>
        <source>%1 (software)</source>
        <translation>%1（软件）</translation>
    </message>
    <message>
        <source>%1 ±%2%</source>
        <translation>%1 ±%2%</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>A refused step was forced, so the results may be wrong.</source>
        <translation>强制执行了被拒绝的步骤，因此结果可能有误。</translation>
    </message>
    <message>
        <source>A software device: it runs on the CPU, and its times say nothing about a GPU.</source>
        <translation>软件设备：它在 CPU 上运行，其时间不能说明 GPU 的情况。</translation>
    </message>
    <message>
        <source>An emulated device: it checks results, and gives no times.</source>
        <translation>仿真设备：只检查结果，不提供时间。</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>Converting arrays to their layout, storage or precision and back takes %1 more, which no speed-up includes.</source>
        <translation>把数组转成所需的布局、存储方式或精度再转回来，另需 %1，不计入任何加速比。</translation>
    </message>
    <message>
        <source>Drift: %1.</source>
        <translation>漂移：%1。</translation>
    </message>
    <message>
        <source>Emulated, so there is no time.</source>
        <translation>仿真，因此没有时间。</translation>
    </message>
    <message>
        <source>Error in %1: at most %2, and %3 as a root mean square, on values of about %4.</source>
        <translation>%1 的误差：最大 %2，均方根 %3，数值量级约为 %4。</translation>
    </message>
    <message>
        <source>From before the latest change:</source>
        <translation>最近一次更改之前的数据：</translation>
    </message>
    <message>
        <source>Measured: median %1, fastest %2. Runs: %3</source>
        <translation>实测：中位数 %1，最快 %2。运行次数：%3</translation>
    </message>
    <message>
        <source>Not checked: this kernel has no original to be held against.</source>
        <translation>未检查：此内核没有可供核对的原始代码。</translation>
    </message>
    <message>
        <source>Not measured yet.</source>
        <translation>尚未测量。</translation>
    </message>
    <message>
        <source>Packing the constant arrays takes %1 more, once.</source>
        <translation>打包常量数组另需 %1，只做一次。</translation>
    </message>
    <message>
        <source>Some arrays are kept in fewer bits, so results match only to that precision.</source>
        <translation>部分数组以较少的位数存储，因此结果只在该精度内一致。</translation>
    </message>
    <message>
        <source>Sums and products may change order, so results match only to rounding.</source>
        <translation>求和与求积可能改变顺序，因此结果只在舍入误差内一致。</translation>
    </message>
    <message>
        <source>The results match another variant&apos;s. There is no original to show that they are right.</source>
        <translation>结果与另一个变体一致。没有原始代码可以证明它们正确。</translation>
    </message>
    <message>
        <source>The time had not settled when the budget ran out.</source>
        <translation>预算用完时，时间尚未稳定。</translation>
    </message>
    <message>
        <source>Threads: %1</source>
        <translation>线程数：%1</translation>
    </message>
    <message>
        <source>Timed with: %1.</source>
        <translation>计时条件：%1。</translation>
    </message>
    <message>
        <source>alike</source>
        <translation>一致</translation>
    </message>
    <message>
        <source>not checked: there is no original</source>
        <translation>未检查：没有原始代码</translation>
    </message>
    <message>
        <source>same results as another variant</source>
        <translation>结果与另一个变体相同</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>too noisy</source>
        <translation>噪声过大</translation>
    </message>
    <message>
        <source>unchecked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>✓ The results match the original&apos;s as far as the precision allows.</source>
        <translation>✓ 在精度允许的范围内，结果与原始代码一致。</translation>
    </message>
    <message>
        <source>✓ The results match the original&apos;s.</source>
        <translation>✓ 结果与原始代码一致。</translation>
    </message>
    <message>
        <source>✓ same results to rounding</source>
        <translation>✓ 结果在舍入误差内相同</translation>
    </message>
    <message>
        <source>✓ same results to within %1</source>
        <translation>✓ 结果相同，误差在 %1 以内</translation>
    </message>
    <message>
        <source>✓ same results</source>
        <translation>✓ 结果相同</translation>
    </message>
    <message>
        <source>✗ code too large</source>
        <translation>✗ 代码过大</translation>
    </message>
    <message>
        <source>✗ failed</source>
        <translation>✗ 失败</translation>
    </message>
    <message>
        <source>✗ no connection</source>
        <translation>✗ 未连接</translation>
    </message>
    <message>
        <source>✗ over a limit of %1</source>
        <translation>✗ 超出 %1 的限制</translation>
    </message>
    <message>
        <source>✗ over a limit</source>
        <translation>✗ 超出限制</translation>
    </message>
    <message>
        <source>✗ over the budget of %1</source>
        <translation>✗ 超出 %1 的预算</translation>
    </message>
    <message>
        <source>✗ wrong result</source>
        <translation>✗ 结果错误</translation>
    </message>
</context>
<context>
    <name>FitCharts</name>
    <message>
        <source>% of each cache line that the innermost loop uses</source>
        <translation>最内层循环对每条缓存行的利用率（%）</translation>
    </message>
    <message>
        <source>%1 along %2</source>
        <translation>%1，沿 %2</translation>
    </message>
    <message>
        <source>%1 has %2.</source>
        <translation>%1 有 %2。</translation>
    </message>
    <message>
        <source>%1 holds %2.</source>
        <translation>%1 的容量为 %2。</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>%1, in groups of %2 work-items</source>
        <translation>%1，每个工作组 %2 个工作项</translation>
    </message>
    <message>
        <source>Counted in whole cache lines from the loops&apos; bounds, not measured.</source>
        <translation>根据循环边界按整条缓存行统计，并非实测。</translation>
    </message>
    <message>
        <source>Its lines fall into only %1 of the %2 sets of %3. The Caches page has cures.</source>
        <translation>其缓存行只落在 %3 的 %2 个组中的 %1 个。“缓存”页面有解决办法。</translation>
    </message>
    <message>
        <source>Local, a group</source>
        <translation>局部，每个工作组</translation>
    </message>
    <message>
        <source>Loopscope keeps each private buffer within %1.</source>
        <translation>Loopscope 把每个私有缓冲区限制在 %1 以内。</translation>
    </message>
    <message>
        <source>Meant for registers. Drivers report no limit, and spill what does not fit.</source>
        <translation>应放在寄存器中。驱动不报告上限，放不下的部分会溢出到内存。</translation>
    </message>
    <message>
        <source>Memory that the work-items of a group share.</source>
        <translation>同一工作组的工作项共享的内存。</translation>
    </message>
    <message>
        <source>Modelled</source>
        <translation>模型估算</translation>
    </message>
    <message>
        <source>No loop reaches into an array.</source>
        <translation>没有循环访问数组。</translation>
    </message>
    <message>
        <source>One iteration touches %1 (modelled).</source>
        <translation>一次迭代触及 %1（模型估算）。</translation>
    </message>
    <message>
        <source>One run of the loop touches %1 (modelled).</source>
        <translation>循环执行一遍触及 %1（模型估算）。</translation>
    </message>
    <message>
        <source>Private, an item</source>
        <translation>私有，每个工作项</translation>
    </message>
    <message>
        <source>RAM</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Stride along %1: %2</source>
        <translation>沿 %1 的步长：%2</translation>
    </message>
    <message>
        <source>The strides of the CPU&apos;s code, from one iteration of the innermost loop to the next.</source>
        <translation>CPU 代码中，最内层循环相邻两次迭代之间的步长。</translation>
    </message>
    <message>
        <source>The whole line</source>
        <translation>整条缓存行</translation>
    </message>
    <message>
        <source>bytes declared for %1</source>
        <translation>为 %1 声明的字节数</translation>
    </message>
    <message>
        <source>bytes touched · colours are the arrays&apos; shares</source>
        <translation>触及的字节数 · 颜色表示各数组的占比</translation>
    </message>
    <message>
        <source>limit</source>
        <translation>上限</translation>
    </message>
    <message>
        <source>most</source>
        <translation>最多</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>⚠ %1: %2 of %3 sets in %4</source>
        <translation>⚠ %1：只用到 %4 的 %3 个组中的 %2 个</translation>
    </message>
    <message>
        <source>✗ %1: too much</source>
        <translation>✗ %1：过多</translation>
    </message>
</context>
<context>
    <name>Lanes</name>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
    <message>
        <source>conversion</source>
        <translation>转换</translation>
    </message>
    <message>
        <source>download</source>
        <translation>下载</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>upload</source>
        <translation>上传</translation>
    </message>
</context>
<context>
    <name>Language</name>
    <message>
        <source>&amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>L&amp;anguage</source>
        <translation>语言(&amp;A)</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>No font here has Chinese characters, so Loopscope stays in English. Install one (on Debian and Ubuntu: sudo apt install fonts-wqy-microhei), and start Loopscope again.</source>
        <translation>本机没有含汉字的字体，因此 Loopscope 仍使用英语。请安装一种（Debian 和 Ubuntu：sudo apt install fonts-wqy-microhei），然后重新启动 Loopscope。</translation>
    </message>
    <message>
        <source>Simplified &amp;Chinese (needs a font)</source>
        <translation>简体中文，需要字体(&amp;C)</translation>
    </message>
    <message>
        <source>The translation is missing from %1, so Loopscope stays in English. Install Loopscope again.</source>
        <translation>%1 中缺少翻译文件，因此 Loopscope 仍使用英语。请重新安装 Loopscope。</translation>
    </message>
</context>
<context>
    <name>MissingTools</name>
    <message>
        <source>C compiler</source>
        <translation>C 编译器</translation>
    </message>
    <message>
        <source>Install what is missing, then start Loopscope again. The rest works without it.</source>
        <translation>请安装缺少的部分，然后重新启动 Loopscope。其余功能不受影响。</translation>
    </message>
    <message>
        <source>Missing: %1</source>
        <translation>缺少：%1</translation>
    </message>
</context>
<context>
    <name>Profile</name>
    <message>
        <source>%1 of the kernel</source>
        <translation>占内核的 %1</translation>
    </message>
    <message>
        <source>%1 vs original</source>
        <translation>相对原始 %1</translation>
    </message>
    <message>
        <source>At least %1 (modelled) in %2 (measured)</source>
        <translation>%2（实测）内至少 %1（模型估算）</translation>
    </message>
    <message>
        <source>Bandwidth (modelled)</source>
        <translation>带宽（模型估算）</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Dispatch</source>
        <translation>派发</translation>
    </message>
    <message>
        <source>It converts an array, so its time is no part of the kernel&apos;s.</source>
        <translation>它用于转换数组，因此其时间不计入内核时间。</translation>
    </message>
    <message>
        <source>Median time of each dispatch in each variant</source>
        <translation>各变体中每个派发的时间中位数</translation>
    </message>
    <message>
        <source>Median time: %1. Calls: %2</source>
        <translation>时间中位数：%1。调用次数：%2</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>No cost of profiling shows, as the machine&apos;s speed varied more: %1</source>
        <translation>机器速度的波动更大，看不出性能剖析的开销：%1</translation>
    </message>
    <message>
        <source>Of all dispatches&apos; time, conversions aside.</source>
        <translation>占所有派发时间的比例，不含转换。</translation>
    </message>
    <message>
        <source>On the device&apos;s clock, summed over its calls: the median of the timed runs, and its spread. Medians need not add up to the kernel&apos;s.</source>
        <translation>按设备时钟计，各次调用之和：计时运行的中位数及其离散度。各中位数之和不一定等于内核的中位数。</translation>
    </message>
    <message>
        <source>Profiling costs %1 (%2): %3</source>
        <translation>性能剖析的开销为 %1（%2）：%3</translation>
    </message>
    <message>
        <source>Reads %1</source>
        <translation>读取 %1</translation>
    </message>
    <message>
        <source>Share of the kernel</source>
        <translation>占内核的比例</translation>
    </message>
    <message>
        <source>Speed against the original: %1. Steps compares with the step before.</source>
        <translation>相对原始代码的速度：%1。“步骤”视图是与上一步比较。</translation>
    </message>
    <message>
        <source>The bytes that its calls must read and write, counted from the code with each cell once a call, over the measured time. The memory moved at least that.</source>
        <translation>其各次调用必须读写的字节数（根据代码统计，每个元素每次调用计一次）除以实测时间。实际传输量不低于此。</translation>
    </message>
    <message>
        <source>The cost of profiling is within noise, a tie: %1</source>
        <translation>性能剖析的开销在噪声范围内，两者持平：%1</translation>
    </message>
    <message>
        <source>The cost of profiling was not measured.</source>
        <translation>未测量性能剖析的开销。</translation>
    </message>
    <message>
        <source>The runs are too noisy to tell the cost of profiling: %1</source>
        <translation>运行噪声过大，无法判断性能剖析的开销：%1</translation>
    </message>
    <message>
        <source>The size of the buffers that it uses.</source>
        <translation>它使用的缓冲区的大小。</translation>
    </message>
    <message>
        <source>This variant has no such dispatch. Here its arrays are written by %1.</source>
        <translation>此变体没有这个派发。在这里，它的数组由 %1 写入。</translation>
    </message>
    <message>
        <source>This variant has no such dispatch.</source>
        <translation>此变体没有这个派发。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Writes %1</source>
        <translation>写入 %1</translation>
    </message>
    <message>
        <source>conversion</source>
        <translation>转换</translation>
    </message>
    <message>
        <source>emulated</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>merged</source>
        <translation>已合并</translation>
    </message>
    <message>
        <source>on the host&apos;s clock a run takes %1 with time stamps and %2 without.</source>
        <translation>按主机时钟，带时间戳时一次运行用时 %1，不带时为 %2。</translation>
    </message>
    <message>
        <source>split</source>
        <translation>已拆分</translation>
    </message>
    <message>
        <source>whole kernel</source>
        <translation>整个内核</translation>
    </message>
    <message>
        <source>≥ %1 GB/s</source>
        <translation>≥ %1 GB/s</translation>
    </message>
    <message>
        <source>≥ %1 MB/s</source>
        <translation>≥ %1 MB/s</translation>
    </message>
</context>
<context>
    <name>Replay</name>
    <message>
        <source>original</source>
        <translation>原始代码</translation>
    </message>
</context>
<context>
    <name>Reports</name>
    <message>
        <source>Install your GPU&apos;s driver, or one that runs on the CPU: PoCL for OpenCL, Mesa&apos;s lavapipe for Vulkan.</source>
        <translation>请安装 GPU 驱动，或在 CPU 上运行的驱动：OpenCL 用 PoCL，Vulkan 用 Mesa 的 lavapipe。</translation>
    </message>
    <message>
        <source>The profile %1 cannot be read.</source>
        <translation>无法读取设备档案 %1。</translation>
    </message>
    <message>
        <source>This example needs a device that is not here: %1.</source>
        <translation>此示例需要本机没有的设备：%1。</translation>
    </message>
</context>
<context>
    <name>SearchFigures</name>
    <message>
        <source>%1 Against the %2: %3.</source>
        <translation>%1相对%2：%3。</translation>
    </message>
    <message>
        <source>%1 in a brief timing, %2</source>
        <translation>粗测 %1，%2</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>%1 shown</source>
        <translation>%1 当前</translation>
    </message>
    <message>
        <source>%1, after %2 of %3 s. %4</source>
        <translation>%1，已用 %2 s，共 %3 s。%4</translation>
    </message>
    <message>
        <source>Brief time</source>
        <translation>粗测时间</translation>
    </message>
    <message>
        <source>Build it with %1</source>
        <translation>请用 %1 构建</translation>
    </message>
    <message>
        <source>Candidate</source>
        <translation>候选方案</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Finalist</source>
        <translation>入围方案</translation>
    </message>
    <message>
        <source>Idea</source>
        <translation>思路</translation>
    </message>
    <message>
        <source>No candidate could be used, so the original stays, with %1. The first: %2</source>
        <translation>没有可用的候选方案，因此保留原始代码，用时 %1。第一个：%2</translation>
    </message>
    <message>
        <source>No candidate has a time.</source>
        <translation>所有候选方案都没有时间。</translation>
    </message>
    <message>
        <source>No schedule that was tried beats the original, which takes %1.</source>
        <translation>尝试过的调度都不如原始代码，后者用时 %1。</translation>
    </message>
    <message>
        <source>No steps</source>
        <translation>没有步骤</translation>
    </message>
    <message>
        <source>Nothing could be measured. %1</source>
        <translation>未能测量任何方案。%1</translation>
    </message>
    <message>
        <source>Nothing has a time yet.</source>
        <translation>还没有任何时间。</translation>
    </message>
    <message>
        <source>Nothing that was tried fits in %1 of code.</source>
        <translation>尝试过的方案的代码都超过 %1。</translation>
    </message>
    <message>
        <source>Only good for ranking</source>
        <translation>仅适合用于排名</translation>
    </message>
    <message>
        <source>Over the %1</source>
        <translation>相对%1</translation>
    </message>
    <message>
        <source>Refining the numbers</source>
        <translation>正在细调参数</translation>
    </message>
    <message>
        <source>Remembered from an earlier search.</source>
        <translation>沿用先前搜索的结果。</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Speed-up</source>
        <translation>加速比</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>正在开始</translation>
    </message>
    <message>
        <source>Stopped before anything was measured.</source>
        <translation>尚未测量任何方案就已停止。</translation>
    </message>
    <message>
        <source>Stopped before the finals, so nothing is confirmed. %1</source>
        <translation>在决赛前停止，因此没有得到确认的结果。%1</translation>
    </message>
    <message>
        <source>The best is %1, with %2.</source>
        <translation>最佳的是 %1，用时 %2。</translation>
    </message>
    <message>
        <source>The best so far is %1, with %2 in a brief timing.</source>
        <translation>目前最佳的是 %1，粗测 %2。</translation>
    </message>
    <message>
        <source>The finals failed, so nothing is confirmed. %1</source>
        <translation>决赛失败，因此没有得到确认的结果。%1</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Timing the finalists in turn</source>
        <translation>正在为入围方案轮流计时</translation>
    </message>
    <message>
        <source>Trying structures</source>
        <translation>正在尝试各种结构</translation>
    </message>
    <message>
        <source>Verified, and timed in turn</source>
        <translation>已验证，并轮流计时</translation>
    </message>
    <message>
        <source>brief time on %1</source>
        <translation>%1 上的粗测时间</translation>
    </message>
    <message>
        <source>dropped</source>
        <translation>已淘汰</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>limit %1</source>
        <translation>上限 %1</translation>
    </message>
    <message>
        <source>measuring…</source>
        <translation>测量中…</translation>
    </message>
    <message>
        <source>original at -O3</source>
        <translation>原始代码（-O3）</translation>
    </message>
    <message>
        <source>original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>remembered: %1</source>
        <translation>沿用：%1</translation>
    </message>
    <message>
        <source>size of the built code</source>
        <translation>构建后的代码大小</translation>
    </message>
    <message>
        <source>size of the source</source>
        <translation>源代码大小</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>too large</source>
        <translation>过大</translation>
    </message>
    <message>
        <source>too noisy</source>
        <translation>噪声过大</translation>
    </message>
    <message>
        <source>■ front</source>
        <translation>■ 前沿</translation>
    </message>
    <message>
        <source>★ best</source>
        <translation>★ 最佳</translation>
    </message>
    <message>
        <source>✗ %1 gave a wrong result and is left out. %2 %3</source>
        <translation>✗ %1 的结果错误，已排除。%2 %3</translation>
    </message>
    <message>
        <source>✗ wrong</source>
        <translation>✗ 错误</translation>
    </message>
</context>
<context>
    <name>SizeFigure</name>
    <message>
        <source>%1, %2% remainder</source>
        <translation>%1，余数部分占 %2%</translation>
    </message>
    <message>
        <source>Build time, when it went into the cache: %1</source>
        <translation>存入缓存时的构建时间：%1</translation>
    </message>
    <message>
        <source>Build time: %1</source>
        <translation>构建时间：%1</translation>
    </message>
    <message>
        <source>Build time</source>
        <translation>构建时间</translation>
    </message>
    <message>
        <source>Built code: %1 bytes</source>
        <translation>构建后的代码：%1 字节</translation>
    </message>
    <message>
        <source>Built code</source>
        <translation>构建后的代码</translation>
    </message>
    <message>
        <source>In remainder loops and partial tiles: %1 bytes</source>
        <translation>余数循环和不完整分块：%1 字节</translation>
    </message>
    <message>
        <source>Instructions: %1</source>
        <translation>指令数：%1</translation>
    </message>
    <message>
        <source>Instructions</source>
        <translation>指令</translation>
    </message>
    <message>
        <source>L1i</source>
        <translation>L1i</translation>
    </message>
    <message>
        <source>SPIR-V: %1 words</source>
        <translation>SPIR-V：%1 字</translation>
    </message>
    <message>
        <source>SPIR-V</source>
        <translation>SPIR-V</translation>
    </message>
    <message>
        <source>Source: %1 bytes</source>
        <translation>源代码：%1 字节</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Spills and reloads: %1</source>
        <translation>寄存器溢出与重载：%1</translation>
    </message>
    <message>
        <source>Spills</source>
        <translation>寄存器溢出</translation>
    </message>
    <message>
        <source>The instruction cache of one core: %1</source>
        <translation>单个核心的指令缓存：%1</translation>
    </message>
    <message>
        <source>The profile&apos;s budget: %1</source>
        <translation>设备档案的预算：%1</translation>
    </message>
    <message>
        <source>The smallest source that has failed to build there: %1</source>
        <translation>在那里构建失败过的最小源代码：%1</translation>
    </message>
    <message>
        <source>budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>measured size of the built code</source>
        <translation>构建后代码的实测大小</translation>
    </message>
    <message>
        <source>measured time of one build</source>
        <translation>一次构建的实测时间</translation>
    </message>
    <message>
        <source>not told</source>
        <translation>未报告</translation>
    </message>
    <message>
        <source>size of the generated source</source>
        <translation>生成的源代码的大小</translation>
    </message>
    <message>
        <source>the CPU&apos;s instructions in the kernel</source>
        <translation>内核中的 CPU 指令数</translation>
    </message>
    <message>
        <source>the CPU&apos;s instructions that spill or reload</source>
        <translation>用于寄存器溢出或重载的 CPU 指令数</translation>
    </message>
    <message>
        <source>words of SPIR-V, for Vulkan</source>
        <translation>SPIR-V 字数，用于 Vulkan</translation>
    </message>
</context>
<context>
    <name>Strides</name>
    <message>
        <source>%1, %2 cells apart</source>
        <translation>%1，相隔 %2 个元素</translation>
    </message>
    <message>
        <source>%1, coalesced</source>
        <translation>%1，合并访问</translation>
    </message>
    <message>
        <source>%1, not coalesced</source>
        <translation>%1，未合并访问</translation>
    </message>
    <message>
        <source>0, all share one cell</source>
        <translation>0，共用一个元素</translation>
    </message>
    <message>
        <source>varies</source>
        <translation>不固定</translation>
    </message>
</context>
<context>
    <name>SweepFigures</name>
    <message>
        <source>%1 GFLOP/s</source>
        <translation>%1 GFLOP/s</translation>
    </message>
    <message>
        <source>%1 M statements/s</source>
        <translation>%1 M 条语句/s</translation>
    </message>
    <message>
        <source>%1 misses (modelled), and the cache that the footprint fits</source>
        <translation>%1 缺失（模型估算），以及能容纳访存足迹的缓存</translation>
    </message>
    <message>
        <source>%1 misses (modelled)</source>
        <translation>%1 缺失（模型估算）</translation>
    </message>
    <message>
        <source>%1 misses (modelled, sampled)</source>
        <translation>%1 缺失（模型估算，采样）</translation>
    </message>
    <message>
        <source>%1 · with the caches %2</source>
        <translation>%1 · 按缓存 %2</translation>
    </message>
    <message>
        <source>Budget of %1: %2</source>
        <translation>%1 的预算：%2</translation>
    </message>
    <message>
        <source>Build log:
%1</source>
        <translation>构建日志：
%1</translation>
    </message>
    <message>
        <source>Build time</source>
        <translation>构建时间</translation>
    </message>
    <message>
        <source>Built earlier, in %1</source>
        <translation>先前已构建，用时 %1</translation>
    </message>
    <message>
        <source>Built in %1</source>
        <translation>构建用时 %1</translation>
    </message>
    <message>
        <source>Click or press Enter to take these values.</source>
        <translation>单击或按 Enter 采用这些值。</translation>
    </message>
    <message>
        <source>Code size (SPIR-V words)</source>
        <translation>代码大小（SPIR-V 字数）</translation>
    </message>
    <message>
        <source>Code size (binary)</source>
        <translation>代码大小（二进制）</translation>
    </message>
    <message>
        <source>Code size (source)</source>
        <translation>代码大小（源代码）</translation>
    </message>
    <message>
        <source>Footprint (modelled)</source>
        <translation>访存足迹（模型估算）</translation>
    </message>
    <message>
        <source>Footprint of a tile (modelled)</source>
        <translation>一个分块的访存足迹（模型估算）</translation>
    </message>
    <message>
        <source>Measured %1 times, in turn with its rivals</source>
        <translation>与其他接近的点轮流测量了 %1 次</translation>
    </message>
    <message>
        <source>Misses are modelled for the CPU, in sweeps over the size of a tile or of the problem.</source>
        <translation>只有在扫描分块大小或问题规模时，才为 CPU 估算缺失。</translation>
    </message>
    <message>
        <source>Modelled %1 misses: %2</source>
        <translation>模型估算的 %1 缺失：%2</translation>
    </message>
    <message>
        <source>Modelled footprint: %1, which fits %2</source>
        <translation>模型估算的访存足迹：%1，可放入 %2</translation>
    </message>
    <message>
        <source>Not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>Rate (higher is better)</source>
        <translation>速率（越高越好）</translation>
    </message>
    <message>
        <source>Rate, code size and build time against %1</source>
        <translation>速率、代码大小和构建时间随 %1 的变化</translation>
    </message>
    <message>
        <source>The same code as %1, whose timing it shares</source>
        <translation>代码与 %1 相同，共用其计时</translation>
    </message>
    <message>
        <source>Time (lower is better)</source>
        <translation>时间（越低越好）</translation>
    </message>
    <message>
        <source>Time and modelled cache misses against %1</source>
        <translation>时间和模型估算的缓存缺失随 %1 的变化</translation>
    </message>
    <message>
        <source>Time, code size and build time against %1</source>
        <translation>时间、代码大小和构建时间随 %1 的变化</translation>
    </message>
    <message>
        <source>Unchecked: there is no original, and the other variants are compared with this one.</source>
        <translation>未检查：没有原始代码，其他变体与此变体比较。</translation>
    </message>
    <message>
        <source>beyond %1</source>
        <translation>超出 %1</translation>
    </message>
</context>
<context>
    <name>Text</name>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 条。</translation>
    </message>
</context>
<context>
    <name>Units</name>
    <message>
        <source>%1 B</source>
        <translation>%1 B</translation>
    </message>
    <message>
        <source>%1 GiB</source>
        <translation>%1 GiB</translation>
    </message>
    <message>
        <source>%1 KiB</source>
        <translation>%1 KiB</translation>
    </message>
    <message>
        <source>%1 MiB</source>
        <translation>%1 MiB</translation>
    </message>
    <message>
        <source>%1 ms</source>
        <translation>%1 ms</translation>
    </message>
    <message>
        <source>%1 ns</source>
        <translation>%1 ns</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 s</translation>
    </message>
    <message>
        <source>%1 µs</source>
        <translation>%1 µs</translation>
    </message>
</context>
<context>
    <name>loopscope::views::AccessesView</name>
    <message>
        <source>%1 a second</source>
        <translation>每秒 %1 次</translation>
    </message>
    <message>
        <source>&amp;Accesses played:</source>
        <translation>已播放的访问(&amp;A)：</translation>
    </message>
    <message>
        <source>Accesses played</source>
        <translation>已播放的访问</translation>
    </message>
    <message>
        <source>Accesses</source>
        <translation>访问</translation>
    </message>
    <message>
        <source>Export as a PNG Series…</source>
        <translation>导出为 PNG 序列…</translation>
    </message>
    <message>
        <source>One Access Back</source>
        <translation>上一次访问</translation>
    </message>
    <message>
        <source>One Access On</source>
        <translation>下一次访问</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>Play or Pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Save as PNG or SVG…</source>
        <translation>另存为 PNG 或 SVG…</translation>
    </message>
    <message>
        <source>Simulated at %1, without vectors.</source>
        <translation>在 %1 下模拟，不使用向量。</translation>
    </message>
    <message>
        <source>Simulated without vectors.</source>
        <translation>模拟时不使用向量。</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>The lines in each set</source>
        <translation>每组的缓存行数</translation>
    </message>
    <message>
        <source>To the Next Miss</source>
        <translation>到下一次缺失</translation>
    </message>
    <message>
        <source>To the Start</source>
        <translation>回到开头</translation>
    </message>
    <message>
        <source>Toy cache: sets</source>
        <translation>示意缓存：组数</translation>
    </message>
    <message>
        <source>With one set, a line can go anywhere, and there are no conflicts.</source>
        <translation>只有一个组时，缓存行可放在任何位置，没有冲突。</translation>
    </message>
    <message>
        <source>line</source>
        <translation>行大小</translation>
    </message>
    <message>
        <source>ways</source>
        <translation>路数</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Advisor</name>
    <message>
        <source>Apply “%1”</source>
        <translation>应用“%1”</translation>
    </message>
    <message>
        <source>Disable Step</source>
        <translation>停用步骤</translation>
    </message>
    <message>
        <source>Force and See It Fail</source>
        <translation>强制执行，看它出错</translation>
    </message>
    <message>
        <source>Refused</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>Show Why</source>
        <translation>查看原因</translation>
    </message>
    <message>
        <source>Step %1, “%2”, does not apply.</source>
        <translation>第 %1 步“%2”无法应用。</translation>
    </message>
    <message>
        <source>Steps need a source that can be read.</source>
        <translation>步骤需要可读取的源代码。</translation>
    </message>
    <message>
        <source>The pinned variant no longer applies.</source>
        <translation>固定的变体已不再适用。</translation>
    </message>
    <message>
        <source>The reason is hidden until you answer the lesson&apos;s question.</source>
        <translation>回答课程的问题后才会显示原因。</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>“%1” does not apply.</source>
        <translation>“%1”不适用。</translation>
    </message>
    <message>
        <source>“%1” is not a step.</source>
        <translation>“%1”不是步骤。</translation>
    </message>
    <message>
        <source>✗ %1 — %2</source>
        <translation>✗ %1 — %2</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Banner</name>
    <message>
        <source>Dismiss (Esc)</source>
        <translation>关闭 (Esc)</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Looking for a repair…</source>
        <translation>正在寻找修复方案…</translation>
    </message>
    <message>
        <source>No repair was found.</source>
        <translation>未找到修复方案。</translation>
    </message>
    <message>
        <source>Notice</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Search for a repair</source>
        <translation>寻找修复方案</translation>
    </message>
</context>
<context>
    <name>loopscope::views::CacheFitView</name>
    <message>
        <source>Add the Steps</source>
        <translation>添加这些步骤</translation>
    </message>
    <message>
        <source>Figures shown</source>
        <translation>显示的数据</translation>
    </message>
    <message>
        <source>Fit Tiles to %1 (%2)</source>
        <translation>按 %1（%2）分块</translation>
    </message>
    <message>
        <source>Fit to Cache: propose tile sizes</source>
        <translation>适配缓存：建议分块大小</translation>
    </message>
    <message>
        <source>Fit to cache: %1</source>
        <translation>适配缓存：%1</translation>
    </message>
    <message>
        <source>GPU memory</source>
        <translation>GPU 内存</translation>
    </message>
    <message>
        <source>Looking for tile sizes</source>
        <translation>正在寻找分块大小</translation>
    </message>
    <message>
        <source>Nested Tiles for All Levels</source>
        <translation>为各级缓存做多级分块</translation>
    </message>
    <message>
        <source>No tiles to propose</source>
        <translation>没有可建议的分块</translation>
    </message>
    <message>
        <source>One iteration</source>
        <translation>一次迭代</translation>
    </message>
    <message>
        <source>Replace the Tiles</source>
        <translation>替换分块</translation>
    </message>
    <message>
        <source>Strides</source>
        <translation>步长</translation>
    </message>
    <message>
        <source>The cache model needs loops; this kernel was not lifted.</source>
        <translation>缓存模型需要循环；此内核未被提升为循环。</translation>
    </message>
    <message>
        <source>There is nothing to model until the source can be read.</source>
        <translation>源代码可读取之后才能建模。</translation>
    </message>
    <message>
        <source>Tick an OpenCL or Vulkan device, or choose a profile of one.</source>
        <translation>请勾选 OpenCL 或 Vulkan 设备，或选择此类设备的档案。</translation>
    </message>
    <message>
        <source>Whole loop</source>
        <translation>整个循环</translation>
    </message>
    <message>
        <source>fit to cache</source>
        <translation>适配缓存</translation>
    </message>
</context>
<context>
    <name>loopscope::views::CachesView</name>
    <message>
        <source>%1 The figures are still those of the caches before.</source>
        <translation>%1显示的仍是先前缓存的数据。</translation>
    </message>
    <message>
        <source>Accesses</source>
        <translation>访问</translation>
    </message>
    <message>
        <source>Caches (size:ways:line)</source>
        <translation>缓存（容量:路数:行大小）</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Misses</source>
        <translation>缺失</translation>
    </message>
    <message>
        <source>None are known. Type them, as in 32K:8:64,1M:16:64</source>
        <translation>缓存参数未知。请输入，例如 32K:8:64,1M:16:64</translation>
    </message>
    <message>
        <source>Other caches than those in force, as size:ways:line for each level. Leave it empty for this machine&apos;s, or the chosen profile&apos;s.</source>
        <translation>改用其他缓存，每级写成 容量:路数:行大小。留空则使用本机或所选设备档案的缓存。</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
    <message>
        <source>The profile&apos;s: %1</source>
        <translation>设备档案：%1</translation>
    </message>
    <message>
        <source>This machine&apos;s: %1</source>
        <translation>本机：%1</translation>
    </message>
    <message>
        <source>Those of %2: %1</source>
        <translation>%2 的缓存：%1</translation>
    </message>
    <message>
        <source>Views of the caches</source>
        <translation>缓存的各个视图</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ChartView</name>
    <message>
        <source>%1 (%2 in all)</source>
        <translation>%1（共 %2）</translation>
    </message>
    <message>
        <source>%1 (a check)</source>
        <translation>%1（检查结果）</translation>
    </message>
    <message>
        <source>%1 (a check, not a real build failure)</source>
        <translation>%1（这是检查结果，并非真正的构建失败）</translation>
    </message>
    <message>
        <source>Hidden until you have made your prediction.</source>
        <translation>作出预测后才会显示。</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>No device is chosen.</source>
        <translation>未选择设备。</translation>
    </message>
    <message>
        <source>Save as PNG, SVG or CSV…</source>
        <translation>另存为 PNG、SVG 或 CSV…</translation>
    </message>
    <message>
        <source>There is nothing to measure until the source can be read.</source>
        <translation>源代码可读取之后才能测量。</translation>
    </message>
    <message>
        <source>✗ profile check</source>
        <translation>✗ 档案检查</translation>
    </message>
    <message>
        <source>✗ profile</source>
        <translation>✗ 档案</translation>
    </message>
</context>
<context>
    <name>loopscope::views::CheckupPanel</name>
    <message>
        <source>Loopscope copies a small runner to the machine and speaks to it through your own ssh or adb. It opens no port and stores no password, so ssh has to log in with a key.</source>
        <translation>Loopscope 把一个小型运行器复制到该机器，并通过你自己的 ssh 或 adb 与它通信。它不开放端口，也不保存密码，因此 ssh 必须用密钥登录。</translation>
    </message>
    <message>
        <source>Result of the connection test</source>
        <translation>连接测试的结果</translation>
    </message>
</context>
<context>
    <name>loopscope::views::CodeSizeView</name>
    <message>
        <source>%1
Not connected: checked against its profile, without a driver.</source>
        <translation>%1
未连接：按其设备档案检查，不经过驱动。</translation>
    </message>
    <message>
        <source>%1, log scale</source>
        <translation>%1，对数刻度</translation>
    </message>
    <message>
        <source>(software)</source>
        <translation>（软件）</translation>
    </message>
    <message>
        <source>Fictional: %1</source>
        <translation>虚构：%1</translation>
    </message>
    <message>
        <source>Held to the profile %1.</source>
        <translation>按设备档案 %1 检查。</translation>
    </message>
    <message>
        <source>Measure of code size</source>
        <translation>代码大小的度量</translation>
    </message>
    <message>
        <source>✓ fits</source>
        <translation>✓ 符合</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ConnectionsButton</name>
    <message>
        <source>%1 is not available…</source>
        <translation>%1 不可用…</translation>
    </message>
    <message>
        <source>&amp;Connect a Server or Phone…</source>
        <translation>连接服务器或手机(&amp;C)…</translation>
    </message>
    <message>
        <source>All devices, and connected servers and phones</source>
        <translation>所有设备，以及已连接的服务器和手机</translation>
    </message>
    <message>
        <source>All devices</source>
        <translation>所有设备</translation>
    </message>
    <message>
        <source>Connecting to %1…</source>
        <translation>正在连接 %1…</translation>
    </message>
    <message>
        <source>It has no device.</source>
        <translation>它没有设备。</translation>
    </message>
    <message>
        <source>Reconnect %1</source>
        <translation>重新连接 %1</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ConnectionsDialog</name>
    <message>
        <source>%1 is removed. Its settings stay in the form until you leave it.</source>
        <translation>已移除 %1。离开表单之前，其设置仍保留在表单中。</translation>
    </message>
    <message>
        <source>%1 is saved, though a device failed the trial.</source>
        <translation>已保存 %1，但有设备未通过试运行。</translation>
    </message>
    <message>
        <source>%1 is saved.</source>
        <translation>已保存 %1。</translation>
    </message>
    <message>
        <source>%1 works, and is saved. Its devices are in the toolbar&apos;s menu of all devices.</source>
        <translation>%1 工作正常，已保存。它的设备在工具栏的“所有设备”菜单中。</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Test and Add</source>
        <translation>测试并添加(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Test and Save</source>
        <translation>测试并保存(&amp;T)</translation>
    </message>
    <message>
        <source>+ New machine</source>
        <translation>+ 新机器</translation>
    </message>
    <message>
        <source>Connected Devices</source>
        <translation>已连接的设备</translation>
    </message>
    <message>
        <source>Connected machines</source>
        <translation>已连接的机器</translation>
    </message>
    <message>
        <source>S&amp;top</source>
        <translation>停止(&amp;T)</translation>
    </message>
    <message>
        <source>Sa&amp;ve Untested</source>
        <translation>不测试直接保存(&amp;V)</translation>
    </message>
    <message>
        <source>The test failed, so nothing was saved.</source>
        <translation>测试失败，因此没有保存。</translation>
    </message>
    <message>
        <source>There is a machine %1 already. Give this one another name.</source>
        <translation>已有名为 %1 的机器。请另取一个名称。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::DeviceChooser</name>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>No device</source>
        <translation>没有设备</translation>
    </message>
</context>
<context>
    <name>loopscope::views::DeviceSchedules</name>
    <message>
        <source>&amp;Add the Shown Steps</source>
        <translation>添加当前步骤(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>Keep the window&apos;s steps for one device. Then change them there, for the next or for the default.</source>
        <translation>为某个设备保留窗口中的步骤。然后可在窗口中修改它们，用于下一个设备或作为默认。</translation>
    </message>
    <message>
        <source>Schedules for other devices</source>
        <translation>其他设备的调度</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Words in its name</source>
        <translation>名称中的词</translation>
    </message>
    <message>
        <source>add a schedule for a device</source>
        <translation>添加设备的调度</translation>
    </message>
    <message>
        <source>change a schedule for a device</source>
        <translation>更改设备的调度</translation>
    </message>
    <message>
        <source>remove a schedule for a device</source>
        <translation>移除设备的调度</translation>
    </message>
</context>
<context>
    <name>loopscope::views::DevicesView</name>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>Measure on All Devices</source>
        <translation>在所有设备上测量</translation>
    </message>
    <message>
        <source>No device is chosen.</source>
        <translation>未选择设备。</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>另存为 CSV…</translation>
    </message>
    <message>
        <source>Sizes</source>
        <translation>规模</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>There is nothing to measure until the source can be read.</source>
        <translation>源代码可读取之后才能测量。</translation>
    </message>
    <message>
        <source>activate a column for its details and build log</source>
        <translation>双击某列可查看详情和构建日志</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Document</name>
    <message>
        <source>This cannot be swept.</source>
        <translation>无法对此扫描。</translation>
    </message>
    <message>
        <source>add steps</source>
        <translation>添加步骤</translation>
    </message>
    <message>
        <source>delete step</source>
        <translation>删除步骤</translation>
    </message>
    <message>
        <source>disable step</source>
        <translation>停用步骤</translation>
    </message>
    <message>
        <source>edit step</source>
        <translation>编辑步骤</translation>
    </message>
    <message>
        <source>enable step</source>
        <translation>启用步骤</translation>
    </message>
    <message>
        <source>move step</source>
        <translation>移动步骤</translation>
    </message>
    <message>
        <source>pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>unpin</source>
        <translation>取消固定</translation>
    </message>
</context>
<context>
    <name>loopscope::views::EditMenu</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>重做(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>Cu&amp;t</source>
        <translation>剪切(&amp;T)</translation>
    </message>
    <message>
        <source>Select &amp;All</source>
        <translation>全选(&amp;A)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ExportDialog</name>
    <message>
        <source>%1 files (*.%2)</source>
        <translation>%1 文件 (*.%2)</translation>
    </message>
    <message>
        <source>%1 has these files already. Replace them?</source>
        <translation>%1 中已有这些文件。要替换吗？</translation>
    </message>
    <message>
        <source>%1 on %2 at %3: %4</source>
        <translation>%1，设备 %2，规模 %3：%4</translation>
    </message>
    <message>
        <source>%1, with the steps for %2</source>
        <translation>%1，使用 %2 的步骤</translation>
    </message>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Device</source>
        <translation>设备(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Replace</source>
        <translation>替换(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save…</source>
        <translation>保存(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Your file, with the nest replaced</source>
        <translation>你的文件，替换其中的循环嵌套(&amp;Y)</translation>
    </message>
    <message>
        <source>// SPIR-V, %1</source>
        <translation>// SPIR-V, %1</translation>
    </message>
    <message>
        <source>A CMake &amp;project, with a self-check</source>
        <translation>CMake 项目，含自检(&amp;P)</translation>
    </message>
    <message>
        <source>An &amp;HTML report</source>
        <translation>HTML 报告(&amp;H)</translation>
    </message>
    <message>
        <source>Checking against the original…</source>
        <translation>正在与原始代码核对…</translation>
    </message>
    <message>
        <source>Checking the export</source>
        <translation>正在检查导出内容</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Make the Folder %1 In</source>
        <translation>选择创建文件夹 %1 的位置</translation>
    </message>
    <message>
        <source>Nothing was saved. %1</source>
        <translation>没有保存任何内容。%1</translation>
    </message>
    <message>
        <source>Other steps on other devices</source>
        <translation>在其他设备上使用其他步骤</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>Put the file in the preview on the clipboard</source>
        <translation>把预览中的文件复制到剪贴板</translation>
    </message>
    <message>
        <source>Replace Files</source>
        <translation>替换文件</translation>
    </message>
    <message>
        <source>Saved to %1.</source>
        <translation>已保存到 %1。</translation>
    </message>
    <message>
        <source>The &amp;kernel alone</source>
        <translation>仅内核(&amp;K)</translation>
    </message>
    <message>
        <source>The check waits until you answer the lesson&apos;s question, or close the lesson.</source>
        <translation>检查要等到你回答课程的问题或关闭课程之后才进行。</translation>
    </message>
    <message>
        <source>The check was stopped. Choose what to export to start it again.</source>
        <translation>检查已停止。选择要导出的内容即可重新开始。</translation>
    </message>
    <message>
        <source>The report has the figures that the window has now, and needs no other file.</source>
        <translation>报告包含窗口中现有的数据，不需要其他文件。</translation>
    </message>
    <message>
        <source>Writing the report…</source>
        <translation>正在生成报告…</translation>
    </message>
    <message>
        <source>emulated, so there is no time</source>
        <translation>仿真，因此没有时间</translation>
    </message>
</context>
<context>
    <name>loopscope::views::FactorForm</name>
    <message>
        <source>A list such as 1, 2, 4. A span counts (1..8), strides (8..64..8) or doubles (1..64*2).</source>
        <translation>列表，例如 1, 2, 4。区间可以逐一递增（1..8）、按步长递增（8..64..8）或翻倍（1..64*2）。</translation>
    </message>
    <message>
        <source>Factor %1</source>
        <translation>因子 %1</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>因子</translation>
    </message>
    <message>
        <source>Values of factor %1</source>
        <translation>因子 %1 的取值</translation>
    </message>
    <message>
        <source>and</source>
        <translation>和</translation>
    </message>
    <message>
        <source>nothing else</source>
        <translation>无其他因子</translation>
    </message>
</context>
<context>
    <name>loopscope::views::FileMenu</name>
    <message>
        <source>%1 was not saved.</source>
        <translation>%1 未保存。</translation>
    </message>
    <message>
        <source>%1, from %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;New</source>
        <translation>新建(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>A document&apos;s name ends in .loopscope.</source>
        <translation>文档的名称须以 .loopscope 结尾。</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>C, C++ and OpenCL (*.c *.cpp *.cc *.cxx *.h *.cl)</source>
        <translation>C、C++ 和 OpenCL (*.c *.cpp *.cc *.cxx *.h *.cl)</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Documents, kernels and lessons (*.loopscope *.c *.cpp *.cc *.cxx *.h *.cl *.md)</source>
        <translation>文档、内核和课程 (*.loopscope *.c *.cpp *.cc *.cxx *.h *.cl *.md)</translation>
    </message>
    <message>
        <source>Loopscope document (*.loopscope)</source>
        <translation>Loopscope 文档 (*.loopscope)</translation>
    </message>
    <message>
        <source>Loopscope ended before it was saved. File ▸ Restore Unsaved Work keeps it until you choose.</source>
        <translation>Loopscope 在保存之前就退出了。在你做出选择之前，它会保留在“文件 ▸ 恢复未保存的工作”中。</translation>
    </message>
    <message>
        <source>New OpenCL &amp;Kernel</source>
        <translation>新建 OpenCL 内核(&amp;K)</translation>
    </message>
    <message>
        <source>Open &amp;Example</source>
        <translation>打开示例(&amp;E)</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Open S&amp;teps…</source>
        <translation>打开步骤(&amp;T)…</translation>
    </message>
    <message>
        <source>Open Steps</source>
        <translation>打开步骤</translation>
    </message>
    <message>
        <source>Open oneDNN &amp;Log…</source>
        <translation>打开 oneDNN 日志(&amp;L)…</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>OpenCL (*.cl)</source>
        <translation>OpenCL (*.cl)</translation>
    </message>
    <message>
        <source>Restore &amp;Unsaved Work</source>
        <translation>恢复未保存的工作(&amp;U)</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Sa&amp;ve Steps As…</source>
        <translation>步骤另存为(&amp;V)…</translation>
    </message>
    <message>
        <source>Save &amp;As…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Save Sour&amp;ce As…</source>
        <translation>源代码另存为(&amp;C)…</translation>
    </message>
    <message>
        <source>Save the changes to %1 and its steps?</source>
        <translation>要保存对 %1 及其步骤的更改吗？</translation>
    </message>
    <message>
        <source>Save the changes to %1?</source>
        <translation>要保存对 %1 的更改吗？</translation>
    </message>
    <message>
        <source>Save the steps for %1?</source>
        <translation>要保存 %1 的步骤吗？</translation>
    </message>
    <message>
        <source>Steps (*.sched)</source>
        <translation>步骤 (*.sched)</translation>
    </message>
    <message>
        <source>There is unsaved work on %1, from %2.</source>
        <translation>%1 有未保存的工作，时间为 %2。</translation>
    </message>
    <message>
        <source>Unsaved Changes</source>
        <translation>未保存的更改</translation>
    </message>
    <message>
        <source>With the &amp;Best Steps Found</source>
        <translation>带已找到的最佳步骤(&amp;B)</translation>
    </message>
    <message>
        <source>bf16 and int8 on &amp;AMX</source>
        <translation>AMX 上的 bf16 和 int8(&amp;A)</translation>
    </message>
    <message>
        <source>bf16 and int8 with &amp;Dot Products</source>
        <translation>用点积指令的 bf16 和 int8(&amp;D)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Files</name>
    <message>
        <source>%1 Your work is still here, and Save As can put it elsewhere.</source>
        <translation>%1你的工作仍在，可用“另存为”保存到别处。</translation>
    </message>
    <message>
        <source>%1 cannot be opened.</source>
        <translation>无法打开 %1。</translation>
    </message>
    <message>
        <source>%1 has changed on disk, and cannot be read.</source>
        <translation>%1 在磁盘上已更改，且无法读取。</translation>
    </message>
    <message>
        <source>%1 has changed on disk.</source>
        <translation>%1 在磁盘上已更改。</translation>
    </message>
    <message>
        <source>%1 holds no steps.</source>
        <translation>%1 中没有步骤。</translation>
    </message>
    <message>
        <source>%1 was not saved.</source>
        <translation>%1 未保存。</translation>
    </message>
    <message>
        <source>%1 was saved without some options.</source>
        <translation>%1 已保存，但略去了部分选项。</translation>
    </message>
    <message>
        <source>Line %1, “%2”: %3</source>
        <translation>第 %1 行“%2”：%3</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Part of %1 is left out. Saving keeps that part as a comment.</source>
        <translation>%1 的一部分已略去。保存时该部分会保留为注释。</translation>
    </message>
    <message>
        <source>Part of %1 is left out.</source>
        <translation>%1 的一部分已略去。</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Save as UTF-8</source>
        <translation>以 UTF-8 保存</translation>
    </message>
    <message>
        <source>The steps in %1 cannot be read.</source>
        <translation>无法读取 %1 中的步骤。</translation>
    </message>
    <message>
        <source>You have unsaved changes here. Reloading can be undone.</source>
        <translation>这里有未保存的更改。重新加载可以撤销。</translation>
    </message>
    <message>
        <source>load %1</source>
        <translation>加载 %1</translation>
    </message>
    <message>
        <source>restore unsaved work</source>
        <translation>恢复未保存的工作</translation>
    </message>
</context>
<context>
    <name>loopscope::views::GalleryDialog</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Example Gallery</source>
        <translation>示例库</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>No example has all of these words.</source>
        <translation>没有同时包含这些词的示例。</translation>
    </message>
    <message>
        <source>No steps: the kernel opens as written.</source>
        <translation>没有步骤：内核按原样打开。</translation>
    </message>
    <message>
        <source>Search the examples</source>
        <translation>搜索示例</translation>
    </message>
    <message>
        <source>Search titles, code and steps</source>
        <translation>搜索标题、代码和步骤</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
</context>
<context>
    <name>loopscope::views::HeatMapWidget</name>
    <message>
        <source>highest %1</source>
        <translation>最高 %1</translation>
    </message>
    <message>
        <source>lowest %1</source>
        <translation>最低 %1</translation>
    </message>
</context>
<context>
    <name>loopscope::views::HelpMenu</name>
    <message>
        <source>&amp;About Loopscope</source>
        <translation>关于 Loopscope(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Steps</source>
        <translation>步骤(&amp;S)</translation>
    </message>
    <message>
        <source>&lt;b&gt;Loopscope %1&lt;/b&gt;&lt;p&gt;Reshape a C loop nest step by step, and see what each step does to the code, its size, the caches and the time.&lt;p&gt;Free software under the GNU GPL, version 3. The code that it generates is yours.</source>
        <translation>&lt;b&gt;Loopscope %1&lt;/b&gt;&lt;p&gt;一步步变换 C 循环嵌套，观察每个步骤对代码、代码大小、缓存和时间的影响。&lt;p&gt;本程序是自由软件，采用 GNU GPL 第 3 版许可。它生成的代码归你所有。</translation>
    </message>
    <message>
        <source>About Loopscope</source>
        <translation>关于 Loopscope</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Example &amp;Gallery…</source>
        <translation>示例库(&amp;G)…</translation>
    </message>
    <message>
        <source>Example:</source>
        <translation>示例：</translation>
    </message>
    <message>
        <source>Help on This &amp;View</source>
        <translation>此视图的帮助(&amp;V)</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
</context>
<context>
    <name>loopscope::views::InstanceForm</name>
    <message>
        <source>About how many iterations each loop of the small instance has</source>
        <translation>小实例中每个循环大约的迭代次数</translation>
    </message>
    <message>
        <source>Shrink tiles</source>
        <translation>缩小分块</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>边长</translation>
    </message>
    <message>
        <source>Tiles as large as the whole instance would show nothing.</source>
        <translation>分块若与整个实例一样大，就什么也看不出来。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::IterationsView</name>
    <message>
        <source>Dependences</source>
        <translation>依赖</translation>
    </message>
    <message>
        <source>Drawn at %1.</source>
        <translation>按 %1 绘制。</translation>
    </message>
    <message>
        <source>Export as a PNG Series…</source>
        <translation>导出为 PNG 序列…</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Save as PNG, SVG or CSV…</source>
        <translation>另存为 PNG、SVG 或 CSV…</translation>
    </message>
    <message>
        <source>This is the order after “%1”, which is not among your steps.</source>
        <translation>这是“%1”之后的顺序，该步骤不在你的步骤之中。</translation>
    </message>
    <message>
        <source>This loop runs across, runs down, or stands at a value.</source>
        <translation>此循环可沿横向、沿纵向，或固定在某个值。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LaunchPanel</name>
    <message>
        <source>Global size</source>
        <translation>全局大小</translation>
    </message>
    <message>
        <source>Launch size</source>
        <translation>启动规模</translation>
    </message>
    <message>
        <source>Length of %1</source>
        <translation>%1 的长度</translation>
    </message>
    <message>
        <source>Lengths</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Local size</source>
        <translation>局部大小</translation>
    </message>
    <message>
        <source>Put the launch size in a comment above the kernel, so that it travels with the file</source>
        <translation>把启动规模写入内核上方的注释，使其随文件保存</translation>
    </message>
    <message>
        <source>Say how many elements lie behind each pointer, in place of what its loops tell</source>
        <translation>指定每个指针所指的元素个数，取代由循环推算的值</translation>
    </message>
    <message>
        <source>Size of %1</source>
        <translation>%1 的大小</translation>
    </message>
    <message>
        <source>The number of elements behind %1</source>
        <translation>%1 所指的元素个数</translation>
    </message>
    <message>
        <source>The width and height of %1, in texels</source>
        <translation>%1 的宽和高，以纹素计</translation>
    </message>
    <message>
        <source>The work-items along x, y and z: numbers, or C expressions of the kernel&apos;s integer parameters and macros</source>
        <translation>沿 x、y、z 的工作项数：数字，或由内核的整数参数和宏构成的 C 表达式</translation>
    </message>
    <message>
        <source>The work-items of one group along x, y and z: numbers or macros</source>
        <translation>一个工作组沿 x、y、z 的工作项数：数字或宏</translation>
    </message>
    <message>
        <source>Use Global Size %1</source>
        <translation>使用全局大小 %1</translation>
    </message>
    <message>
        <source>Use Local Size %1</source>
        <translation>使用局部大小 %1</translation>
    </message>
    <message>
        <source>What the kernel&apos;s guards and local arrays suggest</source>
        <translation>根据内核的边界检查和局部数组推测的值</translation>
    </message>
    <message>
        <source>Write into the Source</source>
        <translation>写入源代码</translation>
    </message>
    <message>
        <source>any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>change launch size</source>
        <translation>更改启动规模</translation>
    </message>
    <message>
        <source>inferred</source>
        <translation>自动推断</translation>
    </message>
    <message>
        <source>needed, as in %1</source>
        <translation>必填，例如 %1</translation>
    </message>
    <message>
        <source>needed: w, h</source>
        <translation>必填：w, h</translation>
    </message>
    <message>
        <source>needed</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>write launch size</source>
        <translation>写入启动规模</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LessonDeck</name>
    <message>
        <source>The picture has left the lesson&apos;s state. R brings it back.</source>
        <translation>画面已离开课程的状态。按 R 返回。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LessonPane</name>
    <message>
        <source>Back to the Lesson</source>
        <translation>返回课程</translation>
    </message>
    <message>
        <source>Close the lesson</source>
        <translation>关闭课程</translation>
    </message>
    <message>
        <source>Lesson</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Page of the lesson</source>
        <translation>课程的页</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Reveal without a Prediction</source>
        <translation>不作预测，直接揭晓</translation>
    </message>
    <message>
        <source>Text of the lesson</source>
        <translation>课程正文</translation>
    </message>
    <message>
        <source>You have left the lesson&apos;s state. The figures in its text are from before.</source>
        <translation>你已离开课程的状态。正文中的数字是离开之前的。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LessonSession</name>
    <message>
        <source>%1 cannot be opened.</source>
        <translation>无法打开 %1。</translation>
    </message>
    <message>
        <source>A step of this page does not apply here: %1</source>
        <translation>本页的一个步骤在本机上无法应用：%1</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>Part of %1 is left out.</source>
        <translation>%1 的部分内容被略去。</translation>
    </message>
    <message>
        <source>You can read on, but the figures for that device stay empty.</source>
        <translation>你可以继续阅读，但该设备的数字将保持空白。</translation>
    </message>
    <message>
        <source>Your prediction: %1</source>
        <translation>你的预测：%1</translation>
    </message>
    <message>
        <source>turn the page</source>
        <translation>翻页</translation>
    </message>
    <message>
        <source>✓ What happened: %1</source>
        <translation>✓ 实际结果：%1</translation>
    </message>
    <message>
        <source>✓ Your prediction: %1</source>
        <translation>✓ 你的预测：%1</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LessonsMenu</name>
    <message>
        <source>%1 is ready to hand out.</source>
        <translation>%1 已可以分发。</translation>
    </message>
    <message>
        <source>%1 was not saved.</source>
        <translation>%1 未保存。</translation>
    </message>
    <message>
        <source>&amp;Back to the Lesson</source>
        <translation>返回课程(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Close Lesson</source>
        <translation>关闭课程(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Make a Lesson of This Document…</source>
        <translation>将此文档制作成课程(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Next Page</source>
        <translation>下一页(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open Lesson…</source>
        <translation>打开课程(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Present</source>
        <translation>演示(&amp;P)</translation>
    </message>
    <message>
        <source>It has a page and a question for each step. Add your own words in any text editor.</source>
        <translation>每个步骤都有一页和一个问题。可以用任何文本编辑器加上你自己的讲解。</translation>
    </message>
    <message>
        <source>Lessons (*.md)</source>
        <translation>课程 (*.md)</translation>
    </message>
    <message>
        <source>No lessons are installed</source>
        <translation>未安装任何课程</translation>
    </message>
    <message>
        <source>Open It</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open Lesson</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>Pre&amp;vious Page</source>
        <translation>上一页(&amp;V)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LibraryPanel</name>
    <message>
        <source>AMX not used</source>
        <translation>未使用 AMX</translation>
    </message>
    <message>
        <source>Instruction cap</source>
        <translation>指令集上限</translation>
    </message>
    <message>
        <source>Measures again, with oneDNN held to these instructions and older ones</source>
        <translation>把 oneDNN 限制在这些及更早的指令上，重新测量</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Not measured yet.</source>
        <translation>尚未测量。</translation>
    </message>
    <message>
        <source>Stopped. Choose a cap to measure again.</source>
        <translation>已停止。选择一个上限即可重新测量。</translation>
    </message>
    <message>
        <source>The times are too noisy to compare.</source>
        <translation>时间噪声过大，无法比较。</translation>
    </message>
    <message>
        <source>The two tie, within the noise.</source>
        <translation>两者持平，差距在噪声范围内。</translation>
    </message>
    <message>
        <source>This step has %1 times oneDNN&apos;s speed.</source>
        <translation>此步骤的速度是 oneDNN 的 %1 倍。</translation>
    </message>
    <message>
        <source>This step</source>
        <translation>此步骤</translation>
    </message>
    <message>
        <source>Tick the CPU above to have oneDNN timed.</source>
        <translation>勾选上方的 CPU 即可为 oneDNN 计时。</translation>
    </message>
    <message>
        <source>Timing oneDNN under a cap</source>
        <translation>正在指令集上限下为 oneDNN 计时</translation>
    </message>
    <message>
        <source>because %1</source>
        <translation>因为%1</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>oneDNN takes %1 more, once, to reorder the weights.</source>
        <translation>oneDNN 重排权重另需 %1，只做一次。</translation>
    </message>
    <message>
        <source>oneDNN takes the weights as they are.</source>
        <translation>oneDNN 直接使用权重，无需重排。</translation>
    </message>
    <message>
        <source>oneDNN</source>
        <translation>oneDNN</translation>
    </message>
    <message>
        <source>✓ AMX used</source>
        <translation>✓ 使用了 AMX</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ListingView</name>
    <message>
        <source>C (*.c)</source>
        <translation>C (*.c)</translation>
    </message>
    <message>
        <source>C++ (*.cpp)</source>
        <translation>C++ (*.cpp)</translation>
    </message>
    <message>
        <source>Compiling…</source>
        <translation>正在编译…</translation>
    </message>
    <message>
        <source>Copy All</source>
        <translation>全部复制</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Save This Code…</source>
        <translation>保存此代码…</translation>
    </message>
    <message>
        <source>Text (*.txt)</source>
        <translation>文本 (*.txt)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LogDialog</name>
    <message>
        <source>%1 (%2 %)</source>
        <translation>%1（%2 %）</translation>
    </message>
    <message>
        <source>%1 The table is still that of the log before.</source>
        <translation>%1表格仍是上一份日志的内容。</translation>
    </message>
    <message>
        <source>&amp;Open a File…</source>
        <translation>打开文件(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Paste</source>
        <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
        <source>AMX</source>
        <translation>AMX</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Implementation</source>
        <translation>实现</translation>
    </message>
    <message>
        <source>Of all calls, as the log has them</source>
        <translation>所有调用之和，按日志所记</translation>
    </message>
    <message>
        <source>Open a oneDNN Log</source>
        <translation>打开 oneDNN 日志</translation>
    </message>
    <message>
        <source>Open as a &amp;Kernel</source>
        <translation>作为内核打开(&amp;K)</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>Primitive</source>
        <translation>原语</translation>
    </message>
    <message>
        <source>Primitives by time</source>
        <translation>按时间排序的原语</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Run your program with ONEDNN_VERBOSE=1, and open or paste what it prints. Other output may be mixed in.</source>
        <translation>用 ONEDNN_VERBOSE=1 运行你的程序，然后打开或粘贴其输出。其中可以混有其他输出。</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>This kernel has the primitive&apos;s shape, but is not all of it.</source>
        <translation>此内核与该原语形状相同，但并不包含其全部内容。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>oneDNN Log</source>
        <translation>oneDNN 日志</translation>
    </message>
    <message>
        <source>open a row of the log</source>
        <translation>打开日志中的一行</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LoopModel</name>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Fits</source>
        <translation>容纳</translation>
    </message>
    <message>
        <source>Iterations in one run of the loop</source>
        <translation>循环执行一遍的迭代次数</translation>
    </message>
    <message>
        <source>Iterations that were set apart. Steps apply to the main loop of this name.</source>
        <translation>被剥离出来的迭代。步骤作用于同名的主循环。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Loop</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>One run of the loop touches %1 (modelled).</source>
        <translation>循环执行一遍触及 %1（模型估算）。</translation>
    </message>
    <message>
        <source>One run of the loop touches at most %1 (modelled).</source>
        <translation>循环执行一遍最多触及 %1（模型估算）。</translation>
    </message>
    <message>
        <source>RAM</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>The nearest cache that holds all that one run of the loop touches (modelled)</source>
        <translation>能容纳循环执行一遍所触及的全部数据的最近一级缓存（模型估算）</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>parallel</source>
        <translation>并行</translation>
    </message>
    <message>
        <source>peeled</source>
        <translation>已剥离</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>sequential</source>
        <translation>串行</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
</context>
<context>
    <name>loopscope::views::LoopView</name>
    <message>
        <source>Drop it on a loop inside or around it to reorder, or on a sibling to fuse.</source>
        <translation>拖放到其内层或外层循环上可重排，拖放到同级循环上可融合。</translation>
    </message>
    <message>
        <source>Fuse with Next Loop</source>
        <translation>与下一个循环融合</translation>
    </message>
    <message>
        <source>Move Loop Inward</source>
        <translation>循环内移</translation>
    </message>
    <message>
        <source>Move Loop Outward</source>
        <translation>循环外移</translation>
    </message>
    <message>
        <source>Outlined: mapped automatically. Bind overrides it.</source>
        <translation>空心标记：自动映射。绑定（bind）可覆盖它。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::MachineForm</name>
    <message>
        <source> s</source>
        <translation> s</translation>
    </message>
    <message>
        <source>&amp;Launcher</source>
        <translation>启动器(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;More Settings</source>
        <translation>更多设置(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Serial number</source>
        <translation>序列号(&amp;S)</translation>
    </message>
    <message>
        <source>After this long without a word from the machine, the link counts as lost.</source>
        <translation>机器这么久没有任何消息，即视为连接已断开。</translation>
    </message>
    <message>
        <source>Android ND&amp;K</source>
        <translation>Android NDK(&amp;K)</translation>
    </message>
    <message>
        <source>As adb devices shows it</source>
        <translation>与 adb devices 显示的一致</translation>
    </message>
    <message>
        <source>Browse</source>
        <translation>浏览</translation>
    </message>
    <message>
        <source>Connect &amp;over</source>
        <translation>连接方式(&amp;O)</translation>
    </message>
    <message>
        <source>Cross-com&amp;piler</source>
        <translation>交叉编译器(&amp;P)</translation>
    </message>
    <message>
        <source>Ho&amp;st</source>
        <translation>主机(&amp;S)</translation>
    </message>
    <message>
        <source>Its folder; it builds the runner and the CPU kernels</source>
        <translation>其文件夹；用于构建运行器和 CPU 内核</translation>
    </message>
    <message>
        <source>None: one is copied</source>
        <translation>无：将复制一个过去</translation>
    </message>
    <message>
        <source>Optional, such as aarch64-linux-gnu-gcc</source>
        <translation>可选，例如 aarch64-linux-gnu-gcc</translation>
    </message>
    <message>
        <source>Runner t&amp;here</source>
        <translation>远端运行器(&amp;H)</translation>
    </message>
    <message>
        <source>Runner to cop&amp;y</source>
        <translation>要复制的运行器(&amp;Y)</translation>
    </message>
    <message>
        <source>Starts the runner, as in taskset f0</source>
        <translation>用于启动运行器，例如 taskset f0</translation>
    </message>
    <message>
        <source>T&amp;ime-out</source>
        <translation>超时(&amp;I)</translation>
    </message>
    <message>
        <source>The one that suits</source>
        <translation>自动选择合适的</translation>
    </message>
    <message>
        <source>adb: an Android phone</source>
        <translation>adb：Android 手机</translation>
    </message>
    <message>
        <source>me@xeon, or a name from ~/.ssh/config</source>
        <translation>me@xeon，或 ~/.ssh/config 中的名称</translation>
    </message>
    <message>
        <source>ssh: a server or a board</source>
        <translation>ssh：服务器或开发板</translation>
    </message>
</context>
<context>
    <name>loopscope::views::MainWindow</name>
    <message>
        <source>%1[*] – Loopscope</source>
        <translation>%1[*] – Loopscope</translation>
    </message>
    <message>
        <source>E&amp;xport…</source>
        <translation>导出(&amp;X)…</translation>
    </message>
    <message>
        <source>Field Reports</source>
        <translation>实战案例</translation>
    </message>
    <message>
        <source>More tools</source>
        <translation>更多工具</translation>
    </message>
    <message>
        <source>Search for a fast schedule (%1)</source>
        <translation>搜索快速的调度 (%1)</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Take the kernel or a report with you (%1)</source>
        <translation>导出内核或报告 (%1)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ManualWindow</name>
    <message>
        <source>%1 – Manual</source>
        <translation>%1 – 手册</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前进</translation>
    </message>
    <message>
        <source>Larger Text</source>
        <translation>放大文字</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Search results</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>Search the manual</source>
        <translation>搜索手册</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Sections found: %1</source>
        <translation>找到的章节数：%1</translation>
    </message>
    <message>
        <source>Smaller Text</source>
        <translation>缩小文字</translation>
    </message>
    <message>
        <source>The manual has no page or section %1.</source>
        <translation>手册中没有页面或章节 %1。</translation>
    </message>
    <message>
        <source>The manual is in English only.</source>
        <translation>手册只有英文版。</translation>
    </message>
    <message>
        <source>The manual is not in %1. Some systems leave out documentation when they install a package.</source>
        <translation>%1 中没有手册。有些系统在安装软件包时会略去文档。</translation>
    </message>
    <message>
        <source>This link leads outside the manual, so it is not opened: %1</source>
        <translation>此链接指向手册之外，因此不予打开：%1</translation>
    </message>
    <message>
        <source>Usual Text Size</source>
        <translation>默认文字大小</translation>
    </message>
</context>
<context>
    <name>loopscope::views::MatrixUnitView</name>
    <message>
        <source>AMX and dot products</source>
        <translation>AMX 与点积</translation>
    </message>
    <message>
        <source>Each thread does %1.</source>
        <translation>每个线程达到%1。</translation>
    </message>
    <message>
        <source>Every call packs its operands. If one is the same from call to call, as weights are, the step “constant” has it packed once.</source>
        <translation>每次调用都会打包操作数。如果某个操作数在各次调用间不变（如权重），可用步骤“constant”让它只打包一次。</translation>
    </message>
    <message>
        <source>For sums of bf16 or 8-bit products, add a step such as “amx i j k” or “dot k”; the menu of the summed loop offers both. A float kernel needs “precision A bf16” for each operand first. File ▸ Open Example has matrix products and convolutions with their steps.</source>
        <translation>对 bf16 或 8 位乘积的求和，可添加“amx i j k”或“dot k”之类的步骤；求和循环的菜单里两者都有。float 内核须先对每个操作数使用“precision A bf16”。“文件 ▸ 打开示例”中有带步骤的矩阵乘法和卷积。</translation>
    </message>
    <message>
        <source>It is measured only where the hardware runs the instructions.</source>
        <translation>只有硬件真正执行这些指令时才会测量。</translation>
    </message>
    <message>
        <source>Not measured yet</source>
        <translation>尚未测量</translation>
    </message>
    <message>
        <source>On the device %1</source>
        <translation>在设备 %1 上</translation>
    </message>
    <message>
        <source>Packing takes %1, once.</source>
        <translation>打包用时 %1，只做一次。</translation>
    </message>
    <message>
        <source>Packing</source>
        <translation>打包</translation>
    </message>
    <message>
        <source>Reached</source>
        <translation>已达到</translation>
    </message>
    <message>
        <source>Registers</source>
        <translation>寄存器</translation>
    </message>
    <message>
        <source>Run on the AMX Device</source>
        <translation>在 AMX 设备上运行</translation>
    </message>
    <message>
        <source>Share of the per-cycle peak</source>
        <translation>占每周期峰值的比例</translation>
    </message>
    <message>
        <source>The constant arrays need no packing.</source>
        <translation>常量数组无需打包。</translation>
    </message>
    <message>
        <source>The nominal peak of %1 is %2 operations a cycle.</source>
        <translation>%1 的标称峰值是每周期 %2 次运算。</translation>
    </message>
    <message>
        <source>The step has no time yet.</source>
        <translation>该步骤还没有时间。</translation>
    </message>
    <message>
        <source>There is nothing to measure until the source can be read.</source>
        <translation>源代码可读取之后才能测量。</translation>
    </message>
    <message>
        <source>These are the times of the fallback.</source>
        <translation>这些是后备代码的时间。</translation>
    </message>
    <message>
        <source>This step uses neither</source>
        <translation>此步骤两者都未使用</translation>
    </message>
    <message>
        <source>Where the processor lacks the instructions, a software model runs them</source>
        <translation>处理器没有这些指令时，由软件模型执行</translation>
    </message>
    <message>
        <source>With packing</source>
        <translation>含打包</translation>
    </message>
    <message>
        <source>Without</source>
        <translation>不含打包</translation>
    </message>
    <message>
        <source>emulated, so there is no time</source>
        <translation>仿真，因此没有时间</translation>
    </message>
    <message>
        <source>oneDNN</source>
        <translation>oneDNN</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Measurements</name>
    <message>
        <source>%1: %2…</source>
        <translation>%1：%2…</translation>
    </message>
    <message>
        <source>Building “%1” for %2…</source>
        <translation>正在为 %2 构建“%1”…</translation>
    </message>
    <message>
        <source>Checking “%1” on %2…</source>
        <translation>正在 %2 上检查“%1”…</translation>
    </message>
    <message>
        <source>Choosing sizes…</source>
        <translation>正在选择规模…</translation>
    </message>
    <message>
        <source>Connecting, to measure “%1” on %2…</source>
        <translation>正在连接，以便在 %2 上测量“%1”…</translation>
    </message>
    <message>
        <source>Cooling down before “%1” is timed on %2…</source>
        <translation>正在冷却，随后在 %2 上为“%1”计时…</translation>
    </message>
    <message>
        <source>Looking for devices…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Nothing can be measured.</source>
        <translation>无法进行任何测量。</translation>
    </message>
    <message>
        <source>Running the original to check “%1” on %2…</source>
        <translation>正在运行原始代码，以便在 %2 上检查“%1”…</translation>
    </message>
    <message>
        <source>This kernel runs only on OpenCL, and there is no such device.</source>
        <translation>此内核只能在 OpenCL 上运行，但没有这样的设备。</translation>
    </message>
    <message>
        <source>Timing “%1” on %2…</source>
        <translation>正在 %2 上为“%1”计时…</translation>
    </message>
    <message>
        <source>Waiting for your prediction…</source>
        <translation>正在等待你的预测…</translation>
    </message>
    <message>
        <source>building</source>
        <translation>正在构建</translation>
    </message>
    <message>
        <source>checking</source>
        <translation>正在检查</translation>
    </message>
    <message>
        <source>connecting</source>
        <translation>正在连接</translation>
    </message>
    <message>
        <source>cooling down</source>
        <translation>正在冷却</translation>
    </message>
    <message>
        <source>running the original</source>
        <translation>正在运行原始代码</translation>
    </message>
    <message>
        <source>timing</source>
        <translation>正在计时</translation>
    </message>
    <message>
        <source>waiting for another measurement</source>
        <translation>正在等待另一项测量</translation>
    </message>
    <message>
        <source>“%1” waits for another measurement on %2…</source>
        <translation>“%1”正在等待 %2 上的另一项测量…</translation>
    </message>
</context>
<context>
    <name>loopscope::views::MissesView</name>
    <message>
        <source>%1 %</source>
        <translation>%1 %</translation>
    </message>
    <message>
        <source>%1 capacity</source>
        <translation>容量缺失 %1</translation>
    </message>
    <message>
        <source>%1 cold</source>
        <translation>冷缺失 %1</translation>
    </message>
    <message>
        <source>%1 conflict</source>
        <translation>冲突缺失 %1</translation>
    </message>
    <message>
        <source>%1 of %2 accesses miss %3.
Cold, as the line is used for the first time: %4
Capacity, as too much was used in between: %5
Conflict, as only its set was full: %6</source>
        <translation>%2 次访问中有 %1 次在 %3 缺失。
冷缺失（缓存行首次使用）：%4
容量缺失（其间用到的数据太多）：%5
冲突缺失（只是所在的组已满）：%6</translation>
    </message>
    <message>
        <source>%1, %2</source>
        <translation>%1，%2</translation>
    </message>
    <message>
        <source>Adds this step</source>
        <translation>添加此步骤</translation>
    </message>
    <message>
        <source>All %1 accesses of one call of the CPU&apos;s code were simulated.</source>
        <translation>已模拟 CPU 代码一次调用的全部 %1 次访问。</translation>
    </message>
    <message>
        <source>Count Exactly</source>
        <translation>精确统计</translation>
    </message>
    <message>
        <source>Modelled, sampled</source>
        <translation>模型估算，采样</translation>
    </message>
    <message>
        <source>Modelled</source>
        <translation>模型估算</translation>
    </message>
    <message>
        <source>Sampled: %1 of the %2 accesses of one call of the CPU&apos;s code were simulated.</source>
        <translation>采样：CPU 代码的一次调用有 %2 次访问，模拟了其中 %1 次。</translation>
    </message>
    <message>
        <source>Simulates every access. A thousand million take some seconds.</source>
        <translation>模拟每一次访问。十亿次访问需要数秒。</translation>
    </message>
    <message>
        <source>Simulating every access</source>
        <translation>正在模拟每一次访问</translation>
    </message>
    <message>
        <source>Simulating, once nothing is being timed…</source>
        <translation>等计时结束后开始模拟…</translation>
    </message>
    <message>
        <source>Simulating…</source>
        <translation>正在模拟…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>The cache model needs loops; this kernel was not lifted.</source>
        <translation>缓存模型需要循环；此内核未被提升为循环。</translation>
    </message>
    <message>
        <source>With “%1”, %2.</source>
        <translation>使用“%1”后，%2。</translation>
    </message>
    <message>
        <source>capacity</source>
        <translation>容量缺失</translation>
    </message>
    <message>
        <source>cold</source>
        <translation>冷缺失</translation>
    </message>
    <message>
        <source>conflict</source>
        <translation>冲突缺失</translation>
    </message>
    <message>
        <source>misses of one call · colours are the kinds&apos; shares · % of the accesses that miss</source>
        <translation>一次调用的缺失数 · 颜色表示各类缺失的占比 · % 为缺失率</translation>
    </message>
</context>
<context>
    <name>loopscope::views::OptionsDialog</name>
    <message>
        <source> s</source>
        <translation> s</translation>
    </message>
    <message>
        <source>&amp;Caches</source>
        <translation>缓存(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Include folders (-I)</source>
        <translation>头文件目录 (-&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Macros (-D)</source>
        <translation>宏 (-&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Sustain for</source>
        <translation>持续运行(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Threads for parallel loops</source>
        <translation>并行循环的线程数(&amp;T)</translation>
    </message>
    <message>
        <source>A rest before each series of timed runs, for a device that heats up</source>
        <translation>每组计时运行之前先休息，适用于会发热的设备</translation>
    </message>
    <message>
        <source>Add a folder</source>
        <translation>添加文件夹</translation>
    </message>
    <message>
        <source>Cold: emptied before each run</source>
        <translation>冷：每次运行前清空</translation>
    </message>
    <message>
        <source>Compiler &amp;flags</source>
        <translation>编译选项(&amp;F)</translation>
    </message>
    <message>
        <source>Cool-&amp;down</source>
        <translation>冷却(&amp;L)</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Every core</source>
        <translation>所有核心</translation>
    </message>
    <message>
        <source>Include Folder</source>
        <translation>头文件目录</translation>
    </message>
    <message>
        <source>Load %1</source>
        <translation>加载 %1</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>NumPy array (*.npy)</source>
        <translation>NumPy 数组 (*.npy)</translation>
    </message>
    <message>
        <source>One a line, such as N=100</source>
        <translation>每行一个，例如 N=100</translation>
    </message>
    <message>
        <source>One folder a line</source>
        <translation>每行一个文件夹</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Running</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Runs at least this long, and reports the burst and the sustained time</source>
        <translation>至少运行这么久，并报告突发时间和持续时间</translation>
    </message>
    <message>
        <source>Test data, or a .npy file</source>
        <translation>测试数据，或 .npy 文件</translation>
    </message>
    <message>
        <source>Test data, or a number</source>
        <translation>测试数据，或一个数</translation>
    </message>
    <message>
        <source>The value of %1 must be a number, such as 1.5.</source>
        <translation>%1 的值必须是数字，例如 1.5。</translation>
    </message>
    <message>
        <source>There is no file %1.</source>
        <translation>没有文件 %1。</translation>
    </message>
    <message>
        <source>Until the time is steady</source>
        <translation>直到时间稳定</translation>
    </message>
    <message>
        <source>Warm: as the run before has left them</source>
        <translation>热：保持上次运行留下的状态</translation>
    </message>
    <message>
        <source>change options</source>
        <translation>更改选项</translation>
    </message>
</context>
<context>
    <name>loopscope::views::PageView</name>
    <message>
        <source>Page of the manual</source>
        <translation>手册页面</translation>
    </message>
</context>
<context>
    <name>loopscope::views::PinnedView</name>
    <message>
        <source>%1: pinned %2, shown %3  %4</source>
        <translation>%1：固定 %2，当前 %3  %4</translation>
    </message>
    <message>
        <source>Pin a step to keep it here while you try others.</source>
        <translation>固定一个步骤，尝试其他步骤时它会留在这里。</translation>
    </message>
    <message>
        <source>Pinned: %1</source>
        <translation>已固定：%1</translation>
    </message>
    <message>
        <source>Unpin</source>
        <translation>取消固定</translation>
    </message>
    <message>
        <source>not timed</source>
        <translation>未计时</translation>
    </message>
    <message>
        <source>the original</source>
        <translation>原始代码</translation>
    </message>
</context>
<context>
    <name>loopscope::views::PlotCanvas</name>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>SVG picture (*.svg)</source>
        <translation>SVG 图片 (*.svg)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Presentation</name>
    <message>
        <source>A digit predicts · → reveals · B blanks · Esc leaves</source>
        <translation>按数字键预测 · → 揭晓 · B 黑屏 · Esc 退出</translation>
    </message>
    <message>
        <source>Picture of the slide</source>
        <translation>幻灯片的图</translation>
    </message>
    <message>
        <source>Presentation</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Text of the slide</source>
        <translation>幻灯片正文</translation>
    </message>
    <message>
        <source>Title of the slide</source>
        <translation>幻灯片标题</translation>
    </message>
    <message>
        <source>← → turn · T hides the text · + − zoom · B blanks · Esc leaves</source>
        <translation>← → 翻页 · T 隐藏文字 · + − 缩放 · B 黑屏 · Esc 退出</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ProfileChooser</name>
    <message>
        <source>%1 (cannot be read)</source>
        <translation>%1（无法读取）</translation>
    </message>
    <message>
        <source>%1 [%2]</source>
        <translation>%1 [%2]</translation>
    </message>
    <message>
        <source>Check the kernel for a device that is not connected</source>
        <translation>针对未连接的设备检查内核</translation>
    </message>
    <message>
        <source>Device profile</source>
        <translation>设备档案</translation>
    </message>
    <message>
        <source>Each device keeps to its own limits, and to its own profile if it has one</source>
        <translation>每个设备遵守自身的限制；若有自己的档案，也遵守该档案</translation>
    </message>
    <message>
        <source>Fictional</source>
        <translation>虚构</translation>
    </message>
    <message>
        <source>No profile</source>
        <translation>无设备档案</translation>
    </message>
    <message>
        <source>The kernel is held to the limits and the budget of %1.</source>
        <translation>内核须符合 %1 的限制和预算。</translation>
    </message>
    <message>
        <source>View and Edit Profiles…</source>
        <translation>查看和编辑设备档案…</translation>
    </message>
    <message>
        <source>choose profile</source>
        <translation>选择设备档案</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ProfileDialog</name>
    <message>
        <source>&amp;Delete…</source>
        <translation>删除(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;New</source>
        <translation>新建(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Use This Profile</source>
        <translation>使用此档案(&amp;U)</translation>
    </message>
    <message>
        <source>A &amp;Copy of This One…</source>
        <translation>此档案的副本(&amp;C)…</translation>
    </message>
    <message>
        <source>Add a Profile</source>
        <translation>添加设备档案</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Delete %1?</source>
        <translation>要删除 %1 吗？</translation>
    </message>
    <message>
        <source>Device Profiles</source>
        <translation>设备档案</translation>
    </message>
    <message>
        <source>Device profiles (*.profile);;All files (*)</source>
        <translation>设备档案 (*.profile);;所有文件 (*)</translation>
    </message>
    <message>
        <source>From a &amp;File…</source>
        <translation>来自文件(&amp;F)…</translation>
    </message>
    <message>
        <source>It comes with Loopscope. Saving makes a copy of your own, which takes its place.</source>
        <translation>这是 Loopscope 自带的档案。保存时会生成你自己的副本来取代它。</translation>
    </message>
    <message>
        <source>Line %1: %2</source>
        <translation>第 %1 行：%2</translation>
    </message>
    <message>
        <source>New Profile</source>
        <translation>新建设备档案</translation>
    </message>
    <message>
        <source>Profiles</source>
        <translation>档案</translation>
    </message>
    <message>
        <source>Replace your profile %1?</source>
        <translation>要替换你的设备档案 %1 吗？</translation>
    </message>
    <message>
        <source>Save your changes to %1?</source>
        <translation>要保存对 %1 的更改吗？</translation>
    </message>
    <message>
        <source>The name of its file:</source>
        <translation>文件名：</translation>
    </message>
    <message>
        <source>The profile&apos;s text</source>
        <translation>档案的文本</translation>
    </message>
    <message>
        <source>What %1 Reports</source>
        <translation>%1 报告的内容</translation>
    </message>
    <message>
        <source>✓ %1, with a budget of %2.</source>
        <translation>✓ %1，预算为 %2。</translation>
    </message>
    <message>
        <source>✓ %1, with no budget for code.</source>
        <translation>✓ %1，没有代码预算。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ProfileView</name>
    <message>
        <source>%1, on %2</source>
        <translation>%1，在 %2 上</translation>
    </message>
    <message>
        <source>. Events left out of this long run: %1</source>
        <translation>。这次运行较长，略去的事件数：%1</translation>
    </message>
    <message>
        <source>A profile needs an OpenCL or Vulkan device.</source>
        <translation>性能剖析需要 OpenCL 或 Vulkan 设备。</translation>
    </message>
    <message>
        <source>An emulated device gives no times.</source>
        <translation>仿真设备不提供时间。</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>Chrome trace (*.json)</source>
        <translation>Chrome 跟踪文件 (*.json)</translation>
    </message>
    <message>
        <source>Details and Build Log…</source>
        <translation>详情和构建日志…</translation>
    </message>
    <message>
        <source>Dispatches</source>
        <translation>派发</translation>
    </message>
    <message>
        <source>From before the latest change. %1</source>
        <translation>这是最近一次更改之前的数据。%1</translation>
    </message>
    <message>
        <source>One single run on %1, by the device&apos;s clock, so its times differ from the medians</source>
        <translation>%1 上的单次运行，按设备时钟计，因此其时间与中位数不同</translation>
    </message>
    <message>
        <source>Press Profile (F8) to time each dispatch of each step.</source>
        <translation>按“性能剖析”(F8)，为每个步骤的每个派发计时。</translation>
    </message>
    <message>
        <source>Profile every step anew (F8)</source>
        <translation>重新剖析每个步骤 (F8)</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能剖析</translation>
    </message>
    <message>
        <source>Profiling “%1”</source>
        <translation>正在剖析“%1”</translation>
    </message>
    <message>
        <source>Profiling</source>
        <translation>正在剖析</translation>
    </message>
    <message>
        <source>Profiling…</source>
        <translation>正在剖析…</translation>
    </message>
    <message>
        <source>Save Heat Map…</source>
        <translation>保存热力图…</translation>
    </message>
    <message>
        <source>Save Table…</source>
        <translation>保存表格…</translation>
    </message>
    <message>
        <source>Save Timeline…</source>
        <translation>保存时间线…</translation>
    </message>
    <message>
        <source>Save Trace for Perfetto…</source>
        <translation>保存 Perfetto 跟踪文件…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Show the Whole Run</source>
        <translation>显示整次运行</translation>
    </message>
    <message>
        <source>This device gave no timeline.</source>
        <translation>此设备没有提供时间线。</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>a software device, which says nothing about a GPU</source>
        <translation>软件设备，不能说明 GPU 的情况</translation>
    </message>
    <message>
        <source>kernel %1</source>
        <translation>内核 %1</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Recovery</name>
    <message>
        <source>Another window has restored or discarded it.</source>
        <translation>另一个窗口已将其恢复或丢弃。</translation>
    </message>
    <message>
        <source>Part of the work on %1 is left out.</source>
        <translation>%1 的部分工作已略去。</translation>
    </message>
    <message>
        <source>The folder %1 cannot be written to.</source>
        <translation>无法写入文件夹 %1。</translation>
    </message>
    <message>
        <source>The work on %1 cannot be restored.</source>
        <translation>无法恢复 %1 的工作。</translation>
    </message>
    <message>
        <source>There is no folder for it: set HOME or XDG_STATE_HOME.</source>
        <translation>没有可用的文件夹：请设置 HOME 或 XDG_STATE_HOME。</translation>
    </message>
    <message>
        <source>Unsaved work would not survive a crash.</source>
        <translation>程序崩溃时，未保存的工作将会丢失。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::RegisterMap</name>
    <message>
        <source>columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>each row</source>
        <translation>每一行</translation>
    </message>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>products</source>
        <translation>乘积</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>sums</source>
        <translation>累加和</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ResultView</name>
    <message>
        <source>Assembly</source>
        <translation>汇编</translation>
    </message>
    <message>
        <source>C</source>
        <translation>C</translation>
    </message>
    <message>
        <source>Kind of code</source>
        <translation>代码种类</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>循环</translation>
    </message>
</context>
<context>
    <name>loopscope::views::RooflinePlot</name>
    <message>
        <source>%1 %2 GB/s</source>
        <translation>%1 %2 GB/s</translation>
    </message>
    <message>
        <source>%1 GFLOP/s, measured: %2</source>
        <translation>%1 GFLOP/s，实测：%2</translation>
    </message>
    <message>
        <source>GFLOP/s, measured on a software device</source>
        <translation>GFLOP/s，软件设备上实测</translation>
    </message>
    <message>
        <source>GFLOP/s, measured</source>
        <translation>GFLOP/s，实测</translation>
    </message>
    <message>
        <source>Modelled traffic from %1: %2</source>
        <translation>模型估算的 %1 流量：%2</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>屋顶线</translation>
    </message>
    <message>
        <source>operations for each byte from %1, modelled</source>
        <translation>来自 %1 的每字节对应的运算次数，模型估算</translation>
    </message>
    <message>
        <source>peak %1 GFLOP/s in %2</source>
        <translation>%2 峰值 %1 GFLOP/s</translation>
    </message>
</context>
<context>
    <name>loopscope::views::RooflineView</name>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Measure the Roofs Again</source>
        <translation>重新测量性能上限</translation>
    </message>
    <message>
        <source>Measure the Roofs</source>
        <translation>测量性能上限</translation>
    </message>
    <message>
        <source>Measuring the device&apos;s peak rate and bandwidths. That takes some seconds, once.</source>
        <translation>正在测量设备的峰值速率和带宽。需要数秒，只做一次。</translation>
    </message>
    <message>
        <source>Measuring the roofs</source>
        <translation>正在测量性能上限</translation>
    </message>
    <message>
        <source>Save as PNG, SVG or CSV…</source>
        <translation>另存为 PNG、SVG 或 CSV…</translation>
    </message>
    <message>
        <source>Steps with no traffic from there stand at the right edge.</source>
        <translation>在那一级没有流量的步骤画在最右侧。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>The roofs are those of %1 threads together.</source>
        <translation>这是 %1 个线程合计的性能上限。</translation>
    </message>
    <message>
        <source>The roofs are those of one thread.</source>
        <translation>这是单线程的性能上限。</translation>
    </message>
    <message>
        <source>The roofs of this device have not been measured.</source>
        <translation>尚未测量此设备的性能上限。</translation>
    </message>
    <message>
        <source>The steps are left out until %1 is the only CPU that is ticked, with its own caches.</source>
        <translation>只有当 %1 是唯一勾选的 CPU 且使用其自身的缓存时，才显示各步骤。</translation>
    </message>
    <message>
        <source>The steps are left out while other caches than this machine&apos;s are chosen.</source>
        <translation>选用的不是本机缓存时，不显示各步骤。</translation>
    </message>
    <message>
        <source>The traffic counts each cell once, so it is a lower bound.</source>
        <translation>流量中每个元素只计一次，因此是下界。</translation>
    </message>
    <message>
        <source>Tick %1 above to have the steps timed on it.</source>
        <translation>勾选上方的 %1 即可在其上为各步骤计时。</translation>
    </message>
    <message>
        <source>Traffic from</source>
        <translation>流量来源</translation>
    </message>
    <message>
        <source>the most telling level</source>
        <translation>最能说明问题的一级</translation>
    </message>
    <message>
        <source>“%1” has no floating-point operations that can be counted, so it has no place here. Its traffic: %2.</source>
        <translation>“%1”没有可统计的浮点运算，因此无法画在此图中。其流量：%2。</translation>
    </message>
    <message>
        <source>“%1” has no place here. %2</source>
        <translation>“%1”无法画在此图中。%2</translation>
    </message>
    <message>
        <source>“%1” runs at %2 GFLOP/s: %3.</source>
        <translation>“%1”的速率为 %2 GFLOP/s：%3。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::RunBar</name>
    <message>
        <source>A step, or the shape of a loaded array, has fixed this size.</source>
        <translation>此规模已由某个步骤或所加载数组的形状固定。</translation>
    </message>
    <message>
        <source>Choose sizes at which the original takes about 0.1 s</source>
        <translation>选择使原始代码用时约 0.1 s 的规模</translation>
    </message>
    <message>
        <source>Default S&amp;izes</source>
        <translation>默认规模(&amp;I)</translation>
    </message>
    <message>
        <source>Measure on %1</source>
        <translation>在 %1 上测量</translation>
    </message>
    <message>
        <source>Options: include folders, macros, compiler flags, threads and data</source>
        <translation>选项：头文件目录、宏、编译选项、线程和数据</translation>
    </message>
    <message>
        <source>Size %1</source>
        <translation>规模 %1</translation>
    </message>
    <message>
        <source>Sizes and Devices</source>
        <translation>规模和设备</translation>
    </message>
    <message>
        <source>The size at which times and cache fit are found</source>
        <translation>计时和分析缓存容纳时所用的规模</translation>
    </message>
    <message>
        <source>change size</source>
        <translation>更改规模</translation>
    </message>
    <message>
        <source>default sizes</source>
        <translation>默认规模</translation>
    </message>
</context>
<context>
    <name>loopscope::views::RunMenu</name>
    <message>
        <source>&amp;Measure Again</source>
        <translation>重新测量(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Options…</source>
        <translation>选项(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Stop Measuring</source>
        <translation>停止测量(&amp;S)</translation>
    </message>
    <message>
        <source>Co&amp;ld Caches</source>
        <translation>冷缓存(&amp;L)</translation>
    </message>
    <message>
        <source>Co&amp;nnected Devices…</source>
        <translation>已连接的设备(&amp;N)…</translation>
    </message>
    <message>
        <source>Device Pro&amp;files…</source>
        <translation>设备档案(&amp;F)…</translation>
    </message>
    <message>
        <source>Si&amp;zes and Devices</source>
        <translation>规模和设备(&amp;Z)</translation>
    </message>
    <message>
        <source>change options</source>
        <translation>更改选项</translation>
    </message>
</context>
<context>
    <name>loopscope::views::SeriesDialog</name>
    <message>
        <source>%1 cannot be written: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>%1, of the earlier series, cannot be removed.</source>
        <translation>无法删除先前序列中的 %1。</translation>
    </message>
    <message>
        <source>&amp;Browse…</source>
        <translation>浏览(&amp;B)…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Folder:</source>
        <translation>文件夹(&amp;F)：</translation>
    </message>
    <message>
        <source>&amp;Name:</source>
        <translation>名称(&amp;N)：</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>Choose a folder.</source>
        <translation>请选择文件夹。</translation>
    </message>
    <message>
        <source>End of the range</source>
        <translation>范围的终点</translation>
    </message>
    <message>
        <source>Export as a PNG Series</source>
        <translation>导出为 PNG 序列</translation>
    </message>
    <message>
        <source>Folder for the Frames</source>
        <translation>存放各帧的文件夹</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Frames written: %1 of %2.</source>
        <translation>已写入 %1 帧，共 %2 帧。</translation>
    </message>
    <message>
        <source>Frames written</source>
        <translation>已写入的帧</translation>
    </message>
    <message>
        <source>Frames: %1, from %2 to %3</source>
        <translation>共 %1 帧，从 %2 到 %3</translation>
    </message>
    <message>
        <source>Height in pixels</source>
        <translation>高度（像素）</translation>
    </message>
    <message>
        <source>How far the animation goes on from one frame to the next</source>
        <translation>相邻两帧之间动画前进多少</translation>
    </message>
    <message>
        <source>Name of the files</source>
        <translation>文件名</translation>
    </message>
    <message>
        <source>Replace the Series</source>
        <translation>替换序列</translation>
    </message>
    <message>
        <source>S&amp;tride:</source>
        <translation>间隔(&amp;T)：</translation>
    </message>
    <message>
        <source>Size in &amp;pixels:</source>
        <translation>像素尺寸(&amp;P)：</translation>
    </message>
    <message>
        <source>Start of the range</source>
        <translation>范围的起点</translation>
    </message>
    <message>
        <source>Stride</source>
        <translation>间隔</translation>
    </message>
    <message>
        <source>The export was stopped.</source>
        <translation>导出已停止。</translation>
    </message>
    <message>
        <source>The files need a name without a slash.</source>
        <translation>文件名不能为空，也不能含斜杠。</translation>
    </message>
    <message>
        <source>The folder %1 cannot be made: %2</source>
        <translation>无法创建文件夹 %1：%2</translation>
    </message>
    <message>
        <source>The folder has a series of this name already, from %1 to %2. Replace all of its files?</source>
        <translation>文件夹中已有同名序列，从 %1 到 %2。要替换其全部文件吗？</translation>
    </message>
    <message>
        <source>The range ends before it starts.</source>
        <translation>范围的终点在起点之前。</translation>
    </message>
    <message>
        <source>The series is in %1.</source>
        <translation>序列已保存在 %1。</translation>
    </message>
    <message>
        <source>There is not enough memory for a picture of this size.</source>
        <translation>内存不足，无法生成这么大的图片。</translation>
    </message>
    <message>
        <source>Width in pixels</source>
        <translation>宽度（像素）</translation>
    </message>
</context>
<context>
    <name>loopscope::views::SourceView</name>
    <message>
        <source>// Inferred around your loops:</source>
        <translation>// 根据你的循环推断：</translation>
    </message>
    <message>
        <source>A header is missing.</source>
        <translation>缺少头文件。</translation>
    </message>
    <message>
        <source>Choose Its Folder…</source>
        <translation>选择其文件夹…</translation>
    </message>
    <message>
        <source>Choose a nest</source>
        <translation>选择循环嵌套</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Cut</source>
        <translation>剪切</translation>
    </message>
    <message>
        <source>Explore This Nest (%1)</source>
        <translation>探索此循环嵌套（%1）</translation>
    </message>
    <message>
        <source>Include Folder</source>
        <translation>头文件目录</translation>
    </message>
    <message>
        <source>Loop %1</source>
        <translation>循环 %1</translation>
    </message>
    <message>
        <source>Loop nest</source>
        <translation>循环嵌套</translation>
    </message>
    <message>
        <source>Paste</source>
        <translation>粘贴</translation>
    </message>
    <message>
        <source>The loop nest that is explored, named after its function</source>
        <translation>正在探索的循环嵌套，以所在函数命名</translation>
    </message>
    <message>
        <source>Then you can change the types and extents</source>
        <translation>之后即可修改类型和各维长度</translation>
    </message>
    <message>
        <source>Type or paste C here: a whole file, one function, or just the loops.</source>
        <translation>在此键入或粘贴 C 代码：整个文件、一个函数或只有循环均可。</translation>
    </message>
    <message>
        <source>Type or paste an OpenCL kernel here.</source>
        <translation>在此键入或粘贴 OpenCL 内核。</translation>
    </message>
    <message>
        <source>Write This into the Source</source>
        <translation>写入源代码</translation>
    </message>
    <message>
        <source>add include folder</source>
        <translation>添加头文件目录</translation>
    </message>
    <message>
        <source>choose nest</source>
        <translation>选择循环嵌套</translation>
    </message>
    <message>
        <source>typing</source>
        <translation>键入</translation>
    </message>
    <message>
        <source>write declarations</source>
        <translation>写入声明</translation>
    </message>
</context>
<context>
    <name>loopscope::views::SpacePlot</name>
    <message>
        <source>%1 at %2 runs as number %3 of %4.</source>
        <translation>%2 处的 %1 第 %3 个执行，共 %4 个。</translation>
    </message>
    <message>
        <source>&amp;Iterations run:</source>
        <translation>已执行的迭代(&amp;I)：</translation>
    </message>
    <message>
        <source>Distances in (%1)</source>
        <translation>依赖距离，按 (%1)</translation>
    </message>
    <message>
        <source>It needs %1 at %2. %3</source>
        <translation>它依赖 %2 处的 %1。%3</translation>
    </message>
    <message>
        <source>Iteration space</source>
        <translation>迭代空间</translation>
    </message>
    <message>
        <source>No iteration depends on another.</source>
        <translation>各次迭代之间没有依赖。</translation>
    </message>
    <message>
        <source>No iteration lies in this plane.</source>
        <translation>此平面上没有迭代。</translation>
    </message>
    <message>
        <source>Numbers and shades give the order.</source>
        <translation>数字和深浅表示执行顺序。</translation>
    </message>
    <message>
        <source>not in this plane</source>
        <translation>不在此平面上</translation>
    </message>
    <message>
        <source>… and %1 more</source>
        <translation>… 另有 %1 个</translation>
    </message>
    <message>
        <source>✗ %1 of %2 are violated</source>
        <translation>✗ %2 个中有 %1 个被违反</translation>
    </message>
    <message>
        <source>✗ It may run before %1 at %2, which it needs. %3</source>
        <translation>✗ 它依赖 %2 处的 %1，却可能先于后者执行。%3</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StatusBar</name>
    <message>
        <source>%1 GFLOP/s</source>
        <translation>%1 GFLOP/s</translation>
    </message>
    <message>
        <source>%1 GOP/s</source>
        <translation>%1 GOP/s</translation>
    </message>
    <message>
        <source>%1 is %2. The C code tests this, and runs the original nest otherwise.</source>
        <translation>%1 为 %2。C 代码会检测这一点，不满足时运行原始嵌套。</translation>
    </message>
    <message>
        <source>%1 of nominal peak</source>
        <translation>标称峰值的 %1</translation>
    </message>
    <message>
        <source>%1 of peak</source>
        <translation>峰值的 %1</translation>
    </message>
    <message>
        <source>%1 threads</source>
        <translation>%1 个线程</translation>
    </message>
    <message>
        <source>%1. The C code tests this, and runs the original nest otherwise.</source>
        <translation>%1。C 代码会检测这一点，不满足时运行原始嵌套。</translation>
    </message>
    <message>
        <source>+ %1 to convert arrays</source>
        <translation>+ 数组转换 %1</translation>
    </message>
    <message>
        <source>1 thread</source>
        <translation>1 个线程</translation>
    </message>
    <message>
        <source>Assumptions: %1</source>
        <translation>假设：%1</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>Distinct array parameters do not overlap.</source>
        <translation>不同的数组参数互不重叠。</translation>
    </message>
    <message>
        <source>Index arithmetic does not overflow.</source>
        <translation>索引运算不会溢出。</translation>
    </message>
    <message>
        <source>Measurements done</source>
        <translation>测量完成</translation>
    </message>
    <message>
        <source>Measuring “%1”…</source>
        <translation>正在测量“%1”…</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Subscripts stay within their extents.</source>
        <translation>下标不超出各维的长度。</translation>
    </message>
    <message>
        <source>The compiler may fuse a multiply with an add.</source>
        <translation>编译器可以把乘法和加法融合。</translation>
    </message>
    <message>
        <source>The results are hidden until you have made your prediction</source>
        <translation>作出预测后才会显示结果</translation>
    </message>
    <message>
        <source>There is no source yet</source>
        <translation>还没有源代码</translation>
    </message>
    <message>
        <source>“%1” is not measured</source>
        <translation>“%1”未测量</translation>
    </message>
    <message>
        <source>“%1” is timed after the work in hand</source>
        <translation>当前工作完成后再为“%1”计时</translation>
    </message>
    <message>
        <source>↗ drifting</source>
        <translation>↗ 漂移中</translation>
    </message>
    <message>
        <source>⚠ forced</source>
        <translation>⚠ 强制</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StepField</name>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>Give %1</source>
        <translation>指定%1</translation>
    </message>
    <message>
        <source>Move down (Ctrl+Down)</source>
        <translation>下移 (Ctrl+Down)</translation>
    </message>
    <message>
        <source>Move up (Ctrl+Up)</source>
        <translation>上移 (Ctrl+Up)</translation>
    </message>
    <message>
        <source>Slider for %1</source>
        <translation>%1的滑块</translation>
    </message>
    <message>
        <source>numbers, with spaces between</source>
        <translation>数字，以空格分隔</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StepForm</name>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>✓ This step keeps the results.</source>
        <translation>✓ 此步骤保持结果不变。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StepInput</name>
    <message>
        <source>&gt; type a step (Ctrl+L)</source>
        <translation>&gt; 键入步骤 (Ctrl+L)</translation>
    </message>
    <message>
        <source>Type a step</source>
        <translation>键入步骤</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StepList</name>
    <message>
        <source>%1 of step %2</source>
        <translation>步骤 %2 的%1</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StepMenu</name>
    <message>
        <source>&quot;%1&quot; </source>
        <translation>“%1”</translation>
    </message>
    <message>
        <source>Steps for loop %1</source>
        <translation>循环 %1 的步骤</translation>
    </message>
    <message>
        <source>is refused: </source>
        <translation>被拒绝：</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StepModel</name>
    <message>
        <source>Not tried, because an earlier step does not apply.</source>
        <translation>未尝试，因为前面有步骤不适用。</translation>
    </message>
    <message>
        <source>fallback %1</source>
        <translation>后备 %1</translation>
    </message>
    <message>
        <source>original</source>
        <translation>原始代码</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StepsView</name>
    <message>
        <source>%1 left out of the file&apos;s steps. The first:</source>
        <translation>文件的步骤中略去了 %1 处。第一处：</translation>
    </message>
    <message>
        <source>Delete Step</source>
        <translation>删除步骤</translation>
    </message>
    <message>
        <source>Edit Step…</source>
        <translation>编辑步骤…</translation>
    </message>
    <message>
        <source>Left out of the file&apos;s steps:</source>
        <translation>文件的步骤中略去了：</translation>
    </message>
    <message>
        <source>Move Step Down</source>
        <translation>下移步骤</translation>
    </message>
    <message>
        <source>Move Step Up</source>
        <translation>上移步骤</translation>
    </message>
    <message>
        <source>Pin to Compare</source>
        <translation>固定以便比较</translation>
    </message>
    <message>
        <source>Su&amp;ggest</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Suggest next steps</source>
        <translation>建议后续步骤</translation>
    </message>
    <message>
        <source>Sweep %1</source>
        <translation>扫描 %1</translation>
    </message>
    <message>
        <source>Sweep Both, as a Heat Map</source>
        <translation>同时扫描两者，生成热力图</translation>
    </message>
    <message>
        <source>Sweep the Step’s &amp;Number</source>
        <translation>扫描步骤的参数(&amp;W)</translation>
    </message>
    <message>
        <source>T&amp;ype a Step</source>
        <translation>键入步骤(&amp;Y)</translation>
    </message>
    <message>
        <source>The most promising next steps, with reasons (F3)</source>
        <translation>最有希望的后续步骤及理由 (F3)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StorageView</name>
    <message>
        <source>Adds: %1</source>
        <translation>添加：%1</translation>
    </message>
    <message>
        <source>All arrays</source>
        <translation>所有数组</translation>
    </message>
    <message>
        <source>Buffers: %1</source>
        <translation>缓冲区：%1</translation>
    </message>
    <message>
        <source>Build log</source>
        <translation>构建日志</translation>
    </message>
    <message>
        <source>Compare measures the shown step with buffers and with images: kernel time, conversion, cold start, and start from the cache.</source>
        <translation>“比较”会分别用缓冲区和图像测量当前步骤：内核时间、转换、冷启动和从缓存启动。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>比较</translation>
    </message>
    <message>
        <source>Comparing buffers and images</source>
        <translation>正在比较缓冲区和图像</translation>
    </message>
    <message>
        <source>Images need an OpenCL or Vulkan device, and none was found.</source>
        <translation>图像需要 OpenCL 或 Vulkan 设备，但没有找到。</translation>
    </message>
    <message>
        <source>Images: %1</source>
        <translation>图像：%1</translation>
    </message>
    <message>
        <source>Measures the shown step with buffers and with images</source>
        <translation>分别用缓冲区和图像测量当前步骤</translation>
    </message>
    <message>
        <source>Measuring with buffers and with images. Each cold start builds the kernel anew.</source>
        <translation>正在分别用缓冲区和图像测量。每次冷启动都会重新构建内核。</translation>
    </message>
    <message>
        <source>Measuring with buffers</source>
        <translation>正在用缓冲区测量</translation>
    </message>
    <message>
        <source>Measuring with images</source>
        <translation>正在用图像测量</translation>
    </message>
    <message>
        <source>No array</source>
        <translation>无数组</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>The arrays that are tried as images</source>
        <translation>尝试存为图像的数组</translation>
    </message>
    <message>
        <source>This driver runs on the CPU and has no texture units, so the verdict says nothing about a GPU.</source>
        <translation>此驱动在 CPU 上运行，没有纹理单元，因此结论不能说明 GPU 的情况。</translation>
    </message>
    <message>
        <source>Use buffers</source>
        <translation>采用缓冲区</translation>
    </message>
    <message>
        <source>Use images</source>
        <translation>采用图像</translation>
    </message>
    <message>
        <source>Use the winner</source>
        <translation>采用较快者</translation>
    </message>
</context>
<context>
    <name>loopscope::views::StoredView</name>
    <message>
        <source>%1 fallback</source>
        <translation>%1 后备</translation>
    </message>
    <message>
        <source>%1 unchecked</source>
        <translation>%1 未检查</translation>
    </message>
    <message>
        <source>(emulated) %1</source>
        <translation>（仿真）%1</translation>
    </message>
    <message>
        <source>(software) %1</source>
        <translation>（软件）%1</translation>
    </message>
    <message>
        <source>A document keeps the figures that were measured when it was saved.</source>
        <translation>文档会保留保存时测得的数据。</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>代码</translation>
    </message>
    <message>
        <source>Converting arrays took %1 more.</source>
        <translation>转换数组另用了 %1。</translation>
    </message>
    <message>
        <source>From the file, and not measured now.</source>
        <translation>来自文件，并非本次测量。</translation>
    </message>
    <message>
        <source>It is of another source than the present one.</source>
        <translation>它对应的源代码与当前的不同。</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Stored on %1, and not measured now.</source>
        <translation>保存于 %1，并非本次测量。</translation>
    </message>
    <message>
        <source>Stored time</source>
        <translation>已存的时间</translation>
    </message>
    <message>
        <source>The original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>Threads: %1</source>
        <translation>线程数：%1</translation>
    </message>
    <message>
        <source>no time</source>
        <translation>没有时间</translation>
    </message>
    <message>
        <source>original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>wrong result</source>
        <translation>结果错误</translation>
    </message>
</context>
<context>
    <name>loopscope::views::SuggestionPopup</name>
    <message>
        <source>Looking at the dependences and the caches…</source>
        <translation>正在分析依赖和缓存…</translation>
    </message>
    <message>
        <source>Next steps for %1: modelled, not measured. A click or Enter applies one.</source>
        <translation>针对 %1 的后续步骤：模型估算，并非实测。单击或按 Enter 即可应用。</translation>
    </message>
    <message>
        <source>Suggested steps</source>
        <translation>建议的步骤</translation>
    </message>
    <message>
        <source>Suggestions</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>The model sees no promising next step. Tune measures, and may still find one.</source>
        <translation>模型没有发现有希望的后续步骤。“调优”靠实测，或许仍能找到。</translation>
    </message>
    <message>
        <source>There is nothing to suggest until the source can be read.</source>
        <translation>源代码可读取之后才能给出建议。</translation>
    </message>
    <message>
        <source>Tick a device to get suggestions for it.</source>
        <translation>勾选一个设备即可获得针对它的建议。</translation>
    </message>
</context>
<context>
    <name>loopscope::views::SweepView</name>
    <message>
        <source>%1 This works in its place: %2</source>
        <translation>%1可改用：%2</translation>
    </message>
    <message>
        <source>Choose a factor and press Sweep, or type a step with a range, as in unroll k {1,2,4,8}.
Two factors make a heat map.</source>
        <translation>选择一个因子并按“扫描”，或键入带范围的步骤，例如 unroll k {1,2,4,8}。
两个因子会生成热力图。</translation>
    </message>
    <message>
        <source>Each device gets its own line and its own recommendation.</source>
        <translation>每个设备各有一条曲线和一条推荐。</translation>
    </message>
    <message>
        <source>Heat map of build time</source>
        <translation>构建时间热力图</translation>
    </message>
    <message>
        <source>Heat map of cache misses</source>
        <translation>缓存缺失热力图</translation>
    </message>
    <message>
        <source>Heat map of code size</source>
        <translation>代码大小热力图</translation>
    </message>
    <message>
        <source>Heat map of rate</source>
        <translation>速率热力图</translation>
    </message>
    <message>
        <source>Heat map of time</source>
        <translation>时间热力图</translation>
    </message>
    <message>
        <source>Kind of plot</source>
        <translation>图表类型</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>折线图</translation>
    </message>
    <message>
        <source>Measuring %1 again</source>
        <translation>正在重新测量 %1</translation>
    </message>
    <message>
        <source>Measuring the close ones again, in turn…</source>
        <translation>正在轮流重测相近的点…</translation>
    </message>
    <message>
        <source>Measuring, from small to large…</source>
        <translation>正在从小到大测量…</translation>
    </message>
    <message>
        <source>No device is known yet.</source>
        <translation>还没有已知的设备。</translation>
    </message>
    <message>
        <source>Points and Build Logs…</source>
        <translation>各点和构建日志…</translation>
    </message>
    <message>
        <source>Points measured</source>
        <translation>已测量的点</translation>
    </message>
    <message>
        <source>Points of the sweep</source>
        <translation>扫描的各点</translation>
    </message>
    <message>
        <source>Preparing the sweep…</source>
        <translation>正在准备扫描…</translation>
    </message>
    <message>
        <source>Puts the recommended values into the document. Any point can be taken by a click.</source>
        <translation>把推荐的值写入文档。单击任意点也可采用该点。</translation>
    </message>
    <message>
        <source>Save the Sweep as PNG, SVG or CSV…</source>
        <translation>把扫描另存为 PNG、SVG 或 CSV…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>Sweeping %1</source>
        <translation>正在扫描 %1</translation>
    </message>
    <message>
        <source>Sweeping</source>
        <translation>正在扫描</translation>
    </message>
    <message>
        <source>Take the Advice</source>
        <translation>采纳建议</translation>
    </message>
    <message>
        <source>The document has changed since this sweep. Sweep again for figures that hold.</source>
        <translation>此次扫描之后文档已更改。请重新扫描以获得有效的数据。</translation>
    </message>
    <message>
        <source>The window sweeps at most %1 factors at once.</source>
        <translation>窗口一次最多扫描 %1 个因子。</translation>
    </message>
    <message>
        <source>The ⓘ button above shows the build log.</source>
        <translation>上方的 ⓘ 按钮可显示构建日志。</translation>
    </message>
    <message>
        <source>There is no device of the kind “%1” here. Choose another, and press Sweep.</source>
        <translation>这里没有“%1”类型的设备。请另选一个，再按“扫描”。</translation>
    </message>
    <message>
        <source>There is nothing to sweep until the source can be read.</source>
        <translation>源代码可读取之后才能扫描。</translation>
    </message>
    <message>
        <source>Time and cache misses</source>
        <translation>时间和缓存缺失</translation>
    </message>
    <message>
        <source>and the ticked devices</source>
        <translation>以及勾选的设备</translation>
    </message>
    <message>
        <source>take %1</source>
        <translation>采用 %1</translation>
    </message>
    <message>
        <source>… and %1 more</source>
        <translation>… 另有 %1 个</translation>
    </message>
</context>
<context>
    <name>loopscope::views::TimelineWidget</name>
    <message>
        <source>%1 (%2): %3, from %4</source>
        <translation>%1（%2）：%3，始于 %4</translation>
    </message>
    <message>
        <source>, call %1</source>
        <translation>，第 %1 次调用</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Wheel, + or −: zoom
Drag, Shift+Left or Shift+Right: pan
Arrows: from event to event
Double click or Enter: zoom to the event
0: show all</source>
        <translation>滚轮、+ 或 −：缩放
拖动、Shift+Left 或 Shift+Right：平移
方向键：在事件之间移动
双击或 Enter：缩放到该事件
0：显示全部</translation>
    </message>
</context>
<context>
    <name>loopscope::views::TimingsView</name>
    <message>
        <source>%1 + %2 conversion</source>
        <translation>%1 + 转换 %2</translation>
    </message>
    <message>
        <source>%1 emulated</source>
        <translation>%1 仿真</translation>
    </message>
    <message>
        <source>%1 fallback</source>
        <translation>%1 后备</translation>
    </message>
    <message>
        <source>%1, error up to %2</source>
        <translation>%1，误差最大 %2</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>Against the original: %1</source>
        <translation>相对原始代码：%1</translation>
    </message>
    <message>
        <source>CPU model: %1</source>
        <translation>CPU 模型：%1</translation>
    </message>
    <message>
        <source>Cool Down for %1 s before Each Timing</source>
        <translation>每次计时前冷却 %1 s</translation>
    </message>
    <message>
        <source>Details and Build Log…</source>
        <translation>详情和构建日志…</translation>
    </message>
    <message>
        <source>It may be heating up: the snowflake above lets it rest before each timing.</source>
        <translation>它可能在发热：上方的雪花按钮可让它在每次计时前先休息。</translation>
    </message>
    <message>
        <source>Logarithmic Axis</source>
        <translation>对数坐标</translation>
    </message>
    <message>
        <source>Say Why, from the Cache Model</source>
        <translation>用缓存模型解释原因</translation>
    </message>
    <message>
        <source>With the chosen caches: %1</source>
        <translation>按所选的缓存：%1</translation>
    </message>
    <message>
        <source>change options</source>
        <translation>更改选项</translation>
    </message>
    <message>
        <source>measured time of one run · × speed-up over the step before</source>
        <translation>单次运行的实测时间 · × 为相对上一步的加速比</translation>
    </message>
    <message>
        <source>oneDNN %1</source>
        <translation>oneDNN %1</translation>
    </message>
    <message>
        <source>oneDNN (%1) takes %2. %3. Threads: %4</source>
        <translation>oneDNN（%1）用时 %2。%3。线程数：%4</translation>
    </message>
    <message>
        <source>oneDNN on AMX %1</source>
        <translation>oneDNN（AMX）%1</translation>
    </message>
</context>
<context>
    <name>loopscope::views::TradeOffPlot</name>
    <message>
        <source>Pareto front</source>
        <translation>帕累托前沿</translation>
    </message>
    <message>
        <source>Time against code size</source>
        <translation>时间与代码大小</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>shown</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>too large</source>
        <translation>过大</translation>
    </message>
</context>
<context>
    <name>loopscope::views::TransformMenu</name>
    <message>
        <source>&amp;Pin to Compare</source>
        <translation>固定以便比较(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Transform</source>
        <translation>变换(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Unpin</source>
        <translation>取消固定(&amp;U)</translation>
    </message>
    <message>
        <source>More steps</source>
        <translation>更多步骤</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
</context>
<context>
    <name>loopscope::views::TuneForm</name>
    <message>
        <source> s</source>
        <translation> s</translation>
    </message>
    <message>
        <source>Add Ranges</source>
        <translation>添加范围</translation>
    </message>
    <message>
        <source>Another seed gives other random proposals.</source>
        <translation>换一个种子会得到不同的随机方案。</translation>
    </message>
    <message>
        <source>Any number may be a range, as in tile i={16,32,64} or unroll k {1..16*2}.</source>
        <translation>任何数都可以写成范围，例如 tile i={16,32,64} 或 unroll k {1..16*2}。</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Chooses the values of the ranges, and adds no steps.</source>
        <translation>只在范围内选值，不添加步骤。</translation>
    </message>
    <message>
        <source>Code limit</source>
        <translation>代码上限</translation>
    </message>
    <message>
        <source>Code size limit</source>
        <translation>代码大小上限</translation>
    </message>
    <message>
        <source>Every candidate begins with these steps.</source>
        <translation>每个候选方案都以这些步骤开头。</translation>
    </message>
    <message>
        <source>For parallel loops, as in Run ▸ Options.</source>
        <translation>用于并行循环，同“运行 ▸ 选项”。</translation>
    </message>
    <message>
        <source>Gives a range to each number that counts iterations.</source>
        <translation>为每个表示迭代次数的数加上范围。</translation>
    </message>
    <message>
        <source>In bytes, as in 4096 or 16K.</source>
        <translation>以字节计，例如 4096 或 16K。</translation>
    </message>
    <message>
        <source>Keeps results on disk, and takes those of earlier searches under the same conditions.</source>
        <translation>把结果保存到磁盘，并沿用相同条件下先前搜索的结果。</translation>
    </message>
    <message>
        <source>Only ranges</source>
        <translation>仅限范围</translation>
    </message>
    <message>
        <source>Resume earlier searches</source>
        <translation>继续先前的搜索</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续上次</translation>
    </message>
    <message>
        <source>Runs of the original do not count.</source>
        <translation>原始代码的运行时间不计在内。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Start from</source>
        <translation>起点</translation>
    </message>
    <message>
        <source>Steps to start from</source>
        <translation>作为起点的步骤</translation>
    </message>
    <message>
        <source>Threads</source>
        <translation>线程数</translation>
    </message>
    <message>
        <source>Time budget in seconds</source>
        <translation>时间预算（秒）</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>change threads</source>
        <translation>更改线程数</translation>
    </message>
    <message>
        <source>no steps</source>
        <translation>无步骤</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>the original</source>
        <translation>原始代码</translation>
    </message>
    <message>
        <source>the shown step</source>
        <translation>当前步骤</translation>
    </message>
    <message>
        <source>these steps</source>
        <translation>这些步骤</translation>
    </message>
</context>
<context>
    <name>loopscope::views::TuneView</name>
    <message>
        <source>%1 This works in its place: %2</source>
        <translation>%1可改用：%2</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候选方案</translation>
    </message>
    <message>
        <source>Device whose search is shown</source>
        <translation>显示哪个设备的搜索</translation>
    </message>
    <message>
        <source>Each device gets its own search and budget. Machines search side by side.</source>
        <translation>每个设备各有自己的搜索和预算。不同机器同时搜索。</translation>
    </message>
    <message>
        <source>Finalists</source>
        <translation>入围方案</translation>
    </message>
    <message>
        <source>No device is known yet.</source>
        <translation>还没有已知的设备。</translation>
    </message>
    <message>
        <source>Preparing the search…</source>
        <translation>正在准备搜索…</translation>
    </message>
    <message>
        <source>Press Tune to search for a fast schedule.
Each candidate becomes a point here, and a click on one puts its steps into the history.</source>
        <translation>按“调优”搜索快速的调度。
每个候选方案是这里的一个点，单击即可把它的步骤放入历史。</translation>
    </message>
    <message>
        <source>Puts its steps into the history. Any point can be taken by a click, and any row by Enter.</source>
        <translation>把它的步骤放入历史。单击任意点，或在任意行上按 Enter，也可采用该方案。</translation>
    </message>
    <message>
        <source>Save the Search as PNG, SVG or CSV…</source>
        <translation>把搜索另存为 PNG、SVG 或 CSV…</translation>
    </message>
    <message>
        <source>Share of the budget that is spent</source>
        <translation>已用预算的比例</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>The document has changed since this search began. Tune again for figures that hold.</source>
        <translation>此次搜索开始之后文档已更改。请重新调优以获得有效的数据。</translation>
    </message>
    <message>
        <source>There is no device of the kind “%1” here. Choose another, and press Tune.</source>
        <translation>这里没有“%1”类型的设备。请另选一个，再按“调优”。</translation>
    </message>
    <message>
        <source>There is nothing to tune until the source can be read.</source>
        <translation>源代码可读取之后才能调优。</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Tuning</source>
        <translation>正在调优</translation>
    </message>
    <message>
        <source>Use the Best</source>
        <translation>采用最佳方案</translation>
    </message>
    <message>
        <source>Waiting for the first time…</source>
        <translation>正在等待第一个时间…</translation>
    </message>
    <message>
        <source>and the ticked devices</source>
        <translation>以及勾选的设备</translation>
    </message>
    <message>
        <source>take candidate #%1</source>
        <translation>采用候选方案 #%1</translation>
    </message>
</context>
<context>
    <name>loopscope::views::View</name>
    <message>
        <source>%1 was not saved.</source>
        <translation>%1 未保存。</translation>
    </message>
    <message>
        <source>&amp;Profile</source>
        <translation>性能剖析(&amp;P)</translation>
    </message>
    <message>
        <source>Buffer or image</source>
        <translation>缓冲区或图像</translation>
    </message>
    <message>
        <source>Cache fit</source>
        <translation>缓存容纳</translation>
    </message>
    <message>
        <source>Caches</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Code size</source>
        <translation>代码大小</translation>
    </message>
    <message>
        <source>Compare &amp;Buffer and Image</source>
        <translation>比较缓冲区和图像(&amp;B)</translation>
    </message>
    <message>
        <source>Compare &amp;Devices</source>
        <translation>比较设备(&amp;D)</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Explain with the &amp;Caches</source>
        <translation>用缓存解释(&amp;C)</translation>
    </message>
    <message>
        <source>Fit &amp;Tiles to the Caches</source>
        <translation>按缓存分块(&amp;T)</translation>
    </message>
    <message>
        <source>Loops</source>
        <translation>循环</translation>
    </message>
    <message>
        <source>Matrix unit</source>
        <translation>矩阵单元</translation>
    </message>
    <message>
        <source>Pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>性能剖析</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>S&amp;weep…</source>
        <translation>扫描(&amp;W)…</translation>
    </message>
    <message>
        <source>Save As</source>
        <translation>另存为</translation>
    </message>
    <message>
        <source>Show the Matri&amp;x Unit</source>
        <translation>显示矩阵单元(&amp;X)</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源代码</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Stored</source>
        <translation>已存数据</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>扫描</translation>
    </message>
    <message>
        <source>T&amp;une</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Timings</source>
        <translation>计时</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
</context>
<context>
    <name>loopscope::views::ViewMenu</name>
    <message>
        <source>&amp;Dark Theme</source>
        <translation>深色主题(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Go To</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Light Theme</source>
        <translation>浅色主题(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Next Step</source>
        <translation>下一个步骤(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Step</source>
        <translation>上一个步骤(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Show</source>
        <translation>显示(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Next &amp;Kind of Code</source>
        <translation>下一种代码(&amp;K)</translation>
    </message>
</context>
<context>
    <name>loopscope::views::WhyView</name>
    <message>
        <source>%1 misses</source>
        <translation>%1 缺失</translation>
    </message>
    <message>
        <source>CPU time</source>
        <translation>CPU 时间</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Modelled; ≈ marks a sampled figure.</source>
        <translation>模型估算；≈ 表示采样所得。</translation>
    </message>
    <message>
        <source>Save as CSV…</source>
        <translation>另存为 CSV…</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>The cache model needs a kernel with loops.</source>
        <translation>缓存模型需要含循环的内核。</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
</context>
<context>
    <name>loopscope::views::Workspace</name>
    <message>
        <source>Hide %1</source>
        <translation>隐藏%1</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
</context>
<context>
    <name>main</name>
    <message>
        <source>A .loopscope document, or a C or OpenCL file; and a .sched file of steps.</source>
        <translation>.loopscope 文档，或 C、OpenCL 文件；以及存放步骤的 .sched 文件。</translation>
    </message>
    <message>
        <source>Define a macro.</source>
        <translation>定义宏。</translation>
    </message>
    <message>
        <source>Explore this function&apos;s loops.</source>
        <translation>探索此函数中的循环。</translation>
    </message>
    <message>
        <source>For a .cl file: the elements behind a pointer.</source>
        <translation>用于 .cl 文件：指针所指的元素个数。</translation>
    </message>
    <message>
        <source>For a .cl file: the work-group&apos;s size.</source>
        <translation>用于 .cl 文件：工作组的大小。</translation>
    </message>
    <message>
        <source>For a .cl file: the work-items along each axis.</source>
        <translation>用于 .cl 文件：各轴的工作项数。</translation>
    </message>
    <message>
        <source>Look for headers in this folder.</source>
        <translation>在此文件夹中查找头文件。</translation>
    </message>
    <message>
        <source>Reshape a C loop nest step by step, and see what each step does.</source>
        <translation>一步步变换 C 循环嵌套，观察每个步骤的效果。</translation>
    </message>
</context>
</TS>
