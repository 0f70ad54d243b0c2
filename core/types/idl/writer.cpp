#include "core/types/idl/writer.h"

#include "core/types/dds.h"
#include "core/types/difference.h"
#include "core/util/text.h"
#include "core/wire/registry.h"

#include <QStringList>

#include <set>

namespace reprowire::types {

namespace {

using Kind = Type::Kind;

/// Makes a valid IDL identifier. A name may come from the wire, so it may hold any characters.
std::string identifierOf(std::string_view name)
{
    static const QStringList keywords =
        QString("abstract any attribute bitfield bitmask bitset boolean case char component const context custom "
                "default double "
                "enum exception false fixed float home import in inout int8 int16 int32 int64 interface local long map "
                "module "
                "native object octet oneway out port private public raises readonly sequence short string struct "
                "switch true "
                "typedef uint8 uint16 uint32 uint64 union unsigned uses valuetype void wchar wstring")
            .split(u' ');
    const std::string word = wire::wordOf(std::string(name));
    if (word.empty() || (word[0] >= '0' && word[0] <= '9'))
        return 'n' + word;
    return word[0] == '_' || keywords.contains(QString::fromStdString(word), Qt::CaseInsensitive) ? '_' + word : word;
}

std::vector<std::string> scopesOf(const std::string& name)
{
    std::vector<std::string> words;
    for (const std::string_view word : split(name, ':'))
        words.push_back(identifierOf(word));
    return words.empty() ? std::vector<std::string>{"Unnamed"} : words;
}

bool isDeclared(const Type& type)
{
    return !type.name.empty() && !idlBasicType(type.name);
}

std::string boundOf(const Type& type)
{
    return type.most ? fmt::format(", {}", type.most) : "";
}

class IdlWriter {
public:
    /// Declares the type unless an equal type is declared already. Returns its fully qualified name.
    const std::string& declare(const Type& type)
    {
        std::vector<const Type*>& versions = m_versions[type.name];
        const auto same = std::find_if(versions.begin(), versions.end(),
                                       [&](const Type* known) { return differenceOf(*known, type).empty(); });
        if (same != versions.end())
            return m_names[*same];
        // A capture may hold several versions of one type. The later versions get the suffixes _2, _3 and so on.
        std::vector<std::string> scopes =
            scopesOf(type.name + (versions.empty() ? "" : fmt::format("_{}", versions.size() + 1)));
        versions.push_back(&type);
        const std::string& name = m_names[&type] = "::" + joined(scopes, "::");
        m_open[&type] = false;
        const std::string text = declarationOf(type, scopes.back());
        m_open.erase(&type);
        write(std::move(scopes), text);
        return name;
    }

    std::string finish()
    {
        write({""}, "");
        return std::move(m_text);
    }

private:
    /// Writes a declaration inside its modules. The last item of `scopes` is the name of the declaration itself.
    void write(std::vector<std::string> scopes, const std::string& text)
    {
        scopes.pop_back();
        const auto shared = static_cast<std::size_t>(
            std::mismatch(m_modules.begin(), m_modules.end(), scopes.begin(), scopes.end()).first - m_modules.begin());
        const auto line = [&](std::string_view words) {
            m_text.append(2 * m_modules.size(), ' ').append(words) += '\n';
        };
        while (m_modules.size() > shared) {
            m_modules.pop_back();
            line("};");
        }
        while (m_modules.size() < scopes.size()) {
            line(fmt::format("module {} {{", scopes[m_modules.size()]));
            m_modules.push_back(scopes[m_modules.size()]);
        }
        for (const QString& one : QString::fromStdString(text).split(u'\n', Qt::SkipEmptyParts))
            line(one.toStdString());
    }

    std::string spelled(const Type& given)
    {
        const Type& type = given.resolved();
        if (const auto open = m_open.find(&type); open != m_open.end() && !open->second) {
            open->second = true;
            const std::vector<std::string> scopes = scopesOf(m_names[&type]);
            write(scopes, fmt::format("{} {};", type.kind == Kind::Union ? "union" : "struct", scopes.back()));
        }
        if (isDeclared(type))
            return declare(type);
        if (type.kind == Kind::String)
            return fmt::format("{}string{}", type.wide ? "w" : "", type.most ? fmt::format("<{}>", type.most) : "");
        if (type.kind != Kind::Array)
            return basicName(type);
        const Type& element = *type.members.front().type;
        if (type.size != 0) {
            Type named = type;
            named.name = fmt::format("Array{}", m_arrayTypedefs.size() + 1);
            return declare(*m_arrayTypedefs.emplace_back(std::make_shared<Type>(std::move(named))));
        }
        std::string inner = type.isMap ? spelled(*element.members.front().type) + ", " : "";
        inner += spelled(type.isMap ? *element.members.back().type : element) + boundOf(type);
        return fmt::format("{}<{}{}>", type.isMap ? "map" : "sequence", inner, inner.ends_with('>') ? " " : "");
    }

    static std::string basicName(const Type& type)
    {
        for (const char* word : {"short", "long", "long long", "unsigned short", "unsigned long", "unsigned long long",
                                 "boolean", "float", "double"}) {
            if (const TypePtr basic = idlBasicType(word);
                basic->kind == type.kind && basic->size == type.size && type.name.empty())
                return word;
        }
        return type.text();
    }

