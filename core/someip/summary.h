#pragma once

#include "core/someip/message.h"

#include <map>

namespace reprowire::someip {

using ServiceNames = std::map<u16, std::string>;

/// Summarizes a message in one line, such as "Offer 0x1234.0x0001 v1.0 at 192.0.2.1:30509".
std::string summarize(const Message& message, const ServiceNames& names = {},
                      const ServiceDefinitions* serviceDefinitions = nullptr);
/// The standard name of a return code, or its number.
std::string returnCodeText(u8 code);

} // namespace reprowire::someip
