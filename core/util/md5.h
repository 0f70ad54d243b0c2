#pragma once

#include "core/util/bytes.h"

#include <QCryptographicHash>

namespace reprowire {

inline std::array<u8, 16> md5(ByteView bytes)
{
    const QByteArray input = QByteArray::fromRawData(asText(bytes).data(), std::ssize(bytes));
    return toArray<16>(asBytes(QCryptographicHash::hash(input, QCryptographicHash::Md5).toStdString()));
}

} // namespace reprowire
