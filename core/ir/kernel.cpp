#include "ir/kernel.h"

#include <algorithm>

namespace loopscope {

const Variable* Kernel::find(const std::string& variable) const {
    const auto found = std::ranges::find(variables, variable, &Variable::name);
    return found == variables.end() ? nullptr : &*found;
}

std::vector<const Variable*> Kernel::arguments() const {
    std::vector<const Variable*> result;
    for (const Variable& variable : variables)
        if (variable.role != Variable::Role::Temporary)
            result.push_back(&variable);
    return result;
}

bool Kernel::writes(const std::string& variable) const {
    bool found = false;
    for (const Statement& statement : statements)
        forEachAssignment(statement.body, [&](const Stmt& each) { found = found || each.target->text == variable; });
    return found;
}

std::string statementName(int index) {
    return "S" + std::to_string(index);
}

std::string counterOf(const std::string& loopName) {
    return loopName.substr(0, loopName.find('@'));
}

} // namespace loopscope
