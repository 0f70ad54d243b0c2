#include "core/types/idl/expression.h"

#include "core/util/text.h"

#include <QString>

#include <charconv>
#include <cmath>

namespace reprowire::types::idl {

namespace {

using Number = long double;

Constant whole(Number number)
{
    return {number};
}

Constant truth(bool holds)
{
    return {holds ? 1.0L : 0.0L};
}

/// Bits read as signed if either operand is negative.
Constant ofBits(u64 bits, const Constant& left, const Constant& right)
{
    return left.number < 0 || right.number < 0 ? whole(static_cast<i64>(bits)) : whole(bits);
}

struct Operator {
    std::string_view spelling;
    int rank;
    Constant (*apply)(const Constant&, const Constant&);
};

int shiftOf(const Constant& count)
{
    return static_cast<int>(std::clamp<Number>(count.number, 0, 128));
}

using C = const Constant&;
/// Those of two letters come first.
constexpr auto operators = std::to_array<Operator>({
    {"||", 1, [](C left, C right) { return truth(left.number != 0 || right.number != 0); }},
    {"&&", 2, [](C left, C right) { return truth(left.number != 0 && right.number != 0); }},
    {"==", 6, [](C left, C right) { return truth(left.number == right.number); }},
    {"!=", 6, [](C left, C right) { return truth(left.number != right.number); }},
    {"<=", 7, [](C left, C right) { return truth(left.number <= right.number); }},
    {">=", 7, [](C left, C right) { return truth(left.number >= right.number); }},
    {"<<", 8, [](C left, C right) { return whole(std::ldexp(left.number, shiftOf(right))); }},
    {">>", 8, [](C left, C right) { return whole(std::floor(std::ldexp(left.number, -shiftOf(right)))); }},
    {"|", 3, [](C left, C right) { return ofBits(left.bits() | right.bits(), left, right); }},
    {"^", 4, [](C left, C right) { return ofBits(left.bits() ^ right.bits(), left, right); }},
    {"&", 5, [](C left, C right) { return ofBits(left.bits() & right.bits(), left, right); }},
    {"<", 7, [](C left, C right) { return truth(left.number < right.number); }},
    {">", 7, [](C left, C right) { return truth(left.number > right.number); }},
    {"+", 9, [](C left, C right) { return whole(left.number + right.number); }},
    {"-", 9, [](C left, C right) { return whole(left.number - right.number); }},
    {"*", 10, [](C left, C right) { return whole(left.number * right.number); }},
    {"/", 10, [](C left, C right) { return whole(left.number / right.number); }},
    {"%", 10, [](C left, C right) { return whole(std::fmod(left.number, right.number)); }},
});

Constant numberOf(const Token& token)
{
    const bool hex = equalIgnoringCase(token.text.substr(0, 2), "0x");
    std::string_view digits = token.text;
    digits = digits.substr(0, digits.find_last_not_of(hex ? "uUlL" : "uUlLdDfF") + 1);
    const char* end = digits.data() + digits.size();
    const bool integral = hex || digits.find_first_of(".eE") == std::string_view::npos;
    u64 integer = 0;
    double real = 0;
    const auto parsed = integral ? std::from_chars(digits.data() + (hex ? 2 : 0), end, integer,
                                                   hex                ? 16
                                                   : digits[0] == '0' ? 8
                                                                      : 10)
                                 : std::from_chars(digits.data(), end, real);
    if (parsed.ec != std::errc{} || parsed.ptr != end)
        throw Mistake{token.origin(), fmt::format("{} is not a number of at most 64 bits", printable(token.text))};
    return {integral ? static_cast<Number>(integer) : real, integral};
}

Constant characterOf(const Token& token)
{
    const QString text = QString::fromStdString(token.text);
    bool valid = text.size() == 1;
    uint code = valid ? text[0].unicode() : 0;
    if (text.size() > 1 && text[0] == u'\\') {
        const qsizetype named = text.size() == 2 ? QString(R"(ntvbrfa\?'")").indexOf(text[1]) : -1;
        valid = named >= 0;
        code = valid               ? static_cast<uint>("\n\t\v\b\r\f\a\\?'\""[named])
               : text[1].isDigit() ? text.mid(1).toUInt(&valid, 8)
                                   : text.mid(2).toUInt(&valid, 16);
    }
    if (!valid)
        throw Mistake{token.origin(), "this is not one character"};
    return whole(code);
}

class Evaluator {
public:
    Evaluator(Tokens& tokens, const Lookup& lookUp) : m_tokens(tokens), m_lookUp(lookUp) {}

