reprowire: 1
note: >-
  Tests a DDS writer that publishes cyclically, with Reprowire as its reader. Some tests send malformed messages. Most
  tests hold back acknowledgements for a moment, which can block a writer that keeps all samples. These are Reprowire's
  own tests of the public specification, not a certification.

# A test that needs a setting which is unset is skipped. Give the settings with --set, as in --set topic=Speed.
variables:
  # Our reader takes its type and its QoS from the writer.
  topic: unset
  domain: 0
  # The IP address or the GUID prefix of the writer's participant. Without it, all writers of the topic get the
  # messages, and one of them is judged.
  device: ""
  # Hosts to reach without multicast. A real stack on loopback needs 127.0.0.1.
  discover: ""

  interface: lo
  # With an address such as 192.0.2.50/24, the reader is a host of its own, and may have the other three settings.
  address: ""
  mac: ""
  vlan: ""
  priority: ""

  # How long to wait for an answer, to be sure of no answer, for discovery, for a sample, and for two HEARTBEATs.
  timeout: 2s
  silence: 600ms
  match_time: 10s
  sample_time: 2s
  heartbeat_time: 10s
  # The lease of our participant, and a time after which the device must have noticed its end.
  lease: 10s
  expiry_time: 4s

  # The tests set this to the GUID prefix of the device.
  prefix: "000000000000000000000000"

  # Filters that several tests use.
  data: rtps.sm.id in {DATA, DATA_FRAG}
  user_writer: rtps.sm.wrEntityId.entityKind in {2, 3}
  # Our reader has no multicast locator, so multicast is meant for other readers.
  to_us: not (ip.dst == 224.0.0.0/4 or ipv6.dst == ff00::/8)
  whole_sample: first_copy and (rtps.sm.id == DATA or rtps.reassembled)

