#pragma once

#include "core/compose/draft.h"
#include "core/wire/variation.h"

namespace reprowire::compose {

/// Edits of one field. A path leads from the root of `draft.tree()`.

enum class Effect : u8 {
    /// A changed flag, kind or byte order also changes the fields that depend on it.
    Reshape,
    /// Only the value changes, so the message may become inconsistent on purpose.
    BitsOnly,
};

/// True for a field, and for a group that the user can type as one value.
bool isEditable(const wire::Node& node);
/// The text that an editor shows at first.
std::string editTextOf(const wire::Node& node);
/// For a part of a word, such as a flag, this is the path of the word. Any other path is returned unchanged.
wire::Path leafPathOf(const wire::Node& tree, wire::Path path);

/// Setting a derived field, such as a length, pins it.
Result<Draft> withValue(const Draft& draft, const wire::Path& path, std::string_view text,
                        Effect effect = Effect::Reshape);
/// Like `withValue`, for the first field that has this filter name.
Result<Draft> withNamed(const Draft& draft, std::string_view name, std::string_view text);
/// Pins a derived field at its present value.
Draft withPin(const Draft& draft, const wire::Path& path);
/// `first` is the value for the first sending. For a list of values, pass the list's first value.
Draft withVariation(const Draft& draft, const wire::Path& path, wire::Variation variation, wire::OwnedValue first);
/// Unpins the fields at and below the path, and makes the layout follow their values again. If the path leads to one
/// field, that field also stops varying.
Draft withReset(const Draft& draft, const wire::Path& path);
/// Replaces the message by decoding `bytes`. Fields that still exist keep their variations.
Result<Draft> withBytes(const Draft& draft, ByteView bytes);

} // namespace reprowire::compose
