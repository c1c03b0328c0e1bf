// What the steps share: finding what an argument names, and common changes to the tree.
#pragma once

#include "transform/step.h"

namespace loopscope {

/// A well-formed step that does not fit the nest.
[[noreturn]] void refuse(Message why, const std::string& array = {});

/// The candidate that `word` most likely is a misspelling of, if any.
std::optional<std::string> closestWord(const std::string& word, const std::vector<std::string>& candidates);
std::string joined(const std::vector<std::string>& words, const std::string& separator);
/// Takes one character off the text. What word processors and Chinese keyboards type for ASCII comes back as ASCII.
std::string takeCharacter(std::string_view& text);

/// These fail with a suggestion if there is no such thing.
Node& loopNamed(Program& program, const std::string& name);
const Variable& memoryNamed(const Program& program, const std::string& name);
const Variable& sizeNamed(const Program& program, const std::string& name);

/// The body that holds the node.
std::vector<Node>& siblingsOf(Program& program, const Node& node);
/// The body's items without peeled copies.
std::vector<const Node*> mainItemsOf(const std::vector<Node>& body);

/// Takes `stem`, or `stem@2`, `stem@3`, … if that is taken.
std::string takeName(Program& program, const std::string& stem);
/// Replaces a loop's counter by an expression throughout the loop.
void replaceCounter(const Program& program, Node& loop, const Expr& replacement);
void renameLoop(const Program& program, Node& loop, const std::string& name);
/// For a loop whose counter no longer keeps to its stride: the leaves' domains then pick the iterations.
void dropStride(Loop& loop);
/// A copy of the loop for iterations that are set apart.
Node peeledCopy(Node loop, bool trailing);

/// The loops from the outermost to the innermost of those named, which must be nested in one another.
std::vector<std::string> spanOf(Program& program, const std::vector<std::string>& names);
/// The innermost loop of the span that holds more than the next one, if any.
std::optional<std::string> imperfectLoopIn(Program& program, const std::vector<std::string>& span);

/// Puts the named loops in this order, in the places that they hold.
void permute(Program& program, const std::vector<std::string>& order);

/// Changes the subscripts of every access to the array.
void changeSubscripts(std::vector<Node>& body, const std::string& array,
                      const std::function<void(std::vector<Expr>&)>& change);

Argument nameArgument(std::string name);
Argument numberArgument(std::int64_t number);

} // namespace loopscope
