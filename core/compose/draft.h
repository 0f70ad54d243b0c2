#pragma once

#include "core/compose/format.h"

namespace reprowire::compose {

/// A message that is being edited: a tree, and the bytes that it encodes to. An edit gives a new draft, and leaves
/// the old one for undo. The tree is never decoded again after an edit, since a wrong length would wreck it.
class Draft {
public:
    /// The tree of a larger message would take too long to edit.
    static constexpr std::size_t largestSize = std::size_t{16} << 20;

    /// No bytes.
    Draft() = default;
    Draft(const MessageFormat& format, wire::Node tree);
    /// The bytes may be anything; those that fit no field become leaves of their own.
    static Result<Draft> decode(const MessageFormat& format, ByteView bytes);
    /// With the initial value in every field.
    static Draft initial(Format format) { return {format, rewalk(format, {})}; }

    Format format() const { return m_format; }
    const MessageFormat& messageFormat() const { return m_format; }
    wire::Node tree() const;
    const Bytes& bytes() const { return m_bytes; }
    /// Why an automatic value cannot be computed; the bytes are then not fit to send. Empty if all can.
    const std::string& error() const { return m_error; }
    bool varies() const { return m_varies; }
    /// What a receiver would find wrong with the bytes.
    std::vector<wire::Problem> problems() const;
    /// One line of printable text.
    std::string summary() const;
    /// The same draft, without a tree if its bytes say as much. A tree takes fifty times their room.
    Draft compacted() const;

private:
    MessageFormat m_format = Format::Bytes;
    /// Null if it is what the bytes decode to.
    std::shared_ptr<const wire::Node> m_tree;
    Bytes m_bytes;
    std::string m_error;
    bool m_varies = false;
};

} // namespace reprowire::compose
