// Compares our CDR with the code that Cyclone's idlc generates, and with Fast CDR.

#include "core/util/text.h"
#include "tests/interop/fast_cdr.h"
#include "tests/support/samples.h"

#include <QCryptographicHash>
#include <dds/ddsi/ddsi_cdrstream.h>
#include <keys.h>
#include <nav_xtypes.h>
#include <nlohmann/json.hpp>
#include <vehicle.h>

using namespace reprowire;
using namespace reprowire::test;

namespace {

/// A sample in the C struct that idlc generated for its type.
class CycloneSample {
public:
    explicit CycloneSample(const dds_topic_descriptor_t& topic) : m_topic(topic), m_sample(topic.m_size / 8 + 1)
    {
        for (const dds_key_descriptor_t& key : std::span(topic.m_keys, topic.m_nkeys))
            m_keys.push_back({key.m_offset, key.m_idx});
        m_type.type.keys = {topic.m_nkeys, m_keys.data()};
        m_type.type.ops.ops = const_cast<u32*>(topic.m_ops);
    }
    CycloneSample(const CycloneSample&) = delete;
    ~CycloneSample() { dds_stream_free_sample(data(), m_topic.m_ops); }

    /// Returns false if Cyclone finds the payload invalid, or leaves more than padding unread.
    bool read(ByteView payload)
    {
        Bytes bytes(payload.begin() + 4, payload.end());
        const u32 version = payload[1] > 3 ? 2 : 1;
        const auto size = static_cast<u32>(bytes.size() - payload[3]);
        u32 end = 0;
        if (!dds_stream_normalize_data(reinterpret_cast<char*>(bytes.data()), &end, size, payload[1] % 2 == 0, version,
                                       m_topic.m_ops) ||
            end != size)
            return false;
        dds_istream_t stream{bytes.data(), size, 0, version};
        return dds_stream_read(&stream, data(), m_topic.m_ops) != nullptr;
    }

    Bytes write(u8 encapsulation)
    {
        return written(encapsulation, [&](dds_ostream_t& stream) {
            dds_stream_write_with_byte_order(&stream, data(), m_topic.m_ops,
                                             encapsulation % 2 ? DDSRT_BOSEL_LE : DDSRT_BOSEL_BE);
        });
    }
    Bytes writeKey(u8 encapsulation)
    {
        return written(encapsulation, [&](dds_ostream_t& stream) { dds_stream_write_key(&stream, data(), &m_type); });
    }
    /// The key hash as XTypes 1.3 prescribes it.
    Bytes keyHash()
    {
        Bytes key = written(0x06, [&](dds_ostream_t& stream) {
            dds_stream_write_keyBE(reinterpret_cast<dds_ostreamBE_t*>(&stream), data(), &m_type);
        });
        key.erase(key.begin(), key.begin() + 4);
        if ((m_topic.m_flagset & DDS_TOPIC_FIXED_KEY_XCDR2) == 0)
            return hex(
                QCryptographicHash::hash(QByteArray(asText(key).data(), std::ssize(key)), QCryptographicHash::Md5)
                    .toHex()
                    .toStdString());
        key.resize(16);
        return key;
    }

    template <class Struct = char>
    Struct* data()
    {
        return reinterpret_cast<Struct*>(m_sample.data());
    }

private:
    template <class Write>
    static Bytes written(u8 encapsulation, const Write& write)
    {
        dds_ostream_t stream{};
        dds_ostream_init(&stream, 0, encapsulation > 3 ? 2 : 1);
        write(stream);
        Bytes bytes{0, encapsulation, 0, 0};
        append(bytes, {stream.m_buffer, stream.m_index});
        dds_ostream_fini(&stream);
        return bytes;
    }

    const dds_topic_descriptor_t& m_topic;
    std::vector<u64> m_sample;
    std::vector<ddsi_sertype_default_desc_key_t> m_keys;
    ddsi_sertype_default m_type{};
};

struct Case {
    const dds_topic_descriptor_t& topic;
    /// The ids of the big-endian encapsulations. The next id is the little-endian one.
    std::vector<u8> encapsulations;
};

const std::vector<Case> cases{
    {vehicle_WheelState_desc, {0, 6}}, {vehicle_CameraFrame_desc, {0, 6}}, {nav_FinalTrack_desc, {0, 6}},
    {nav_FinalOptional_desc, {6}},     {nav_AppendableRoute_desc, {8}},    {nav_MutableConfig_desc, {10}},
    {nav_Derived_desc, {0, 6}},        {nav_MutableDerived_desc, {10}},    {keys_Reordered_desc, {0, 6}},
    {keys_Named_desc, {0, 6}},         {keys_Bounded_desc, {0, 6}},        {keys_Grown_desc, {8}},
    {keys_Hashed_desc, {10}},          {keys_Narrow_desc, {0, 6}},         {keys_Unions_desc, {0, 6}}};

} // namespace

class CdrTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cycloneAndReprowireReadEachOthersSamples()
    {
        std::mt19937 random(6);
        for (const auto& [topic, encapsulations] : cases) {
            for (u32 round = 0; round < 24; ++round) {
                const std::string value = randomValue(*typeOf(recordedTypes(), topic.m_typename).type, random).dump();
                const u8 version = encapsulations[round / 4 % encapsulations.size()];
                const Bytes ours =
                    payloadOf(dataOf(recordedTypes(), topic.m_typename,
                                     fmt::format("encapsulation: {}, value: {}", version + round % 2, value)));
                CycloneSample sample(topic);
                QVERIFY2(sample.read(ours), fmt::format("{} {} {}", topic.m_typename, value, toHex(ours)).c_str());
                const Bytes theirs = sample.write(static_cast<u8>(version + round / 2 % 2));
                QCOMPARE(
                    nlohmann::json::parse(sampleValue(recordedTypes(), topic.m_typename, theirs, rtps::vendor::cyclone))
                        .dump(),
                    nlohmann::json::parse(value).dump());
            }
        }
    }

    void cycloneFindsEachValueInItsMember()
    {
        CycloneSample sample(nav_MutableConfig_desc);
        QVERIFY(sample.read(payloadOf(dataOf(recordedTypes(), "nav::MutableConfig",
                                             "encapsulation: PL_CDR2_BE, value: {ident: -3, counter: 4, port: 80, "
                                             "lane: {name: left}, taps: [5, 6], reading: {ratio: 0.5}}"))));
        const nav_MutableConfig& read = *sample.data<nav_MutableConfig>();
        QCOMPARE(fmt::format("{} {} {} {} {} {} {} {}", read.ident, read.counter, read.port, read.gain == nullptr,
                             read.lane->name, read.taps._buffer[1], read.reading._d, read.reading._u.ratio),
                 "-3 4 80 true left 6 2 0.5"s);
    }

    void keysAndKeyHashesAgreeWithCyclone()
    {
        std::mt19937 random(7);
        int keyed = 0;
        for (const auto& [topic, encapsulations] : cases) {
            if (topic.m_nkeys == 0)
                continue;
            ++keyed;
            const std::string value = randomValue(*typeOf(recordedTypes(), topic.m_typename).type, random).dump();
            const auto version = static_cast<u8>(encapsulations.back() + 1);
            const compose::Draft data =
                dataOf(recordedTypes(), topic.m_typename, fmt::format("encapsulation: {}, value: {}", version, value),
                       "flags: {inline_qos: true}, inline_qos: [PID_KEY_HASH],");
            CycloneSample sample(topic);
            QVERIFY(sample.read(payloadOf(data)));
            QCOMPARE(toHex(findFirst(data.tree(), "rtps.param.key_hash")->bytes), toHex(sample.keyHash()));

            const Bytes key = sample.writeKey(version);
            const rtps::SampleTypes types =
                index::LoadedDefinitions::ddsTypesOf(recordedTypes())->find(topic.m_typename);
            const rtps::SampleDecoder decoder = rtps::SampleDecoder::choose(types, key, rtps::vendor::cyclone, true);
            rtps::cdr::KeyValues values;
            QVERIFY2(decoder.fits(key, &values), topic.m_typename);
            QCOMPARE(toHex(decoder.hashOf(values)), toHex(sample.keyHash()));
        }
        QCOMPARE(keyed, 10);
    }

    void wideTextMapsAndLongDoublesAgreeWithFastCdr()
    {
        using fast_cdr::Cdr;
        const index::LoadedDefinitionsPtr loadedDefinitions = loadedDefinitionsOf(
            "struct Type { octet lead; wstring text; wchar letter; map<string, short> counts; long double wide; };",
            "wide.idl");
        const std::string value =
            R"({"lead":1,"text":"aü€","letter":"ß","counts":[{"key":"a","value":-2},{"key":"bc","value":3}],"wide":-1234.5})";
        for (const Cdr::Endianness order : {Cdr::BIG_ENDIANNESS, Cdr::LITTLE_ENDIANNESS}) {
            Bytes theirs(200);
            eprosima::fastcdr::FastBuffer buffer(reinterpret_cast<char*>(theirs.data()), theirs.size());
            Cdr writer(buffer, order, fast_cdr::xcdr1);
            writer.serialize_encapsulation() << u8{1} << std::wstring(L"aü€") << L'ß'
                                             << std::map<std::string, i16>{{"a", -2}, {"bc", 3}} << -1234.5L;
            theirs.resize(fast_cdr::bytesWritten(writer));
            QCOMPARE(sampleValue(loadedDefinitions, "Type", theirs, rtps::vendor::fastDds), value);

            Bytes ours = payloadOf(dataOf(loadedDefinitions, "Type",
                                          fmt::format("encapsulation: {}, dialect: fast-cdr-{}, value: {}", theirs[1],
                                                      fast_cdr::majorVersion, value)));
            eprosima::fastcdr::FastBuffer given(reinterpret_cast<char*>(ours.data()), ours.size());
            u8 lead = 0;
            std::wstring text;
            wchar_t letter = 0;
            std::map<std::string, i16> counts;
            long double wide = 0;
            Cdr(given, Cdr::DEFAULT_ENDIAN, fast_cdr::xcdr1).read_encapsulation() >> lead >> text >> letter >> counts >>
                wide;
            QVERIFY(lead == 1 && text == L"aü€" && letter == L'ß' && counts.size() == 2 && counts["bc"] == 3 &&
                    wide == -1234.5L);
        }
    }

    void idlcTakesTheIdlThatWeExport()
    {
        const QString path = scratch("exported.idl");
        QCOMPARE(run(built("reprowire-cli"), {"extract", recorded("rtps/10a"), "-o", path}).status, 0);
        QCOMPARE(run("idlc", {"-o", scratch(""), path}).status, 0);
        VERIFY_CONTAINS(asText(readFile(scratch("exported.h"))), "nav_MutableConfig_desc");
    }
};

QTEST_GUILESS_MAIN(CdrTest)
#include "cdr_test.moc"
