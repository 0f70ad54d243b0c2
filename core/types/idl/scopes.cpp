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

TypePtr Scopes::type(const std::string& name, const Token& at) const
{
    const Symbols::value_type* found = find(name);
    if (!found || !found->second.type)
        lacks(name, "type", at);
    const TypePtr& type = found->second.type;
    // An alias of a type that was only declared then.
    const TypePtr complete = type->target ? type->target->lock() : nullptr;
    return complete ? complete : type;
}

Constant Scopes::value(const std::string& name, const Token& at) const
{
    const Symbols::value_type* found = find(name);
    if (!found || !found->second.value)
        lacks(name, "constant", at);
    return found->second.value.value_or(Constant());
}

void Scopes::lacks(const std::string& name, std::string_view kind, const Token& at) const
{
    const Symbols::value_type* found = find(name);
    const bool skipped = found && !found->second.type && !found->second.value;
    throw Mistake{at.origin(), skipped ? fmt::format("it needs {}, which was skipped", name)
                                       : fmt::format("no {} named {} is declared before this", kind, name)};
}

} // namespace reprowire::types::idl
