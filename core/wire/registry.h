#pragma once

#include "core/wire/field.h"
#include "core/wire/result.h"

#include <map>

namespace reprowire::wire {

/// A name that filters, columns and `-e` accept, with every field that answers to it.
struct FieldName {
    std::string_view name;
    NameId id = 0;
    std::vector<const Field*> fields{};

    const Field& first() const { return *fields.front(); }
    /// The distinct labels of its fields.
    std::string description() const;
};

/// Filled before `main`, and constant from then on.
class Registry {
public:
    static const std::map<std::string_view, FieldName>& names() { return table(); }
    /// Ignores letter case.
    static const FieldName* find(std::string_view name);
    /// As `find`; the error offers the nearest name.
    static Result<const FieldName*> require(std::string_view name);

private:
    friend class Field;
    static NameId enter(std::string_view name, const Field& field);
    static std::map<std::string_view, FieldName>& table();
};

} // namespace reprowire::wire
