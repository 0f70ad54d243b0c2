#include "core/session/search.h"
#include "tests/support/support.h"

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// Polls as the window does, until nothing is left to do.
void settle(session::Listing& listing, const index::Snapshot& snapshot, session::Rows& rows)
{
    do {
        if (const auto update = listing.poll(snapshot)) {
            rows.resize(update->replaces ? 0 : rows.size());
            rows.insert(rows.end(), update->rows.begin(), update->rows.end());
        }
    } while (listing.progress());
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

    void sortsByValueAndKeepsTiesInOrder()
    {
        session::Listing listing;
        listing.setQuery(
            {.sortBy = {session::Column::Kind::Field, wire::Registry::find("udp.length")}, .descending = true});
        session::Rows rows;
        settle(listing, m_capture.snapshot, rows);
        session::Rows expected = m_capture.rows();
        std::stable_sort(expected.begin(), expected.end(), [&](u32 left, u32 right) {
            return m_capture.snapshot.row(left).size > m_capture.snapshot.row(right).size;
        });
        QCOMPARE(rows, expected);
    }

    void findsTextAndBytesRoundTheEnds()
    {
        const session::Rows rows = m_capture.rows();
        const auto find = [&](session::SearchMode mode, const char* text, std::size_t from, bool backwards) {
            CancelToken token;
            const auto position = session::findNext(m_capture.snapshot, rows, session::searchFilter(mode, text).value(),
                                                    from, backwards, token);
            return position ? rows[*position] : UINT32_MAX;
        };
        QCOMPARE(find(session::SearchMode::Text, "(WRITER of wheel", rows.size() - 1, false),
                 m_capture.rows("summary contains \"(writer of Wheel\"").front());
        QCOMPARE(find(session::SearchMode::Hex, "57 68 65 65 6c 53", 0, true),
                 m_capture.rows("frame contains \"WheelS\"").back());
        QCOMPARE(find(session::SearchMode::Text, "no \"such\" text\\", 0, false), UINT32_MAX);
    }
};

QTEST_GUILESS_MAIN(ListingTest)
#include "listing_test.moc"
