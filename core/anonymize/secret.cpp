#include "core/anonymize/secret.h"

#include <QMessageAuthenticationCode>
#include <QRandomGenerator>

namespace reprowire::anonymize {

Secret Secret::random()
{
    Digest key{};
    std::ranges::generate(key, [] { return static_cast<u8>(QRandomGenerator::system()->generate()); });
    return Secret(key);
}

Secret::Digest Secret::digestOf(ByteView bytes) const
{
    const auto toQt = [](ByteView view) { return QByteArray::fromRawData(asText(view).data(), std::ssize(view)); };
    const QByteArray code = QMessageAuthenticationCode::hash(toQt(bytes), toQt(m_key), QCryptographicHash::Sha256);
    return toArray<std::tuple_size_v<Digest>>(asBytes(code.toStdString()));
}

void Secret::replaceId(ByteView original, std::span<u8> out) const
{
    if (std::ranges::any_of(original, [](u8 byte) { return byte != 0; }))
        std::ranges::copy(clip(digestOf(original), 0, out.size()), out.begin());
}

} // namespace reprowire::anonymize
