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
    return isHashed(name) ? fmt::format("number {}", index + 1) : printable(name);
}

class Comparison {
public:
    explicit Comparison(Sides sides) : m_sides(sides) {}

    std::string ofTypes(const Type& left, const Type& right, const std::string& path)
    {
        constexpr std::array extensibilities{"", "final", "appendable", "mutable"};
        if (&left == &right || !m_seen.insert({&left, &right}).second)
            return {};
        if (left.kind != right.kind || left.size != right.size || left.most != right.most || left.wide != right.wide ||
            left.character != right.character || left.isMap != right.isMap ||
            left.enumerators.empty() != right.enumerators.empty())
            return said(path, "is", left.text(), right.text());
        if (left.extensibility != right.extensibility &&
            std::min(left.extensibility, right.extensibility) != Type::Extensibility::Unstated)
            return said(path, "is", extensibilities[static_cast<std::size_t>(left.extensibility)],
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

    std::string said(const std::string& path, std::string_view verb, std::string_view left,
                     std::string_view right) const
    {
        return fmt::format("{} {} {} in {} and {} in {}", path.empty() ? "the whole" : "the member " + path, verb, left,
                           m_sides.left, right, m_sides.right);
    }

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
        const auto shown = [](const std::string& name) {
            return name.empty() ? "no name" : "the name " + printable(name);
        };
        for (const auto& [value, names] : both) {
            if (!namedAlike(names.first, names.second))
                return said(path, fmt::format("gives {}", static_cast<i64>(value)), shown(names.first),
                            shown(names.second));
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
                return said(inside(path, fmt::format("number {}", i + 1)), "is named", printable(one.name),
                            printable(other.name));
            if (std::string text = ofMember(one, other, inside(path, shownName(one, other, i))); !text.empty())
                return text;
        }
        if (left.members.size() == right.members.size())
            return {};
        const bool inLeft = left.members.size() > shared;
        const Member& surplus = (inLeft ? left : right).members[shared];
        return fmt::format("the member {} is only in {}", inside(path, shownName(surplus, surplus, shared)),
                           inLeft ? m_sides.left : m_sides.right);
    }

    std::string ofMember(const Member& left, const Member& right, const std::string& path)
    {
        const auto either = [&](bool Member::*flag, std::string_view word) {
            const std::string without = fmt::format("not {}", word);
            return said(path, "is", left.*flag ? word : without, right.*flag ? word : without);
        };
        if (left.key != right.key)
            return either(&Member::key, "a key");
        if (left.optional != right.optional)
            return either(&Member::optional, "optional");
        if (left.isDefault != right.isDefault)
            return either(&Member::isDefault, "the default case");
        if (!std::is_permutation(left.labels.begin(), left.labels.end(), right.labels.begin(), right.labels.end()))
            return said(path, "has", "some case labels", "others");
        // Vendors number the members of unions differently.
        if (left.id != right.id && left.labels.empty() && !left.isDefault)
            return said(path, "has the id", std::to_string(left.id.value_or(0)), std::to_string(right.id.value_or(0)));
        return ofTypes(left.type->resolved(), right.type->resolved(), path);
    }

    Sides m_sides;
    std::set<std::pair<const Type*, const Type*>> m_seen;
};

} // namespace

std::string differenceOf(const Type& left, const Type& right, Sides sides)
{
    return Comparison(sides).ofTypes(left.resolved(), right.resolved(), "");
}

std::string hashedMemberName(u32 hash)
{
    return fmt::format("#{:08x}", boost::endian::endian_reverse(hash));
}

} // namespace reprowire::types