    /// Gives a text such as "short grid[2][3]". With `expandTypedef`, an array is written out even if it has a name.
    std::string declarator(const Type& type, const std::string& name, bool expandTypedef = false)
    {
        if (type.kind == Kind::Array && type.size != 0 && (expandTypedef || !isDeclared(type)))
            return declarator(*type.members.front().type, fmt::format("{}[{}]", name, type.size));
        return fmt::format("{}{} {}", type.target ? "@external " : "", spelled(type), name);
    }

    std::string labelOf(const Type& discriminator, u64 label)
    {
        for (const auto& [value, name] : discriminator.enumerators) {
            if (const std::string& full = declare(discriminator); value == label)
                return full.substr(0, full.rfind(':') + 1) + identifierOf(name);
        }
        if (discriminator.character)
            return discriminator.size == 1 ? fmt::format("'\\x{:02x}'", label & 0xFF)
                                           : fmt::format("L'\\u{:04x}'", label & 0xFFFF);
        if (discriminator.kind == Kind::Boolean)
            return label ? "TRUE" : "FALSE";
        return discriminator.kind == Kind::Signed ? std::to_string(static_cast<i64>(label)) : std::to_string(label);
    }

    std::string membersOf(const Type& type)
    {
        std::string text;
        u32 next = 0;
        for (const Member& member : type.members) {
            text += "  ";
            for (const u64 label : member.labels)
                text += fmt::format("case {}: ", labelOf(*type.discriminator, label));
            const u32 id = member.id.value_or(next);
            // Stacks count the members of a union from 0 or from 1, so each states its id where the wire has it.
            const bool statesId =
                type.kind == Kind::Struct ? id != next : type.extensibility == Type::Extensibility::Mutable;
            next = id + 1;
            const bool statesInitial = !member.initial.empty() && member.type->isNumber();
            text += fmt::format("{}{}{}{}{}{};\n", member.isDefault ? "default: " : "", member.key ? "@key " : "",
                                member.optional ? "@optional " : "", statesId ? fmt::format("@id({}) ", id) : "",
                                statesInitial ? fmt::format("@default({}) ", member.initial) : "",
                                declarator(*member.type, identifierOf(member.name)));
        }
        return text;
    }

    static std::string literalsOf(const Type& type, const std::string& name)
    {
        std::vector<std::string> lines;
        u64 next = 0;
        for (const auto& [value, word] : type.enumerators) {
            const std::string annotation = value == next ? "" : fmt::format("@value({}) ", static_cast<i64>(value));
            lines.push_back("  " + annotation + identifierOf(word));
            next = value + 1;
        }
        for (const Type::BitRange& flag : type.bits)
            lines.push_back(fmt::format("  @position({}) {}", std::countr_zero(flag.mask), identifierOf(flag.name)));
        return fmt::format("{}{} {} {{\n{}\n}};", type.size == 4 ? "" : fmt::format("@bit_bound({}) ", 8 * type.size),
                           type.bits.empty() ? "enum" : "bitmask", name, joined(lines, ",\n"));
    }

    static std::string bitfieldsOf(const Type& type)
    {
        std::string text;
        int next = 0;
        for (const Type::BitRange& range : type.bits) {
            const int gap = std::countr_zero(range.mask) - next;
            next = static_cast<int>(std::bit_width(range.mask));
            if (gap > 0)
                text += fmt::format("  bitfield<{}>;\n", gap);
            text += fmt::format("  bitfield<{}> {};\n", std::popcount(range.mask), identifierOf(range.name));
        }
        const int rest = static_cast<int>(type.most) - next;
        return rest > 0 ? text + fmt::format("  bitfield<{}>;\n", rest) : text;
    }

    std::string declarationOf(const Type& type, const std::string& name)
    {
        constexpr std::array extensibilities{"", "@final ", "@appendable ", "@mutable "};
        const char* extensibility = extensibilities[static_cast<std::size_t>(type.extensibility)];
        switch (type.kind) {
        case Kind::Array: return fmt::format("typedef {};", declarator(type, name, true));
        case Kind::Reference: return fmt::format("struct {};", name);
        case Kind::Struct: return fmt::format("{}struct {} {{\n{}}};", extensibility, name, membersOf(type));
        case Kind::Union: {
            const std::string discriminator = spelled(*type.discriminator);
            return fmt::format("{}union {} switch ({}) {{\n{}}};", extensibility, name, discriminator, membersOf(type));
        }
        default:
            return type.isBitset ? fmt::format("bitset {} {{\n{}}};", name, bitfieldsOf(type)) : literalsOf(type, name);
        }
    }

    std::map<std::string, std::vector<const Type*>> m_versions;
    std::map<const Type*, std::string> m_names;
    /// The types that are being written. The flag says whether a forward declaration has been written.
    std::map<const Type*, bool> m_open;
    std::vector<TypePtr> m_arrayTypedefs;
    std::vector<std::string> m_modules;
    std::string m_text;
};

} // namespace

std::string idlText(const std::vector<const Type*>& types)
{
    IdlWriter writer;
    for (const Type* type : types) {
        if (isDeclared(*type))
            writer.declare(*type);
    }
    return writer.finish();
}

} // namespace reprowire::types