# In a message that goes through the participant, the participant fills in its GUID prefix, its reader's id and
# the count. Requests are sent several times, because a writer may ignore one that comes too soon after the sample.
steps:
  # The set-up runs before each test.
  - participant:
      domain: ${domain}
      only: ${device}
      discover: ${discover}
      lease: ${lease}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - expect:
      note: A writer of the topic is announced
      filter: topic == "${topic}" and rtps.sm.wrEntityId == 0x000003c2
      from: device
      within: ${match_time}

  # ---- Samples ----

  - test:
      name: The messages with samples are valid
      rule: RTPS, DATA and DATA_FRAG
      purpose: A reader ignores an invalid submessage, and the rest of its message.
  - &add_reader {reader: {topic: "${topic}"}}
  - &matched
    await:
      state: matched
      within: ${match_time}
      keep: {writer: partner, prefix: partner_prefix, writer_id: partner_entity}
      or_skip: the writer does not answer our reader, which is allowed while it has no samples
  - expect:
      filter: rtps.writer == ${writer} and ${data} and malformed
      absent: true
      from: device
      within: ${sample_time}
  - expect:
      note: The step before has seen a sample
      filter: rtps.writer == ${writer} and ${data}
      or_skip: the writer has sent no sample
      from: device
      within: 1ms

  - test:
      name: Samples are sent in the order of their numbers
      rule: RTPS, SequenceNumber
      purpose: A best-effort reader drops a sample that comes after a later one. Our reader requests no repairs here.
  - *add_reader
  - *matched
  - &hold_back {withhold: {what: acknowledgements, optional: true, after: 100ms}}
  - &new_sample
    expect:
      filter: rtps.writer === ${writer} and ${whole_sample}
      keep: {number: rtps.sm.writerSN}
      or_skip: the writer has sent no whole sample
      from: device
      within: ${sample_time}
  - expect:
      filter: rtps.writer === ${writer} and ${whole_sample}
      must: ["rtps.sm.writerSN > ${number}", nothing]
      from: device
      within: ${sample_time}
  - *new_sample
  - repeat: {last: 3, rounds: 2}

  # ---- HEARTBEAT ----

  - test:
      name: A sample is announced until it is acknowledged
      rule: RTPS, HEARTBEAT
      purpose: Only a HEARTBEAT tells a reader that it has lost the latest sample, and a HEARTBEAT can be lost too.
  - *add_reader
  - *matched
  - &reliable {await: {state: matched, keep: {writer: reliable_partner}, or_skip: the writer is best-effort}}
  - *hold_back
  - *new_sample
  - expect:
      filter: rtps.writer == ${writer} and rtps.heartbeat.lastSN >= ${number}
      count: 2
      from: device
      within: ${heartbeat_time}

  - test:
      name: A HEARTBEAT is valid
      rule: RTPS, HEARTBEAT
      purpose: The first sequence number is at least 1, and the last one is at most one below it.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - &any_sample
    expect:
      filter: rtps.writer == ${writer} and ${data}
      or_skip: the writer has sent no sample
      from: device
      within: ${sample_time}
  - expect:
      filter: rtps.writer == ${writer} and rtps.sm.id == HEARTBEAT
      must: not malformed
      from: device
      within: ${heartbeat_time}

  - test:
      name: The count of HEARTBEATs rises
      rule: RTPS, Count
      purpose: A reader takes a HEARTBEAT with an old count for a duplicate, and ignores it.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *any_sample
  - expect:
      filter: rtps.writer === ${writer} and rtps.sm.id == HEARTBEAT
      keep: {count: rtps.heartbeat_count}
      from: device
      within: ${heartbeat_time}
  - expect:
      filter: "rtps.writer == ${writer} and rtps.heartbeat_count > ${count}"
      from: device
      within: "${heartbeat_time}"

  # ---- Repairs ----
  # A writer answers a request with the sample, with a GAP, or with a HEARTBEAT that no longer has the sample. Such a
  # HEARTBEAT may also be a periodic one. So a test passes only if a second request gets the sample or a GAP.

  - test:
      name: A sample is repaired after ${request}
      rule: RTPS, ACKNACK and submessage header
      purpose: Requested samples are due, whatever the final flag says. A receiver ignores unknown flags.
      with:
        - {request: a little-endian ACKNACK, flags: 0x01}
        - {request: an ACKNACK with the final flag, flags: 0x03}
        - {request: an ACKNACK with an unknown flag, flags: 0x81}
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - &request_with_flags
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps:
        submessages:
          - &to_device {INFO_DST: {destination_guid_prefix: "${prefix}"}}
          - ACKNACK:
              writer: "${writer_id}"
              flags: "${flags}"
              sequence_numbers: &wanted {base: "${number}", number_of_bits: 1, bitmap: 0x80000000}
  - &answered
    expect:
      filter: >-
        rtps.writer == ${writer} and (rtps.sm.writerSN == ${number} and ${data} or rtps.heartbeat.firstSN > ${number} or
        rtps.gap.start <= ${number} and (rtps.bitmap.base > ${number} or rtps.bitmap.num_bits > 0))
      from: device
      within: ${timeout}
  - &catch_up {withhold: nothing}
  - *hold_back
  - *new_sample
  - *request_with_flags
  - &repaired
    expect:
      filter: &repair >-
        rtps.writer == ${writer} and (rtps.sm.writerSN == ${number} and ${data} or
        rtps.gap.start <= ${number} and (rtps.bitmap.base > ${number} or rtps.bitmap.num_bits > 0))
      or_skip: the writer does not keep a sample long enough
      from: device
      within: ${timeout}

  - test:
      name: A sample is repaired after a big-endian ACKNACK
      rule: RTPS, ACKNACK and submessage header
      purpose: Each submessage has its own byte order.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - &big_endian_request
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps:
        submessages:
          - *to_device
          - ACKNACK: {writer: "${writer_id}", flags: {little_endian: false}, sequence_numbers: *wanted}
  - *answered
  - *catch_up
  - *hold_back
  - *new_sample
  - *big_endian_request
  - *repaired

  - test:
      name: A sample is repaired again if the repair is lost
      rule: RTPS, ACKNACK
      purpose: A repair acknowledges nothing. The writer must answer each new request for the sample.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - &request
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps: {submessages: [*to_device, &acknack {ACKNACK: {writer: "${writer_id}", sequence_numbers: *wanted}}]}
  - *repaired
  - wait: ${silence}
  - *request
  - *answered
  - *request
  - *repaired

  - test:
      name: A lost fragment is repaired after a little-endian NACK_FRAG
      rule: RTPS, NACK_FRAG
      purpose: The writer may send the first fragment, which is the requested one, or the whole sample, or a GAP.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - &new_fragments
    expect:
      filter: rtps.writer === ${writer} and rtps.data_frag.number > 1
      keep: {number: rtps.sm.writerSN}
      or_skip: the writer has sent no sample in fragments
      from: device
      within: ${sample_time}
  - &request_fragment
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps:
        submessages:
          - *to_device
          - NACK_FRAG: {writer: "${writer_id}", sequence_number: "${number}", fragment_numbers: "1"}
  - &fragment_answered
    expect:
      filter: >-
        rtps.writer == ${writer} and (rtps.sm.writerSN == ${number} and rtps.data_frag.number == 1 or
        rtps.heartbeat.firstSN > ${number} or rtps.gap.start <= ${number})
      from: device
      within: ${timeout}
  - *catch_up
  - *hold_back
  - *new_fragments
  - *request_fragment
  - &fragment_repaired
    expect:
      filter: >-
        rtps.writer == ${writer} and (rtps.sm.writerSN == ${number} and rtps.data_frag.number == 1 or
        rtps.gap.start <= ${number} and rtps.bitmap.base > ${number})
      or_skip: the writer does not keep a sample long enough
      from: device
      within: ${timeout}

  - test:
      name: A lost fragment is repaired after a big-endian NACK_FRAG
      rule: RTPS, NACK_FRAG and submessage header
      purpose: Each submessage has its own byte order.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_fragments
  - &big_endian_fragment_request
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps:
        submessages:
          - *to_device
          - NACK_FRAG:
              writer: "${writer_id}"
              flags: {little_endian: false}
              sequence_number: "${number}"
              fragment_numbers: "1"
  - *fragment_answered
  - *catch_up
  - *hold_back
  - *new_fragments
  - *big_endian_fragment_request
  - *fragment_repaired

  # ---- What a receiver must skip ----

  - test:
      name: Unknown submessages are skipped
      rule: RTPS, rules of the message receiver
      purpose: The request follows a submessage of a later version, and one of another vendor.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - &request_after_unknown
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps: {submessages: [*to_device, 0x7e: {body: "01020304"}, 0xfe: {body: "0102030405060708"}, *acknack]}
  - *answered
  - *catch_up
  - *hold_back
  - *new_sample
  - *request_after_unknown
  - *repaired

  - test:
      name: A last submessage with the length 0 is taken
      rule: RTPS, submessage header
      purpose: The length 0 means the rest of the message.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - &request_without_length
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps:
        submessages:
          - *to_device
          - ACKNACK: {writer: "${writer_id}", octets_to_next_header: 0, sequence_numbers: *wanted}
  - *answered
  - *catch_up
  - *hold_back
  - *new_sample
  - *request_without_length
  - *repaired

  - test:
      name: A message of a later minor version is taken
      rule: RTPS, message header
      purpose: All versions with the same major version work together.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - &request_of_later_version
    send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps: {protocol_version: 0x0209, submessages: [*to_device, *acknack]}
  - *answered
  - *catch_up
  - *hold_back
  - *new_sample
  - *request_of_later_version
  - *repaired

  # ---- What a receiver must ignore ----
  # The writer must not answer the first request. It then gets the same request in a right message, and must answer.

  - test:
      name: A message of a later major version is ignored
      rule: RTPS, message header
      purpose: The header is invalid if its major version is above that of the receiver.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - &no_repair_unasked
    expect:
      filter: *repair
      absent: true
      not_before: 20ms
      or_skip: the writer repeats or gives up samples without a request
      from: device
      within: ${silence}
  - send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps: {protocol_version: 0x0300, submessages: [*to_device, *acknack]}
  - &no_repair {expect: {filter: *repair, absent: true, from: device, within: "${silence}"}}
  - *request
  - *repaired

  - test:
      name: A request for another participant is ignored
      rule: RTPS, INFO_DST
      purpose: Writers of different participants often have the same entity id.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - *no_repair_unasked
  - send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps: {submessages: [INFO_DST: {destination_guid_prefix: 7f7f7f7f7f7f7f7f7f7f7f7f}, *acknack]}
  - *no_repair
  - *request
  - *repaired

  - test:
      name: A request that is longer than its message is ignored
      rule: RTPS, rules of the message receiver
      purpose: A length beyond the end makes the rest of the message invalid.
  - *add_reader
  - *matched
  - *reliable
  - *hold_back
  - *new_sample
  - *no_repair_unasked
  - send:
      via: participant
      after: 20ms
      times: 3
      every: 100ms
      rtps:
        submessages:
          - *to_device
          - ACKNACK: {writer: "${writer_id}", octets_to_next_header: 200, sequence_numbers: *wanted}
  - *no_repair
  - *request
  - *repaired

  # ---- Discovery and leases ----

  - test:
      name: A reader with unknown parameters is matched
      rule: RTPS, ParameterList
      purpose: >-
        The announcement has a parameter of a later version, and one of another vendor. An ordinary reader first shows
        that the writer publishes.
  - *add_reader
  - *matched
  - *any_sample
  - repeat: {last: 1, rounds: 3}
  - leave
  - wait: ${silence}
  - participant:
      name: second
      domain: ${domain}
      only: ${prefix}
      discover: ${discover}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - reader:
      topic: ${topic}
      parameters: [0x3f7e: {value: "01020304"}, 0xbf7e: {value: "0102030405060708"}]
  - expect: {filter: "rtps.writer == ${writer} and ${to_us}", from: device, within: "${match_time}"}

  - test:
      name: A reader with an unknown parameter that must be understood is not matched
      rule: RTPS, ParameterList
      purpose: >-
        Bit 0x4000 of a parameter id tells a receiver to reject the announcement if it does not know the parameter. A
        second reader without the parameter shows that the writer works.
  - reader: {topic: "${topic}", parameters: [0x7f7e: {value: "01020304"}]}
  - expect: {filter: "${user_writer} and ${to_us}", absent: true, from: device, within: "${sample_time}"}
  - *add_reader
  - expect:
      filter: ${user_writer} and ${to_us}
      or_skip: the writer sends nothing to the second reader either
      from: device
      within: ${sample_time}

  - test:
      name: A reader that renews its lease of ${lease} is kept
      rule: RTPS, SPDP
      purpose: The writer must still send to our reader after twice that time.
      with: {lease: [2s]}
  - *add_reader
  - *matched
  - &cyclic
    expect:
      filter: rtps.writer === ${writer} and ${whole_sample}
      or_skip: the writer does not publish cyclically
      from: device
      within: ${sample_time}
  - repeat: {last: 1, rounds: 3}
  - fault:
      note: A writer that has forgotten the reader must not learn of it again
      match: rtps.sm.wrEntityId == 0x000004c2
      drop: true
      count: all
      optional: true
  - wait: ${expiry_time}
  - *hold_back
  - expect: {filter: "rtps.writer == ${writer} and ${to_us}", from: device, within: "${heartbeat_time}"}

  - test:
      name: A reader is forgotten after its lease of ${lease}
      rule: RTPS, SPDP
      purpose: >-
        Our participant falls silent, and the writer must stop sending to it. A new participant then shows that the
        writer still publishes.
      with: {lease: [2s]}
  - *add_reader
  - *matched
  - *cyclic
  - fault: {drop: true, count: all}
  - wait: ${expiry_time}
  - *hold_back
  - expect: {filter: "rtps.writer == ${writer} and ${to_us}", absent: true, from: device, within: "${sample_time}"}
  - clear_faults
  - reboot
  - *matched
  - *cyclic
