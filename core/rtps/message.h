#pragma once

#include "core/rtps/discovery_database.h"

namespace reprowire::rtps {

class TypeResolver;
struct ComposerContext;

constexpr std::size_t headerSize = 20;

class Visitor {
public:
    virtual ~Visitor() = default;
    virtual void visit(const Submessage& submessage, const Receiver& receiver) = 0;
    /// Gets each sample of a vendor's own submessage, such as DATA_BATCH, in the form of a DATA.
    virtual void visitVendorSample(const Submessage& /*sample*/) {}
};

/// Adapts a lambda to the `Visitor` interface.
template <class Function>
class Visit final : public Visitor {
public:
    explicit Visit(Function function) : m_function(std::move(function)) {}
    void visit(const Submessage& submessage, const Receiver& receiver) override { m_function(submessage, receiver); }

private:
    Function m_function;
};

/// What is known about a message from outside it. This only adds fields to a walk, except for the composer, where the
/// values of a sample replace its bytes.
struct DecodeContext {
    const DiscoveryDatabase* discoveryDatabase = nullptr;
    net::Endpoint destination{};
    /// If this is set, the values and instances of samples are decoded.
    TypeResolver* typeResolver = nullptr;
    /// Set only by the composer.
    ComposerContext* editing = nullptr;
};

/// Walks one message, which takes all the bytes of the cursor.
void walkMessage(wire::Cursor& cursor, Visitor* visitor = nullptr, const DecodeContext& decodeContext = {});

/// Whether a datagram is meant to be an RTPS message, even an invalid one. RTI's NDDSPING datagram is not a message.
bool looksLikeMessage(ByteView datagram);

} // namespace reprowire::rtps
