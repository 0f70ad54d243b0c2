#pragma once

#include "core/index/store.h"
#include "core/wire/tree.h"

namespace reprowire::compose {

/// A message that is being edited: a tree, and the bytes that it encodes to. An edit gives a new draft, and leaves
/// the old one for undo. The tree is never decoded again after an edit, since a wrong length would wreck it.
class Draft {
public:
    /// The tree of a larger message would take too long to edit.
    static constexpr std::size_t largestSize = std::size_t{16} << 20;

    enum class Effect : u8 {
        /// A flag, kind or byte order brings the fields that it calls for.
        Reshape,
        BitsOnly,
    };

    /// The bytes may be anything; those that fit no field become leaves of their own.
    static Result<Draft> decode(index::Protocol protocol, ByteView bytes);

    index::Protocol protocol() const { return m_protocol; }
    const wire::Node& tree() const { return m_tree; }
    const Bytes& bytes() const { return m_bytes; }
    /// What a receiver would find wrong with the bytes.
    std::vector<wire::Problem> problems() const;

    static bool isEditable(const wire::Node& node) { return !node.isGroup() && !node.generated; }
    /// Setting a derived field pins it.
    Result<Draft> withValue(const wire::Path& path, std::string_view text, Effect effect = Effect::Reshape) const;
    /// A derived field that is not pinned follows what it describes.
    Result<Draft> withPin(const wire::Path& path, bool pinned) const;

private:
    Draft(index::Protocol protocol, wire::Node tree) : m_protocol(protocol), m_tree(std::move(tree)) {}
    Result<Draft> encoded() &&;
    void reshape(const wire::Path& group, const wire::Node& before);

    index::Protocol m_protocol;
    wire::Node m_tree;
    Bytes m_bytes;
};

} // namespace reprowire::compose
