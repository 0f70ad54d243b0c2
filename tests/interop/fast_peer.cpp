// A real Fast DDS reader or writer. See stack_peer.h.

#include "tests/interop/stack_peer.h"

#include <fastcdr/Cdr.h>
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.h>

using namespace eprosima::fastdds::dds;
using eprosima::fastcdr::Cdr;
using eprosima::fastrtps::rtps::SerializedPayload_t;

namespace {

struct Frame {
    std::uint32_t counter = 0;
    std::string encoding = "raw";
    std::vector<std::uint8_t> data{};
};

class FrameType final : public TopicDataType {
public:
    FrameType()
    {
        setName("vehicle::CameraFrame");
        m_typeSize = 110'000;
    }

    bool serialize(void* data, SerializedPayload_t* payload) override
    {
        const Frame& frame = *static_cast<Frame*>(data);
        eprosima::fastcdr::FastBuffer buffer(reinterpret_cast<char*>(payload->data), payload->max_size);
        Cdr cdr(buffer, Cdr::DEFAULT_ENDIAN, Cdr::DDS_CDR);
        cdr.serialize_encapsulation() << frame.counter << frame.encoding << frame.data;
        payload->length = static_cast<std::uint32_t>(cdr.getSerializedDataLength());
        return true;
    }
    bool deserialize(SerializedPayload_t* payload, void* data) override
    {
        Frame& frame = *static_cast<Frame*>(data);
        eprosima::fastcdr::FastBuffer buffer(reinterpret_cast<char*>(payload->data), payload->length);
        Cdr(buffer, Cdr::DEFAULT_ENDIAN, Cdr::DDS_CDR).read_encapsulation() >> frame.counter >> frame.encoding >>
            frame.data;
        return true;
    }
    std::function<std::uint32_t()> getSerializedSizeProvider(void* /*data*/) override
    {
        return [this] { return m_typeSize; };
    }
    void* createData() override { return new Frame; }
    void deleteData(void* data) override { delete static_cast<Frame*>(data); }
    bool getKey(void* /*data*/, InstanceHandle_t* /*handle*/, bool /*md5*/) override { return false; }
};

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
    qos.reliable_writer_qos().times.heartbeatPeriod = {0, 100'000'000};
    DataWriter* writer = participant.create_publisher(PUBLISHER_QOS_DEFAULT)->create_datawriter(topic, qos);
    const auto isMatched = [&] {
        PublicationMatchedStatus status;
        writer->get_publication_matched_status(status);
        return status.current_count > 0;
    };
    return peer.writeAll(isMatched, [&](std::uint32_t counter, std::vector<std::uint8_t> data) {
        Frame frame{.counter = counter, .data = std::move(data)};
        writer->write(&frame);
    }) && writer->wait_for_acknowledgments({15, 0}) == ReturnCode_t::RETCODE_OK;
}

bool readFrom(StackPeer& peer, DomainParticipant& participant, Topic* topic)
{
    DataReader* reader =
        participant.create_subscriber(SUBSCRIBER_QOS_DEFAULT)->create_datareader(topic, qosOf<DataReaderQos>(peer));
    return peer.readAll([&] {
        Frame frame;
        if (SampleInfo info; reader->take_next_sample(&frame, &info) == ReturnCode_t::RETCODE_OK && info.valid_data)
            peer.check(frame.counter, frame.data);
    });
}

} // namespace

int main(int count, char** arguments)
{
    StackPeer peer(count, arguments);
    // No shared memory, which a network namespace does not confine.
    DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    const auto udp = std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>();
    udp->receiveBufferSize = 4 << 20;
    qos.transport().user_transports.push_back(udp);
    // Its default would take three seconds for each announcement that is lost.
    qos.wire_protocol().builtin.discovery_config.leaseDuration_announcementperiod = {0, 500'000'000};
    DomainParticipant* participant = DomainParticipantFactory::get_instance()->create_participant(0, qos);
    TypeSupport(new FrameType).register_type(participant);
    const bool passed = (peer.writes ? writeTo : readFrom)(
        peer, *participant, participant->create_topic(peer.topic, "vehicle::CameraFrame", TOPIC_QOS_DEFAULT));
    participant->delete_contained_entities();
    DomainParticipantFactory::get_instance()->delete_participant(participant);
    return passed ? 0 : 1;
}
