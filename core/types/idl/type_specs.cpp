#include "core/types/dds.h"
#include "core/types/idl/parser.h"
#include "core/util/text.h"

#include <cmath>
#include <utility>

namespace reprowire::types::idl {

namespace {

using Kind = Type::Kind;

constexpr u32 widestHolder = 64;

u32 idOf(const Member& member, const IdlAnnotations& annotations, const Type& holder, bool hashesIds)
{
    if (const std::optional<u32> id = annotations.number("id", largestMemberId))
        return *id;
    if (const std::optional<std::string> name = annotations.hashedName(member.name); name || hashesIds)
        return nameHash(name.value_or(member.name)) & largestMemberId;
    // The members of a union start at 1, because its discriminator has the id 0.
    if (holder.members.empty())
        return holder.kind == Kind::Union ? 1 : 0;
    return (holder.members.back().id.value_or(0) + 1) & largestMemberId;
}

/// Returns the value if it fits in the size of the type as a signed or an unsigned number. Otherwise it throws.
Constant checkedRange(Constant value, const Type& type, const IdlToken& at)
{
    const long double range = std::ldexp(1.0L, static_cast<int>(8 * type.size));
    if (value.number >= range || value.number < -range / 2)
        throw IdlError{at.origin(), phrase("{:.0f} does not fit in {} bits", value.number, 8 * type.size)};
    return value;
}

std::string initialOf(const Type& type, const IdlAnnotations& annotations)
{
    const std::optional<Constant> value =
        type.isNumber() && !type.character ? annotations.value("default") : std::nullopt;
    if (!value)
        return {};
    return value->text.value_or(value->integral ? fmt::format("{:.0f}", value->number)
                                                : fmt::format("{}", static_cast<double>(value->number)));
}

} // namespace

TypePtr IdlParser::readType()
{
    const IdlTokens::Nesting nesting(m_tokens);
    const IdlAnnotations annotations = readAnnotations();
    const IdlToken& first = m_tokens.peek();
    // OpenSplice's compiler takes this keyword in any letter case.
    if (first.is("sequence") ||
        ((first.is("map") || equalIgnoringCase(first.text, "sequence")) && m_tokens.peek(1).is("<")))
        return readCollection();
    if ((first.is("string") || first.is("wstring")) && m_tokens.peek(1).is("<")) {
        m_tokens.position += 2;
        return stringOf(first.is("wstring"), readBound());
    }
    if (TypePtr basic = readBasicType())
        return basic;
    if (TypePtr constructed = readConstructed(annotations))
        return constructed;
    if (first.is("fixed") || first.is("any") || first.is("Object"))
        throw IdlError{first.origin(), phrase("DDS does not support the IDL type \"{}\"", first.text)};
    if (first.kind != IdlToken::Kind::Word && !first.is("::"))
        m_tokens.throwExpected(translated("a type"));
    return m_scopes.type(m_tokens.scopedName(), first);
}

TypePtr IdlParser::readBasicType()
{
    for (const std::size_t count : {3U, 2U, 1U}) {
        std::string words = m_tokens.peek().text;
        for (std::size_t i = 1; i < count; ++i)
            words += ' ' + m_tokens.peek(i).text;
        if (TypePtr type = m_tokens.peek(count - 1).kind == IdlToken::Kind::Word ? idlBasicType(words) : nullptr) {
            m_tokens.position += count;
            return type;
        }
    }
    return nullptr;
}

TypePtr IdlParser::readCollection()
{
    const IdlToken& word = m_tokens.next();
    m_tokens.expect("<");
    const TypePtr first = readType();
    if (word.is("map"))
        m_tokens.expect(",");
    const TypePtr last = word.is("map") ? readType() : first;
    u32 bound = 0;
    if (m_tokens.accept(","))
        bound = readBound();
    else
        m_tokens.expect(">");
    return orThrow(word.is("map") ? mapOf(first, last, bound) : sequenceOf(first, bound), word);
}

u32 IdlParser::readBound()
{
    const u32 bound = evaluateUpTo(UINT32_MAX, m_tokens, m_lookUp, true);
    m_tokens.expect(">");
    return bound;
}

TypePtr IdlParser::readDimensions(const TypePtr& element)
{
    const IdlToken& first = m_tokens.peek();
    std::vector<u32> dimensions;
    while (m_tokens.accept("[")) {
        dimensions.push_back(evaluateUpTo(UINT32_MAX, m_tokens, m_lookUp));
        m_tokens.expect("]");
    }
    return orThrow(matrixOf(element, dimensions), first);
}

TypePtr IdlParser::readConstructed(IdlAnnotations annotations)
{
    const IdlToken& word = m_tokens.peek();
    // Connext treats a valuetype as a struct.
    const bool hasMembers = word.is("struct") || word.is("valuetype") || word.is("union");
    if (!hasMembers && !word.is("enum") && !word.is("bitmask") && !word.is("bitset"))
        return nullptr;
    m_tokens.next();
    const IdlToken& at = m_tokens.peek();
    Type type{.name = m_scopes.qualified(m_tokens.identifier())};
    const std::string outer = std::exchange(m_reading, type.name);
    if (TypePtr& known = m_scopes.symbols[type.name].type; hasMembers && !known)
        known = referenceTo(type.name);
    if (hasMembers && m_tokens.peek().is(";")) {
        m_forwards.emplace(type.name, at.origin());
        return m_scopes.symbols[type.name].type;
    }

    if (hasMembers) {
        const std::string around = std::exchange(m_scopes.prefix, type.name + "::");
        (this->*(word.is("union") ? &IdlParser::readUnion : &IdlParser::readStruct))(type, annotations);
        m_scopes.prefix = around;
    } else if (word.is("bitset")) {
        readBitset(type);
    } else {
        (this->*(word.is("enum") ? &IdlParser::readEnum : &IdlParser::readBitmask))(type, annotations);
    }
    m_tokens.expect("}");
    if (m_tokens.peek().is(";") && m_tokens.peek(1).kind == IdlToken::Kind::CommentAnnotation) {
        m_tokens.next();
        annotations.readCommentAnnotations(m_tokens);
    }
    if (const Type::Extensibility stated = annotations.extensibility();
        hasMembers && stated != Type::Extensibility::Unstated)
        type.extensibility = stated;
    TypePtr whole = orThrow(finishForDds(std::move(type)), at);
    declare(whole->name, whole, at);
    m_reading = outer;
    return whole;
}

TypePtr IdlParser::readBase()
{
    if (!m_tokens.accept(":"))
        return nullptr;
    const IdlToken& at = m_tokens.peek();
    return m_scopes.type(m_tokens.scopedName(), at);
}

void IdlParser::readStruct(Type& type, const IdlAnnotations& annotations)
{
    const IdlToken& at = m_tokens.peek(1);
    if (const TypePtr base = readBase()) {
        if (base->kind != Kind::Struct)
            throw IdlError{at.origin(),
                           phrase("the base of a struct must be a struct that is fully defined before it")};
        type.members = base->members;
        type.extensibility = base->extensibility;
    }
    m_tokens.expect("{");
    while (!m_tokens.peek().is("}")) {
        IdlAnnotations own = readAnnotations();
        if (m_tokens.accept("public") || m_tokens.accept("private"))
            own.read(m_tokens);
        readMembers(type, {}, own, annotations.hashesIds().value_or(m_hashesIds));
    }
}

void IdlParser::readUnion(Type& type, const IdlAnnotations& annotations)
{
    type.kind = Kind::Union;
    m_tokens.expect("switch");
    m_tokens.expect("(");
    const IdlToken& at = m_tokens.peek();
    type.discriminator = readType();
    if (type.discriminator->kind >= Kind::Float)
        throw IdlError{at.origin(),
                       phrase("the discriminator of a union must be an integer, a character, a boolean or an enum")};
    m_tokens.expect(")");
    m_tokens.expect("{");
    // A case label may name an enumerator without its module.
    const Lookup lookUp = [&](const std::string& name, const IdlToken& place) {
        const std::string inEnum = "::" + type.discriminator->name + "::" + name;
        return m_scopes.value(m_scopes.find(inEnum) ? inEnum : name, place);
    };
    std::set<u64> taken;
    while (!m_tokens.peek().is("}")) {
        IdlAnnotations own = readAnnotations();
        Member common;
        do {
            if (m_tokens.accept("default")) {
                common.isDefault = true;
            } else {
                m_tokens.expect("case");
                const IdlToken& place = m_tokens.peek();
                const u64 label = labelOf(checkedRange(evaluate(m_tokens, lookUp), *type.discriminator, place).bits(),
                                          *type.discriminator);
                if (!taken.insert(label).second)
                    throw IdlError{place.origin(), phrase("another case has this label")};
                common.labels.push_back(label);
            }
            m_tokens.expect(":");
        } while (m_tokens.peek().is("case") || m_tokens.peek().is("default"));
        own.read(m_tokens);
        readMembers(type, common, own, annotations.hashesIds().value_or(m_hashesIds));
    }
}

void IdlParser::readMembers(Type& type, const Member& common, IdlAnnotations annotations, bool hashesIds)
{
    const TypePtr element = readType();
    std::vector<Member> members;
    do {
        // RTI's IDL marks an external member with an asterisk.
        m_tokens.accept("*");
        Member& member = members.emplace_back(common);
        member.name = m_tokens.identifier();
        member.type = readDimensions(element);
    } while (m_tokens.accept(","));
    m_tokens.expect(";");
    annotations.readCommentAnnotations(m_tokens);
    if (annotations.isOn("non_serialized"))
        return;
    for (Member& member : members) {
        member.id = idOf(member, annotations, type, hashesIds);
        member.key = annotations.isOn("key");
        member.optional = annotations.isOn("optional") && type.kind == Kind::Struct;
        member.initial = initialOf(*member.type, annotations);
        type.members.push_back(std::move(member));
    }
}

void IdlParser::readEnum(Type& type, const IdlAnnotations& annotations)
{
    type.size = holderSize(annotations.number("bit_bound", 32).value_or(32));
    m_tokens.expect("{");
    Constant next;
    std::set<std::string> names;
    do {
        const IdlAnnotations own = readAnnotations();
        const IdlToken& at = m_tokens.peek();
        const std::string name = m_tokens.identifier();
        if (!names.insert(name).second)
            throw IdlError{at.origin(), phrase("another enumerator has this name")};
        next = checkedRange(m_tokens.accept("=") ? evaluate(m_tokens, m_lookUp) : own.value("value").value_or(next),
                            type, at);
        // The default literal goes first, because the first enumerator is the initial value.
        type.enumerators.emplace(own.isOn("default_literal") ? type.enumerators.begin() : type.enumerators.end(),
                                 next.bits(), name);
        m_scopes.symbols[m_scopes.qualified(name)] = m_scopes.symbols[type.name + "::" + name] = {.value = next};
        next.number += 1;
    } while (m_tokens.accept(",") && !m_tokens.peek().is("}"));
    settleEnum(type);
}

void IdlParser::readBitmask(Type& type, const IdlAnnotations& annotations)
{
    type.kind = Kind::Unsigned;
    type.size = holderSize(annotations.number("bit_bound", widestHolder).value_or(32));
    m_tokens.expect("{");
    u32 position = 0;
    do {
        position = readAnnotations().number("position", widestHolder).value_or(position);
        if (position >= 8 * type.size)
            throw IdlError{m_tokens.peek().origin(),
                           phrase("the position of this flag is beyond the @bit_bound of the bitmask")};
        const Type::BitRange& flag =
            type.bits.emplace_back(Type::BitRange{m_tokens.identifier(), u64{1} << position++});
        m_scopes.symbols.try_emplace(m_scopes.qualified(flag.name),
                                     Scopes::Symbol{.value = Constant{static_cast<long double>(flag.mask)}});
    } while (m_tokens.accept(",") && !m_tokens.peek().is("}"));
}

void IdlParser::readBitset(Type& type)
{
    type.kind = Kind::Unsigned;
    type.isBitset = true;
    const IdlToken& at = m_tokens.peek(1);
    if (const TypePtr base = readBase()) {
        if (!base->isBitset)
            throw IdlError{at.origin(), phrase("the base of a bitset must be a bitset")};
        type.bits = base->bits;
        type.most = base->most;
    }
    m_tokens.expect("{");
    while (!m_tokens.peek().is("}")) {
        readAnnotations();
        const IdlToken& field = m_tokens.peek();
        m_tokens.expect("bitfield");
        m_tokens.expect("<");
        const u32 count = evaluateUpTo(widestHolder, m_tokens, m_lookUp, true);
        if (m_tokens.accept(","))
            readType();
        m_tokens.expect(">");
        do {
            if (count == 0 || type.most + count > widestHolder)
                throw IdlError{field.origin(),
                               phrase("a bitfield must have at least 1 bit, and a bitset at most 64 bits")};
            if (!m_tokens.peek().is(";"))
                type.bits.push_back({m_tokens.identifier(), UINT64_MAX >> (widestHolder - count) << type.most});
            type.most += count;
        } while (m_tokens.accept(","));
        m_tokens.expect(";");
    }
    type.size = holderSize(type.most);
}

} // namespace reprowire::types::idl
