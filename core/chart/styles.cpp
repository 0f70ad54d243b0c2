#include "core/chart/styles.h"

#include "core/util/language.h"

namespace reprowire::chart {

namespace {

constexpr Color red = 0xD93636;
constexpr Color orange = 0xE08600;
constexpr Color green = 0x1F9D55;
constexpr Color blue = 0x3478D4;
constexpr Color purple = 0x9A55D6;
constexpr Color teal = 0x149AA0;
constexpr Color grey = neutral;

constexpr auto disc = std::to_array<Point>({{1, 0},
                                            {.87, .5},
                                            {.5, .87},
                                            {0, 1},
                                            {-.5, .87},
                                            {-.87, .5},
                                            {-1, 0},
                                            {-.87, -.5},
                                            {-.5, -.87},
                                            {0, -1},
                                            {.5, -.87},
                                            {.87, -.5}});
constexpr auto square = std::to_array<Point>({{-.85, -.85}, {.85, -.85}, {.85, .85}, {-.85, .85}});
constexpr auto diamond = std::to_array<Point>({{0, -1.1}, {1.1, 0}, {0, 1.1}, {-1.1, 0}});
constexpr auto up = std::to_array<Point>({{0, -1.1}, {1, .7}, {-1, .7}});
constexpr auto down = std::to_array<Point>({{0, 1.1}, {1, -.7}, {-1, -.7}});
constexpr auto right = std::to_array<Point>({{1.1, 0}, {-.7, 1}, {-.7, -1}});
constexpr auto left = std::to_array<Point>({{-1.1, 0}, {.7, 1}, {.7, -1}});
constexpr auto upright = std::to_array<Point>({{-.2, -1}, {.2, -1}, {.2, 1}, {-.2, 1}});
constexpr auto dash = std::to_array<Point>({{-1, -.25}, {1, -.25}, {1, .25}, {-1, .25}});
constexpr auto plus = std::to_array<Point>({{-.25, -1},
                                            {.25, -1},
                                            {.25, -.25},
                                            {1, -.25},
                                            {1, .25},
                                            {.25, .25},
                                            {.25, 1},
                                            {-.25, 1},
                                            {-.25, .25},
                                            {-1, .25},
                                            {-1, -.25},
                                            {-.25, -.25}});
constexpr auto cross = std::to_array<Point>({{0, -.35},
                                             {.65, -1},
                                             {1, -.65},
                                             {.35, 0},
                                             {1, .65},
                                             {.65, 1},
                                             {0, .35},
                                             {-.65, 1},
                                             {-1, .65},
                                             {-.35, 0},
                                             {-1, -.65},
                                             {-.65, -1}});
constexpr auto check = std::to_array<Point>({{-1, .1}, {-.65, -.25}, {-.25, .2}, {.7, -.9}, {1.05, -.55}, {-.25, .9}});
constexpr auto hourglass = std::to_array<Point>({{-.8, -1}, {.8, -1}, {.1, 0}, {.8, 1}, {-.8, 1}, {-.1, 0}});
constexpr auto bolt = std::to_array<Point>({{.45, -1.1}, {.15, -.2}, {.75, -.2}, {-.45, 1.1}, {-.15, .2}, {-.75, .2}});
constexpr auto barred = std::to_array<Point>(
    {{-.4, -1}, {.4, -1}, {1, -.4}, {1, .4}, {.4, 1}, {-.4, 1}, {-1, .4}, {-1, -.4}, {-.7, -.7}, {.7, .7}, {-.7, -.7}});
constexpr auto house = std::to_array<Point>({{0, -1.1}, {.9, -.2}, {.9, .9}, {-.9, .9}, {-.9, -.2}});

/// In the order of `Mark`.
constexpr std::array<MarkStyle, analysis::markCount> styles{{
    {translatable("Message"), disc, 2.4, true, {}, 0, 2},
    {translatable("DATA"), disc, 2.4, true, {}, 0, 2},
    {translatable("Event"), disc, 2.4, true, {}, 0, 2},
    {translatable("Request"), right, 3.6, false, {}, -1, 2},
    {translatable("Fire and forget"), house, 3.2, false, {}, 0, 2},
    {translatable("Sent again"), disc, 3.6, false, grey, 0, 1},
    {translatable("Fragment"), square, 3, false, purple, 0, 1},
    {translatable("TP segment"), square, 3, false, purple, 0, 1},
    {translatable("HEARTBEAT range"), upright, 3, true, grey, 0, 0},
    {translatable("Acknowledged"), dash, 2.5, true, teal, 0, 0},
    {translatable("Asked again"), down, 5, false, orange, -1, 3},
    {translatable("GAP"), diamond, 4, false, grey, 0, 3},
    {translatable("Lost"), cross, 5.5, true, red, 0, 6},
    {translatable("Repair"), up, 4.2, true, green, 1, 4},
    {translatable("Response"), left, 3.4, true, {}, 1, 2},
    {translatable("Error"), diamond, 5, true, red, 1, 5},
    {translatable("No answer"), square, 6, false, red, 0, 5},
    {translatable("Wrap"), plus, 5.5, true, purple, 0, 3},
    {translatable("Announcement"), upright, 4.5, true, grey, 0, 1},
    {translatable("Goodbye"), square, 4, true, grey, 0, 3},
    {translatable("Expired"), hourglass, 6, true, red, 0, 5},
    {translatable("Find"), disc, 4, false, purple, 0, 2},
    {translatable("Offer"), up, 3.8, false, green, 0, 2},
    {translatable("StopOffer"), square, 4, true, orange, 0, 3},
    {translatable("Subscribe"), down, 3.8, true, blue, -1, 2},
    {translatable("StopSubscribe"), dash, 5, true, orange, -1, 3},
    {translatable("Ack"), check, 4.5, true, green, 1, 3},
    {translatable("Nack"), barred, 5, false, red, 1, 5},
    {translatable("Reboot"), bolt, 7.5, true, orange, 0, 6},
}};

} // namespace

const MarkStyle& styleOf(Mark mark)
{
    return styles[static_cast<std::size_t>(mark)];
}

Color seriesColor(std::size_t index)
{
    constexpr std::array<Color, 8> colors{blue, purple, teal, 0xB5733A, 0xD4569B, 0x7F9A1E, 0x6A6FE0, grey};
    return colors[index % colors.size()];
}

Color peerColor(std::size_t index)
{
    return seriesColor(index + 2);
}

Color colorOf(analysis::Severity severity)
{
    if (severity == analysis::Severity::Error)
        return red;
    return severity == analysis::Severity::Warning ? orange : grey;
}

} // namespace reprowire::chart
