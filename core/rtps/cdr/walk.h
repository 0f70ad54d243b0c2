#pragma once

#include "core/rtps/cdr/layout.h"
#include "core/wire/cursor.h"

#include <boost/container/small_vector.hpp>

namespace reprowire::rtps::cdr {

/// One number, string or count of a sample's key. It points into the bytes of the sample.
struct KeyValue {
    const CdrPart* part;
    /// The field is null if the value is an element count.
    const wire::Field* field;
    wire::Value value;
};
using KeyValues = boost::container::small_vector<KeyValue, 4>;

/// Walks the value that follows an encapsulation header. Bytes after the value stay unread.
void walk(wire::Cursor& cursor, const CdrLayout& layout, const CdrEncoding& encoding, KeyValues* key = nullptr);

} // namespace reprowire::rtps::cdr
