#include "core/rtps/dds_type_registry.h"

#include "core/types/loading.h"
#include "core/util/text.h"
#include "core/wire/registry.h"

#include <QRegularExpression>

#include "core/rtps/ros.h"
#include "core/rtps/xtypes.h"
#include "core/util/nearest.h"
#include <mutex>

namespace reprowire::rtps {

namespace {

using ros::graphType;

/// "a::msg::B" for "a::msg::dds_::B_", "a/msg/B", "a/B", "::a::msg::B" and "a::msg::B #2".
std::string plainName(std::string_view name)
{
    static const QRegularExpression mangled(R"(::dds_::(\w+)_$)");
    static const QRegularExpression brief(R"(^(\w+)/(\w+)$)");
    const QString text = QString::fromUtf8(name.data(), std::ssize(name)).section(" #", 0, 0).trimmed();
    return text.mid(text.startsWith("::") ? 2 : 0)
        .replace(mangled, R"(::\1)")
        .replace(brief, R"(\1/msg/\2)")
        .replace(u'/', "::")
        .toStdString();
}

const DdsTypeRegistry& graphTypes()
{
    static const DdsTypeRegistry ddsTypes = [] {
        types::Definitions both;
        // A Gid has 24 bytes up to Humble, and 16 since.
        for (const int size : {24, 16}) {
            const types::Definitions one = types::loadIdl({"", fmt::format(R"(
                module rmw_dds_common {{ module msg {{
                  struct Gid {{ uint8 data[{}]; }};
                  struct NodeEntitiesInfo {{
                    string<256> node_namespace, node_name;
                    sequence<Gid> reader_gid_seq, writer_gid_seq;
                  }};
                  struct ParticipantEntitiesInfo {{ Gid gid; sequence<NodeEntitiesInfo> node_entities_info_seq; }};
                }}; }};)",
                                                                           size)});
            both.types.push_back(
                {fmt::format("{} #gid{}", graphType, size), one.types.back().type, {"built in"}, true});
        }
        return DdsTypeRegistry(both);
    }();
    return ddsTypes;
}

SampleTypes installedTypes(const std::string& name)
{
    static std::mutex mutex;
    static std::map<std::string, SampleTypes> known;
    const std::string prefixes = qgetenv("AMENT_PREFIX_PATH").toStdString();
    if (prefixes.empty())
        return {};
    const std::lock_guard lock(mutex);
    const auto [entry, added] = known.try_emplace(name + '\n' + prefixes);
    if (added)
        entry->second = DdsTypeRegistry(types::loadInstalledRos(name)).find(name);
    return entry->second;
}

} // namespace

const cdr::CdrLayout& SampleType::layout() const
{
    if (!m_layout.load(std::memory_order_acquire))
        m_layout = &cdr::CdrLayout::of(*type);
    return *m_layout.load(std::memory_order_acquire);
}

DdsTypeRegistry::DdsTypeRegistry(const types::Definitions& definitions)
{
    const auto referred = std::make_shared<std::vector<types::TypePtr>>(definitions.referred);
    std::set<const types::Type*> seen;
    std::set<std::string> words;
    for (const types::Definitions::Named& named : definitions.types) {
        if (!named.ofSamples)
            continue;
        m_byName.emplace(plainName(named.name), m_all.size());
        m_all.push_back(std::make_shared<SampleType>(named, referred));
        collectNames(*named.type, seen, words);
    }
    wire::Registry::declareValueWords(words);
}

SampleTypes DdsTypeRegistry::find(std::string_view name) const
{
    const std::string plain = plainName(name);
    const bool ofRos = plain.find("::msg::") != std::string::npos || plain.find("::srv::") != std::string::npos ||
                       plain.find("::action::") != std::string::npos;
    SampleTypes found;
    // A ROS 2 file that lies in no package has the name of its file alone.
    for (const std::string& key : {plain, ofRos ? plain.substr(plain.rfind(':') + 1) : plain}) {
        for (auto [entry, end] = found.empty() ? m_byName.equal_range(key) : std::pair(m_byName.end(), m_byName.end());
             entry != end; ++entry) {
            if (name.find(" #") == std::string_view::npos || m_all[entry->second]->name == name)
                found.push_back(m_all[entry->second]);
        }
    }
    return found;
}

SampleTypes findTypes(const DdsTypeRegistry* ddsTypes, std::string_view name)
{
    SampleTypes found = ddsTypes ? ddsTypes->find(name) : SampleTypes();
    const std::string plain = plainName(name);
    if (plain == graphType) {
        const SampleTypes builtIn = graphTypes().find(name);
        found.insert(found.end(), builtIn.begin(), builtIn.end());
    }
    if (plain == xtypes::requestTypeName) {
        static const DdsTypeRegistry lookup(xtypes::requestDefinition());
        return lookup.all();
    }
    return found.empty() ? installedTypes(plain) : found;
}

Result<SampleTypes> requireTypes(const DdsTypeRegistry* ddsTypes, std::string_view name)
{
    if (SampleTypes found = findTypes(ddsTypes, name); !found.empty())
        return found;
    if (!ddsTypes || ddsTypes->all().empty())
        return failure("the type {} needs IDL or ROS 2 files, and none are loaded{}", printable(name),
                       qEnvironmentVariableIsEmpty("AMENT_PREFIX_PATH") ? "" : "; nor is it under AMENT_PREFIX_PATH");
    const auto nearest = nearestTo(name, ddsTypes->all(), &SampleType::name);
    return failure("no file defines the type {}; did you mean {}?", printable(name), printable((*nearest)->name));
}

} // namespace reprowire::rtps
