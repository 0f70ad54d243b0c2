# Provokes sd.subscription_refused.
reprowire: 1
note: A subscription by multicast
steps:
  - someip_server: {service: 0x1234}
  - someip_client: {service: 0x1234, port: 40000}
  - await: {state: offered}
  - send:
      note: A peer sends a composed SD message to the group, with its own session id
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe: {service_id: 0x1234, eventgroup_id: 1}
          options:
            - IPv4 endpoint: {address: 127.0.0.200, port: 40000}
  - expect: {note: A Subscribe must come by unicast, filter: someipsd.entry.subscribeeventgroupnack}
