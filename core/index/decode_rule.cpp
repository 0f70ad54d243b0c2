#include "core/index/decode_rule.h"

#include "core/index/protocol.h"
#include "core/util/text.h"

#include <QRegularExpression>

namespace reprowire::index {
namespace {

std::optional<Protocol> protocolWithKey(std::string_view key)
{
    for (const ProtocolRecord& record : protocolRecords()) {
        if (record.key == key)
            return record.protocol;
    }
    return key == "none" ? std::optional(Protocol::Other) : std::nullopt;
}

std::string allProtocolKeys()
{
    std::vector<std::string_view> keys;
    for (const ProtocolRecord& record : protocolRecords())
        keys.push_back(record.key);
    return joined(keys, ", ");
}

} // namespace

Result<DecodeRule> DecodeRule::parse(std::string_view text)
{
    static const QRegularExpression pattern(R"(^\s*(udp|tcp)\.port\s*==?\s*(\d{1,5})\s*,\s*(\w+)\s*$)");
    const QRegularExpressionMatch parts = pattern.match(QString::fromStdString(std::string(text)).toLower());
    const uint port = parts.captured(2).toUInt();
    const std::optional<Protocol> protocol = protocolWithKey(parts.captured(3).toStdString());
    if (!protocol || port > UINT16_MAX)
        return failure("\"{}\" is not a rule such as udp.port==30490,someip; the protocol is {} or none",
                       printable(text), allProtocolKeys());
    return DecodeRule{parts.captured(1) == "udp" ? net::Transport::Udp : net::Transport::Tcp, static_cast<u16>(port),
                      *protocol};
}

std::string DecodeRule::text() const
{
    return fmt::format("{}.port=={},{}", transport == net::Transport::Udp ? "udp" : "tcp", port,
                       protocol == Protocol::Other ? "none" : protocolKey(protocol));
}

} // namespace reprowire::index
