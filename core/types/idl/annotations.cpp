#include "core/types/idl/annotations.h"

#include "core/util/text.h"

namespace reprowire::types::idl {

void IdlAnnotations::read(IdlTokens& tokens)
{
    while (tokens.peek().is("@") && !tokens.peek(1).is("annotation")) {
        tokens.next();
        Annotation& annotation = m_all.emplace_back(Annotation{tokens.peek(), {}});
        annotation.name.text = tokens.scopedName();
        std::span<const IdlToken> arguments =
            tokens.peek().is("(") ? tokens.bracketed("(", ")") : std::span<const IdlToken>();
        if (arguments.size() > 2 && arguments[0].is("value") && arguments[1].is("="))
            arguments = arguments.subspan(2);
        annotation.arguments.assign(arguments.begin(), arguments.end());
    }
}

void IdlAnnotations::readCommentAnnotations(IdlTokens& tokens)
{
    while (tokens.peek().kind == IdlToken::Kind::CommentAnnotation) {
        const IdlToken& comment = tokens.next();
        std::vector<IdlToken> words = tokenize({"", comment.text});
        for (IdlToken& word : words)
            word = {word.kind, word.text, comment.file, comment.line, comment.column};
        // Only these two annotations take an argument. After any other, the rest of the comment is free text.
        if (!words.empty() && !equalIgnoringCase(words[0].text, "id") &&
            !equalIgnoringCase(words[0].text, "extensibility"))
            words.resize(1);
        std::erase_if(words, [](const IdlToken& word) { return word.is("(") || word.is(")"); });
        if (!words.empty())
            m_all.push_back({words[0], {words.begin() + 1, words.end()}});
    }
}

const IdlAnnotations::Annotation* IdlAnnotations::find(std::string_view name) const
{
    const auto found = std::find_if(m_all.begin(), m_all.end(),
                                    [&](const Annotation& one) { return equalIgnoringCase(one.name.text, name); });
    return found == m_all.end() ? nullptr : &*found;
}

bool IdlAnnotations::isOn(std::string_view name) const
{
    return find(name) && value(name).value_or(Constant{1}).number != 0;
}

std::optional<Constant> IdlAnnotations::value(std::string_view name) const
{
    const Annotation* annotation = find(name);
    if (!annotation || annotation->arguments.empty())
        return std::nullopt;
    IdlTokens tokens(annotation->arguments, annotation->name);
    return evaluate(tokens, m_lookUp);
}

std::optional<u32> IdlAnnotations::number(std::string_view name, u32 most) const
{
    const Annotation* annotation = find(name);
    if (!annotation)
        return std::nullopt;
    IdlTokens tokens(annotation->arguments, annotation->name);
    return evaluateUpTo(most, tokens, m_lookUp);
}

Type::Extensibility IdlAnnotations::extensibility() const
{
    using enum Type::Extensibility;
    const Annotation* general = find("extensibility");
    const std::string_view given =
        general && !general->arguments.empty() ? std::string_view(general->arguments.back().text) : "";
    for (const auto& [word, kind] :
         {std::pair("final", Final), {"appendable", Appendable}, {"extensible", Appendable}, {"mutable", Mutable}}) {
        if (find(word) || equalIgnoringCase(given.substr(0, given.find('_')), word))
            return kind;
    }
    if (general)
        throw IdlError{general->name.origin(), phrase("the extensibility must be FINAL, APPENDABLE or MUTABLE")};
    return Unstated;
}

std::optional<bool> IdlAnnotations::hashesIds() const
{
    const Annotation* annotation = find("autoid");
    if (!annotation)
        return std::nullopt;
    return annotation->arguments.empty() || !equalIgnoringCase(annotation->arguments.back().text, "sequential");
}

std::optional<std::string> IdlAnnotations::hashedName(const std::string& member) const
{
    if (!find("hashid"))
        return std::nullopt;
    const std::string given = value("hashid").value_or(Constant()).text.value_or("");
    return given.empty() ? member : given;
}

} // namespace reprowire::types::idl
