#include "core/types/idl/parser.h"

#include "core/types/dds.h"
#include "core/util/text.h"

#include <utility>

namespace reprowire::types::idl {

namespace {

constexpr auto nonTypeKeywords = std::to_array<std::string_view>(
    {"interface", "local", "abstract", "custom", "exception", "component", "home", "eventtype", "native", "porttype",
     "connector", "import", "typeid", "typeprefix", "@"});

/// Marks a member as a key. `path` leads to that member through nested structs.
Result<TypePtr> withKey(Type type, std::span<const std::string_view> path)
{
    const auto member =
        std::find_if(type.members.begin(), type.members.end(), [&](const Member& one) { return one.name == path[0]; });
    if (type.kind != Type::Kind::Struct || member == type.members.end())
        return failure("{} has no member {}", type.text(), printable(path[0]));
    member->key = true;
    return (path.size() > 1 ? withKey(*member->type, path.subspan(1)) : member->type)
        .and_then([&](const TypePtr& inner) {
            member->type = inner;
            return finishForDds(std::move(type));
        });
}

} // namespace

TypePtr orThrow(const Result<TypePtr>& type, const IdlToken& at)
{
    if (!type)
        throw IdlError{at.origin(), type.error()};
    return *type;
}

IdlParser::IdlParser(std::span<const IdlToken> tokens, const Scopes::Symbols& others, Definitions& to)
    : m_tokens(tokens, tokens.empty() ? IdlToken() : tokens.back()),
      m_scopes(others),
      m_lookUp(std::bind_front(&Scopes::value, &m_scopes)),
      m_to(to)
{
}

Scopes::Symbols IdlParser::read() &&
{
    readDefinitions(false);
    for (const auto& [name, place] : m_forwards) {
        if (const TypePtr& type = m_scopes.symbols[name].type; type && type->target && type.use_count() > 1)
            m_to.skipped.push_back({place, phrase("{}: this type is declared and used, but never defined", name)});
    }
    return std::move(m_scopes.symbols);
}

void IdlParser::readDefinitions(bool inModule)
{
    while (!m_tokens.atEnd() && !(inModule && m_tokens.peek().is("}"))) {
        const std::size_t start = m_tokens.position;
        const std::string prefix = m_scopes.prefix;
        try {
            m_reading.clear();
            readDefinition();
        } catch (const IdlError& error) {
            m_to.skipped.push_back({error.origin, m_reading.empty() ? phrase("a declaration: {}", error.text)
                                                                    : fmt::format("{}: {}", m_reading, error.text)});
            if (const auto known = m_scopes.symbols.find(m_reading);
                known != m_scopes.symbols.end() && known->second.type && known->second.type->target)
                known->second = {};
            m_scopes.symbols.try_emplace(m_reading);
            m_scopes.prefix = prefix;
            m_tokens.position = start;
            skipDeclaration();
        }
    }
}

void IdlParser::readDefinition()
{
    if (const IdlToken& token = m_tokens.peek(); token.is(";") || token.kind >= IdlToken::Kind::CommentAnnotation) {
        if (token.kind == IdlToken::Kind::Pragma)
            applyKeyList(token);
        m_tokens.next();
        return;
    }
    const IdlAnnotations annotations = readAnnotations();
    const IdlToken& first = m_tokens.peek();
    if (m_tokens.accept("module")) {
        readModule(annotations);
    } else if (m_tokens.accept("const")) {
        readConstant();
    } else if (m_tokens.accept("typedef")) {
        readTypedef();
    } else if (std::find(nonTypeKeywords.begin(), nonTypeKeywords.end(), first.text) != nonTypeKeywords.end()) {
        const std::string name =
            first.is("@") ? "@annotation " + m_tokens.peek(2).text : first.text + ' ' + m_tokens.peek(1).text;
        m_to.notes.push_back({first.origin(), phrase("{} is ignored, because it is not a data type", printable(name))});
        skipDeclaration();
    } else if (!readConstructed(annotations)) {
        m_tokens.throwExpected(translated("a declaration such as a struct"));
    }
}

void IdlParser::readModule(const IdlAnnotations& annotations)
{
    const IdlTokens::Nesting nesting(m_tokens);
    const std::string outer = std::exchange(m_scopes.prefix, m_scopes.qualified(m_tokens.identifier()) + "::");
    const bool hashed = m_hashesIds;
    const IdlToken& opening = m_tokens.peek();
    m_tokens.expect("{");
    m_hashesIds = annotations.hashesIds().value_or(hashed);
    readDefinitions(true);
    if (!m_tokens.accept("}"))
        m_to.skipped.push_back({opening.origin(), phrase("the end of the module: this \"{{\" is never closed")});
    m_hashesIds = hashed;
    m_scopes.prefix = outer;
}

void IdlParser::readConstant()
{
    const TypePtr type = m_tokens.accept("fixed") ? idlBasicType("double") : readType();
    m_reading = m_scopes.qualified(m_tokens.identifier());
    m_tokens.expect("=");
    Constant value = evaluate(m_tokens, m_lookUp);
    // For an unsigned constant, ~x keeps only the bits of the constant's type.
    if (type->kind == Type::Kind::Unsigned && value.number < 0)
        value.number = value.bits() & UINT64_MAX >> (64 - 8 * type->size);
    m_tokens.expect(";");
    m_scopes.symbols[m_reading] = {.value = value};
}

void IdlParser::readTypedef()
{
    // The name comes after the type, but an error in the type must name the typedef too.
    std::size_t end = 0;
    while (m_tokens.peek(end).kind != IdlToken::Kind::End && !m_tokens.peek(end).is(";") &&
           !m_tokens.peek(end).is("[") && !m_tokens.peek(end).is("{"))
        ++end;
    if (end > 1 && !m_tokens.peek(end).is("{"))
        m_reading = m_scopes.qualified(m_tokens.peek(end - 1).text);
    const TypePtr type = readType();
    do {
        const IdlToken& at = m_tokens.peek();
        m_reading = m_scopes.qualified(m_tokens.identifier());
        declare(m_reading, aliasOf(readDimensions(type), m_reading), at);
    } while (m_tokens.accept(","));
    m_tokens.expect(";");
}

void IdlParser::applyKeyList(const IdlToken& pragma)
{
    m_reading = "#pragma keylist";
    std::string text = pragma.text;
    std::replace(text.begin(), text.end(), ',', ' ');
    const std::vector<std::string_view> words = split(text, ' ');
    if (words.empty())
        throw IdlError{pragma.origin(), phrase("give a struct and its keys, as in \"#pragma keylist Pose id\"")};
    const TypePtr plain = m_scopes.type(std::string(words[0]), pragma);
    TypePtr keyed = plain;
    for (const std::string_view path : std::span(words).subspan(1)) {
        if (const std::vector<std::string_view> names = split(path, '.'); !names.empty())
            keyed = orThrow(withKey(*keyed, names), pragma);
    }
    m_scopes.symbols[keyed->name].type = keyed;
    for (Definitions::Named& named : m_to.types)
        named.type = named.type == plain ? keyed : named.type;
}

/// Skips to the declaration's semicolon, or to its closing brace if that comes first.
void IdlParser::skipDeclaration()
{
    int depth = 0;
    do {
        const IdlToken& token = m_tokens.next();
        depth += token.is("{") ? 1 : token.is("}") ? -1 : 0;
        if (depth <= 0 && (token.is(";") || token.is("}") || token.kind == IdlToken::Kind::Pragma))
            return;
    } while (!m_tokens.atEnd() && (depth > 0 || !m_tokens.peek().is("}")));
}

void IdlParser::declare(const std::string& name, const TypePtr& type, const IdlToken& at)
{
    TypePtr& known = m_scopes.symbols[name].type;
    if (known && known->target && known->name == name && !type->target) {
        if (nestsWithoutStruct(type, *known))
            throw IdlError{at.origin(), phrase("{} contains itself, which is allowed only through a struct or a union",
                                               printable(name))};
        *known->target = type;
        if (known.use_count() > 1)
            m_to.referred.push_back(type);
    }
    known = type;
    m_to.types.push_back(
        {name, type, {*at.file, at.line}, type->kind == Type::Kind::Struct || type->kind == Type::Kind::Union});
}

IdlAnnotations IdlParser::readAnnotations()
{
    IdlAnnotations annotations(m_lookUp);
    annotations.read(m_tokens);
    return annotations;
}

} // namespace reprowire::types::idl
