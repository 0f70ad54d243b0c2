#include "core/rtps/dds_type_registry.h"

#include "core/rtps/ros.h"
#include "core/rtps/xtypes.h"
#include "core/types/loading.h"
#include "core/util/nearest.h"
#include "core/util/text.h"

#include <QRegularExpression>

#include <QFile>
#include <set>

namespace reprowire::rtps {

namespace {

using ros::graphType;

constexpr std::string_view commonRosOrigin = "the built-in types of ROS 2";

SampleTypes commonRosTypes(const std::string& name)
{
    // Most captures have no such type, and are spared the parsing.
    if (name.find("::msg::") == std::string::npos)
        return {};
    static const DdsTypeRegistry ddsTypes = [] {
        QFile file(":/ros2.idl");
        std::ignore = file.open(QIODevice::ReadOnly);
        types::Definitions all = types::loadIdl({"", file.readAll().toStdString()});
        for (types::Definitions::Named& named : all.types)
            named.origin = {std::string(commonRosOrigin)};
        return DdsTypeRegistry(all);
    }();
    return ddsTypes.find(name);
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
            both.types.push_back({fmt::format("{} #gid{}", graphType, size),
                                  one.types.back().type,
                                  {std::string(commonRosOrigin)},
                                  true});
        }
        return DdsTypeRegistry(both);
    }();
    return ddsTypes;
}

/// Loads a ROS 2 type from AMENT_PREFIX_PATH. Callers get the same object as long as a capture, a peer or a tree holds
/// it, because the edits of a draft need the same descriptors in every walk.
SampleTypes installedTypes(const std::string& name)
{
    static std::mutex mutex;
    static std::map<std::string, std::weak_ptr<const SampleType>> inUse;
    const std::string prefixes = qgetenv("AMENT_PREFIX_PATH").toStdString();
    if (prefixes.empty())
        return {};
    const std::string key = name + '\n' + prefixes;
    const std::lock_guard lock(mutex);
    if (std::shared_ptr<const SampleType> known = inUse[key].lock())
        return {known};
    std::erase_if(inUse, [](const auto& entry) { return entry.second.expired(); });
    const SampleTypes loaded = DdsTypeRegistry(types::loadInstalledRos(name)).find(name);
    if (loaded.empty())
        return {};
    inUse[key] = loaded.front();
    return {loaded.front()};
}

} // namespace

std::string plainTypeName(std::string_view name)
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

bool SampleType::isFallback() const
{
    return origin.file == commonRosOrigin;
}

const cdr::CdrLayout& SampleType::layout() const
{
    if (!m_hasLayout.load(std::memory_order_acquire)) [[unlikely]] {
        const std::lock_guard lock(m_layoutMutex);
        if (!m_layout)
            m_layout = std::make_unique<cdr::CdrLayout>(*type, this);
        m_hasLayout = true;
    }
    return *m_layout;
}

DdsTypeRegistry::DdsTypeRegistry(const types::Definitions& definitions)
{
    const auto referred = std::make_shared<std::vector<types::TypePtr>>(definitions.referred);
    for (const types::Definitions::Named& named : definitions.types) {
        if (!named.ofSamples)
            continue;
        m_byName.emplace(plainTypeName(named.name), m_all.size());
        m_all.push_back(std::make_shared<SampleType>(named, referred));
    }
    m_memberNames = memberNamesOf(m_all);
}

types::MemberNames memberNamesOf(const SampleTypes& sampleTypes)
{
    types::MemberNames names;
    std::set<const types::Type*> seen;
    for (const auto& sampleType : sampleTypes)
        names.addMembersOf(*sampleType->type, seen);
    return names;
}

SampleTypes DdsTypeRegistry::find(std::string_view name) const
{
    const std::string plain = plainTypeName(name);
    const bool ofRos = cdr::hasRosModule(plain);
    SampleTypes found;
    // The type of a ROS 2 file outside any package is named after the file alone.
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
    const std::string plain = plainTypeName(name);
    if (plain == graphType) {
        const SampleTypes builtIn = graphTypes().find(name);
        found.insert(found.end(), builtIn.begin(), builtIn.end());
    }
    if (plain == xtypes::requestTypeName) {
        static const DdsTypeRegistry lookup(xtypes::requestDefinition());
        return lookup.all();
    }
    if (found.empty())
        found = installedTypes(plain);
    return found.empty() ? commonRosTypes(plain) : found;
}

Result<SampleTypes> requireTypes(const DdsTypeRegistry* ddsTypes, std::string_view name)
{
    if (SampleTypes found = findTypes(ddsTypes, name); !found.empty())
        return found;
    const bool noneLoaded = !ddsTypes || ddsTypes->all().empty();
    if (noneLoaded && qEnvironmentVariableIsEmpty("AMENT_PREFIX_PATH"))
        return failure("the type {} needs IDL or ROS 2 files, and none are loaded", printable(name));
    if (noneLoaded)
        return failure("the type {} needs IDL or ROS 2 files, and none are loaded; nor is it under AMENT_PREFIX_PATH",
                       printable(name));
    const auto nearest = nearestTo(name, ddsTypes->all(), &SampleType::name);
    return failure("no file defines the type {}; did you mean {}?", printable(name), printable((*nearest)->name));
}

} // namespace reprowire::rtps
