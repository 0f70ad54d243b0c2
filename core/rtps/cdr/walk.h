#pragma once

#include "core/rtps/cdr/layout.h"
#include "core/wire/cursor.h"

#include <boost/container/small_vector.hpp>

namespace reprowire::rtps::cdr {

/// One number, string or count of a sample's key. Its bytes last as long as the sample's.
struct KeyValue {
    const Part* part;
    /// Null for a count.
    const wire::Field* field;
    wire::Value value;
};
using KeyValues = boost::container::small_vector<KeyValue, 4>;

/// Walks the value that follows an encapsulation header, and leaves what comes after it.
void walk(wire::Cursor& cursor, const CdrLayout& layout, const CdrEncoding& encoding, KeyValues* key = nullptr);

} // namespace reprowire::rtps::cdr
