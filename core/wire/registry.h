#pragma once

#include "core/util/result.h"
#include "core/wire/field.h"

#include <map>
#include <set>

namespace reprowire::wire {

constexpr bool isValueName(std::string_view name)
{
    return name == "value" || name.starts_with("value.");
}

/// A member's name as a filter spells it.
std::string wordOf(std::string name);

/// A name that filters, columns and `-e` accept, with every field that answers to it.
struct FieldName {
    std::string_view name;
    NameId id = 0;
    std::vector<const Field*> fields{};

    const Field& first() const { return *fields.front(); }
    /// The distinct labels of its fields.
    std::string description() const;
};

/// Filled before `main`, and constant from then on. Names of payload values, which start with "value", are the
/// exception: they have no one type, and come as definitions are loaded.
class Registry {
public:
    static const std::map<std::string_view, FieldName>& names() { return table(); }
    static constexpr NameId firstValueId = 1 << 16;
    /// Ignores letter case.
    static const FieldName* find(std::string_view name);
    /// As `find`; the error offers the nearest name.
    static Result<const FieldName*> require(std::string_view name);

    /// The names of members that some definition has. Only paths of these are taken as `value.a.b`.
    static void declareValueWords(const std::set<std::string>& words);
    static std::vector<std::string> valueWords();

private:
    friend class Field;
    static NameId enter(std::string_view name, const Field& field);
    static std::map<std::string_view, FieldName>& table();
};

} // namespace reprowire::wire
