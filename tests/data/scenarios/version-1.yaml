reprowire: 1
note: One of everything that version 1 of the format has
times: 2
every: 1s
speed: 0.5
variables: {ecu: 192.0.2.1, service: 0x1234}
links:
  ecu: {udp: "${ecu}:30509", from: 30490, interface: eth0, ttl: 2}
  client: {tcp_client: "[fd00::1]:30509", cookies: true}
  server: {tcp_server: 127.0.0.1:30510}
  wire:
    raw: eth1
    headers:
      ethernet: {destination: "02:00:00:00:00:02", type: 802.1Q}
      vlan: {tag: {id: {count: 5}}}
      ipv4: {source: 192.0.2.9, destination: 192.0.2.1}
      udp: {source_port: 7411, destination_port: 7411, checksum: 0}
    fragments: {size: 64, pieces: "last-1", gap: 10us}
steps:
  - send:
      note: A wrong length
      via: ecu
      times: 2
      every: 10ms
      someip:
        - {service_id: "${service}", length: 9, session_id: {count: 0xffff}, client_id: {random: 7, from: 1, to: 9}, payload: {text: hello}}
        - {message_type: {value: 0x22, laid_out_as: 2}, return_code: {list: [E_OK, 9]}, payload: {now: 0s}}
  - send:
      via: ecu
      after: 1.5ms
      split: {size: 32, pieces: "1,last", gap: 1ms}
      someip: {payload: {fill: count, size: 80}}
  - send:
      via: ecu
      someip:
        service_id: 0xffff
        method_id: 0x8100
        service_discovery:
          entries:
            - Offer: {uses_options: 1, ttl: until reboot}
            - Subscribe: {flags_and_counter: {counter: 3}, first_option_of_run_2: 9}
          options:
            - Configuration: {settings: [a=b, c]}
            - IPv6 endpoint: {address: "fd00::2", protocol: TCP, port: 5}
  - send: {via: client, someip: {client_id: {count: 10, step: -3}}}
  - send: {via: server, bytes: 0102}
  - send:
      via: wire
      rtps:
        vendor: Cyclone DDS
        submessages:
          - INFO_TS: {timestamp: 2025-05-01 12:00:00.1234567891 UTC}
          - HEARTBEAT: {flags: {little_endian: false, final: true}, last_sequence_number: {count: 1}}
          - ACKNACK: {sequence_numbers: "base 4: 5,7-9"}
          - DATA:
              writer: SEDP publications writer
              payload:
                encapsulation: PL_CDR_BE
                parameters:
                  - PID_TOPIC_NAME: 'a\x01: ä'
                  - PID_TYPE_NAME: {type: {hex: 4142}}
                  - PID_PARTITION: [left, ""]
                  - PID_UNICAST_LOCATOR: 192.0.2.9:7411
                  - PID_DEADLINE: infinite
          - 0x7f: {body: {fill: abcd, size: 32}}
          - GAP: {gap_start: {cut: "0102"}}
