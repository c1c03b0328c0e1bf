// What the monkey types, and the files that it finds in its folder.
#pragma once

#include "ir/program.h"
#include "monkey_dice.h"

#include <QString>

namespace loopscope::test {

class Sandbox;

/// All have the sizes n, m and p, or some of them, so that small values carry over from one to the next.
const QList<QByteArray>& smallKernels();
/// A document with the first of them, a step, and this value for n.
QByteArray smallDocument(int n);
/// Good and bad ones of each kind that the window opens.
void writeStartingFiles(const Sandbox& sandbox);

/// Mostly one that names what the program has, though it may well be refused. The program may be null.
QString anyStep(const Program* program, Dice& dice);
/// For any field. It has no slash, and so names no file outside the current folder.
QString anyWord(const Program* program, Dice& dice);

} // namespace loopscope::test
