# A simulated writer for the suite dds-writer, and for each test a fault that the test must find.
# tests/support/suite_verdicts.h describes the format.
settings:
  topic: Speed
  domain: ${domain}
  address: ${tester}
  device: ${device}
  match_time: 5s
  silence: 300ms
  sample_time: 1500ms
  heartbeat_time: 2s
  expiry_time: 3500ms
healthy:
  - participant: {domain: "${domain}", address: "${device}", fragment_size: 8}
  - writer: {topic: Speed, type: Speed, keyed: false}
  - publish: {payload: 000100000102030405060708, cycle: 100ms}
faults:
  The messages with samples are valid: {match: rtps.sm.id == DATA_FRAG, set: {rtps.data_frag.size: 0}}
  Samples are sent in the order of their numbers:
    {match: rtps.sm.id == DATA_FRAG and rtps.sm.writerSN & 1, delay: 150ms}
  A sample is announced until it is acknowledged:
    {match: topic == Speed and rtps.sm.id == HEARTBEAT, set: {rtps.heartbeat.firstSN: 1, rtps.heartbeat.lastSN: 0}}
  A HEARTBEAT is valid: {match: topic == Speed and rtps.sm.id == HEARTBEAT, skip: 1, set: {rtps.heartbeat.firstSN: 0}}
  The count of HEARTBEATs rises: {match: topic == Speed and rtps.sm.id == HEARTBEAT, set: {rtps.heartbeat_count: 1}}
  A sample is repaired after a little-endian ACKNACK: [withhold: repairs]
  A sample is repaired after a big-endian ACKNACK: &only_little_endian
    {of: received, match: rtps.flag.endianness == 0, drop: true}
  A sample is repaired after an ACKNACK with the final flag:
    {of: received, match: topic == Speed and rtps.flag.final == 1, drop: true}
  A sample is repaired after an ACKNACK with an unknown flag: {of: received, match: rtps.sm.flags & 0x80, drop: true}
  A sample is repaired again if the repair is lost:
    {of: received, match: topic == Speed and rtps.bitmap.word and rtps.flag.final == 0, skip: 3, drop: true}
  A lost fragment is repaired after a little-endian NACK_FRAG:
    {of: received, match: rtps.sm.id == NACK_FRAG, set: {rtps.fragment_number.base32: +1}}
  A lost fragment is repaired after a big-endian NACK_FRAG: *only_little_endian
  Unknown submessages are skipped: {of: received, match: rtps.sm.id == 0xfe, drop: true}
  A last submessage with the length 0 is taken: {of: received, match: rtps.sm.octetsToNextHeader == 0, drop: true}
  A message of a later minor version is taken: {of: received, match: rtps.version.minor > 5, drop: true}
  A message of a later major version is ignored:
    {of: received, match: rtps.version.major == 3, set: {rtps.version.major: 2}}
  A request for another participant is ignored:
    {of: received, match: rtps.sm.id == ACKNACK, set: {rtps.guidPrefix.dst: "000000000000000000000000"}}
  A request that is longer than its message is ignored:
    - expect: {filter: rtps.sm.octetsToNextHeader == 200 and rtps.sm.id == ACKNACK, within: 30s}
    - send: {via: participant, rtps: {submessages: [GAP: {gap_start: 1, sequence_numbers: base 1000}]}}
  A reader with unknown parameters is matched: {of: received, match: rtps.param.id == 0x3f7e, drop: true}
  # A participant without writers sends a composed DATA to all participants that it knows.
  A reader with an unknown parameter that must be understood is not matched:
    - participant: {name: other, domain: "${domain}", address: "${device}"}
    - send: {via: other, times: forever, every: 100ms, rtps: {submessages: [DATA: {writer: 0x103}]}}
  A reader that renews its lease of 2s is kept:
    {of: received, match: "ip.src == ${tester} and rtps.sm.wrEntityId in {0x000100c2, 0x103}", skip: 8, drop: true}
  A reader is forgotten after its lease of 2s:
    {of: received, match: rtps.participant_lease_duration, set: {rtps.participant_lease_duration: 100s}}
