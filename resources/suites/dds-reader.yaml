reprowire: 1
note: >-
  Tests a reliable DDS reader, with Reprowire as its writer. Some tests send malformed messages, and the reader's
  application gets the payload as real samples. These are Reprowire's own tests of the public specification, and no
  certification.

# A test that needs a setting which is unset is skipped. Give the settings with --set, as in --set topic=Speed.
variables:
  topic: unset
  type: unset
  keyed: false
  domain: 0
  # The IP address or the GUID prefix of the reader's participant. Without it, all readers of the topic get the
  # messages, and one of them is judged.
  device: ""
  # Hosts to reach without multicast. A real stack on loopback needs 127.0.0.1.
  discover: ""
  # A sample that the reader accepts, in hex, without its header of 4 bytes. The tests send it about twenty times.
  payload: unset
  # The id in that header, with four hex digits. This one means little-endian CDR.
  encapsulation: "0x0001"
  # The tests of fragments need a payload that is larger than this multiple of 4.
  fragment_size: 1344

  # What our writer offers. It must satisfy the reader.
  durability: volatile
  partitions: ""
  deadline: ""
  liveliness: automatic
  liveliness_lease: ""
  ownership: shared
  destination_order: by_reception_timestamp
  representation: xcdr1

  interface: lo
  # With an address such as 192.0.2.50/24, the writer is a host of its own, and may have the other three settings.
  address: ""
  mac: ""
  vlan: ""
  priority: ""

  # How long to wait for an answer, to be sure of no answer, and for discovery.
  timeout: 2s
  silence: 600ms
  match_time: 10s
  # The lease of our participant, and a time after which the device must have noticed its end.
  lease: 10s
  expiry_time: 4s

  # The tests set this to the GUID prefix of the device.
  prefix: "000000000000000000000000"

  # Filters that several tests use. An ACKNACK with news is not one of those that a reader sends when it matches.
  news: rtps.sm.id == ACKNACK and (rtps.bitmap.base > 1 or rtps.bitmap.num_bits > 0)
  requests_base: rtps.bitmap.word & 0x80000000
  second_writer: rtps.sm.wrEntityId in {0x202, 0x203}
  third_writer: rtps.sm.wrEntityId in {0x302, 0x303}

