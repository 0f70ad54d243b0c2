// A real Fast DDS reader or writer. See stack_peer.h.

#include "tests/interop/fast_cdr.h"
#include "tests/interop/stack_peer.h"

#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#if __has_include(<fastdds/rtps/transport/UDPv4TransportDescriptor.hpp>)
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.hpp>
#else
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>
#endif

using namespace eprosima::fastdds::dds;
using fast_cdr::Cdr;

namespace {

struct Frame {
    std::uint32_t counter = 0;
    std::string encoding = "raw";
    std::vector<std::uint8_t> data{};
};

constexpr auto typeName = "vehicle::CameraFrame";
constexpr std::uint32_t largestFrame = 110'000;

template <class Payload>
bool serializeFrame(const void* data, Payload& payload)
{
    const Frame& frame = *static_cast<const Frame*>(data);
    fast_cdr::FastBuffer buffer(reinterpret_cast<char*>(payload.data), payload.max_size);
    Cdr cdr(buffer, Cdr::DEFAULT_ENDIAN, fast_cdr::xcdr1);
    cdr.serialize_encapsulation() << frame.counter << frame.encoding << frame.data;
    payload.length = static_cast<std::uint32_t>(fast_cdr::bytesWritten(cdr));
    return true;
}

template <class Payload>
bool deserializeFrame(Payload& payload, void* data)
{
    Frame& frame = *static_cast<Frame*>(data);
    fast_cdr::FastBuffer buffer(reinterpret_cast<char*>(payload.data), payload.length);
    Cdr(buffer, Cdr::DEFAULT_ENDIAN, fast_cdr::xcdr1).read_encapsulation() >> frame.counter >> frame.encoding >>
        frame.data;
    return true;
}

// Fast DDS 3 (Debian 13) renamed much of the interface of Fast DDS 2 (Debian 12).
#if __has_include(<fastdds/fastdds_dll.hpp>)
using eprosima::fastdds::rtps::SerializedPayload_t;
constexpr auto ok = RETCODE_OK;
constexpr auto heartbeatPeriod = &eprosima::fastdds::rtps::WriterTimes::heartbeat_period;

class FrameType final : public TopicDataType {
public:
    FrameType()
    {
        set_name(typeName);
        max_serialized_type_size = largestFrame;
    }

    bool serialize(const void* data, SerializedPayload_t& payload, DataRepresentationId_t /*representation*/) override
    {
        return serializeFrame(data, payload);
    }
    bool deserialize(SerializedPayload_t& payload, void* data) override { return deserializeFrame(payload, data); }
    std::uint32_t calculate_serialized_size(const void* /*data*/, DataRepresentationId_t /*representation*/) override
    {
        return largestFrame;
    }
    void* create_data() override { return new Frame; }
    void delete_data(void* data) override { delete static_cast<Frame*>(data); }
    bool compute_key(SerializedPayload_t& /*data*/, InstanceHandle_t& /*handle*/, bool /*md5*/) override
    {
        return false;
    }
    bool compute_key(const void* /*data*/, InstanceHandle_t& /*handle*/, bool /*md5*/) override { return false; }
};
#else
using eprosima::fastrtps::rtps::SerializedPayload_t;
constexpr auto ok = ReturnCode_t::RETCODE_OK;
constexpr auto heartbeatPeriod = &eprosima::fastrtps::rtps::WriterTimes::heartbeatPeriod;

class FrameType final : public TopicDataType {
public:
    FrameType()
    {
        setName(typeName);
        m_typeSize = largestFrame;
    }

    bool serialize(void* data, SerializedPayload_t* payload) override { return serializeFrame(data, *payload); }
    bool deserialize(SerializedPayload_t* payload, void* data) override { return deserializeFrame(*payload, data); }
    std::function<std::uint32_t()> getSerializedSizeProvider(void* /*data*/) override
    {
        return [] { return largestFrame; };
    }
    void* createData() override { return new Frame; }
    void deleteData(void* data) override { delete static_cast<Frame*>(data); }
    bool getKey(void* /*data*/, InstanceHandle_t* /*handle*/, bool /*md5*/) override { return false; }
};
#endif

template <class Qos>
Qos qosOf(const StackPeer& peer)
{
    Qos qos;
    qos.reliability().kind = peer.reliable ? RELIABLE_RELIABILITY_QOS : BEST_EFFORT_RELIABILITY_QOS;
    qos.durability().kind = VOLATILE_DURABILITY_QOS;
    qos.history().kind = KEEP_ALL_HISTORY_QOS;
    return qos;
}

bool writeTo(StackPeer& peer, DomainParticipant& participant, Topic* topic)
{
    auto qos = qosOf<DataWriterQos>(peer);
    qos.reliable_writer_qos().times.*heartbeatPeriod = {0, 100'000'000};
    DataWriter* writer = participant.create_publisher(PUBLISHER_QOS_DEFAULT)->create_datawriter(topic, qos);
    const auto isMatched = [&] {
        PublicationMatchedStatus status;
        writer->get_publication_matched_status(status);
        return status.current_count > 0;
    };
    return peer.writeAll(isMatched, [&](std::uint32_t counter, std::vector<std::uint8_t> data) {
        Frame frame{.counter = counter, .data = std::move(data)};
        writer->write(&frame);
    }) && writer->wait_for_acknowledgments({15, 0}) == ok;
}

bool readFrom(StackPeer& peer, DomainParticipant& participant, Topic* topic)
{
    DataReader* reader =
        participant.create_subscriber(SUBSCRIBER_QOS_DEFAULT)->create_datareader(topic, qosOf<DataReaderQos>(peer));
    return peer.readAll([&] {
        Frame frame;
        if (SampleInfo info; reader->take_next_sample(&frame, &info) == ok && info.valid_data)
            peer.check(frame.counter, frame.data);
    });
}

} // namespace

int main(int count, char** arguments)
{
    StackPeer peer(count, arguments);
    // Shared memory is turned off, because a network namespace does not confine it.
    DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    const auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
    udp->receiveBufferSize = 4 << 20;
    qos.transport().user_transports.push_back(udp);
    // With the default period, each lost announcement would delay the test by three seconds.
    qos.wire_protocol().builtin.discovery_config.leaseDuration_announcementperiod = {0, 500'000'000};
    DomainParticipant* participant = DomainParticipantFactory::get_instance()->create_participant(0, qos);
    TypeSupport(new FrameType).register_type(participant);
    const bool passed = (peer.writes ? writeTo : readFrom)(
        peer, *participant, participant->create_topic(peer.topic, typeName, TOPIC_QOS_DEFAULT));
    participant->delete_contained_entities();
    DomainParticipantFactory::get_instance()->delete_participant(participant);
    return passed ? 0 : 1;
}
