#pragma once

#include "core/compose/format.h"

namespace reprowire::compose {

/// A message that is being edited: a tree of fields, and the bytes that the tree encodes to. An edit returns a new
/// draft and leaves the old draft for undo. The bytes are never decoded again after an edit, because a length that is
/// wrong on purpose would destroy the tree.
class Draft {
public:
    /// The tree of a larger message would take too long to edit.
    static constexpr std::size_t largestSize = std::size_t{16} << 20;

    /// An empty message.
    Draft() = default;
    Draft(const MessageFormat& format, wire::Node tree);
    /// Accepts any bytes. Bytes that fit no field become leaves of their own.
    static Result<Draft> decode(const MessageFormat& format, ByteView bytes);
    /// A new message, in which every field has its initial value.
    static Draft initial(Format format) { return {format, rewalk(format, {})}; }

    Format format() const { return m_format; }
    const MessageFormat& messageFormat() const { return m_format; }
    wire::Node tree() const;
    const Bytes& bytes() const { return m_bytes; }
    /// Why a derived field, such as a length, cannot be computed. The message must not be sent then. Empty if there is
    /// no error.
    const std::string& error() const { return m_error; }
    bool varies() const { return m_varies; }
    /// The problems that a receiver would find in the bytes.
    std::vector<wire::Problem> problems() const;
    /// One line of printable text.
    std::string summary() const;
    /// The same draft, but without its tree if decoding the bytes gives that tree again. A tree needs about fifty times
    /// the memory of its bytes.
    Draft compacted() const;

private:
    MessageFormat m_format = Format::Bytes;
    /// Null if the tree is the result of decoding `m_bytes`.
    std::shared_ptr<const wire::Node> m_tree;
    Bytes m_bytes;
    std::string m_error;
    bool m_varies = false;
};

} // namespace reprowire::compose