    Constant expression(int lowest, bool inBound)
    {
        Constant left = operand();
        for (const Operator* found = nextOperator();
             found && found->rank >= lowest && !(inBound && found->spelling[0] == '>'); found = nextOperator()) {
            const Token& at = m_tokens.peek();
            m_tokens.position += found->spelling.size();
            const Constant right = expression(found->rank + 1, inBound);
            const bool integral = left.integral && right.integral;
            const Number result = found->apply(left, right).number;
            if (left.text || right.text || !std::isfinite(result) ||
                (integral && (result < INT64_MIN || result > UINT64_MAX)))
                throw Mistake{at.origin(),
                              fmt::format("this \"{}\" gives no number of at most 64 bits", found->spelling)};
            left = {integral ? std::trunc(result) : result, integral};
        }
        return left;
    }

private:
    const Operator* nextOperator() const
    {
        const auto* found = std::find_if(operators.begin(), operators.end(), [&](const Operator& one) {
            return m_tokens.peek().is(one.spelling.substr(0, 1)) &&
                   (one.spelling.size() == 1 ||
                    (m_tokens.peek(1).is(one.spelling.substr(1)) && !m_tokens.peek(1).spaced));
        });
        return found == operators.end() ? nullptr : found;
    }

    Constant operand()
    {
        const Tokens::Nesting nesting(m_tokens);
        const Token& token = m_tokens.peek();
        if (token.is("-") || token.is("+") || token.is("~") || token.is("!")) {
            m_tokens.next();
            Constant value = operand();
            value.number = token.is("+")   ? value.number
                           : token.is("!") ? truth(value.number == 0).number
                                           : -value.number - (token.is("~") ? 1 : 0);
            return value;
        }
        if (m_tokens.accept("(")) {
            Constant inner = expression(0, false);
            m_tokens.expect(")");
            return inner;
        }
        if (token.kind == Token::Kind::Number || token.kind == Token::Kind::Character)
            return (token.kind == Token::Kind::Number ? numberOf : characterOf)(m_tokens.next());
        if (token.kind == Token::Kind::String) {
            std::string text;
            while (m_tokens.peek().kind == Token::Kind::String)
                text += m_tokens.next().text;
            return {.text = text};
        }
        if (token.kind != Token::Kind::Word && !token.is("::"))
            m_tokens.lacks("a value");
        const std::string name = m_tokens.scopedName();
        const bool isTrue = equalIgnoringCase(name, "true");
        return isTrue || equalIgnoringCase(name, "false") ? truth(isTrue) : m_lookUp(name, token);
    }

    Tokens& m_tokens;
    const Lookup& m_lookUp;
};

} // namespace

u64 Constant::bits() const
{
    const Number fitting = std::clamp<Number>(number, INT64_MIN, UINT64_MAX);
    return fitting < 0 ? static_cast<u64>(static_cast<i64>(fitting)) : static_cast<u64>(fitting);
}

Constant evaluate(Tokens& tokens, const Lookup& lookUp, bool inBound)
{
    return Evaluator(tokens, lookUp).expression(0, inBound);
}

u32 evaluateUpTo(u32 most, Tokens& tokens, const Lookup& lookUp, bool inBound)
{
    const Token& first = tokens.peek();
    const Constant value = evaluate(tokens, lookUp, inBound);
    if (value.text || !value.integral || value.number < 0 || value.number > most)
        throw Mistake{first.origin(), fmt::format("this should be a whole number from 0 to {}", grouped(most))};
    return static_cast<u32>(value.number);
}

} // namespace reprowire::types::idl
