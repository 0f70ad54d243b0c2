// A reader or a writer of Fast DDS 3 on the topic Readings, with the default QoS where a test does not need another.
// The argument is one of:
//   read    a reader with the type of reading.idl
//   learn   a reader that fetches its type from the first writer
//   latch   a transient-local writer that writes one sample before it has a reader
// A reader prints its first sample as JSON. With Fast DDS 2 the program only exits with status 77.

#if __has_include(<fastdds/fastdds_dll.hpp>)
#include <fastdds/dds/domain/DomainParticipant.hpp>
#include <fastdds/dds/domain/DomainParticipantFactory.hpp>
#include <fastdds/dds/domain/DomainParticipantListener.hpp>
#include <fastdds/dds/publisher/DataWriter.hpp>
#include <fastdds/dds/publisher/Publisher.hpp>
#include <fastdds/dds/subscriber/DataReader.hpp>
#include <fastdds/dds/subscriber/SampleInfo.hpp>
#include <fastdds/dds/subscriber/Subscriber.hpp>
#include <fastdds/dds/xtypes/dynamic_types/DynamicData.hpp>
#include <fastdds/dds/xtypes/dynamic_types/DynamicDataFactory.hpp>
#include <fastdds/dds/xtypes/dynamic_types/DynamicPubSubType.hpp>
#include <fastdds/dds/xtypes/dynamic_types/DynamicTypeBuilder.hpp>
#include <fastdds/dds/xtypes/dynamic_types/DynamicTypeBuilderFactory.hpp>
#include <fastdds/dds/xtypes/type_representation/ITypeObjectRegistry.hpp>
#include <fastdds/dds/xtypes/utils.hpp>
#include <fastdds/rtps/transport/UDPv4TransportDescriptor.hpp>

#include <future>
#include <iostream>
#include <thread>

using namespace eprosima::fastdds::dds;
using namespace std::chrono_literals;

namespace {

using TypeRef = DynamicType::_ref_type;

TypeRef typeWithMembers(TypeKind kind, const char* name, const std::vector<std::pair<std::string, TypeRef>>& members)
{
    const auto descriptor = traits<TypeDescriptor>::make_shared();
    descriptor->kind(kind);
    descriptor->name(name);
    const auto builder = DynamicTypeBuilderFactory::get_instance()->create_type(descriptor);
    for (const auto& [memberName, type] : members) {
        const auto member = traits<MemberDescriptor>::make_shared();
        member->name(memberName);
        member->type(type);
        member->is_key(memberName == "id");
        builder->add_member(member);
    }
    return builder->build();
}

TypeRef readingType()
{
    const auto factory = DynamicTypeBuilderFactory::get_instance();
    const auto unbounded = static_cast<std::uint32_t>(LENGTH_UNLIMITED);
    const TypeRef integer = factory->get_primitive_type(TK_INT32);
    const TypeRef gear = typeWithMembers(TK_ENUM, "bench::Gear", {{"PARK", integer}, {"DRIVE", integer}});
    return typeWithMembers(TK_STRUCTURE, "bench::Reading",
                           {{"id", integer},
                            {"label", factory->create_wstring_type(unbounded)->build()},
                            {"gears", factory->create_sequence_type(gear, unbounded)->build()},
                            {"speed", factory->get_primitive_type(TK_FLOAT64)}});
}

struct TypeLearner : DomainParticipantListener {
    void on_data_writer_discovery(DomainParticipant* /*participant*/,
                                  eprosima::fastdds::rtps::WriterDiscoveryStatus /*status*/,
                                  const PublicationBuiltinTopicData& writer, bool& /*ignore*/) override
    {
        const auto& id = writer.type_information.type_information.complete().typeid_with_size().type_id();
        xtypes::TypeObject object;
        if (DomainParticipantFactory::get_instance()->type_object_registry().get_type_object(id, object) == RETCODE_OK)
            std::call_once(once, [&] {
                type.set_value(DynamicTypeBuilderFactory::get_instance()->create_type_w_type_object(object)->build());
            });
    }

    std::once_flag once;
    std::promise<TypeRef> type;
};

bool readOne(DomainParticipant& participant, Topic* topic, DynamicData::_ref_type sample)
{
    DataReaderQos qos;
    qos.reliability().kind = RELIABLE_RELIABILITY_QOS;
    qos.durability().kind = TRANSIENT_LOCAL_DURABILITY_QOS;
    DataReader* reader = participant.create_subscriber(SUBSCRIBER_QOS_DEFAULT)->create_datareader(topic, qos);
    SampleInfo info;
    const bool taken =
        reader->wait_for_unread_message({15, 0}) && reader->take_next_sample(&sample, &info) == RETCODE_OK;
    if (taken)
        json_serialize(sample, DynamicDataJsonFormat::OMG, std::cout);
    // The writer may still need our acknowledgement.
    std::this_thread::sleep_for(1s);
    return taken;
}

bool latchOne(DomainParticipant& participant, Topic* topic, DynamicData::_ref_type sample)
{
    sample->set_int32_value(sample->get_member_id_by_name("id"), 7);
    sample->set_wstring_value(sample->get_member_id_by_name("label"), L"left");
    sample->set_int32_values(sample->get_member_id_by_name("gears"), {1, 0});
    sample->set_float64_value(sample->get_member_id_by_name("speed"), 42.5);
    DataWriter* writer =
        participant.create_publisher(PUBLISHER_QOS_DEFAULT)->create_datawriter(topic, DATAWRITER_QOS_DEFAULT);
    const bool written = writer->write(&sample) == RETCODE_OK;
    std::cout << "written" << std::endl;
    std::this_thread::sleep_for(20s);
    return written;
}

} // namespace

int main(int count, char** arguments)
{
    const std::string role = count > 1 ? arguments[1] : "";
    if (role.empty())
        return 0;
    // Shared memory is turned off, because a network namespace does not confine it.
    DomainParticipantQos qos;
    qos.transport().use_builtin_transports = false;
    qos.transport().user_transports.push_back(std::make_shared<eprosima::fastdds::rtps::UDPv4TransportDescriptor>());
    TypeLearner learner;
    DomainParticipant* participant = DomainParticipantFactory::get_instance()->create_participant(
        0, qos, role == "learn" ? &learner : nullptr, StatusMask::none());
    std::future<TypeRef> learnt = learner.type.get_future();
    bool passed = role != "learn" || learnt.wait_for(15s) == std::future_status::ready;
    if (passed) {
        const TypeRef type = role == "learn" ? learnt.get() : readingType();
        TypeSupport(new DynamicPubSubType(type)).register_type(participant);
        Topic* topic = participant->create_topic("Readings", type->get_name().to_string(), TOPIC_QOS_DEFAULT);
        passed = (role == "latch" ? latchOne : readOne)(*participant, topic,
                                                        DynamicDataFactory::get_instance()->create_data(type));
    }
    participant->delete_contained_entities();
    DomainParticipantFactory::get_instance()->delete_participant(participant);
    return passed ? 0 : 1;
}
#else
int main()
{
    return 77;
}
#endif
