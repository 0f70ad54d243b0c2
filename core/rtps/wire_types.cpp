#include "core/rtps/wire_types.h"

#include "core/rtps/xtypes.h"
#include "core/types/idl/writer.h"

#include <nlohmann/json.hpp>

namespace reprowire::rtps {

namespace {

using Json = nlohmann::ordered_json;

Json partOf(const Json& whole, const char* path)
{
    const Json::json_pointer pointer(path);
    return whole.contains(pointer) ? whole[pointer] : Json();
}

std::string keyOf(const Json& id)
{
    return id.is_null() || id.at("_d") == "NONE" ? "" : id.dump();
}

} // namespace

const TypeIds& WireTypes::idsOf(ByteView information)
{
    const std::lock_guard lock(m_mutex);
    const auto [entry, added] = m_ids.try_emplace(Bytes(information.begin(), information.end()));
    if (added) {
        const Json parsed = xtypes::readInformation(information);
        entry->second = {keyOf(partOf(parsed, "/minimal/own/type")), keyOf(partOf(parsed, "/complete/own/type"))};
    }
    return entry->second;
}

bool WireTypes::learn(ByteView reply)
{
    const Json described = partOf(xtypes::readReply(reply), "/call/get_types/result/types");
    const std::lock_guard lock(m_mutex);
    const std::size_t before = m_objects.size();
    for (const Json& one : described) {
        const Json& object = one.at("object").back();
        if (!object.is_object() || !object.back().is_object())
            continue;
        m_objects.try_emplace(keyOf(one.at("type")), std::make_shared<Json>(object));
        for (const Json& member : object.back().value("members", Json()))
            m_seenNames.insert(member.value("name", ""));
    }
    if (m_objects.size() == before)
        return false;
    std::erase_if(m_complete, [](const auto& entry) { return !entry.second; });
    m_memberNames.reset();
    return true;
}

std::shared_ptr<const SampleType> WireTypes::build(const std::string& id, const std::vector<std::string>& words) const
{
    std::optional<xtypes::BuiltType> built =
        m_objects.contains(id) ? xtypes::buildType(id, m_objects, words) : std::nullopt;
    if (!built || (built->type->kind != types::Type::Kind::Struct && built->type->kind != types::Type::Kind::Union))
        return nullptr;
    return std::make_shared<SampleType>(types::Definitions::Named{built->type->name, built->type, {}, true},
                                        std::make_shared<std::vector<types::TypePtr>>(std::move(built->referred)));
}

std::shared_ptr<const SampleType> WireTypes::completeLocked(const std::string& id) const
{
    const auto [entry, added] = m_complete.try_emplace(id);
    if (auto type = added ? build(id, {}) : nullptr; type && !type->name.empty())
        entry->second = type;
    return entry->second;
}

std::shared_ptr<const SampleType> WireTypes::complete(const TypeIds& ids) const
{
    const std::lock_guard lock(m_mutex);
    return completeLocked(ids.complete);
}

std::shared_ptr<const SampleType> WireTypes::any(const TypeIds& ids, const DdsTypeRegistry* defined) const
{
    const std::lock_guard lock(m_mutex);
    if (auto type = completeLocked(ids.complete); type || !m_objects.contains(ids.minimal))
        return type;
    std::vector<std::string> words(m_seenNames.begin(), m_seenNames.end());
    const auto addWords = [&](const types::MemberNames& names) {
        for (const auto& [key, usage] : names.all())
            words.insert(words.end(), usage.spellings.begin(), usage.spellings.end());
    };
    addWords(*memberNamesLocked());
    if (defined)
        addWords(defined->memberNames());
    for (char letter = 'a'; letter <= 'z'; ++letter)
        words.emplace_back(1, letter);
    return build(ids.minimal, words);
}

std::vector<std::string> WireTypes::missing(const TypeIds& ids) const
{
    const std::lock_guard lock(m_mutex);
    std::vector<std::string> lacking;
    std::set<std::string> seen{""};
    const auto visit = [&](const auto& self, const Json& part) -> void {
        if (!part.is_object() || !part.contains("hash") || !part.contains("_d")) {
            for (const Json& inner : part.is_structured() ? part : Json::array())
                self(self, inner);
        } else if (const std::string key = keyOf(part); seen.insert(key).second) {
            if (const auto known = m_objects.find(key); known == m_objects.end())
                lacking.push_back(key);
            else if (seen.size() < 1000)
                self(self, *known->second);
        }
    };
    if (!ids.complete.empty())
        visit(visit, Json::parse(ids.complete));
    return lacking;
}

SampleTypes WireTypes::installed(const std::string& name) const
{
    const std::lock_guard lock(m_mutex);
    if (const auto known = m_installed.find(name); known != m_installed.end())
        return known->second;
    SampleTypes found = findTypes(nullptr, name);
    m_installed.emplace(name, found);
    if (!found.empty())
        m_memberNames.reset();
    return found;
}

std::shared_ptr<const types::MemberNames> WireTypes::memberNames() const
{
    const std::lock_guard lock(m_mutex);
    return memberNamesLocked();
}

const std::shared_ptr<const types::MemberNames>& WireTypes::memberNamesLocked() const
{
    if (!m_memberNames) {
        SampleTypes known = allLocked();
        for (const auto& [name, found] : m_installed)
            known.insert(known.end(), found.begin(), found.end());
        m_memberNames = std::make_shared<types::MemberNames>(memberNamesOf(known));
    }
    return m_memberNames;
}

SampleTypes WireTypes::all() const
{
    const std::lock_guard lock(m_mutex);
    return allLocked();
}

SampleTypes WireTypes::allLocked() const
{
    SampleTypes found;
    for (const auto& [id, object] : m_objects) {
        if (auto type = completeLocked(id); type && object->at("_d") != "ALIAS")
            found.push_back(std::move(type));
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const auto& left, const auto& right) { return left->name < right->name; });
    return found;
}

Result<std::string> idlOf(const WireTypes& types)
{
    const SampleTypes all = types.all();
    if (all.empty())
        return failure("the capture describes no complete type; a capture has types only if a participant requested "
                       "them with TypeLookup");
    std::vector<const types::Type*> plain;
    for (const auto& one : all)
        plain.push_back(one->type.get());
    return types::idlText(plain);
}

} // namespace reprowire::rtps
