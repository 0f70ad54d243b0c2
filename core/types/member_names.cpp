#include "core/types/member_names.h"

#include "core/wire/registry.h"

#include <bit>

namespace reprowire::types {

void MemberNames::addMembersOf(const Type& type, std::set<const Type*>& seen)
{
    if (!seen.insert(&type).second)
        return;
    if (type.discriminator)
        addMember("_d", type.discriminator);
    for (const Type::BitRange& range : type.bits) {
        if (!range.name.empty())
            addNumber(range.name).hasBoolean |= std::has_single_bit(range.mask);
    }
    for (const Member& member : type.members) {
        // The element of an array has no name.
        if (!member.name.empty())
            addMember(member.name, member.type);
        addMembersOf(member.type->resolved(), seen);
    }
}

MemberNames::Usage& MemberNames::addNumber(const std::string& name)
{
    const std::string word = wire::wordOf(name);
    Usage& usage = m_usages[wire::lowerCase(word)];
    usage.spellings.insert(word);
    return usage;
}

void MemberNames::addMember(const std::string& name, TypePtr type)
{
    // A filter compares the elements of an array, but it takes an array of octets as bytes.
    while (type->kind == Type::Kind::Array && !type->members.front().type->isOctet())
        type = type->members.front().type;
    Usage& usage = addNumber(name);
    usage.onlyNumbers = usage.onlyNumbers && type->isNumber() && !type->character;
    usage.hasBoolean = usage.hasBoolean || type->kind == Type::Kind::Boolean;
    if (!type->enumerators.empty())
        usage.enums.insert(type);
}

} // namespace reprowire::types
