#pragma once

#include "core/net/dissector.h"

/// Protocols that are common on a bench. They get only a name, a summary and the fields of that summary. Each checks
/// its header, so SOME/IP on one of their ports is still read as SOME/IP.
namespace reprowire::net {

/// IEEE 802.1AS, which is the profile of PTP that vehicles use.
Dissector gptpDissector();
Dissector ptpDissector();
/// Diagnostics over IP, ISO 13400.
Dissector doipDissector();
/// AUTOSAR's network management over UDP.
Dissector udpNmDissector();
Dissector dhcpDissector();
/// AUTOSAR's Diagnostic Log and Trace.
Dissector dltDissector();
Dissector dltOverTcpDissector();
/// DTLS 1.0 and 1.2, on any port. On an offered endpoint, its records would otherwise be read as malformed SOME/IP.
Dissector dtlsDissector();
constexpr std::string_view dtlsName = "DTLS";

} // namespace reprowire::net
