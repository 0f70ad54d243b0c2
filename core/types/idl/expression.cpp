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

/// The result of a bitwise operator is signed if either operand is negative.
Constant ofBits(u64 bits, const Constant& left, const Constant& right)
{
    return left.number < 0 || right.number < 0 ? whole(static_cast<i64>(bits)) : whole(bits);
}

struct BinaryOperator {
    std::string_view spelling;
    int precedence;
    Constant (*apply)(const Constant&, const Constant&);
};

int shiftOf(const Constant& count)
{
    return static_cast<int>(std::clamp<Number>(count.number, 0, 128));
}

using C = const Constant&;
/// Operators of two characters come first, so that "<<" is not read as "<".
constexpr auto operators = std::to_array<BinaryOperator>({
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

Constant numberOf(const IdlToken& token)
{
    const bool hex = equalIgnoringCase(token.text.substr(0, 2), "0x");
    std::string_view digits = token.text;
    digits = digits.substr(0, digits.find_last_not_of(hex ? "uUlL" : "uUlLdDfF") + 1);
    const char* end = digits.data() + digits.size();
    const bool integral = hex || digits.find_first_of(".eE") == std::string_view::npos;
    u64 integer = 0;
    double real = 0;
    const int radixWithoutPrefix = digits.starts_with('0') ? 8 : 10;
    const auto parsed =
        integral ? std::from_chars(digits.data() + (hex ? 2 : 0), end, integer, hex ? 16 : radixWithoutPrefix)
                 : std::from_chars(digits.data(), end, real);
    if (parsed.ec != std::errc{} || parsed.ptr != end)
        throw IdlError{token.origin(),
                       phrase("{} is not a valid number, or does not fit in 64 bits", printable(token.text))};
    return {integral ? static_cast<Number>(integer) : real, integral};
}

Constant characterOf(const IdlToken& token)
{
    const QString text = QString::fromStdString(token.text);
    bool valid = text.size() == 1;
    uint code = valid ? text[0].unicode() : 0;
    if (text.size() > 1 && text[0] == u'\\') {
        const qsizetype named = text.size() == 2 ? QString(R"(ntvbrfa\?'")").indexOf(text[1]) : -1;
        valid = named >= 0;
        if (valid)
            code = static_cast<uint>("\n\t\v\b\r\f\a\\?'\""[named]);
        else
            code = text[1].isDigit() ? text.mid(1).toUInt(&valid, 8) : text.mid(2).toUInt(&valid, 16);
    }
    if (!valid)
        throw IdlError{token.origin(), phrase("a character literal must hold exactly one character")};
    return whole(code);
}

class ConstantEvaluator {
public:
    ConstantEvaluator(IdlTokens& tokens, const Lookup& lookUp) : m_tokens(tokens), m_lookUp(lookUp) {}

    Constant expression(int lowest, bool inBound)
    {
        Constant left = operand();
        for (const BinaryOperator* found = nextOperator();
             found && found->precedence >= lowest && !(inBound && found->spelling[0] == '>'); found = nextOperator()) {
            const IdlToken& at = m_tokens.peek();
            m_tokens.position += found->spelling.size();
            const Constant right = expression(found->precedence + 1, inBound);
            const bool integral = left.integral && right.integral;
            const Number result = found->apply(left, right).number;
            if (left.text || right.text || !std::isfinite(result) ||
                (integral && (result < INT64_MIN || result > UINT64_MAX)))
                throw IdlError{at.origin(), phrase("the result of this \"{}\" is not a number that fits in 64 bits",
                                                   found->spelling)};
            left = {integral ? std::trunc(result) : result, integral};
        }
        return left;
    }

private:
    const BinaryOperator* nextOperator() const
    {
        const auto* found = std::find_if(operators.begin(), operators.end(), [&](const BinaryOperator& one) {
            return m_tokens.peek().is(one.spelling.substr(0, 1)) &&
                   (one.spelling.size() == 1 ||
                    (m_tokens.peek(1).is(one.spelling.substr(1)) && !m_tokens.peek(1).followsSpace));
        });
        return found == operators.end() ? nullptr : found;
    }

    Constant operand()
    {
        const IdlTokens::Nesting nesting(m_tokens);
        const IdlToken& token = m_tokens.peek();
        if (token.is("-") || token.is("+") || token.is("~") || token.is("!")) {
            m_tokens.next();
            Constant value = operand();
            if (token.is("!"))
                value.number = truth(value.number == 0).number;
            else if (!token.is("+"))
                value.number = -value.number - (token.is("~") ? 1 : 0);
            return value;
        }
        if (m_tokens.accept("(")) {
            Constant inner = expression(0, false);
            m_tokens.expect(")");
            return inner;
        }
        if (token.kind == IdlToken::Kind::Number || token.kind == IdlToken::Kind::Character)
            return (token.kind == IdlToken::Kind::Number ? numberOf : characterOf)(m_tokens.next());
        if (token.kind == IdlToken::Kind::String) {
            std::string text;
            while (m_tokens.peek().kind == IdlToken::Kind::String)
                text += m_tokens.next().text;
            return {.text = text};
        }
        if (token.kind != IdlToken::Kind::Word && !token.is("::"))
            m_tokens.throwExpected(translated("a value"));
        const std::string name = m_tokens.scopedName();
        const bool isTrue = equalIgnoringCase(name, "true");
        return isTrue || equalIgnoringCase(name, "false") ? truth(isTrue) : m_lookUp(name, token);
    }

    IdlTokens& m_tokens;
    const Lookup& m_lookUp;
};

} // namespace

u64 Constant::bits() const
{
    const Number fitting = std::clamp<Number>(number, INT64_MIN, UINT64_MAX);
    return fitting < 0 ? static_cast<u64>(static_cast<i64>(fitting)) : static_cast<u64>(fitting);
}

Constant evaluate(IdlTokens& tokens, const Lookup& lookUp, bool inBound)
{
    return ConstantEvaluator(tokens, lookUp).expression(0, inBound);
}

u32 evaluateUpTo(u32 most, IdlTokens& tokens, const Lookup& lookUp, bool inBound)
{
    const IdlToken& first = tokens.peek();
    const Constant value = evaluate(tokens, lookUp, inBound);
    if (value.text || !value.integral || value.number < 0 || value.number > most)
        throw IdlError{first.origin(), phrase("this value must be an integer from 0 to {}", grouped(most))};
    return static_cast<u32>(value.number);
}

} // namespace reprowire::types::idl
