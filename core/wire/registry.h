#pragma once

#include "core/util/result.h"
#include "core/wire/field.h"

#include <functional>
#include <map>
#include <memory>

namespace reprowire::wire {

/// Whether the name is that of a payload's values or of one member, such as `value.speed`.
constexpr bool isValueName(std::string_view name)
{
    return name == "value" || name.starts_with("value.");
}

/// Value names have no entry in the registry. Their id is a hash of the name in lower case, with this bit set. So a
/// filter finds a member in any definitions, also in those that are loaded after the filter was compiled.
constexpr NameId valueNameBit = NameId{1} << 63;

constexpr bool isValueId(NameId id)
{
    return (id & valueNameBit) != 0;
}

/// A member's name as a filter spells it: each character that is no letter or digit becomes an underscore.
std::string wordOf(std::string name);
/// Only ASCII letters change.
std::string lowerCase(std::string_view name);

/// A name that filters, columns and `-e` accept, with every field that has this name or alias.
struct FieldName {
    std::string name;
    NameId id = 0;
    /// A value name has one placeholder here, because its real fields depend on the definitions.
    std::vector<const Field*> fields{};

    const Field& first() const { return *fields.front(); }
    /// The distinct labels of its fields.
    std::string description() const;
};
using FieldNamePtr = std::shared_ptr<const FieldName>;

/// The same names, for a function that does not keep them.
std::vector<const FieldName*> borrow(const std::vector<FieldNamePtr>& names);

/// The names of the static descriptors. They are entered before `main` or, if they are `Deferred`, before the first
/// lookup.
class Registry {
public:
    /// A static object of this class stands for descriptors that take too long to make at every start. `make` is called
    /// before each use of the names, so it must keep the descriptors in a static local variable.
    struct Deferred {
        explicit Deferred(void (*make)());
    };

    /// Calls `make`, which creates descriptors. If it throws, as when memory runs out, its descriptors are destroyed,
    /// so their entries are removed again.
    static void enterAllOrNone(const std::function<void()>& make);

    static const std::map<std::string_view, FieldName>& names();
    /// Ignores letter case, and returns null for an unknown name. It accepts every value name; use
    /// `filter::KnownMembers::require` to check one against the definitions.
    static FieldNamePtr find(std::string_view name);
    /// Like `find`. The error suggests the nearest name.
    static Result<FieldNamePtr> require(std::string_view name);

private:
    friend class Field;
    static NameId enter(std::string_view name, const Field& field);
    static std::map<std::string_view, FieldName>& table();
};

} // namespace reprowire::wire