# The base of an ACKNACK is the first sample that the reader lacks, so it shows what the reader has taken. In a message
# that goes through the participant, the participant fills in its GUID prefix, its writer's id and the count. HEARTBEATs
# are sent several times, because a reader may ignore one that follows another too soon.
steps:
  # The set-up runs before each test, so each test has a new writer that has no samples yet.
  - participant:
      domain: ${domain}
      only: ${device}
      discover: ${discover}
      lease: ${lease}
      fragment_size: ${fragment_size}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - writer:
      topic: ${topic}
      type: ${type}
      keyed: ${keyed}
      durability: ${durability}
      partitions: ${partitions}
      deadline: ${deadline}
      liveliness: ${liveliness}
      liveliness_lease: ${liveliness_lease}
      ownership: ${ownership}
      destination_order: ${destination_order}
      representation: ${representation}
  - await:
      state: matched
      within: ${match_time}
      keep: {reader: partner, prefix: partner_prefix, reader_id: partner_entity, own: entity}
  - await: {state: matched, keep: {reader: reliable_partner}, or_skip: "the reader is best-effort, so it never answers"}
  # From here on, the writer sends only what the test says.
  - withhold: {what: everything, optional: true}

  # ---- HEARTBEAT and ACKNACK ----

  - test:
      name: A HEARTBEAT without the final flag is answered
      rule: RTPS, HEARTBEAT
      purpose: The reader must answer although it lacks nothing. The pause lets the answers of the set-up pass.
  - send:
      via: participant
      after: 300ms
      times: 3
      every: 150ms
      rtps:
        submessages:
          - &to_device {INFO_DST: {destination_guid_prefix: "${prefix}"}}
          - HEARTBEAT: {first_sequence_number: 1, last_sequence_number: 0}
  - expect:
      filter: rtps.reader == ${reader} and rtps.sm.id == ACKNACK
      must: rtps.bitmap.base <= 1
      from: device
      within: ${timeout}

  - test:
      name: A missing sample is requested after ${heartbeat}
      rule: RTPS, HEARTBEAT and submessage header
      purpose: The final flag does not free a reader from requesting what it lacks. A receiver ignores unknown flags.
      with:
        - {heartbeat: a little-endian HEARTBEAT, flags: 0x01}
        - {heartbeat: a HEARTBEAT with the final flag, flags: 0x03}
        - {heartbeat: a HEARTBEAT with an unknown flag, flags: 0x81}
  - send:
      via: participant
      times: 3
      every: 150ms
      rtps:
        submessages: [*to_device, HEARTBEAT: {flags: "${flags}", first_sequence_number: 1, last_sequence_number: 3}]
  - &requests_1
    expect:
      filter: rtps.reader == ${reader} and ${news}
      must: rtps.bitmap.base == 1 and ${requests_base}
      from: device
      within: ${timeout}

  - test:
      name: A missing sample is requested after a big-endian HEARTBEAT
      rule: RTPS, submessage header
      purpose: Each submessage has its own byte order.
  - send:
      via: participant
      times: 3
      every: 150ms
      rtps:
        submessages:
          - *to_device
          - HEARTBEAT: {flags: {little_endian: false}, first_sequence_number: 1, last_sequence_number: 3}
  - *requests_1

  - test:
      name: The count of ACKNACKs rises
      rule: RTPS, Count
      purpose: A writer takes an ACKNACK with an old count for a duplicate, and ignores it.
  - &announce_1_to_3
    send:
      via: participant
      times: 3
      every: 150ms
      rtps: {submessages: [*to_device, HEARTBEAT: {first_sequence_number: 1, last_sequence_number: 3}]}
  - expect:
      filter: rtps.reader == ${reader} and ${news}
      keep: {count: rtps.acknack.count}
      from: device
      within: ${timeout}
  - &announce_3
    send:
      via: participant
      times: 3
      every: 150ms
      rtps: {submessages: [*to_device, HEARTBEAT: {first_sequence_number: 3, last_sequence_number: 3}]}
  - expect:
      filter: rtps.reader == ${reader} and rtps.bitmap.base == 3
      must: rtps.acknack.count > ${count}
      from: device
      within: ${timeout}

  - test:
      name: The request for 1,000 missing samples is valid
      rule: RTPS, SequenceNumberSet
      purpose: A set has at most 256 bits, so the reader must ask for a part of the samples.
  - send:
      via: participant
      times: 3
      every: 150ms
      rtps: {submessages: [*to_device, HEARTBEAT: {first_sequence_number: 1, last_sequence_number: 1000}]}
  - expect:
      filter: rtps.reader == ${reader} and ${news}
      must: not malformed and rtps.bitmap.base == 1 and ${requests_base}
      from: device
      within: ${timeout}

  - test:
      name: Samples that the writer no longer has are given up
      rule: RTPS, HEARTBEAT
      purpose: The reader must not wait for samples below the first sequence number of a HEARTBEAT.
  - *announce_1_to_3
  - *requests_1
  - *announce_3
  - &goes_on_to_3
    expect:
      filter: rtps.reader == ${reader} and rtps.bitmap.base > 1
      must: rtps.bitmap.base == 3 and ${requests_base}
      from: device
      within: ${timeout}

  # ---- DATA ----

  - test:
      name: Samples in a little-endian DATA are acknowledged
      rule: RTPS, ACKNACK
      purpose: The reader gets samples 1 and 2, and must then ask only for sample 3.
  - &send_1
    send:
      via: participant
      rtps:
        submessages:
          - *to_device
          - &now {INFO_TS: {timestamp: {now: 0s}}}
          - DATA:
              sequence_number: 1
              payload: &sample {encapsulation: "${encapsulation}", serialized_data: "${payload}"}
  - &send_2
    send: {via: participant, rtps: {submessages: [*to_device, *now, DATA: {sequence_number: 2, payload: *sample}]}}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: Samples in a big-endian DATA are acknowledged
      rule: RTPS, submessage header
      purpose: The byte order of a submessage is independent of that of its payload.
  - *send_1
  - send:
      via: participant
      rtps:
        submessages: [*to_device, *now, DATA: {flags: {little_endian: false}, sequence_number: 2, payload: *sample}]
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A lost sample is requested, and its repair is acknowledged
      rule: RTPS, ACKNACK
      purpose: Sample 2 of 3 is lost. The repair has sample 3 too, because a reader may drop an early sample.
  - *send_1
  - &send_3
    send: {via: participant, rtps: {submessages: [*to_device, *now, DATA: {sequence_number: 3, payload: *sample}]}}
  - *announce_1_to_3
  - &goes_on_to_2
    expect:
      filter: rtps.reader == ${reader} and rtps.bitmap.base > 1
      must: rtps.bitmap.base == 2 and ${requests_base}
      from: device
      within: ${timeout}
  - *send_2
  - *send_3
  - *announce_1_to_3
  - expect:
      filter: rtps.reader == ${reader} and rtps.bitmap.base > 2
      must: rtps.bitmap.base == 4
      from: device
      within: ${timeout}

  - test:
      name: Samples in the wrong order are kept or requested again
      rule: RTPS, ACKNACK
      purpose: Sample 2 comes before sample 1. The reader may keep it or drop it, but it must take sample 1.
  - *send_2
  - *send_1
  - *announce_1_to_3
  - expect:
      filter: rtps.reader == ${reader} and rtps.bitmap.base > 1
      must:
        - rtps.bitmap.base == 3 and ${requests_base}
        - rtps.bitmap.base == 2 and ${requests_base}
      from: device
      within: ${timeout}

  - test:
      name: A duplicate does not count as a new sample
      rule: RTPS, ACKNACK
      purpose: Sample 1 comes three times. The reader must still request sample 2.
  - *send_1
  - repeat: {last: 1, rounds: 3}
  - *announce_1_to_3
  - *goes_on_to_2

  - test:
      name: An acknowledged sample is not requested again
      rule: RTPS, ACKNACK
      purpose: The writer may have freed the sample. A late duplicate of an earlier sample must not set the reader back.
  - *send_1
  - *send_2
  - *announce_1_to_3
  - *goes_on_to_3
  - *send_1
  - *announce_1_to_3
  - expect:
      filter: rtps.reader == ${reader} and ${news}
      must: rtps.bitmap.base == 3
      at_most: 1000
      from: device
      within: ${timeout}

  - test:
      name: Unknown parameters in the inline QoS are skipped
      rule: RTPS, ParameterList
      purpose: The list has a parameter of a later version, and one of another vendor.
  - send:
      via: participant
      rtps:
        submessages:
          - *to_device
          - *now
          - DATA:
              flags: {inline_qos: true}
              sequence_number: 1
              inline_qos: [0x3f7e: {value: "01020304"}, 0xbf7e: {value: "0102030405060708"}]
              payload: *sample
  - *announce_1_to_3
  - *goes_on_to_2

  # ---- GAP ----

  - test:
      name: The samples of a little-endian GAP are not requested
      rule: RTPS, GAP
      purpose: The GAP covers samples 1 and 2. Its base, sample 3, is not part of it.
  - &send_gap
    send:
      via: participant
      rtps: {submessages: [*to_device, &gap {GAP: {reader: "${reader_id}", gap_start: 1, sequence_numbers: base 3}}]}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: The samples of a big-endian GAP are not requested
      rule: RTPS, GAP and submessage header
      purpose: Each submessage has its own byte order.
  - send:
      via: participant
      rtps:
        submessages:
          - *to_device
          - GAP: {reader: "${reader_id}", flags: {little_endian: false}, gap_start: 1, sequence_numbers: base 3}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A GAP for all readers is taken
      rule: RTPS, GAP and rules of the message receiver
      purpose: The reader id 0 means every matched reader of the participant.
  - send:
      via: participant
      rtps: {submessages: [*to_device, GAP: {reader: 0, gap_start: 1, sequence_numbers: base 3}]}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: The samples in the set of a GAP are not requested
      rule: RTPS, GAP
      purpose: The range of the GAP has sample 1, and its set has sample 2.
  - send:
      via: participant
      rtps: {submessages: [*to_device, GAP: {reader: "${reader_id}", gap_start: 1, sequence_numbers: "2"}]}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A GAP does not hide an earlier loss
      rule: RTPS, GAP
      purpose: The GAP covers only sample 2, so the reader must still request sample 1. A second GAP then covers that.
  - send:
      via: participant
      rtps: {submessages: [*to_device, GAP: {reader: "${reader_id}", gap_start: 2, sequence_numbers: base 3}]}
  - *announce_1_to_3
  - *requests_1
  - *send_gap
  - *announce_1_to_3
  - *goes_on_to_3

  # ---- Fragments ----

  - test:
      name: A sample in fragments is acknowledged
      rule: RTPS, DATA_FRAG
      purpose: The reader must put the fragments together. Each fragment comes twice.
  - fault: {match: rtps.sm.id == DATA_FRAG, copies: 2, count: all, optional: true}
  - &publish {publish: {payload: "${encapsulation} 0000 ${payload}"}}
  - &has_fragments
    expect: {filter: rtps.sm.id == DATA_FRAG, from: participant, or_skip: the payload is not larger than fragment_size}
  - *announce_1_to_3
  - *goes_on_to_2

  - test:
      name: The loss of fragment ${lost} is repaired
      rule: RTPS, DATA_FRAG and NACK_FRAG
      purpose: >-
        The reader may request the fragment or the whole sample, but it must not acknowledge the sample before the
        repair.
      with: {lost: [1, 2]}
  - fault: {match: "rtps.data_frag.number == ${lost}", drop: true, optional: true}
  - *publish
  - *has_fragments
  - send:
      via: participant
      times: 3
      every: 150ms
      rtps: {submessages: [*to_device, HEARTBEAT: {first_sequence_number: 1, last_sequence_number: 1}]}
  - expect:
      filter: rtps.reader == ${reader} and (rtps.sm.id == NACK_FRAG or ${news})
      must:
        - rtps.sm.writerSN == 1 and rtps.fragment_number.base32 <= ${lost} and not rtps.bitmap.base > 1
        - rtps.bitmap.base == 1 and ${requests_base}
      from: device
      within: ${timeout}
  - withhold: nothing
  - expect: {filter: "rtps.reader == ${reader} and rtps.bitmap.base == 2", from: device, within: "${timeout}"}

  # ---- What a receiver must skip ----
  # Each message ends with a GAP for samples 1 and 2. The next ACKNACK shows whether the reader has taken that GAP.

  - test:
      name: An unknown submessage is skipped
      rule: RTPS, rules of the message receiver
      purpose: A later version of the protocol may add submessages.
  - send:
      via: participant
      rtps: {submessages: [*to_device, 0x7e: {body: "0102030405060708"}, *gap]}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A submessage of another vendor is skipped
      rule: RTPS, rules of the message receiver
      purpose: The ids from 0x80 have a meaning only together with the vendor id.
  - send: {via: participant, rtps: {submessages: [*to_device, 0xfe: {body: "0102030405060708"}, *gap]}}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: An empty PAD does not end the message
      rule: RTPS, submessage header
      purpose: For PAD and INFO_TS, the length 0 means an empty body.
  - send: {via: participant, rtps: {submessages: [*to_device, PAD: {}, *gap]}}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A last submessage with the length 0 is taken
      rule: RTPS, submessage header
      purpose: For all other submessages, the length 0 means the rest of the message.
  - send:
      via: participant
      rtps:
        submessages:
          - *to_device
          - GAP: {reader: "${reader_id}", octets_to_next_header: 0, gap_start: 1, sequence_numbers: base 3}
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: Added bytes at the end of a submessage are skipped
      rule: RTPS, rules of the message receiver
      purpose: A later version may add fields, so a receiver must find the next submessage by the length.
  - send:
      via: participant
      rtps:
        submessages:
          - *to_device
          - INFO_TS: {timestamp: {now: 0s}, extra_bytes: ffffffffffffffff}
          - *gap
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A message of a later minor version is taken
      rule: RTPS, message header
      purpose: All versions with the same major version work together.
  - send: {via: participant, rtps: {protocol_version: 0x0209, submessages: [*to_device, *gap]}}
  - *announce_1_to_3
  - *goes_on_to_3

  # ---- What a receiver must ignore ----
  # Here the reader must not take the GAP. It then gets the same GAP in a right message, and must take it.

  - test:
      name: A message of a later major version is ignored
      rule: RTPS, message header
      purpose: The header is invalid if its major version is above that of the receiver.
  - send: {via: participant, rtps: {protocol_version: 0x0300, submessages: [*to_device, *gap]}}
  - *announce_1_to_3
  - *requests_1
  - *send_gap
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A submessage for another participant is ignored
      rule: RTPS, INFO_DST
      purpose: INFO_DST names the participant that the following submessages are for.
  - send: {via: participant, rtps: {submessages: [INFO_DST: {destination_guid_prefix: 7f7f7f7f7f7f7f7f7f7f7f7f}, *gap]}}
  - *announce_1_to_3
  - *requests_1
  - *send_gap
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A submessage for another reader is ignored
      rule: RTPS, GAP
      purpose: Only the reader id 0 means all readers. A writer may filter samples for one reader, and not for another.
  - send:
      via: participant
      rtps: {submessages: [*to_device, GAP: {reader: 0x7f7f7f04, gap_start: 1, sequence_numbers: base 3}]}
  - *announce_1_to_3
  - *requests_1
  - *send_gap
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: A submessage that is longer than its message is ignored
      rule: RTPS, rules of the message receiver
      purpose: A length beyond the end makes the rest of the message invalid.
  - send:
      via: participant
      rtps:
        submessages:
          - *to_device
          - GAP: {reader: "${reader_id}", octets_to_next_header: 200, gap_start: 1, sequence_numbers: base 3}
  - *announce_1_to_3
  - *requests_1
  - *send_gap
  - *announce_1_to_3
  - *goes_on_to_3

  - test:
      name: The rest of a message is ignored after a HEARTBEAT ${fault}
      rule: RTPS, HEARTBEAT and rules of the message receiver
      purpose: A known submessage that is invalid makes the rest of the message invalid.
      with:
        - {fault: with a negative first number, first: -5, last: 3}
        - {fault: whose last number is too low, first: 3, last: 1}
  - send:
      via: participant
      rtps:
        submessages: [*to_device, HEARTBEAT: {first_sequence_number: "${first}", last_sequence_number: "${last}"}, *gap]
  - wait: {for: "${silence}", note: An answer to the invalid HEARTBEAT must not count}
  - *announce_1_to_3
  - *requests_1
  - *send_gap
  - *announce_1_to_3
  - *goes_on_to_3

  # ---- Discovery and leases ----

  - test:
      name: A writer with unknown parameters is matched
      rule: RTPS, ParameterList
      purpose: The announcement of a second writer has a parameter of a later version, and one of another vendor.
  - withhold: nothing
  - writer:
      topic: ${topic}
      type: ${type}
      keyed: ${keyed}
      durability: ${durability}
      partitions: ${partitions}
      deadline: ${deadline}
      liveliness: ${liveliness}
      liveliness_lease: ${liveliness_lease}
      ownership: ${ownership}
      destination_order: ${destination_order}
      representation: ${representation}
      parameters: [0x3f7e: {value: "01020304"}, 0xbf7e: {value: "0102030405060708"}]
  - expect:
      filter: rtps.reader == ${reader} and ${second_writer}
      from: device
      within: ${timeout}

  - test:
      name: A writer with an unknown parameter that must be understood is not matched
      rule: RTPS, ParameterList
      purpose: >-
        Bit 0x4000 of a parameter id tells a receiver to reject the announcement if it does not know the parameter. A
        third writer has the same parameter without this bit, and must be matched.
  - withhold: nothing
  - writer:
      topic: ${topic}
      type: ${type}
      keyed: ${keyed}
      durability: ${durability}
      partitions: ${partitions}
      deadline: ${deadline}
      liveliness: ${liveliness}
      liveliness_lease: ${liveliness_lease}
      ownership: ${ownership}
      destination_order: ${destination_order}
      representation: ${representation}
      parameters: [0x7f7e: {value: "01020304"}]
  - expect:
      filter: rtps.reader == ${reader} and ${second_writer}
      absent: true
      from: device
      within: ${silence}
  - writer:
      topic: ${topic}
      type: ${type}
      keyed: ${keyed}
      durability: ${durability}
      partitions: ${partitions}
      deadline: ${deadline}
      liveliness: ${liveliness}
      liveliness_lease: ${liveliness_lease}
      ownership: ${ownership}
      destination_order: ${destination_order}
      representation: ${representation}
      parameters: [0x3f7e: {value: "01020304"}]
  - expect:
      filter: rtps.reader == ${reader} and (${second_writer} or ${third_writer})
      must: not ${second_writer}
      or_skip: the reader does not match the third writer alone
      from: device
      within: ${timeout}

  - test:
      name: A writer that renews its lease of ${lease} is kept
      rule: RTPS, SPDP
      purpose: Only our announcements renew the lease. A reader that forgets the writer requests sample 1 again.
      with: {lease: [2s]}
  - *send_gap
  - *announce_1_to_3
  - *goes_on_to_3
  - wait: ${expiry_time}
  - *announce_1_to_3
  - expect:
      filter: rtps.reader == ${reader} and ${news}
      must: rtps.bitmap.base == 3
      from: device
      within: ${timeout}

  - test:
      name: A writer is forgotten after its lease of ${lease}
      rule: RTPS, SPDP
      purpose: >-
        Our participant falls silent, and its later HEARTBEATs must get no answer. A new participant then shows that the
        reader is still there.
      with: {lease: [2s]}
  - *announce_1_to_3
  - *requests_1
  - fault: {match: "not rtps.sm.wrEntityId == ${own}", drop: true, count: all}
  - wait: ${expiry_time}
  - *announce_1_to_3
  - expect: {filter: "rtps.reader == ${reader}", absent: true, from: device, within: "${silence}"}
  - clear_faults
  - reboot
  - await: {state: matched, within: "${match_time}"}

  # ---- This test comes last, because it can make a reader hang ----

  - test:
      name: Sequence numbers may have more than 32 bits
      rule: RTPS, SequenceNumber
      purpose: A sequence number has a high and a low word. A fast writer needs the high word after some days.
  - send:
      via: participant
      times: 3
      every: 150ms
      rtps:
        submessages: [*to_device, HEARTBEAT: {first_sequence_number: 0x100000005, last_sequence_number: 0x100000006}]
  - expect:
      filter: rtps.reader == ${reader} and ${news}
      must: rtps.bitmap.base == 0x100000005 and ${requests_base}
      from: device
      within: ${timeout}
