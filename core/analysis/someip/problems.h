#pragma once

#include "core/analysis/records.h"

/// What the trackers note about a message that is wrong. The sentences for these values are in findings.cpp.
namespace reprowire::analysis::someip {

/// A reason why an Offer cannot be used, or why a server may refuse a Subscribe.
struct EntryProblem {
    enum class Kind : u8 {
        NoEndpoint,
        UnknownTransport,
        NotUnicast,
        NoAddress,
        Loopback,
        PortZero,
        // Only a Subscribe has the problems below.
        SentByMulticast,
        OfferEnded,
        NeverOffered,
        OtherMajorVersion,
        SecondEndpoint,
        TransportNotOffered,
        NotConnected,
        ForeignAddress,
    };

    Kind kind = Kind::NoEndpoint;
    TransportEndpoint endpoint{};
    u8 offeredMajor = 0;

    auto operator<=>(const EntryProblem&) const = default;
};

/// How an SD message showed that its sender had rebooted.
struct RebootSign {
    /// If the flag was set before, the session id failed to rise. Otherwise the flag itself is the sign.
    bool flagWasSet = false;
    u16 sessionBefore = 0;
    u16 sessionAfter = 0;
};

/// A rule of the protocol that one host breaks in its messages to another.
struct Violation {
    enum class Kind : u8 {
        UnaskedAnswer,
        ErrorForEvent,
        ErrorForFireAndForget,
        CodeOnRequest,
        ErrorWithoutCode,
        OtherVersion
    };

    Kind kind = Kind::UnaskedAnswer;
    net::IpAddress sender{};
    net::IpAddress receiver{};
    TransportEndpoint server{};
    u16 service = 0;
    u16 method = 0;
    /// The return code or interface version that was sent.
    u8 sent = 0;
    u8 offeredVersion = 0;

    auto operator<=>(const Violation&) const = default;
};

struct E2eProblem {
    u8 profile = 0;
    /// The check's own description of a wrong CRC, length or Data ID. It is empty if the counter is wrong.
    std::string fault{};
    u32 counterBefore = 0;
    u32 counter = 0;
};

struct PayloadProblem {
    /// The file and line of the definition.
    std::string origin{};
    bool definitionHasOtherVersion = false;
    /// The walk's own description of the first field that does not fit.
    std::string mismatch{};
    /// A change of the deployment with which the payload would fit. It may be empty.
    std::string_view remedy{};
};

} // namespace reprowire::analysis::someip
