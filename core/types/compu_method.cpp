#include "core/types/compu_method.h"

#include "core/util/text.h"

#include <cmath>

namespace reprowire::types {

namespace {

using Segment = wire::Scaling::Segment;

/// Returns nothing unless there is a polynomial of at most that degree. Absent coefficients are 0.
std::optional<std::array<double, 2>> coefficientsOf(const Element& polynomial, std::size_t degree)
{
    std::array<double, 2> coefficients{};
    const std::vector<Element> terms = polynomial.children();
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const std::optional<double> term = terms[i].real();
        if (!term || (i > degree && *term != 0))
            return std::nullopt;
        if (i <= degree)
            coefficients.at(i) = *term;
    }
    return terms.empty() ? std::nullopt : std::optional(coefficients);
}

double limitOf(const Element& limit, double unbounded)
{
    const std::string_view kind = limit.attribute("INTERVAL-TYPE");
    const double value = kind == "INFINITE" ? unbounded : limit.real().value_or(unbounded);
    return kind == "OPEN" ? std::nextafter(value, -unbounded) : value;
}

std::optional<Segment> segmentOf(const Element& scale)
{
    const Element formula = scale["COMPU-RATIONAL-COEFFS"];
    const auto above = coefficientsOf(formula["COMPU-NUMERATOR"], 1);
    const auto below =
        formula["COMPU-DENOMINATOR"] ? coefficientsOf(formula["COMPU-DENOMINATOR"], 0) : std::array{1.0, 0.0};
    if (!above || !below || below->front() == 0)
        return std::nullopt;
    return Segment{above->back() / below->front(), above->front() / below->front(),
                   limitOf(scale["LOWER-LIMIT"], Segment().low), limitOf(scale["UPPER-LIMIT"], Segment().high)};
}

void addNames(const Element& scale, Type& number)
{
    constexpr u64 widestNamedRange = 256;
    const std::string_view word =
        scale["COMPU-CONST"]["VT"] ? scale["COMPU-CONST"]["VT"].text() : scale["SYMBOL"].text();
    if (const u64 mask = scale["MASK"].number().value_or(0); mask != 0) {
        if (std::ranges::find(number.bits, mask, &Type::BitRange::mask) == number.bits.end())
            number.bits.push_back({std::string(scale["SHORT-LABEL"] ? scale["SHORT-LABEL"].text() : word), mask});
        return;
    }
    const std::optional<u64> first = scale["LOWER-LIMIT"].number();
    if (word.empty() || !first)
        return;
    const u64 further = scale["UPPER-LIMIT"].number().value_or(*first) - *first;
    // The values of a range keep their numbers in their names, because a name must stand for one value.
    for (u64 i = 0; i <= further && further < widestNamedRange; ++i)
        number.enumerators.emplace_back(
            *first + i, further == 0 ? std::string(word) : fmt::format("{} ({})", word, static_cast<i64>(*first + i)));
}

} // namespace

Definitions::Remark nonLinearNote(Origin origin, std::string_view method)
{
    return {std::move(origin), phrase("{}: a formula of this COMPU-METHOD is not linear or lacks a coefficient, so its "
                                      "values are shown without a physical value",
                                      printable(method))};
}

bool applyCompuMethod(const Element& method, const Element& unit, Type& number)
{
    const std::vector<Element> scales = method["COMPU-INTERNAL-TO-PHYS"]["COMPU-SCALES"].children();
    wire::Scaling scaling{.unit = std::string(unit["DISPLAY-NAME"] ? unit["DISPLAY-NAME"].text() : unit.name())};
    if (equalIgnoringCase(scaling.unit, "NoUnit") || scaling.unit == "-")
        scaling.unit.clear();
    if (method) {
        number.enumerators.clear();
        number.bits.clear();
    }
    bool isLinear = !scales.empty() || !method["COMPU-PHYS-TO-INTERNAL"];
    for (const Element& scale : scales) {
        if (!scale["COMPU-RATIONAL-COEFFS"] && !scale["COMPU-CONST"]["V"]) {
            if (number.kind == Type::Kind::Unsigned || number.kind == Type::Kind::Signed)
                addNames(scale, number);
        } else if (const std::optional<Segment> segment = segmentOf(scale)) {
            scaling.segments.push_back(*segment);
        } else {
            isLinear = false;
        }
    }
    if (scales.empty() && isLinear && !scaling.unit.empty())
        scaling.segments = method || !number.scaling ? std::vector{Segment()} : number.scaling->segments;
    const bool changesValues =
        std::ranges::any_of(scaling.segments, [](const Segment& one) { return one.factor != 1 || one.offset != 0; });
    if (!scaling.segments.empty() && (changesValues || !scaling.unit.empty()))
        number.scaling = std::move(scaling);
    else if (method)
        number.scaling.reset();
    return isLinear;
}

} // namespace reprowire::types
