# The composer's templates. The note of each step is "MENU | NAME", which places the step in the New Step menu.
# When the user adds a submessage, parameter, entry or option to a message, it gets the values of the first item of the
# same kind in this file.
reprowire: 1
links:
  someip: {udp: 127.0.0.1:30509}
  someip_tcp: {tcp_client: 127.0.0.1:30509}
  sd: {udp: 127.0.0.1:30490, from: 127.0.0.2:30490}
  dds_discovery: {udp: 127.0.0.1:7410}
  dds: {udp: 127.0.0.1:7411}
steps:
  - send:
      note: SOME/IP | Request
      via: someip
      someip: {service_id: 0x1234, method_id: 0x0421, client_id: 0x0001, payload: 0000002a}
  - send:
      note: SOME/IP | Fire and forget
      via: someip
      someip: {service_id: 0x1234, method_id: 0x0421, client_id: 0x0001, message_type: REQUEST_NO_RETURN, payload: 0000002a}
  - send:
      note: SOME/IP | Notification
      via: someip
      someip: {service_id: 0x1234, method_id: 0x8001, message_type: NOTIFICATION, payload: 0000002a}
  - send:
      note: SOME/IP | Response
      via: someip
      someip: {service_id: 0x1234, method_id: 0x0421, client_id: 0x0001, message_type: RESPONSE, payload: 0000002a}
  - send:
      note: SOME/IP | Error
      via: someip
      someip: {service_id: 0x1234, method_id: 0x0421, client_id: 0x0001, message_type: ERROR, return_code: E_NOT_OK}
  - send:
      note: SOME/IP | TP segment
      via: someip
      someip:
        service_id: 0x1234
        method_id: 0x0421
        client_id: 0x0001
        message_type: TP_REQUEST
        tp_header: {more_segments: true}
        payload: {fill: count, size: 32}
  - send:
      note: SOME/IP | Magic cookie from a client
      via: someip_tcp
      someip: {service_id: 0xffff, client_id: 0xdead, session_id: 0xbeef, message_type: REQUEST_NO_RETURN}
  - send:
      note: SOME/IP | Magic cookie from a server
      via: someip_tcp
      someip: {service_id: 0xffff, method_id: 0x8000, client_id: 0xdead, session_id: 0xbeef, message_type: NOTIFICATION}
  - send:
      note: SOME/IP-SD | Find
      via: sd
      someip:
        service_id: 0xffff
        method_id: 0x8100
        session_id: {count: 1}
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {uses_options: none, service_id: 0x1234, instance_id: any, major_version: any, minor_version: any}
  - send:
      note: SOME/IP-SD | Offer
      via: sd
      someip:
        service_id: 0xffff
        method_id: 0x8100
        session_id: {count: 1}
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Offer: {service_id: 0x1234}
          options:
            - IPv4 endpoint: {address: 127.0.0.1, port: 30509}
  - send:
      note: SOME/IP-SD | StopOffer
      via: sd
      someip:
        service_id: 0xffff
        method_id: 0x8100
        session_id: {count: 1}
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Offer: {service_id: 0x1234, ttl: 0}
          options:
            - IPv4 endpoint: {address: 127.0.0.1, port: 30509}
  - send:
      note: SOME/IP-SD | Subscribe
      via: sd
      someip:
        service_id: 0xffff
        method_id: 0x8100
        session_id: {count: 1}
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe: {service_id: 0x1234, eventgroup_id: 1}
          options:
            - IPv4 endpoint: {address: 127.0.0.1, port: 40000}
  - send:
      note: SOME/IP-SD | StopSubscribe
      via: sd
      someip:
        service_id: 0xffff
        method_id: 0x8100
        session_id: {count: 1}
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe: {service_id: 0x1234, ttl: 0, eventgroup_id: 1}
          options:
            - IPv4 endpoint: {address: 127.0.0.1, port: 40000}
  - send:
      note: SOME/IP-SD | SubscribeAck
      via: sd
      someip:
        service_id: 0xffff
        method_id: 0x8100
        session_id: {count: 1}
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - SubscribeAck: {uses_options: none, service_id: 0x1234, eventgroup_id: 1}
  - send:
      note: SOME/IP-SD | SubscribeNack
      via: sd
      someip:
        service_id: 0xffff
        method_id: 0x8100
        session_id: {count: 1}
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - SubscribeAck: {uses_options: none, service_id: 0x1234, ttl: 0, eventgroup_id: 1}
  - send:
      note: RTPS | DATA
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_TS: {timestamp: {now: 0s}}
          - DATA: {writer: 0x00000103, payload: {serialized_data: 2a000000}}
  - send:
      note: RTPS | DATA_FRAG
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - DATA_FRAG: {writer: 0x00000103, fragment_size: 8, sample_size: 16, payload: {fragments: 00010000 2a000000}}
  - send:
      note: RTPS | HEARTBEAT
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - HEARTBEAT: {writer: 0x00000103, last_sequence_number: 5}
  - send:
      note: RTPS | HEARTBEAT_FRAG
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - HEARTBEAT_FRAG: {writer: 0x00000103, last_fragment: 2}
  - send:
      note: RTPS | ACKNACK
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_DST: 00000001 00000002 00000004
          - ACKNACK: {reader: 0x00000104, writer: 0x00000103, sequence_numbers: "2,4-5"}
  - send:
      note: RTPS | NACK_FRAG
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_DST: 00000001 00000002 00000004
          - NACK_FRAG: {reader: 0x00000104, writer: 0x00000103, fragment_numbers: 2}
  - send:
      note: RTPS | GAP
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - GAP: {writer: 0x00000103, gap_start: 2, sequence_numbers: base 4}
  - send:
      note: RTPS | INFO_TS
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_TS: {timestamp: {now: 0s}}
  - send:
      note: RTPS | INFO_SRC
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_SRC: {source_guid_prefix: 00000001 00000002 00000004}
  - send:
      note: RTPS | INFO_DST
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_DST: 00000001 00000002 00000004
  - send:
      note: RTPS | INFO_REPLY
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_REPLY: {unicast_locators: [127.0.0.1:7413]}
  - send:
      note: RTPS | INFO_REPLY_IP4
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_REPLY_IP4: {address: 127.0.0.1, port: 7413}
  - send:
      note: RTPS | PAD
      via: dds
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - PAD: {body: "00000000"}
  - send:
      note: DDS discovery | Participant (SPDP)
      via: dds_discovery
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_TS: {timestamp: {now: 0s}}
          - DATA:
              reader: SPDP reader
              writer: SPDP writer
              payload:
                encapsulation: PL_CDR_LE
                parameters:
                  - PID_PROTOCOL_VERSION
                  - PID_VENDOR_ID
                  - PID_PARTICIPANT_GUID: 00000001 00000002 00000003 000001c1
                  - PID_DOMAIN_ID: 0
                  - PID_ENTITY_NAME: reprowire
                  - PID_BUILTIN_ENDPOINT_SET: 0x0000003f
                  - PID_METATRAFFIC_UNICAST_LOCATOR: 127.0.0.1:7412
                  - PID_DEFAULT_UNICAST_LOCATOR: 127.0.0.1:7413
                  - PID_PARTICIPANT_LEASE_DURATION: 20 s
  - send:
      note: DDS discovery | Writer (SEDP)
      via: dds_discovery
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_TS: {timestamp: {now: 0s}}
          - DATA:
              reader: SEDP publications reader
              writer: SEDP publications writer
              payload:
                encapsulation: PL_CDR_LE
                parameters:
                  - PID_ENDPOINT_GUID: 00000001 00000002 00000003 00000103
                  - PID_PARTICIPANT_GUID: 00000001 00000002 00000003 000001c1
                  - PID_TOPIC_NAME: Example
                  - PID_TYPE_NAME: example::Counter
                  - PID_RELIABILITY: RELIABLE
  - send:
      note: DDS discovery | Reader (SEDP)
      via: dds_discovery
      rtps:
        source_guid_prefix: 00000001 00000002 00000003
        submessages:
          - INFO_TS: {timestamp: {now: 0s}}
          - DATA:
              reader: SEDP subscriptions reader
              writer: SEDP subscriptions writer
              payload:
                encapsulation: PL_CDR_LE
                parameters:
                  - PID_ENDPOINT_GUID: 00000001 00000002 00000003 00000104
                  - PID_PARTICIPANT_GUID: 00000001 00000002 00000003 000001c1
                  - PID_TOPIC_NAME: Example
                  - PID_TYPE_NAME: example::Counter
                  - PID_RELIABILITY: RELIABLE
