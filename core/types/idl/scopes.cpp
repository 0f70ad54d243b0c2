#include "core/types/idl/scopes.h"

#include "core/util/text.h"

namespace reprowire::types::idl {

const Scopes::Symbols::value_type* Scopes::find(const std::string& name) const
{
    const bool absolute = name.starts_with("::");
    for (const Symbols* known : {&symbols, &m_others}) {
        for (std::string scope = absolute ? "" : prefix;;) {
            if (const auto found = known->find(scope + name.substr(absolute ? 2 : 0)); found != known->end())
                return &*found;
            if (scope.empty())
                break;
            const std::size_t outer = scope.rfind("::", scope.size() - 3);
            scope.resize(outer == std::string::npos ? 0 : outer + 2);
        }
    }
    return nullptr;
}

TypePtr Scopes::type(const std::string& name, const IdlToken& at) const
{
    const Symbols::value_type* found = find(name);
    if (!found || !found->second.type) {
        throwIfSkipped(name, at);
        throw IdlError{at.origin(), phrase("no type named {} is declared before this point", name)};
    }
    const TypePtr& type = found->second.type;
    // A typedef of a forward declaration holds a reference. The type may have been completed since.
    const TypePtr complete = type->target ? type->target->lock() : nullptr;
    return complete ? complete : type;
}

Constant Scopes::value(const std::string& name, const IdlToken& at) const
{
    const Symbols::value_type* found = find(name);
    if (!found || !found->second.value) {
        throwIfSkipped(name, at);
        throw IdlError{at.origin(), phrase("no constant named {} is declared before this point", name)};
    }
    return found->second.value.value_or(Constant());
}

void Scopes::throwIfSkipped(const std::string& name, const IdlToken& at) const
{
    const Symbols::value_type* found = find(name);
    if (found && !found->second.type && !found->second.value)
        throw IdlError{at.origin(), phrase("it needs {}, which was skipped", name)};
}

} // namespace reprowire::types::idl
