#include "core/session/search.h"
#include "core/session/sorting.h"
#include "tests/support/defined.h"
#include "tests/support/handmade.h"
#include "tests/support/support.h"

#include <random>
#include <ranges>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Polls as the window does, until nothing is left to do.
void settle(session::Listing& listing, const index::Snapshot& snapshot, session::Rows& rows)
{
    session::RowList shown(rows);
    do {
        if (const auto update = listing.poll(snapshot, shown)) {
            QVERIFY(update->replaces || update->rows.startsWith(shown));
            shown = update->rows;
        }
    } while (listing.progress());
    rows = shown.toVector();
}

} // namespace

class ListingTest : public QObject {
    Q_OBJECT
    const Loaded m_capture{recorded("rtps/01")};

private Q_SLOTS:
    void followsACaptureThatGrowsAndNamesThatComeLate()
    {
        session::Listing listing;
        listing.setQuery({filter::Filter::compile("topic == WheelState").value()});
        index::Snapshot early = m_capture.snapshot;
        early.rowCount = 60;
        early.discoveryDatabase = std::make_shared<rtps::DiscoveryDatabase>();
        session::Rows rows;
        settle(listing, early, rows);
        QCOMPARE(rows.size(), 2U);
        settle(listing, m_capture.snapshot, rows);
        QCOMPARE(rows, m_capture.rows("topic == WheelState"));
    }

    void aRowListAgreesWithAVectorInAnyOrder()
    {
        std::mt19937 random(1);
        session::Rows rows;
        session::RowList grown;
        std::vector<session::RowList> earlier;
        for (const u32 count : {1U, 65'534U, 1U, 1U, 0U, 140'000U, 7U}) {
            const std::size_t known = rows.size();
            for (u32 i = 0; i < count; ++i)
                rows.push_back((rows.empty() ? 1 : rows.back()) + 1 + static_cast<u32>(random() % 3));
            grown.append(std::span(rows).subspan(known));
            earlier.push_back(grown);
            QVERIFY(grown.toVector() == rows);
        }
        for (const session::RowList& list : earlier) {
            QVERIFY(std::ranges::equal(list.toVector(), std::span(rows).first(list.size())));
            QVERIFY(grown.startsWith(list));
            QCOMPARE(list.startsWith(grown), list.size() == grown.size());
        }

        session::Rows shuffled = rows;
        std::ranges::shuffle(shuffled, random);
        const session::RowList sorted(shuffled);
        QVERIFY(sorted.toVector() == shuffled);
        QVERIFY(!sorted.startsWith(grown));
        QVERIFY(std::ranges::equal(grown.reversed().toVector(), std::views::reverse(rows)));
        for (const session::RowList& list : {grown, sorted, grown.reversed()}) {
            for (index::RowId row = 0; row <= rows.back(); ++row)
                QCOMPARE(list.at(list.positionFrom(row).value()), *std::ranges::lower_bound(rows, row));
            QVERIFY(!list.positionFrom(rows.back() + 1));
        }
        QVERIFY(!session::RowList().positionFrom(0));
    }

