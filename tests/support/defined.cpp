#include "tests/support/defined.h"

#include "core/session/values.h"
#include "core/types/loading.h"
#include "core/util/text.h"

#include <nlohmann/json.hpp>

namespace reprowire::test {

namespace {

QString captureOf(const std::vector<Bytes>& payloads)
{
    Traffic traffic;
    for (const Bytes& payload : payloads)
        traffic.udp(0.01 * static_cast<double>(traffic.frames.size()), {1, 30509}, {2, 40000}, notification(payload));
    return traffic.write();
}

} // namespace

std::string eventWith(const std::string& keys, const std::string& types)
{
    return fmt::format("reprowire_types: 1\ntypes: {{{}}}\nservices:\n  Climate:\n    id: 0x1234\n    major: 1\n"
                       "    events:\n      status: {{id: 0x8001, {}}}\n",
                       types, keys);
}

index::LoadedDefinitionsPtr loadedDefinitionsOf(const std::string& text, const QString& name)
{
    Result<types::Definitions> loaded = types::load({writeFile(name, asBytes(text)).toStdString()});
    if (!loaded)
        qFatal("%s", loaded.error().c_str());
    return std::make_shared<index::LoadedDefinitions>(std::move(*loaded));
}

session::Options optionsWith(const index::LoadedDefinitionsPtr& loadedDefinitions)
{
    session::Options options;
    options.names =
        std::make_shared<index::DecodeSettings>(index::DecodeSettings{.loadedDefinitions = loadedDefinitions});
    return options;
}

Bytes notification(ByteView payload)
{
    return hex(fmt::format("1234 8001 {:08x} 0000 0001 01010200 {}", 8 + payload.size(), toHex(payload)));
}

Typed::Typed(const index::LoadedDefinitionsPtr& loadedDefinitions, const std::vector<Bytes>& payloads)
    : Analysed(captureOf(payloads), optionsWith(loadedDefinitions))
{
}

std::string Typed::value(index::RowId row) const
{
    index::RowReader reader(snapshot);
    return session::valueOf(reader, row).dump();
}

} // namespace reprowire::test
