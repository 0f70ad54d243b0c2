// A real Cyclone DDS reader or writer. See stack_peer.h.

#include "tests/interop/stack_peer.h"

#include <dds/dds.h>
#include <vehicle.h>

int main(int count, char** arguments)
{
    StackPeer peer(count, arguments);
    const dds_entity_t participant = dds_create_participant(0, nullptr, nullptr);
    const dds_entity_t topic =
        dds_create_topic(participant, &vehicle_CameraFrame_desc, peer.topic.c_str(), nullptr, nullptr);
    dds_qos_t* qos = dds_create_qos();
    dds_qset_reliability(qos, peer.reliable ? DDS_RELIABILITY_RELIABLE : DDS_RELIABILITY_BEST_EFFORT, DDS_SECS(10));
    dds_qset_history(qos, DDS_HISTORY_KEEP_ALL, 0);
    const dds_entity_t endpoint =
        (peer.writes ? dds_create_writer : dds_create_reader)(participant, topic, qos, nullptr);
    dds_delete_qos(qos);

    const auto isMatched = [&] { return dds_get_matched_subscriptions(endpoint, nullptr, 0) > 0; };
    const auto write = [&](std::uint32_t counter, std::vector<std::uint8_t> data) {
        std::string encoding = "raw";
        const auto size = static_cast<std::uint32_t>(data.size());
        const vehicle_CameraFrame frame{counter, encoding.data(), {size, size, data.data(), false}};
        dds_write(endpoint, &frame);
    };
    const auto take = [&] {
        void* sample = nullptr;
        dds_sample_info_t info{};
        if (dds_take(endpoint, &sample, &info, 1, 1) != 1)
            return;
        if (const auto* frame = static_cast<vehicle_CameraFrame*>(sample); info.valid_data)
            peer.check(frame->counter, {frame->data._buffer, frame->data._buffer + frame->data._length});
        dds_return_loan(endpoint, &sample, 1);
    };
    const bool passed =
        peer.writes ? peer.writeAll(isMatched, write) && dds_wait_for_acks(endpoint, DDS_SECS(15)) == DDS_RETCODE_OK
                    : peer.readAll(take);
    dds_delete(participant);
    return passed ? 0 : 1;
}
