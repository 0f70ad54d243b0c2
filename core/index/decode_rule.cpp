#include "core/index/decode_rule.h"

#include "core/index/protocol.h"
#include "core/util/text.h"

#include <QRegularExpression>

namespace reprowire::index {

Result<DecodeRule> DecodeRule::parse(std::string_view text)
{
    static const QRegularExpression pattern(R"(^\s*(udp|tcp)\.port\s*==?\s*(\d{1,5})\s*,\s*(rtps|someip|none)\s*$)");
    const QRegularExpressionMatch parts = pattern.match(QString::fromStdString(std::string(text)).toLower());
    const uint port = parts.captured(2).toUInt();
    if (!parts.hasMatch() || port > UINT16_MAX)
        return failure("\"{}\" is not a rule such as udp.port==30490,someip; the protocol is rtps, someip or none",
                       printable(text));
    const QString protocol = parts.captured(3);
    return DecodeRule{parts.captured(1) == "udp" ? net::Transport::Udp : net::Transport::Tcp, static_cast<u16>(port),
                      protocol == "rtps"     ? Protocol::Rtps
                      : protocol == "someip" ? Protocol::SomeIp
                                             : Protocol::Other};
}

std::string DecodeRule::text() const
{
    return fmt::format("{}.port=={},{}", transport == net::Transport::Udp ? "udp" : "tcp", port,
                       protocol == Protocol::Other ? "none" : protocolKey(protocol));
}

} // namespace reprowire::index
