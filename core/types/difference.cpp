#include "core/types/difference.h"

#include "core/types/dds.h"
#include "core/util/text.h"

#include <set>

namespace reprowire::types {

namespace {

using Kind = Type::Kind;

bool isHashed(const std::string& name)
{
    return name.starts_with('#');
}

bool namedAlike(const std::string& left, const std::string& right)
{
    return left == right || (isHashed(left) && left == hashedMemberName(nameHash(right))) ||
           (isHashed(right) && right == hashedMemberName(nameHash(left)));
}

std::string shownName(const Member& left, const Member& right, std::size_t index)
{
    const std::string& name = isHashed(left.name) ? right.name : left.name;
    return isHashed(name) ? phrase("number {}", index + 1) : printable(name);
}

class TypeComparison {
public:
    explicit TypeComparison(Sides sides) : m_sides(sides) {}

    std::string ofTypes(const Type& left, const Type& right, const std::string& path)
    {
        constexpr std::array extensibilities{"", "final", "appendable", "mutable"};
        if (&left == &right || !m_seen.insert({&left, &right}).second)
            return {};
        if (left.kind != right.kind || left.size != right.size || left.most != right.most || left.wide != right.wide ||
            left.character != right.character || left.isMap != right.isMap ||
            left.enumerators.empty() != right.enumerators.empty())
            return differentKinds(path, left.text(), right.text());
        if (left.extensibility != right.extensibility &&
            std::min(left.extensibility, right.extensibility) != Type::Extensibility::Unstated)
            return differentKinds(path, extensibilities[static_cast<std::size_t>(left.extensibility)],
                                  extensibilities[static_cast<std::size_t>(right.extensibility)]);
        if (left.isNumber())
            return ofLiterals(left, right, path);
        if (left.kind == Kind::Array)
            return ofTypes(left.members.front().type->resolved(), right.members.front().type->resolved(), path + "[]");
        const std::string text =
            left.discriminator ? ofTypes(*left.discriminator, *right.discriminator, inside(path, "_d")) : "";
        return text.empty() ? ofMembers(left, right, path) : text;
    }

private:
    static std::string inside(const std::string& path, const std::string& name)
    {
        return path.empty() ? name : path + '.' + name;
    }

    std::string differentKinds(const std::string& path, std::string_view left, std::string_view right) const
    {
        if (path.empty())
            return phrase("the type itself is {} in {} and {} in {}", left, m_sides.left, right, m_sides.right);
        return phrase("the member {} is {} in {} and {} in {}", path, left, m_sides.left, right, m_sides.right);
    }

    std::string_view sideOf(bool isLeft) const { return isLeft ? m_sides.left : m_sides.right; }

    std::string ofLiterals(const Type& left, const Type& right, const std::string& path) const
    {
        const auto literalsOf = [](const Type& type) {
            std::map<u64, std::string> literals(type.enumerators.begin(), type.enumerators.end());
            for (const Type::BitRange& range : type.bits)
                literals[range.mask] = range.name;
            return literals;
        };
        std::map<u64, std::pair<std::string, std::string>> both;
        for (const auto& [value, name] : literalsOf(left))
            both[value].first = name;
        for (const auto& [value, name] : literalsOf(right))
            both[value].second = name;
        for (const auto& [bits, names] : both) {
            if (namedAlike(names.first, names.second))
                continue;
            const auto value = static_cast<i64>(bits);
            const std::string owner = path.empty() ? left.text() : path;
            if (names.first.empty() || names.second.empty())
                return phrase("the value {} of {} has the name {} only in {}", value, owner,
                              printable(names.first + names.second), sideOf(names.second.empty()));
            return phrase("the value {} of {} is named {} in {} and {} in {}", value, owner, printable(names.first),
                          m_sides.left, printable(names.second), m_sides.right);
        }
        return {};
    }

    std::string ofMembers(const Type& left, const Type& right, const std::string& path)
    {
        const std::size_t shared = std::min(left.members.size(), right.members.size());
        for (std::size_t i = 0; i < shared; ++i) {
            const Member& one = left.members[i];
            const Member& other = right.members[i];
            if (!namedAlike(one.name, other.name))
                return phrase("the member {} is named {} in {} and {} in {}", inside(path, phrase("number {}", i + 1)),
                              printable(one.name), m_sides.left, printable(other.name), m_sides.right);
            if (std::string text = ofMember(one, other, inside(path, shownName(one, other, i))); !text.empty())
                return text;
        }
        if (left.members.size() == right.members.size())
            return {};
        const bool inLeft = left.members.size() > shared;
        const Member& surplus = (inLeft ? left : right).members[shared];
        return phrase("the member {} is only in {}", inside(path, shownName(surplus, surplus, shared)), sideOf(inLeft));
    }

    std::string ofMember(const Member& left, const Member& right, const std::string& path)
    {
        if (left.key != right.key)
            return phrase("the member {} is a key only in {}", path, sideOf(left.key));
        if (left.optional != right.optional)
            return phrase("the member {} is optional only in {}", path, sideOf(left.optional));
        if (left.isDefault != right.isDefault)
            return phrase("the member {} is the default case only in {}", path, sideOf(left.isDefault));
        if (!std::is_permutation(left.labels.begin(), left.labels.end(), right.labels.begin(), right.labels.end()))
            return phrase("the member {} has different case labels in {} and in {}", path, m_sides.left, m_sides.right);
        // Vendors number the members of a union differently, so only the ids of struct members are compared.
        if (left.id != right.id && left.labels.empty() && !left.isDefault)
            return phrase("the member {} has the id {} in {} and {} in {}", path, left.id.value_or(0), m_sides.left,
                          right.id.value_or(0), m_sides.right);
        return ofTypes(left.type->resolved(), right.type->resolved(), path);
    }

    Sides m_sides;
    std::set<std::pair<const Type*, const Type*>> m_seen;
};

} // namespace

std::string differenceOf(const Type& left, const Type& right, Sides sides)
{
    return TypeComparison(sides).ofTypes(left.resolved(), right.resolved(), "");
}

std::string hashedMemberName(u32 hash)
{
    return fmt::format("#{:08x}", boost::endian::endian_reverse(hash));
}

} // namespace reprowire::types