    void allCoresGiveTheRowsInCaptureOrder()
    {
        Traffic traffic;
        for (int row = 0; row < 150'000; ++row)
            traffic.udp(row, {1, 30509}, {2, 40000}, SomeIp{.session = 1 + row % 7}.bytes());
        const Loaded capture(traffic.write());
        session::Rows expected;
        for (index::RowId row = 2; row < capture.snapshot.rowCount; row += 7)
            expected.push_back(row);
        session::Listing listing;
        session::Rows rows{5};
        listing.setQuery({filter::Filter::compile("someip.sessionid == 3").value()});
        settle(listing, capture.snapshot, rows);
        QVERIFY(rows == expected);

        listing.setQuery({filter::Filter::compile("frame.number == 1 or frame.time_delta_displayed >= 50000").value()});
        settle(listing, capture.snapshot, rows);
        QCOMPARE(rows, (session::Rows{0, 50'000, 100'000}));
    }

    void tooManyRowsAreListedUnsortedAndItSaysSo()
    {
        const auto store = std::make_shared<index::Store>(m_capture.snapshot.store->source);
        while (store->rows.size() <= session::mostSortedRows)
            store->rows.push({.protocol = index::Protocol::SomeIp});
        index::Snapshot snapshot = m_capture.snapshot;
        snapshot.store = store;
        snapshot.rowCount = store->rows.size();
        session::Listing listing;
        listing.setQuery({.sortBy = {session::TableColumn::Kind::Length}, .descending = true});
        session::Rows rows;
        settle(listing, snapshot, rows);
        QCOMPARE(rows.size(), session::mostSortedRows + 1);
        QCOMPARE(rows.back(), session::mostSortedRows);
        VERIFY_CONTAINS(listing.whyUnsorted(), "capture order");

        listing.setQuery({.descending = true});
        rows.clear();
        settle(listing, snapshot, rows);
        QCOMPARE(rows.front(), session::mostSortedRows);
        QCOMPARE(listing.whyUnsorted(), ""s);
    }

    void sortsByValueAndKeepsTiesInOrder()
    {
        session::Listing listing;
        listing.setQuery(
            {.sortBy = {session::TableColumn::Kind::Field, wire::Registry::find("udp.length")}, .descending = true});
        session::Rows rows;
        settle(listing, m_capture.snapshot, rows);
        session::Rows expected = m_capture.rows();
        std::stable_sort(expected.begin(), expected.end(), [&](u32 left, u32 right) {
            return m_capture.snapshot.row(left).size > m_capture.snapshot.row(right).size;
        });
        QCOMPARE(rows, expected);
    }

    void saysThatTheListIsIncompleteIfARowCannotBeTested()
    {
        // The first row reaches the pattern. The second passes without it.
        const auto hopeless = filter::Filter::compile(
            fmt::format(R"x(frame.number == {} or (frame.number == {} and frame ~ "^(.+)+(?!)"))x",
                        m_capture.snapshot.row(m_capture.rows()[1]).frame + 1,
                        m_capture.snapshot.row(m_capture.rows()[0]).frame + 1));
        const std::string cause = fmt::format("frame {} could not be tested: the regular expression",
                                              m_capture.snapshot.row(m_capture.rows()[0]).frame + 1);
        session::Listing listing;
        session::Rows rows;
        for (const bool descending : {false, true}) {
            listing.setQuery({.filter = hopeless.value(), .descending = descending});
            settle(listing, m_capture.snapshot, rows);
            QCOMPARE(rows, session::Rows{m_capture.rows()[1]});
            VERIFY_CONTAINS(listing.whyIncomplete(), cause);
        }
        listing.setQuery({});
        settle(listing, m_capture.snapshot, rows);
        QCOMPARE(listing.whyIncomplete(), ""s);

        CancelToken token;
        const auto found = session::findNext(m_capture.snapshot, session::RowList(rows), *hopeless, {}, false, token);
        QVERIFY(!found);
        VERIFY_CONTAINS(found.error(), cause);
    }

    void patternsReadEmptyInvalidAndNonAsciiText()
    {
        const Typed capture(
            loadedDefinitionsOf(eventWith("out: {label: string}")),
            {hex("00000004 efbbbf 00"), hex("00000008 efbbbf ff61c062 00"), hex("00000007 efbbbf e8bda6 00")});
        QCOMPARE(capture.rows(R"(value.label ~ "^$")"), session::Rows{0});
        QCOMPARE(capture.rows(R"(value.label ~ "^.a.b$")"), session::Rows{1});
        CancelToken token;
        const filter::Filter vehicle = session::searchFilter(session::SearchMode::Text, "车").value();
        QCOMPARE(session::findNext(capture.snapshot, session::RowList(capture.rows()), vehicle, {}, false, token)
                     .value()
                     .value_or(0),
                 2U);
    }

    void findsTextAndBytesRoundTheEnds()
    {
        const session::Rows rows = m_capture.rows();
        const auto find = [&](session::SearchMode mode, const char* text, std::size_t from, bool backwards) {
            CancelToken token;
            const auto position = session::findNext(m_capture.snapshot, session::RowList(rows),
                                                    session::searchFilter(mode, text).value(), from, backwards, token)
                                      .value();
            return position ? rows[*position] : UINT32_MAX;
        };
        QCOMPARE(find(session::SearchMode::Text, "(WRITER of wheel", rows.size() - 1, false),
                 m_capture.rows("summary contains \"(writer of Wheel\"").front());
        QCOMPARE(find(session::SearchMode::Hex, "57 68 65 65 6c 53", 0, true),
                 m_capture.rows("frame contains \"WheelS\"").back());
        QCOMPARE(find(session::SearchMode::Text, "no \"such\" text\\", 0, false), UINT32_MAX);
    }

    void theLargestUnsignedNumbersSortLast()
    {
        const Typed capture(
            loadedDefinitionsOf(eventWith("out: {n: uint64}")),
            {hex("ffffffffffffffff"), hex("0000000000000001"), hex("8000000000000000"), hex("7fffffffffffffff")});
        session::Listing listing;
        listing.setQuery({.sortBy = {session::TableColumn::Kind::Field,
                                     filter::KnownMembers(capture.snapshot).require("value.n").value()}});
        session::Rows rows;
        settle(listing, capture.snapshot, rows);
        QCOMPARE(rows, (session::Rows{1, 3, 2, 0}));
    }
};

QTEST_GUILESS_MAIN(ListingTest)
#include "listing_test.moc"
