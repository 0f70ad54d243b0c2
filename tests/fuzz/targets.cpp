#include "tests/fuzz/targets.h"

#include "core/anonymize/anonymize.h"
#include "core/compose/pasting.h"
#include "core/compose/scenario_file.h"
#include "core/mcap/export.h"
#include "core/report/report.h"
#include "core/requirements/requirement.h"
#include "core/session/row_text.h"
#include "core/transmit/step_runner.h"
#include "core/types/listing.h"
#include "core/types/loading.h"
#include "core/util/text.h"
#include "tests/fuzz/peer_target.h"
#include "tests/support/drafts.h"
#include "tests/support/handmade.h"
#include "tests/support/loggers.h"
#include "tests/support/samples.h"
#include "tests/support/support.h"

#include <QDirIterator>

namespace reprowire::test {

namespace {

std::vector<Bytes> filesIn(const QStringList& folders, const QStringList& patterns = {"*"})
{
    constexpr std::size_t longest = 16'384;
    std::vector<Bytes> all;
    for (const QString& folder : folders) {
        for (QDirIterator files(sourcePath(folder), patterns, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();)
            all.push_back(readFile(files.next())), all.back().resize(std::min(all.back().size(), longest));
    }
    return all;
}

const index::LoadedDefinitionsPtr& allTypes()
{
    static const auto loadedDefinitions = std::make_shared<const index::LoadedDefinitions>(
        types::load({sourcePath("tests/data/idl").toStdString(), sourcePath("tests/data/definitions").toStdString()})
            .value());
    return loadedDefinitions;
}

/// A second thread would take longer to start than the input takes to read. The search for capture points reads the
/// input a second time.
Loaded loaded(const QString& path, bool analyses)
{
    static const auto names =
        std::make_shared<const index::DecodeSettings>(index::DecodeSettings{.loadedDefinitions = allTypes()});
    return Loaded(
        path,
        {.names = names, .analyses = analyses, .groupsRows = true, .findsPoints = analyses, .usesSecondThread = false});
}

/// Containers, link layers, reassembly, both protocols and the analysis. Trees and reports take many times as long as
/// all that, so a hash of the input chooses one row and one kind of output. Other targets search the trees of messages.
void readCapture(ByteView input)
{
    const Loaded capture = loaded(writeFile("capture", input), true);
    const analysis::AnalysisResult analysisResult = capture.session->analysisResult(*capture.snapshot.settings);
    if (capture.snapshot.rowCount == 0)
        return;
    const std::size_t choice = std::hash<std::string_view>()(asText(input));
    const auto row = static_cast<index::RowId>(choice / 16 % capture.snapshot.rowCount);
    index::RowReader reader(capture.snapshot);
    std::string text = reader.summary(row);
    session::appendJson(text, reader, row);
    reader.details(row, true);
    // A web page starts Graphviz, which takes longer than many inputs together.
    if (choice % 16 < 2)
        report::write({"", analysisResult, capture.snapshot},
                      choice % 128 == 0 ? report::ReportFormat::Html : report::ReportFormat::Json);
}

void exportCapture(ByteView input)
{
    const Loaded capture = loaded(writeFile("capture", input), true);
    if (capture.snapshot.rowCount == 0)
        return;
    const analysis::AnalysisResult analysisResult = capture.session->analysisResult(*capture.snapshot.settings);
    const std::string path = scratch("exported").toStdString();
    CancelToken token;
    std::ignore = mcap::exportSamples(capture.snapshot, analysisResult, capture.rows(), {}, path, token);
    std::ignore =
        anonymize::save(capture.snapshot, {capture.rows({}, true)},
                        {.options = capture.session->options(), .secret = anonymize::Secret({})}, path, token);
}

std::vector<Bytes> captures()
{
    std::vector<Bytes> all = filesIn({"tests/data"}, {"*.pcapng"});
    Traffic few = Traffic::read(recorded("someip/01"));
    few.frames.resize(8);
    for (const bool compressed : {false, true})
        all.push_back(asBlf(few, {.containerSize = 300, .compressed = compressed}));
    all.push_back(readFile(asTecmp(few, 3).write()));
    return all;
}

enum class Carrier : u8 { TcpSegment, IpFragment, UdpDatagram };

/// Puts the fuzzer's bytes behind valid headers, so that the fuzzer spends its time on fragments and streams. Each
/// record has a byte for the carrier, a byte for the size, the TCP sequence number or IP fragment word, and the body.
Traffic trafficOfRecords(ByteView input)
{
    Traffic traffic;
    for (double time = 0; input.size() >= 4; time += 0.01) {
        const u8 kind = input[0];
        const ByteView body = clip(input, 4, input[1]);
        switch (static_cast<Carrier>(kind % 3)) {
        case Carrier::TcpSegment:
            traffic.tcp(time, {1, 40000}, {2, 30509}, load<u16>(&input[2], ByteOrder::Big), body,
                        kind < 240 ? 0x18 : kind & 7);
            break;
        case Carrier::IpFragment: {
            constexpr std::size_t fragmentWord = 20;
            constexpr std::size_t ipPayload = 34;
            constexpr std::size_t udpHeaderSize = 8;
            Bytes& frame = traffic.udp(time, {1, 40000}, {2, 30509}, clip(body, udpHeaderSize)).frames.back().data;
            std::ranges::copy(clip(body, 0, udpHeaderSize), &frame[ipPayload]);
            std::copy_n(&input[2], 2, &frame[fragmentWord]);
            break;
        }
        case Carrier::UdpDatagram: traffic.udp(time, {1, 40000}, {2, 30509}, body); break;
        }
        input = clip(input, 4 + body.size());
    }
    return traffic;
}

void reassemble(ByteView input)
{
    const Loaded capture = loaded(trafficOfRecords(input).write(), false);
    index::RowReader reader(capture.snapshot);
    for (index::RowId row = 0; row < capture.snapshot.rowCount; ++row) {
        if (capture.snapshot.row(row).assembly != 0 || capture.snapshot.row(row).completesSample)
            reader.summary(row);
    }
}

std::vector<Bytes> messagesOf(compose::Format format)
{
    std::vector<Bytes> all;
    for (const compose::Draft& draft : recordedDrafts()) {
        if (draft.format() == format)
            all.push_back(draft.bytes());
    }
    return all;
}

Bytes recordsOf(const std::vector<Bytes>& messages, Carrier carrier)
{
    constexpr std::size_t pieceSize = 32;
    constexpr std::size_t moreFragments = 0x2000;
    Bytes records;
    const auto add = [&](std::size_t word, ByteView body) {
        appendNumber(records, static_cast<u64>(carrier) << 24 | body.size() << 16 | word, 4, ByteOrder::Big);
        append(records, body);
    };
    std::size_t sequence = 0;
    for (const Bytes& message : messages) {
        Bytes datagram = hex(fmt::format("9c40 772d {:04x} 0000", message.size() + 8));
        append(datagram, message);
        if (carrier == Carrier::UdpDatagram)
            add(0, message);
        for (std::size_t at = 0; carrier == Carrier::TcpSegment && at < message.size(); at += pieceSize)
            add(sequence + at, clip(message, at, pieceSize));
        for (std::size_t at = 0; carrier == Carrier::IpFragment && at < datagram.size(); at += pieceSize)
            add((at + pieceSize < datagram.size() ? moreFragments : 0) | at / 8, clip(datagram, at, pieceSize));
        sequence += message.size();
    }
    return records;
}

/// The fuzzer would seldom find a whole message by itself, so the seeds must complete each kind of reassembly.
std::vector<Bytes> records()
{
    std::vector<Bytes> segments;
    for (const char* word : {"00000001", "00000011", "00000020"})
        segments.push_back(SomeIp{.type = 0x22, .payload = word + std::string(32, '1')}.bytes());
    std::vector<Bytes> fragments;
    for (const int which : {1, 2, 3})
        fragments.push_back(rtps_hex::message(1, rtps_hex::fragment(1, which, 3)));
    std::vector<Bytes> all;
    std::set<index::Assembly::Kind> completed;
    for (const Carrier carrier : {Carrier::TcpSegment, Carrier::IpFragment, Carrier::UdpDatagram}) {
        for (const std::vector<Bytes>& messages : {segments, fragments}) {
            const Loaded capture(trafficOfRecords(all.emplace_back(recordsOf(messages, carrier))).write());
            const auto& assemblies = capture.snapshot.store->assemblies;
            for (index::AssemblyId id = 1; id < assemblies.size(); ++id)
                completed.insert(assemblies[id].kind);
        }
    }
    using enum index::Assembly::Kind;
    if (completed != std::set{IpDatagram, TcpStream, Segments, Sample})
        qFatal("the seeds do not complete each kind of reassembly");
    return all;
}

template <compose::Format Format>
void roundTrip(ByteView input)
{
    const compose::Draft draft = compose::Draft::decode({Format, allTypes()}, input).value();
    if (asText(compose::Draft(draft.messageFormat(), draft.tree()).bytes()) != asText(input))
        qFatal("it encodes to other bytes");
    draft.summary();
    draft.problems();
}

/// The first byte chooses the type.
void readSample(ByteView input)
{
    const rtps::SampleTypes& all = index::LoadedDefinitions::ddsTypesOf(allTypes())->all();
    if (input.size() >= 2)
        sampleValue(allTypes(), all[input[0] % all.size()]->name, input.subspan(2),
                    static_cast<u16>(0x0100 | input[1] >> 3), input[1] & 1);
}

std::vector<Bytes> samples()
{
    std::vector<Bytes> all;
    const rtps::SampleTypes& types = index::LoadedDefinitions::ddsTypesOf(allTypes())->all();
    for (std::size_t i = 0; i < types.size(); ++i) {
        for (const char* encapsulation : {"CDR_BE", "PL_CDR_LE", "D_CDR2_LE", "PL_CDR2_BE"})
            append(all.emplace_back(Bytes{static_cast<u8>(i), 0}),
                   payloadOf(dataOf(allTypes(), types[i]->name, fmt::format("encapsulation: {}", encapsulation))));
    }
    return all;
}

/// A filter must give the same result with and without the groups of rows.
void runFilter(ByteView input)
{
    static const QString path = recorded("rtps/09a_dispose_unregister_fast");
    static const Loaded& capture = *new Loaded(path, optionsWith(allTypes()));
    static const Loaded& grouped = *new Loaded(loaded(path, false));
    const filter::Checked<filter::Filter> compiled =
        filter::Filter::compile(asText(input), filter::KnownMembers(capture.snapshot));
    if (!compiled) {
        filter::explain(compiled.error(), asText(input));
        return;
    }
    index::RowReader reader(capture.snapshot);
    filter::Matcher matcher(*compiled);
    index::RowReader groupedReader(grouped.snapshot);
    filter::Matcher groupedMatcher(*compiled);
    try {
        for (index::RowId row = 0; row < capture.snapshot.rowCount; row += 8) {
            if (matcher.matches(reader, row) != groupedMatcher.matches(groupedReader, row))
                qFatal("the groups of rows change the result");
        }
    } catch (const filter::MatchError&) {
        // A regular expression may give up, as long as it says so.
        return;
    }
}

std::vector<Bytes> filters()
{
    std::vector<Bytes> all;
    for (const std::string_view text :
         {"rtps.sm.id in {DATA, 6..7} and not topic contains \"W\"",
          "len(udp.payload[2:4]) >= 0x10 xor ip.addr == 192.0.2.0/24",
          "all value.wheel_id != 1.5e3 || count(rtps.sm) > 1", "lower(topic) matches \"^w.*\" && rtps.sm.flags & 1",
          "frame.time_relative < 2ms or ipv6.src == fd00::1 or eth.src[-1] == 0a"})
        all.emplace_back(text.begin(), text.end());
    return all;
}

/// The first byte chooses the file's name, because ROS 2 files are recognized by their names. The bytes after a form
/// feed are a second file, which the first one can import.
void import(ByteView input)
{
    constexpr std::array names{"A.idl", "A.msg", "A.srv", "A.action", "A.fidl", "A.fdepl", "SOMEIP_parameter_list"};
    const ByteView first = clip(input, 1, asText(clip(input, 1)).find('\f'));
    const QString path = writeFile(names[input.empty() ? 0 : input[0] % names.size()], first);
    const bool isTable = path.endsWith(names.back());
    const QString second =
        writeFile(isTable ? "SOMEIP_parameter_base_types" : "climate.fidl", clip(input, first.size() + 2));
    Result<types::Definitions> loaded =
        isTable ? types::load({path.toStdString(), second.toStdString()}) : types::load({path.toStdString()});
    if (!loaded)
        return;
    const index::LoadedDefinitionsPtr loadedDefinitions =
        std::make_shared<const index::LoadedDefinitions>(std::move(*loaded));
    const Bytes zeros(64);
    for (const types::Definitions::Named& named : loadedDefinitions->definitions().types)
        outlineOf(*named.type);
    for (const types::Service& service : loadedDefinitions->definitions().services) {
        for (const types::Operation& operation : service.operations)
            loadedDefinitions->choose(
                {service.id, operation.id, 56, 0, 0, 1, service.major.value_or(1), operation.isEvent() ? u8{2} : u8{0}},
                zeros);
    }
}

std::vector<Bytes> definitions(const QStringList& patterns, u8 name)
{
    std::vector<Bytes> all =
        filesIn({"tests/data/definitions", "tests/data/idl", "tests/data/inputs/definitions"}, patterns);
    for (Bytes& file : all)
        file.insert(file.begin(), name);
    return all;
}

std::vector<Bytes> textDefinitions()
{
    std::vector<Bytes> all = definitions({"*.idl"}, 0);
    all.push_back(definitions({"*.fdepl"}, 5).at(0));
    append(all.back(), definitions({"*.fidl"}, '\f').at(0));
    for (const std::string_view text : {"\1int32 A=1\nstring<=5[<=2] s ['a']\nfloat64[3] v # c",
                                        "\2bool a true\n---\nwstring b", "\3int8 a\n---\n---\nA[] c",
                                        "\6"
                                        R"("1","8001","1","2","FALSE","1","0","a","1","1","a")"
                                        "\f"
                                        R"("1","Byte","uint8","TRUE","8","8")"})
        all.emplace_back(text.begin(), text.end());
    return all;
}

void readScenario(ByteView input)
{
    std::ignore = compose::parsePasted(asText(input));
    // Paths would lead out of the test's folder.
    if (QByteArray(asText(input).data(), std::ssize(input)).toLower().contains("types"))
        return;
    if (const Result<compose::Scenario> scenario = compose::parseScenario(asText(input))) {
        std::ignore = scenarioText(*scenario);
        std::ignore = transmit::StepRunner::dryRun(*scenario, "lo");
    }
}

void readRequirements(ByteView input)
{
    if (const Result<requirements::Requirements> all = requirements::parse(asText(input)))
        std::ignore = requirements::appended(std::string(asText(input)), *all);
}

} // namespace

std::span<const FuzzTarget> fuzzTargets()
{
    using enum compose::Format;
    static const auto all = std::to_array<FuzzTarget>({
        {"capture", readCapture, captures},
        {"export", exportCapture, captures},
        {"reassembly", reassemble, records},
        {"rtps", roundTrip<Rtps>, [] { return messagesOf(Rtps); }},
        {"someip", roundTrip<SomeIp>, [] { return messagesOf(SomeIp); }},
        {"sample", readSample, samples},
        {"peer", receiveAtPeers, peerConversations},
        {"filter", runFilter, filters},
        {"text-definitions", import, textDefinitions},
        {"tree-definitions", import,
         [] {
             return definitions({"*xml", "*.json", "*.yaml"}, 0);
         }},
        {"scenario", readScenario,
         [] {
             return filesIn({"resources/examples", "tests/data/scenarios"}, {"*.yaml"});
         }},
        {"requirements", readRequirements, [] { return filesIn({"tests/data/changes"}, {"*.yaml"}); }},
    });
    return all;
}

} // namespace reprowire::test
