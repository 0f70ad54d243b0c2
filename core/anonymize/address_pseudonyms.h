#pragma once

#include "core/anonymize/secret.h"
#include "core/anonymize/summary.h"
#include "core/net/address.h"
#include "core/rtps/guid.h"

namespace reprowire::anonymize {

/// Gives each address and GUID one pseudonym. Two pseudonyms start with as many equal bits as their originals do, so
/// hosts stay in one subnet, and participants on one host. Addresses with a standard meaning are their own pseudonyms.
class AddressPseudonyms {
public:
    AddressPseudonyms(const Secret& secret, Summary& summary) : m_secret(secret), m_summary(summary) {}

    net::IpAddress of(const net::IpAddress& address);
    rtps::GuidPrefix of(const rtps::GuidPrefix& prefix);
    /// The entity id is only a counter and a kind, so it stays.
    rtps::Guid of(const rtps::Guid& guid) { return {of(guid.prefix), guid.entity}; }
    u64 ofMac(u64 mac);

private:
    net::IpAddress scrambled(const net::IpAddress& address) const;
    /// Keeps the bits before `firstBit`, and always changes that one. Whether a later bit changes depends on the secret
    /// and on the bits before it.
    Bytes scrambled(ByteView original, std::size_t firstBit) const;

    Secret m_secret;
    Summary& m_summary;
    std::map<net::IpAddress, net::IpAddress> m_addresses;
    std::map<rtps::GuidPrefix, rtps::GuidPrefix> m_prefixes;
    std::map<u64, u64> m_macs;
};

} // namespace reprowire::anonymize
