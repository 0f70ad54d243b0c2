#pragma once

#include "core/compose/draft.h"
#include "core/wire/variation.h"

namespace reprowire::compose {

/// Edits of one field. Paths count in `draft.tree()`.

enum class Effect : u8 {
    /// A flag, kind or byte order brings the fields that it calls for.
    Reshape,
    BitsOnly,
};

/// A field, or a group that can be typed as one value.
bool isEditable(const wire::Node& node);
/// What an editor starts with.
std::string editTextOf(const wire::Node& node);
/// The path of the word that a part belongs to, or else the path itself.
wire::Path leafPathOf(const wire::Node& tree, wire::Path path);

/// Setting a derived field pins it.
Result<Draft> withValue(const Draft& draft, const wire::Path& path, std::string_view text,
                        Effect effect = Effect::Reshape);
/// The same for the first field of that filter name.
Result<Draft> withNamed(const Draft& draft, std::string_view name, std::string_view text);
/// Keeps a derived field at the value that it has.
Draft withPin(const Draft& draft, const wire::Path& path);
/// `first` is the value that it starts from. A list's is its first one.
Draft withVariation(const Draft& draft, const wire::Path& path, wire::Variation variation, wire::OwnedValue first);
/// Ends the pins at and below the path, or the variation of that one field, and lets the layout follow the bits again.
Draft withReset(const Draft& draft, const wire::Path& path);
/// Decodes other bytes. Fields that are still there keep their variations.
Result<Draft> withBytes(const Draft& draft, ByteView bytes);

} // namespace reprowire::compose
