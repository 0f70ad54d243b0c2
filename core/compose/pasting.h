#pragma once

#include "core/compose/draft.h"
#include "core/net/address.h"

namespace reprowire::compose {

/// Reads plain hex, a C array, a C or Python string, or a dump with offsets as Wireshark, xxd and hexdump print it.
Result<Bytes> parsePasted(std::string_view text);

struct Pasted {
    Draft message;
    /// Known if the bytes were a whole frame.
    std::optional<net::Flow> flow{};
};

/// Tells RTPS from SOME/IP unless a format is given, and takes a message out of an Ethernet frame or an IP packet.
Result<Pasted> recognize(ByteView bytes, std::optional<Format> format = {});

} // namespace reprowire::compose
