#include "core/filter/syntax.h"

#include <tao/pegtl.hpp>
#include <tao/pegtl/contrib/parse_tree.hpp>

#include <optional>

namespace reprowire::filter {
namespace {

using namespace tao::pegtl;
using Kind = Syntax::Kind;

/// Marks a rule whose matches become nodes.
template <Kind Made, class... Rules>
struct Keep : seq<Rules...> {
    static constexpr Kind kind = Made;
};

// clang-format off
struct Gap : star<space> {};
struct WordLetter : sor<identifier_other, one<':', '-', '/', '+'>, seq<one<'.'>, not_at<one<'.'>>>, range<'\x80', '\xFF'>> {};
template <char... Letters> struct Keyword : seq<istring<Letters...>, not_at<WordLetter>> {};
struct OrSign : sor<two<'|'>, Keyword<'o', 'r'>> {};
struct XorSign : sor<two<'^'>, Keyword<'x', 'o', 'r'>> {};
struct AndSign : sor<two<'&'>, Keyword<'a', 'n', 'd'>> {};
struct NotSign : Keep<Kind::Not, sor<seq<one<'!'>, not_at<one<'='>>>, Keyword<'n', 'o', 't'>>> {};
struct InSign : Keep<Kind::Relation, opt<Keyword<'n', 'o', 't'>, Gap>, Keyword<'i', 'n'>> {};
struct Sign : Keep<Kind::Relation, sor<three<'='>, two<'='>, string<'!', '=', '='>, seq<one<'!', '<', '>', '~'>, one<'='>>, one<'<', '>', '~'>,
                                       seq<not_at<sor<OrSign, XorSign, AndSign>>, plus<sor<alpha, one<'_'>>>, not_at<WordLetter>>>> {};

struct StringEnd : until<one<'"'>, sor<seq<one<'\\'>, any>, any>> {};
struct String : Keep<Kind::String, opt<one<'r', 'R'>>, one<'"'>, must<StringEnd>> {};
struct Word : Keep<Kind::Word, not_at<sor<OrSign, XorSign, AndSign>>, plus<WordLetter>> {};
struct Literal : sor<String, Word> {};
struct Close : one<')'> {};
struct OperandRule;
struct CallRule : Keep<Kind::Call, at<identifier, Gap, one<'('>>, Word, Gap, one<'('>, Gap, must<OperandRule>, Gap, must<Close>> {};
struct SliceEnd : until<one<']'>, not_one<'"', '(', ')'>> {};
struct Slice : Keep<Kind::Slice, one<'['>, must<SliceEnd>> {};
struct Mask : Keep<Kind::Mask, one<'&'>, not_at<one<'&'>>, Gap, must<Literal>> {};
struct OperandRule : Keep<Kind::Operand, sor<String, CallRule, Word>, opt<Slice>, opt<Gap, Mask>> {};

struct MemberRule : Keep<Kind::Member, Literal, opt<Gap, two<'.'>, Gap, must<Literal>>> {};
struct SetEnd : one<'}'> {};
struct Set : Keep<Kind::Set, one<'{'>, Gap, must<MemberRule>, star<Gap, opt<one<','>, Gap>, MemberRule>, Gap, must<SetEnd>> {};
struct Quantifier : Keep<Kind::Quantifier, sor<Keyword<'a', 'n', 'y'>, Keyword<'a', 'l', 'l'>>, at<plus<space>, sor<alnum, one<'_', '"'>>>> {};
struct TestRule : Keep<Kind::Test, opt<Quantifier, Gap>, OperandRule, opt<Gap, sor<seq<InSign, Gap, must<Set>>, seq<Sign, Gap, must<OperandRule>>>>> {};

struct Any;
struct Term : sor<seq<one<'('>, Any, Gap, must<Close>>, TestRule> {};
struct Negation : Keep<Kind::Negation, Gap, star<NotSign, Gap>, must<Term>> {};
struct All : Keep<Kind::All, Negation, star<Gap, AndSign, Negation>> {};
struct Either : Keep<Kind::Either, All, star<Gap, XorSign, All>> {};
struct Any : Keep<Kind::Any, Either, star<Gap, OrSign, Either>> {};
struct EndRule : eof {};
struct Whole : seq<Any, Gap, must<EndRule>> {};

template <class Rule> constexpr const char* errorText = translatable("a value is missing here");
template <> constexpr const char* errorText<Term> = translatable("a field or a comparison is missing here");
template <> constexpr const char* errorText<StringEnd> = translatable("the closing quote is missing");
template <> constexpr const char* errorText<Close> = translatable("a closing parenthesis is missing here");
template <> constexpr const char* errorText<SliceEnd> = translatable("the closing bracket is missing");
template <> constexpr const char* errorText<Set> = translatable("a set such as {1, 2, 5..9} is missing here");
template <> constexpr const char* errorText<SetEnd> = translatable("a closing brace is missing here");
template <> constexpr const char* errorText<EndRule> = translatable("this was not expected: compare with ==, put text in double quotes, and join tests with \"and\" or \"or\"");
// clang-format on

template <class Rule>
struct ErrorControl : normal<Rule> {
    template <class Input, class... States>
    [[noreturn]] static void raise(const Input& input, States&&... /*states*/)
    {
        throw parse_error(translated(errorText<Rule>), input);
    }
};

struct ParseNode : parse_tree::basic_node<ParseNode> {
    Kind kind = Kind::Any;

    template <class Rule, class Input, class... States>
    void start(const Input& input, States&&... states)
    {
        basic_node::start<Rule>(input, states...);
        kind = Rule::kind;
    }
};

template <class Rule>
    struct NodeSelector : std::bool_constant < requires {
    Rule::kind;
} > {};

Syntax convert(const ParseNode& node)
{
    Syntax syntax{node.kind, node.string_view(), node.begin().byte};
    for (const auto& child : node.children)
        syntax.children.push_back(convert(*child));
    return syntax;
}

std::optional<std::size_t> tooDeepAt(std::string_view text)
{
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '(')
            ++depth;
        else if (text[i] == ')' && depth > 0)
            --depth;
        if (depth > deepestNesting)
            return i;
        if (text[i] != '"')
            continue;
        while (++i < text.size() && text[i] != '"')
            i += text[i] == '\\' ? 1U : 0U;
    }
    return std::nullopt;
}

} // namespace

Checked<Syntax> parse(std::string_view text)
{
    if (text.size() > longestFilter)
        return tl::make_unexpected(
            FilterError{phrase("a filter may have at most {} characters", longestFilter), longestFilter, text.size()});
    if (const std::optional<std::size_t> position = tooDeepAt(text))
        return tl::make_unexpected(
            FilterError{phrase("parentheses may nest at most {} deep", deepestNesting), *position, *position + 1});
    try {
        memory_input input(text.data(), text.size(), "");
        return convert(
            *parse_tree::parse<Whole, ParseNode, NodeSelector, nothing, ErrorControl>(input)->children.front());
    } catch (const parse_error& error) {
        const std::size_t position = error.positions().front().byte;
        return tl::make_unexpected(
            FilterError{std::string(error.message()), position, std::min(text.find(' ', position + 1), text.size())});
    }
}

} // namespace reprowire::filter
