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
};

/// Makes a visitor of a lambda.
template <class Function>
class Visit final : public Visitor {
public:
    explicit Visit(Function function) : m_function(std::move(function)) {}
    void visit(const Submessage& submessage, const Receiver& receiver) override { m_function(submessage, receiver); }

private:
    Function m_function;
};

/// What is known from outside a message. Unless it is for the composer, it only adds to the fields.
struct DecodeContext {
    const DiscoveryDatabase* discoveryDatabase = nullptr;
    net::Endpoint destination{};
    /// For the values and instances of samples.
    TypeResolver* typeResolver = nullptr;
    /// For the composer.
    ComposerContext* editing = nullptr;
};

/// Walks one message, which runs to the end of the cursor.
void walkMessage(wire::Cursor& cursor, Visitor* visitor = nullptr, const DecodeContext& decodeContext = {});

/// Whether a datagram is meant as an RTPS message, valid or not. RTI's ping is not.
bool looksLikeMessage(ByteView datagram);

} // namespace reprowire::rtps
