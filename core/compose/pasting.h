#pragma once

#include "core/compose/draft.h"
#include "core/net/address.h"

namespace reprowire::compose {

/// Reads plain hex, a C array, a C or Python string, or a dump with offsets as Wireshark, xxd and hexdump print it.
Result<Bytes> parsePasted(std::string_view text);

struct Pasted {
    Draft message;
    /// Set if the bytes were a whole Ethernet frame or IP packet.
    std::optional<net::Flow> flow{};
};

/// Decides whether the bytes are RTPS or SOME/IP, unless a format is given. If the bytes are an Ethernet frame or an IP
/// packet, the message is taken from its payload.
Result<Pasted> recognize(ByteView bytes, std::optional<Format> format = {});

} // namespace reprowire::compose
